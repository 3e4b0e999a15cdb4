// Reads what a page and its frames refer to, once its scripts have run.
import { z } from 'zod';
import type { Snapshot } from '../in-page/protocol.ts';
import { readings } from '../volatile/find-values.ts';
import type { OpenPage } from './open-page.ts';

const snapshot = z.object({
  url: z.url(),
  base: z.url(),
  charset: z.string().regex(/^[\w-]+$/),
  html: z.string(),
  navigations: z.array(z.object({ url: z.string(), unprompted: z.boolean() })),
  routes: z.array(z.url()),
  exhausted: z.array(z.string().max(40)),
  readings,
  inputs: z.object({
    files: z.array(z.object({ url: z.string(), isForStyle: z.boolean() })),
    code: z.string(),
    hasReadCookies: z.boolean(),
    hasMadeDate: z.boolean(),
  }),
}) satisfies z.ZodType<Snapshot>;

/** `hops` counts the routes that were followed to reach this view of the page. */
export type View = Snapshot & { hops: number; isFrame?: boolean };

export async function gather(page: OpenPage, hops: number): Promise<View[]> {
  const [own, inFrames] = await Promise.all([
    page.tab.callAgent(snapshot, 'snapshot'),
    page.tab.callSubframes(snapshot, 'snapshot'),
  ]);
  const framed = inFrames.map((view) => ({ ...view, routes: [], isFrame: true }));
  return [...(own ? [own] : []), ...framed].map((view) => ({ ...view, hops }));
}
