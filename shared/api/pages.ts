import { z } from 'zod';
import { method } from './method.ts';

/** Describes a captured page, or a document that a page links to. */
const page = z.object({
  id: z.int(),
  url: z.string(),
  timestamp: z.string(),
  title: z.string(),
  mime: z.string(),
  size: z.number(),
  seed: z.string(),
  depth: z.int(),
  /** Counts the page's captures. The other fields describe the latest of those that were asked for. */
  captures: z.int(),
  /** The flag is set if the page was captured while signed in. */
  isRestricted: z.boolean(),
});
export type Page = z.infer<typeof page>;

/** `listed` is the order in which pages were first captured, which a later crawl does not change. */
const pageOrder = z.enum(['listed', 'newest', 'oldest', 'title', 'url', 'size', 'depth', 'mime']);
export type PageOrder = z.infer<typeof pageOrder>;

const pageQuery = z.object({
  filter: z.string().max(500).default(''),
  /** Only the pages that one of these seeds holds are listed. */
  seeds: z.array(z.string()).optional(),
  /** Only the pages of this crawl and its patches are listed, as that crawl has them. */
  crawl: z.string().optional(),
  order: pageOrder.default('newest'),
  offset: z.int().min(0).default(0),
  limit: z.int().min(1).max(20_000),
});
export type PageQuery = z.infer<typeof pageQuery>;

export const pageMethods = {
  'pages.list': method(pageQuery, z.object({ total: z.int(), pages: z.array(page) })),
  /** Returns a `data:` URL, or null if there is no picture. */
  'pages.thumbnail': method(z.object({ id: z.int(), fromReplay: z.boolean().optional() }), z.string().nullable()),
};
