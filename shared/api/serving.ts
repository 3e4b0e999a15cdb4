import { z } from 'zod';
import { method } from './method.ts';

export const DEFAULT_PORT = 8080;

const PUBLIC_URL = /^(?:https?:\/\/(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?(?:\/[\w.~-]+)*)?$/i;

export const proxyDate = z
  .string()
  .trim()
  .regex(
    /^(?:\d{4}(?:-(?:0[1-9]|1[0-2])(?:-(?:0[1-9]|[12]\d|3[01]))?)?)?$/,
    'Write the date like 2026-05-04, 2026-05 or 2026',
  );

export const servingSettings = z.object({
  port: z.int().min(0).max(65_535).default(DEFAULT_PORT),
  /** Other computers may connect if this is set. */
  toNetwork: z.boolean().default(false),
  /** Visitors use this address if a name or a proxy leads to this computer. Links are made with it. */
  publicUrl: z
    .string()
    .trim()
    .overwrite((url) => url.replace(/\/$/, ''))
    .refine(
      (url) => url === '' || (PUBLIC_URL.test(url) && URL.canParse(url)),
      'Write the public address like https://archive.example.org',
    )
    .default(''),
  /** The archive is also served as an HTTP proxy on this port, if one is given. */
  proxyPort: z.int().min(0).max(65_535).optional(),
  /** The proxy answers with the captures nearest to the end of this year, month or day, or else with the latest. */
  proxyDate: proxyDate.optional(),
});
export type ServingSettings = z.infer<typeof servingSettings>;

const servingState = z.object({
  settings: servingSettings,
  /** Lists the archive's addresses, the best first. The list is empty while it is not served. */
  addresses: z.array(z.string()),
  proxy: z.string().optional(),
});
export type ServingState = z.infer<typeof servingState>;

export const servingMethods = {
  'serving.state': method(z.void(), servingState),
  'serving.start': method(servingSettings, servingState),
  'serving.stop': method(z.void(), servingState),
};
