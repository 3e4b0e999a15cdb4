import { z } from 'zod';

/** A part is a resource that a page requested. `key` tells one POST from another. */
export const part = z.object({ url: z.url(), as: z.enum(['frame', 'file', 'data']), key: z.string().optional() });
export type Part = z.infer<typeof part>;

/** A gap is a part of the replayed page that is missing, faulty, or not from the page's own date. */
const gap = part.extend({
  kind: z.enum(['missing', 'refused', 'cutShort', 'otherDate']),
  status: z.number().nullable(),
  timestamp: z.string().nullable(),
});
export type Gap = z.infer<typeof gap>;

const pageInView = z.object({
  url: z.string(),
  timestamp: z.string(),
  crawl: z.string().nullable(),
  gaps: z.array(gap),
});
export type PageInView = z.infer<typeof pageInView>;

/** The payload is null while the pane shows no captured page. */
export const pageInViewEvents = { 'replay.inView': pageInView.nullable() };
