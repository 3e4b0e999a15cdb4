import { z } from 'zod';
import { accessAddressFault, tidyAccessAddress } from '../url/access-address.ts';
import { method } from './method.ts';
import { aboutVersion } from './replay-frame.ts';

/** An empty text means that the archive has none. */
export const accessAddress = z
  .string()
  .overwrite(tidyAccessAddress)
  .check((context) => {
    const message = accessAddressFault(context.value);
    if (message) context.issues.push({ code: 'custom', message, input: context.value });
  });

const citedVersion = aboutVersion.omit({ versions: true }).extend({
  url: z.string(),
  time: z.number(),
  archivedUrl: z.string().optional(),
  archive: z.string(),
  institution: z.string(),
});

export const accessAddressMethods = {
  /** Returns what a citation of a version needs, with its link by the access address. */
  'accessAddress.cite': method(z.object({ url: z.url(), timestamp: z.string().regex(/^\d{14}$/) }), citedVersion),
  'accessAddress.get': method(z.void(), accessAddress),
  /** Returns the address as it is stored. */
  'accessAddress.set': method(accessAddress, z.string()),
};
