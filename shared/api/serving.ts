import { z } from 'zod';
import { method } from './method.ts';

export const DEFAULT_PORT = 8080;

const PUBLIC_URL = /^(?:https?:\/\/(?:[\w.-]+|\[[\da-f:]+\])(?::\d{1,5})?(?:\/[\w.~-]+)*)?$/i;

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
});
export type ServingSettings = z.infer<typeof servingSettings>;

const servingState = z.object({
  settings: servingSettings,
  /** Lists the archive's addresses, the best first. The list is empty while it is not served. */
  addresses: z.array(z.string()),
});
export type ServingState = z.infer<typeof servingState>;

export const servingMethods = {
  'serving.state': method(z.void(), servingState),
  'serving.start': method(servingSettings, servingState),
  'serving.stop': method(z.void(), servingState),
};
