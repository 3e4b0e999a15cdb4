import { z } from 'zod';
import { type AddressTarget, addressTarget, erasureTarget } from './erasure.ts';
import { loggedExport } from './export-log.ts';
import { method } from './method.ts';

/** The addresses in `also` go with the target, and have its dates. */
const takedownScope = z.object({ target: addressTarget, also: z.array(z.string()).default([]) });

export function targetsOf({ target, also }: z.infer<typeof takedownScope>): AddressTarget[] {
  return [target, ...also.map((url) => ({ ...target, url, isPrefix: false }))];
}

export const takedownRequest = takedownScope.extend({
  askedBy: z.string().trim().min(1, 'Say who asked for it').max(200, 'Give a name of at most 200 characters'),
  reason: z.string().trim().min(1, 'Say why').max(2000, 'Keep the reason under 2,000 characters'),
});
export type TakedownRequest = z.infer<typeof takedownRequest>;

/** This is the value of the journal's entry. It keeps the IDs of the exports that held what the `erasures` have removed. */
export const takedownNote = takedownRequest.extend({
  erasures: z.array(z.string()),
  exports: z.array(z.string()),
});
export type TakedownNote = z.infer<typeof takedownNote>;

/** A case is a row of the register: a takedown, or an erasure that no takedown asked for. */
const takedownCase = z.object({
  id: z.string(),
  at: z.number(),
  author: z.string(),
  target: erasureTarget,
  also: z.array(z.string()),
  /** This is null for an erasure that was no takedown. */
  askedBy: z.string().nullable(),
  reason: z.string(),
  /** This many versions were erased. It is null where nothing was. */
  erased: z.int().nullable(),
  /** The archive holds this many versions that the case closes, or would close if it were not lifted. */
  versions: z.int(),
  lifted: z.object({ at: z.number(), author: z.string() }).nullable(),
});
export type TakedownCase = z.infer<typeof takedownCase>;

const linkedFile = z.object({
  url: z.string(),
  title: z.string(),
  mime: z.string(),
  size: z.number(),
  /** This is the ID of its record, if it has one. */
  record: z.string().nullable(),
  /** This is set if it has the content of something that the target covers. */
  isCopy: z.boolean().optional(),
});
export type LinkedFile = z.infer<typeof linkedFile>;

const takedownPreview = z.object({
  versions: z.int(),
  addresses: z.int(),
  /** These are the copies of what the target covers, and the files that its pages show, load or link to. */
  linked: z.array(linkedFile),
  /** This is set if there were too many pages or files to list them all. */
  isCutShort: z.boolean(),
  exports: z.array(loggedExport),
});
export type TakedownPreview = z.infer<typeof takedownPreview>;

const id = z.string().max(64);
const MAX_TICKED = 1000;

export const takedownMethods = {
  'takedowns.preview': method(z.object({ target: addressTarget }), takedownPreview),
  /** Hides at once, and returns the case. */
  'takedowns.add': method(
    takedownRequest.refine(({ also }) => also.length <= MAX_TICKED, `Tick at most ${MAX_TICKED} files`),
    takedownCase,
  ),
  /** Erases all that a takedown covers. It runs as a job. */
  'takedowns.erase': method(z.object({ id }), takedownCase),
  'takedowns.lift': method(z.object({ id, isLifted: z.boolean() }), z.void()),
  /** Lists the cases, the latest first. */
  'takedowns.list': method(z.void(), z.array(takedownCase)),
  /** Returns the earlier exports that hold what a case covers. */
  'takedowns.exports': method(z.object({ id }), z.array(loggedExport)),
  /** Tells whether the version that replay shows at this address and time is taken down. */
  'takedowns.covers': method(z.object({ url: z.string(), timestamp: z.string() }), z.boolean()),
};
