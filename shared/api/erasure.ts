import { z } from 'zod';
import { method } from './method.ts';

/** Without `crawl`, all captures of the seed go, and its row too. */
const seedTarget = z.strictObject({ seed: z.string().min(1), crawl: z.string().min(1).optional() });

/** The address stands for its http, https and www twins too. The times are inclusive, in milliseconds. */
export const addressTarget = z.strictObject({
  url: z.string().min(1),
  isPrefix: z.boolean(),
  from: z.number().optional(),
  to: z.number().optional(),
});
export type AddressTarget = z.infer<typeof addressTarget>;

export const erasureTarget = z.union([seedTarget, addressTarget]);
export type ErasureTarget = z.infer<typeof erasureTarget>;

const amounts = z.object({
  versions: z.int(),
  pages: z.int(),
  /** These catalog records go altogether. A record of which another version stays is not counted. */
  records: z.int(),
  /** This is the room that the WARCs give up, less what later captures then need for their originals. */
  bytes: z.number(),
});

export const erasurePreview = amounts.extend({
  /** These are the first of the addresses that go, with pages before their parts. */
  sample: z.array(z.string()),
  /** These captures lose something. */
  crawls: z.array(z.string()),
  /** This many WARC files are replaced or removed. */
  warcs: z.int(),
  stays: z.object({
    /** These versions stay because the `seeds` hold them too. */
    versions: z.int(),
    seeds: z.array(z.string()),
    sample: z.array(z.string()),
    /** These versions in other captures have the same content as one that goes, and keep that content. */
    revisits: z.int(),
  }),
});
export type ErasurePreview = z.infer<typeof erasurePreview>;

/** This is the value of the journal's entry. */
export const erasureNote = amounts.extend({ target: erasureTarget, reason: z.string() });

const erasure = erasureNote.extend({ id: z.string(), at: z.number(), author: z.string() });
export type Erasure = z.infer<typeof erasure>;

export const erasureMethods = {
  /** Changes nothing. It fails if the archive has nothing of any target. */
  'erasure.preview': method(z.object({ targets: z.array(erasureTarget) }), z.array(erasurePreview)),
  /** Runs as a job, and responds when all is gone. It is refused while a capture runs. */
  'erasure.run': method(z.object({ target: erasureTarget, reason: z.string().trim().min(1).max(2000) }), erasure),
};
