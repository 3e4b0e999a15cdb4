import { z } from 'zod';
import { destination } from './files.ts';
import { method, stretch } from './method.ts';

/**
 * The kinds are in the order in which they are listed. A page is `vanished` or `new` only if the other crawl
 * would have found it. Otherwise it is `notReached` by the later crawl, or `firstReached` by it.
 */
export const changeKind = z.enum(['vanished', 'changed', 'new', 'notReached', 'firstReached', 'same']);
export type ChangeKind = z.infer<typeof changeKind>;

export const CHANGE_WORDS: Record<ChangeKind, string> = {
  vanished: 'Vanished',
  changed: 'Changed',
  new: 'New',
  notReached: 'Not reached',
  firstReached: 'Not reached before',
  same: 'Same',
};

/** `id` is the page's, and `capture` that of its response. */
const version = z.object({ id: z.int(), capture: z.int(), url: z.string(), timestamp: z.string(), mime: z.string() });
export type PageVersion = z.infer<typeof version>;

const pageChange = z.object({
  kind: changeKind,
  url: z.string(),
  title: z.string(),
  /** Says what differs, or why one of the crawls lacks the page. */
  why: z.string(),
  before: version.nullable(),
  after: version.nullable(),
});
export type PageChange = z.infer<typeof pageChange>;

export function explainChange({ before, after, why }: PageChange): string {
  if (before && after) return why;
  return `In the ${before ? 'later' : 'earlier'} capture: ${why}`;
}

export const digestFormat = z.enum(['html', 'csv']);
export type DigestFormat = z.infer<typeof digestFormat>;

/** `folded` stands for a long stretch that is the same, and says how long. */
const passage = z.object({ kind: z.enum(['same', 'added', 'removed', 'folded']), text: z.string() });
export type Passage = z.infer<typeof passage>;

/** A memento is one capture of an address. */
const memento = z.object({
  capture: z.int(),
  /** Only a version that is listed as a page has a picture. */
  page: version.optional(),
  timestamp: z.string(),
  status: z.number().nullable(),
  /** The flag is set if its bytes or its rendered text differ from the capture before it. */
  differs: z.boolean(),
  isWithdrawn: z.boolean().optional(),
});
export type Memento = z.infer<typeof memento>;

/** Two crawls are compared on all that they share, or on the pages of `seeds` alone. */
const captures = z.object({ earlier: z.string(), later: z.string(), seeds: z.array(z.string()).optional() });
export type ComparedCrawls = z.infer<typeof captures>;
const pages = z.object({ before: z.int(), after: z.int() });

export const comparisonMethods = {
  /** Lists this crawl and the others of the same site, or of these seeds, the latest first. */
  'compare.captures': method(
    z.object({ id: z.string(), seeds: z.array(z.string()).optional() }),
    z.array(z.object({ id: z.string(), time: z.number() })),
  ),
  'compare.counts': method(captures, z.record(changeKind, z.int())),
  'compare.pages': method(captures.extend({ kinds: z.array(changeKind), ...stretch }), z.array(pageChange)),
  /** Saves the pages that differ, without those that may not leave the archive. */
  'compare.save': method(
    captures.extend({ title: z.string(), format: digestFormat, to: destination, include: z.array(z.string()) }),
    z.object({ path: z.string(), withheld: z.int() }),
  ),
  /** Takes the IDs of two responses. */
  'compare.text': method(pages, z.array(passage)),
  /** Takes the IDs of two pages. Returns the later picture with its differences marked, as a `data:` URL, or null if there is no picture. */
  'compare.picture': method(pages, z.object({ marked: z.string(), share: z.number() }).nullable()),
  /** Lists an address's captures, the earliest first. Of those that are withdrawn, it lists only those of `crawl`. */
  'compare.timeline': method(z.object({ url: z.string(), crawl: z.string().optional() }), z.array(memento)),
};
