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

const webAddress = (message: string) =>
  z
    .string()
    .trim()
    .overwrite((url) => url.replace(/\/$/, ''))
    .refine((url) => url === '' || (PUBLIC_URL.test(url) && URL.canParse(url)), message);

export const replayAddress = webAddress('Write the address for captured pages like https://replay.example.org');

export const servingSettings = z.object({
  port: z.int().min(0).max(65_535).default(DEFAULT_PORT),
  /** Other computers may connect if this is set. */
  toNetwork: z.boolean().default(false),
  /** Visitors use this address if a name or a proxy leads to this computer. Links are made with it. */
  publicUrl: webAddress('Write the public address like https://archive.example.org').default(''),
  /** Behind a public address, captured pages run under this second name, which leads to the same port. */
  replayUrl: replayAddress.optional(),
  /** The archive is also served as an HTTP proxy on this port, if one is given. */
  proxyPort: z.int().min(0).max(65_535).optional(),
  /** The proxy answers with the captures nearest to the end of this year, month or day, or else with the latest. */
  proxyDate: proxyDate.optional(),
});
export type ServingSettings = z.infer<typeof servingSettings>;

/** Says why the two addresses cannot give visitors full replay, if an address for captured pages is given. */
export function replayAddressFault({ publicUrl, replayUrl }: ServingSettings): string | undefined {
  if (!replayUrl) return undefined;
  const [own, second] = [URL.parse(publicUrl), URL.parse(replayUrl)];
  if (!own || !second) return 'An address for captured pages needs a public address beside it.';
  const isSecure = ({ protocol, hostname }: URL) => protocol === 'https:' || /(?:^|\.)localhost$/.test(hostname);
  if (![own, second].every(isSecure))
    return 'Browsers allow full replay only over HTTPS. Begin both addresses with https://.';
  return own.hostname === second.hostname
    ? 'Give captured pages another host name than the public address has.'
    : undefined;
}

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
