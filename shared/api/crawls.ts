import { z } from 'zod';
import { archiveInfo } from './archives.ts';
import { method, stretch } from './method.ts';
import { passedSeed, seedStatus } from './seeds.ts';

/** An outcome says what became of an address that a crawl met, apart from the captured pages. */
export const outcome = z.enum([
  'files',
  'queued',
  'failed',
  'blocked',
  'broken',
  'known',
  'beyondDepth',
  'overLimit',
  'leftOut',
  'excluded',
  'robots',
  'harmful',
  'traps',
  'sampled',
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
  known: 'already known',
  beyondDepth: 'beyond the depth limit',
  overLimit: 'over a limit',
  leftOut: 'left out for size or type',
  excluded: 'excluded by a rule',
  robots: 'closed by robots.txt',
  harmful: 'left alone for safety',
  traps: 'in a crawler trap',
  sampled: 'left out as more of the same',
  private: 'on a private network',
  outOfScope: 'out of scope',
};

const counts = z.record(z.enum(['pages', ...outcome.options]), z.int());
export type Counts = z.infer<typeof counts>;

const seedResult = z.object({
  url: z.string(),
  status: seedStatus,
  /** This says why the seed yielded nothing. */
  error: z.string().nullable(),
  warnings: z.array(z.string()),
  needsSignIn: z.boolean(),
  /** This is the new address of a site that has moved to another host. */
  movedTo: z.string().optional(),
  counts,
  /** This counts bytes as they were sent, before any compression by Stillweb. */
  bytes: z.number(),
  /** A test crawl estimates here what a full one would take. */
  estimate: z.object({ pages: z.int(), bytes: z.number(), ms: z.number(), isAtLeast: z.boolean() }).nullable(),
});
export type SeedResult = z.infer<typeof seedResult>;

export const crawlState = z.enum(['running', 'stopping', 'finished', 'stopped', 'interrupted']);

/** A `patch` fetches only what another crawl lacks, when that crawl cannot be resumed. */
export const crawlKind = z.enum(['full', 'test', 'byHand', 'sample', 'patch', 'import']);
export type CrawlKind = z.infer<typeof crawlKind>;

const pauseReason = z.enum(['user', 'network', 'disk']);
export type PauseReason = z.infer<typeof pauseReason>;

export const PAUSE_WORDS: Record<PauseReason, string> = {
  user: 'Paused. Downloads that are under way are finished.',
  network: 'Waiting for the network. The capture goes on by itself when it is back.',
  disk: 'The capture goes on by itself when the disk is back or has room.',
};

export const timeSpan = z.object({ from: z.number(), to: z.number() });
export type TimeSpan = z.infer<typeof timeSpan>;

export const crawlSummary = z.object({
  id: z.string(),
  kind: crawlKind,
  /** A person browses or has browsed for it, be it a capture of its own or a patch. */
  isByHand: z.boolean().optional(),
  /** This is true for a test crawl that has been neither kept nor discarded. */
  awaitsVerdict: z.boolean(),
  paused: pauseReason.nullable(),
  state: crawlState,
  startedAt: z.number(),
  /** The pages of an import were captured within these times, perhaps long before it began. */
  captured: timeSpan.optional(),
  /** A patch names the crawl that it mends. */
  patchOf: z.string().optional(),
  elapsedMs: z.number(),
  bytes: z.number(),
  pagesPerMinute: z.number(),
  /** A running crawl names the address whose request has taken longest, if any has taken long. */
  awaited: z.string().optional(),
  resumable: z.boolean(),
  /** This says why the crawl could not go on. */
  error: z.string().nullable(),
  counts,
  /** A repeat capture counts the pages that an earlier one has too. */
  repeated: z.object({ unchanged: z.int(), changed: z.int() }).optional(),
  seeds: z.array(seedResult),
});
export type CrawlSummary = z.infer<typeof crawlSummary>;

export function describeRepeated({ unchanged, changed }: NonNullable<CrawlSummary['repeated']>): string {
  return `${unchanged.toLocaleString('en')} unchanged, ${changed.toLocaleString('en')} changed`;
}

const crawledUrl = z.object({ url: z.string(), via: z.string().nullable(), reason: z.string().nullable() });
export type CrawledUrl = z.infer<typeof crawledUrl>;

const waitingCrawl = z.object({ id: z.int(), seeds: z.array(z.string()), kind: crawlKind.extract(['full', 'test']) });
export type WaitingCrawl = z.infer<typeof waitingCrawl>;

export const crawlMethods = {
  /** Returns null if the crawl has to wait for another. */
  'crawls.start': method(
    z.object({
      seeds: z.array(z.string()).min(1),
      kind: crawlKind.exclude(['sample', 'patch', 'import']).default('full'),
    }),
    crawlSummary.nullable(),
  ),
  'crawls.waiting': method(z.void(), z.array(waitingCrawl)),
  'crawls.dequeue': method(z.object({ id: z.int() }), z.void()),
  'crawls.resume': method(z.object({ id: z.string() }), crawlSummary),
  'crawls.pause': method(z.object({ isPaused: z.boolean() }), z.void()),
  /** Returns what the expression would remove from the running crawl's queue or, with `apply`, has removed. */
  'crawls.exclude': method(
    z.object({ pattern: z.string().trim().min(1).max(2000), apply: z.boolean() }),
    z.object({ count: z.int(), examples: z.array(z.string()) }),
  ),
  'crawls.judgeTest': method(z.object({ id: z.string(), keep: z.boolean() }), z.void()),
  /** Lists the repeat crawls that fell due while the archive was closed. */
  'crawls.missed': method(z.void(), z.array(z.object({ url: z.string(), dueAt: z.number() }))),
  'crawls.stop': method(z.void(), z.void()),
  /** Lists the crawls, the latest first. */
  'crawls.list': method(z.void(), z.array(crawlSummary)),
  'crawls.urls': method(z.object({ id: z.string(), outcome, ...stretch }), z.array(crawledUrl)),
  'crawls.sample': method(z.void(), archiveInfo),
};

export const crawlEvents = {
  'crawls.progress': crawlSummary,
  'crawls.queueChanged': z.array(waitingCrawl),
  /** A crawl has begun, or waits, without these seeds. */
  'crawls.passedOver': z.array(passedSeed),
};
