import { z } from 'zod';
import { method } from './method.ts';

const replayTarget = z.object({ url: z.string(), timestamp: z.string() });
const seedCrawls = z.object({ crawl: z.string(), seeds: z.array(z.string()).min(1) });

/** An item is one seed's part of a crawl that is rejected, or was moved to the trash, or both. */
const trashItem = z.object({
  crawl: z.string(),
  seed: z.string(),
  startedAt: z.number(),
  pages: z.int(),
  /** This is its first page, with the title that it had then. */
  home: replayTarget.extend({ title: z.string() }).nullable(),
  rejected: z.object({ at: z.number(), by: z.string(), note: z.string() }).nullable(),
  trashed: z.object({ at: z.number(), by: z.string() }).nullable(),
});
export type TrashItem = z.infer<typeof trashItem>;

export const trashMethods = {
  /** Lists the items, with the one that was withdrawn last first. */
  'trash.list': method(z.void(), z.array(trashItem)),
  /** Moves captures to the trash or out of it. A rejection stays as it is. */
  'trash.set': method(seedCrawls.extend({ isTrashed: z.boolean() }), z.void()),
  /** Takes captures out of the trash, and takes their rejections back. */
  'trash.restore': method(seedCrawls, z.void()),
  /**
   * Tells the engine what the window's pane is about to show, or that it has closed. If that very version is withdrawn,
   * the window's replay lets it and its crawl through, and this returns that crawl.
   */
  'trash.show': method(replayTarget.nullable(), z.string().nullable()),
};
