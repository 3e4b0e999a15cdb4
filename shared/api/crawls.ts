import { z } from 'zod';
import { archiveInfo } from './archives.ts';
import { method } from './method.ts';
import { seedStatus } from './seeds.ts';

/** What became of the addresses that a crawl met, apart from the pages themselves. */
export const outcome = z.enum([
  'files',
  'queued',
  'failed',
  'blocked',
  'broken',
  'beyondDepth',
  'overLimit',
  'robots',
  'harmful',
  'traps',
  'private',
  'outOfScope',
]);
export type Outcome = z.infer<typeof outcome>;

export const OUTCOME_WORDS: Record<Outcome, string> = {
  files: 'files',
  queued: 'still to fetch',
  failed: 'failed',
  blocked: 'blocked by the site',
  broken: 'broken on the live site',
  beyondDepth: 'beyond the depth limit',
  overLimit: 'over the page limit',
  robots: 'closed by robots.txt',
  harmful: 'would change something',
  traps: 'in a crawler trap',
  private: 'on a private network',
  outOfScope: 'out of scope',
};

const counts = z.record(z.enum(['pages', ...outcome.options]), z.int());
export type Counts = z.infer<typeof counts>;

const seedResult = z.object({
  url: z.string(),
  status: seedStatus,
  /** Why the seed yielded nothing. */
  error: z.string().nullable(),
  warnings: z.array(z.string()),
  counts,
});
export type SeedResult = z.infer<typeof seedResult>;

export const crawlState = z.enum(['running', 'stopping', 'finished', 'stopped', 'interrupted']);
export type CrawlState = z.infer<typeof crawlState>;

const crawlSummary = z.object({
  id: z.string(),
  state: crawlState,
  startedAt: z.number(),
  elapsedMs: z.number(),
  bytes: z.number(),
  pagesPerMinute: z.number(),
  resumable: z.boolean(),
  /** Why the crawl could not go on. */
  error: z.string().nullable(),
  counts,
  seeds: z.array(seedResult),
});
export type CrawlSummary = z.infer<typeof crawlSummary>;

const crawledUrl = z.object({ url: z.string(), via: z.string().nullable(), reason: z.string().nullable() });
export type CrawledUrl = z.infer<typeof crawledUrl>;

export const crawlMethods = {
  'crawls.start': method(
    z.object({ seeds: z.array(z.string()).min(1), kind: z.enum(['full', 'test', 'byHand']).default('full') }),
    crawlSummary,
  ),
  'crawls.resume': method(z.object({ id: z.string() }), crawlSummary),
  'crawls.stop': method(z.void(), z.void()),
  /** The latest first. */
  'crawls.list': method(z.void(), z.array(crawlSummary)),
  'crawls.urls': method(
    z.object({ id: z.string(), outcome, offset: z.int().min(0), limit: z.int().min(1).max(1000) }),
    z.array(crawledUrl),
  ),
  'crawls.sample': method(z.void(), archiveInfo),
};

export const crawlEvents = {
  'crawls.progress': crawlSummary,
};
