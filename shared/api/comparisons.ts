import { z } from 'zod';
import { method, stretch } from './method.ts';

/**
 * The kinds are in the order in which they are listed. A page is `vanished` or `new` only if the other crawl
 * would have found it. Otherwise it is `notReached` by the later crawl, or `firstReached` by it.
 */
export const changeKind = z.enum(['vanished', 'changed', 'new', 'notReached', 'firstReached', 'same']);
export type ChangeKind = z.infer<typeof changeKind>;

const version = z.object({ id: z.int(), url: z.string(), timestamp: z.string(), mime: z.string() });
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

/** `folded` stands for a long stretch that is the same, and says how long. */
const passage = z.object({ kind: z.enum(['same', 'added', 'removed', 'folded']), text: z.string() });
export type Passage = z.infer<typeof passage>;

/** A memento is one capture of an address. */
const memento = z.object({
  timestamp: z.string(),
  status: z.number().nullable(),
  /** The flag is set if its bytes or its rendered text differ from the capture before it. */
  differs: z.boolean(),
  isWithdrawn: z.boolean().optional(),
});
export type Memento = z.infer<typeof memento>;

const captures = z.object({ earlier: z.string(), later: z.string() });
const pages = z.object({ before: z.int(), after: z.int() });

export const comparisonMethods = {
  /** Lists this crawl and the others of the same site, the latest first. */
  'compare.captures': method(z.object({ id: z.string() }), z.array(z.object({ id: z.string(), time: z.number() }))),
  'compare.counts': method(captures, z.record(changeKind, z.int())),
  'compare.pages': method(captures.extend({ kinds: z.array(changeKind), ...stretch }), z.array(pageChange)),
  'compare.text': method(pages, z.array(passage)),
  /** Returns the later picture with its differences marked, as a `data:` URL, or null if there is no picture. */
  'compare.picture': method(pages, z.object({ marked: z.string(), share: z.number() }).nullable()),
  /** Lists an address's captures, the earliest first. Of those that are withdrawn, it lists only those of `crawl`. */
  'compare.timeline': method(z.object({ url: z.string(), crawl: z.string().optional() }), z.array(memento)),
};
