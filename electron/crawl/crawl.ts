import { setMaxListeners } from 'node:events';
import type { CrawlSummary } from '../../shared/api/crawls.ts';
import { messageOf, Problem } from '../../shared/problem.ts';
import { patternFault, patternFinds } from '../../shared/scope/pattern.ts';
import type { Archive } from '../archive/archive.ts';
import { CacheDamaged } from '../archive/cache/cache.ts';
import { asDiskProblem, DiskTrouble } from '../archive/disk-problem.ts';
import { slowHeapGrowth } from '../heap.ts';
import { assemble, type RunTools } from './assemble.ts';
import { HandRecorder } from './job/by-hand.ts';
import type { CrawlContext } from './context.ts';
import { type Progress, SAVE_TIME_MS } from './folder/crawl-folder.ts';
import type { CrawlRecord } from './folder/crawl-record.ts';
import type { CrawlSeed } from './frontier/crawl-seed.ts';
import { saveFrontier } from './folder/frontier-file.ts';
import { Job } from './job/job.ts';
import { Pauses } from './pauses.ts';
import { deriveUnheld } from './holdings/restore.ts';
import { applyWithdrawals } from './holdings/withdrawals.ts';

const RATE_WINDOW_MS = 20_000;
const TICK_MS = 250;

/** Runs a crawl, new or resumed, until it is done, is stopped or fails. */
export class Crawl {
  /** This never rejects. A crawl that failed says why in its summary. */
  readonly done: Promise<CrawlSummary>;
  private readonly stopping = new AbortController();
  readonly pauses = new Pauses(this.stopping.signal);
  private readonly samples: { time: number; pages: number }[] = [];
  /** Counts each seed's jobs under way. A seed's time runs only while it has some. */
  private readonly busy = new Map<CrawlSeed, number>();
  private readonly wasInterrupted: boolean;
  private elapsedMs: number;
  private savedMs: number;
  private ended: Progress | undefined;
  private upstream: CrawlContext['upstream'] | undefined;
  error: unknown;
  private last: CrawlSummary;

  constructor(
    private readonly archive: Archive,
    readonly record: CrawlRecord,
    private readonly tools: RunTools,
  ) {
    setMaxListeners(0, this.stopping.signal);
    const before = record.folder.readProgress();
    this.elapsedMs = before.elapsedMs;
    this.savedMs = before.elapsedMs;
    this.wasInterrupted = before.state === 'interrupted';
    record.folder.writeProgress(this.progress());
    this.last = record.summary(this.progress());
    this.done = this.run();
  }

  stop(): Promise<CrawlSummary> {
    this.stopping.abort();
    return this.done;
  }

  /** Returns the queued addresses that match. With `apply`, excludes them and any that are found later. */
  exclude(pattern: string, apply: boolean): string[] {
    const fault = patternFault(pattern);
    if (fault) throw new Problem(fault);
    const rule = { type: 'regex', accept: false, value: pattern } as const;
    if (apply) {
      for (const { settings } of this.record.seeds) settings.rules.push(rule);
      this.record.folder.saveSettings();
    }
    const matches = (url: string) => patternFinds(pattern, url);
    return this.record.frontier.exclude(matches, apply ? { code: 'rule', rule } : undefined);
  }

  summary(): CrawlSummary {
    const progress = this.ended ?? this.progress();
    try {
      this.last = this.record.summary(progress);
    } catch (error) {
      // The drive that holds the cache may have been removed.
      this.fail(error);
    }
    const now = { time: this.elapsedMs, pages: this.last.counts.pages };
    if (now.time !== this.samples.at(-1)?.time) this.samples.push(now);
    while (now.time - (this.samples[0]?.time ?? now.time) > RATE_WINDOW_MS) this.samples.shift();
    const [first = now] = this.samples;
    const paused = this.error instanceof DiskTrouble ? 'disk' : this.ended ? null : this.pauses.reason;
    const pagesPerMinute =
      this.ended || paused ? 0 : ((now.pages - first.pages) * 60_000) / Math.max(1000, now.time - first.time);
    return { ...this.last, ...progress, paused, pagesPerMinute, awaited: this.upstream?.awaited };
  }

  private progress(): Progress {
    const state = this.stopping.signal.aborted ? 'stopping' : 'running';
    const { error } = this;
    const message = error instanceof Problem ? error.message : `The capture could not go on: ${messageOf(error)}`;
    return { state, elapsedMs: this.elapsedMs, error: error === undefined ? null : message };
  }

  private fail(error: unknown): void {
    this.error ??= asDiskProblem(error, this.archive.path);
    this.stopping.abort();
  }

  private async run(): Promise<CrawlSummary> {
    const { folder, frontier } = this.record;
    const orFail = (work: () => unknown) =>
      Promise.resolve()
        .then(work)
        .catch((error: unknown) => this.fail(error));
    slowHeapGrowth();
    const finishCommits = this.archive.cache.shareCommits();
    await orFail(() => this.crawl());
    await orFail(() => this.record.holdings.close());
    await orFail(finishCommits);
    await orFail(() => saveFrontier(frontier, folder.path));
    await orFail(() => deriveUnheld(this.archive, folder));
    // Stopping is how a recording by hand ends.
    const state = this.stopping.signal.aborted && !folder.isByHand ? 'stopped' : 'finished';
    const ending = (): Progress => ({ ...this.progress(), state: this.error === undefined ? state : 'interrupted' });
    await orFail(() => folder.writeProgress(ending()));
    this.ended = ending();
    return this.summary();
  }

  private async crawl(): Promise<void> {
    const { frontier, seeds, folder } = this.record;
    const { signal } = this.stopping;
    for (const seed of seeds) seed.learned.needsSignIn = false;
    this.record.holdings.open();
    applyWithdrawals(this.archive, folder);
    // A rebuilt cache has the frontier of the run before, which knows nothing of a depth that was raised since.
    for (const { index, settings } of this.wasInterrupted ? seeds : [])
      if (frontier.count(index, 'page', ['beyondDepth']) > 0) frontier.release(index, 'beyondDepth', settings.depth);
    // Stopping ends every job with an error, which is no failure of the crawl.
    const fail = (error: unknown) => signal.aborted || this.fail(error);
    const context = assemble(this.archive, this.record, { ...this.tools, pauses: this.pauses, signal, fail });
    this.upstream = context.upstream;
    context.writer.reserve(Object.keys(folder.warcSizes()));
    // Jobs that wait for a tab are ended by closing it.
    signal.addEventListener('abort', () => void context.tabs.close());
    const clock = setInterval(() => this.tick(context), TICK_MS);
    try {
      const [first] = seeds;
      if (this.tools.byHand && first) context.scheduler.track(this.tools.byHand(new HandRecorder(context, first)));
      else if (folder.settings.kind !== 'patch' && !folder.isByHand)
        frontier.together(() => seeds.forEach((seed) => this.queueSeed(seed)));
      await context.scheduler.run(async (entry) => {
        const seed = seeds[entry.seed];
        if (seed) await this.whileBusy(seed, new Job(context, seed, entry).run());
      });
      context.signIns.keepRenewed();
      await context.visits.compact();
    } finally {
      clearInterval(clock);
      this.tick(context);
      context.upstream.close();
      context.log.close();
      await Promise.all([context.tabs.close(), context.writer.close()]);
    }
    frontier.together(() => seeds.forEach((seed) => seed.save()));
  }

  private queueSeed({ index, url }: CrawlSeed): void {
    const found = { seed: index, role: 'page', url, depth: 0, hops: '', via: null } as const;
    if (!this.record.frontier.find(found)) this.record.frontier.put(found, 'queued', null);
  }

  private async whileBusy(seed: CrawlSeed, job: Promise<void>): Promise<void> {
    this.busy.set(seed, (this.busy.get(seed) ?? 0) + 1);
    await job.finally(() => this.busy.set(seed, (this.busy.get(seed) ?? 1) - 1));
  }

  /** Time in which the crawl is paused or the machine is asleep does not count. */
  private tick({ outages }: CrawlContext): void {
    const passed = outages.readClock();
    const counted = this.pauses.reason ? 0 : passed;
    this.elapsedMs += counted;
    if (this.archive.cache.isDamaged) this.fail(new CacheDamaged('The cache is damaged, and is built again.'));
    try {
      if (this.elapsedMs - this.savedMs >= SAVE_TIME_MS && !this.stopping.signal.aborted) {
        this.savedMs = this.elapsedMs;
        this.record.folder.writeProgress(this.progress());
      }
      for (const [seed, jobs] of this.busy) {
        seed.quota.spendTime(counted);
        seed.save();
        if (jobs === 0) this.busy.delete(seed);
      }
    } catch (error) {
      this.fail(error);
    }
  }
}
