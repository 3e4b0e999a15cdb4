import { setMaxListeners } from 'node:events';
import type { CrawlSummary } from '../../shared/api/crawls.ts';
import { messageOf, Problem } from '../../shared/problem.ts';
import type { Archive } from '../archive/archive.ts';
import { asDiskProblem } from '../archive/disk-problem.ts';
import type { BrowserSource } from '../capture/browser/tab.ts';
import { TabPool } from '../capture/browser/tab-pool.ts';
import { Cookies } from '../capture/cookies.ts';
import type { Network } from '../capture/network/network.ts';
import { Upstream } from '../capture/network/upstream.ts';
import { Recorder, USER_AGENT } from '../capture/recorder.ts';
import { VERSION } from '../installation.ts';
import { WarcWriter } from '../warc/writer.ts';
import type { CrawlContext } from './context.ts';
import type { Progress } from './crawl-folder.ts';
import { CrawlLog } from './crawl-log.ts';
import type { CrawlRecord } from './crawl-record.ts';
import { Fetcher } from './fetcher.ts';
import { saveFrontier } from './frontier-file.ts';
import { HostHealth } from './host-health.ts';
import { Intake } from './intake.ts';
import { Job } from './job.ts';
import { Scheduler } from './scheduler.ts';

const RATE_WINDOW_MS = 20_000;

export interface CrawlTools {
  browser: BrowserSource;
  network: Network;
}

/** One run of a crawl, new or resumed, from its start until it is done, stopped or cannot go on. */
export class Crawl {
  /** Never rejects: a crawl that could not go on says why in its summary. */
  readonly done: Promise<CrawlSummary>;
  private readonly stopping = new AbortController();
  private readonly startedAt: number;
  private readonly samples: { time: number; pages: number }[] = [];
  private ended: Progress | undefined;
  private error: string | null = null;

  constructor(
    private readonly archive: Archive,
    readonly record: CrawlRecord,
    private readonly tools: CrawlTools,
  ) {
    setMaxListeners(0, this.stopping.signal);
    this.startedAt = Date.now() - record.folder.readProgress().elapsedMs;
    record.folder.writeProgress(this.progress());
    this.done = this.run();
  }

  stop(): Promise<CrawlSummary> {
    this.stopping.abort();
    return this.done;
  }

  summary(): CrawlSummary {
    const summary = this.record.summary(this.ended ?? this.progress());
    const now = { time: Date.now(), pages: summary.counts.pages };
    this.samples.push(now);
    while (now.time - (this.samples[0]?.time ?? now.time) > RATE_WINDOW_MS) this.samples.shift();
    const [first = now] = this.samples;
    const pagesPerMinute = this.ended
      ? 0
      : ((now.pages - first.pages) * 60_000) / Math.max(1000, now.time - first.time);
    return { ...summary, pagesPerMinute };
  }

  private progress(): Progress {
    const state = this.stopping.signal.aborted ? 'stopping' : 'running';
    return { state, elapsedMs: Date.now() - this.startedAt, error: this.error };
  }

  private fail(error: unknown): void {
    const known = asDiskProblem(error, this.archive.path);
    this.error ??= known instanceof Problem ? known.message : `The capture could not go on: ${messageOf(error)}`;
    this.stopping.abort();
  }

  private async run(): Promise<CrawlSummary> {
    const { folder } = this.record;
    const orFail = (work: () => unknown) =>
      Promise.resolve()
        .then(work)
        .catch((error: unknown) => this.fail(error));
    await orFail(() => this.crawl());
    await orFail(() => saveFrontier(this.archive.cache, folder.id, folder.path));
    const ended: Progress = { ...this.progress(), state: this.stopping.signal.aborted ? 'stopped' : 'finished' };
    const ending = (): Progress => (this.error ? { ...ended, state: 'interrupted', error: this.error } : ended);
    await orFail(() => folder.writeProgress(ending()));
    this.ended = ending();
    return this.summary();
  }

  private async crawl(): Promise<void> {
    const { frontier, seeds } = this.record;
    const context = this.assemble();
    // Jobs that wait for a tab are ended by closing it.
    context.signal.addEventListener('abort', () => void context.tabs.close());
    try {
      frontier.together(() => {
        for (const { index, url } of seeds) {
          const found = { seed: index, role: 'page', url, depth: 0, hops: '', via: null } as const;
          if (!frontier.find(found)) frontier.put(found, 'queued', null);
        }
      });
      await context.scheduler.run(async (entry) => {
        const seed = seeds[entry.seed];
        if (seed) await new Job(context, seed, entry).run();
      });
    } finally {
      context.upstream.close();
      context.log.close();
      await Promise.all([context.tabs.close(), context.writer.close()]);
    }
  }

  private assemble(): CrawlContext {
    const { archive } = this;
    const { frontier, folder } = this.record;
    const { signal } = this.stopping;
    const { network, browser } = this.tools;
    const writer = new WarcWriter({
      folder: archive.paths.warcs,
      prefix: `stillweb-${folder.id}`,
      warcinfo: {
        software: `Stillweb ${VERSION}`,
        isPartOf: folder.id,
        robots: 'obey',
        'http-header-user-agent': USER_AGENT,
      },
      onWritten: (records) => archive.captures.add(records),
    });
    const upstream = new Upstream(network);
    const recorder = new Recorder(archive, folder.id, upstream, writer);
    const shared = { archive, upstream, cookies: new Cookies(), log: new CrawlLog(folder.path), signal };
    const parts = {
      ...shared,
      frontier,
      writer,
      fetcher: new Fetcher({ ...shared, crawl: folder.id, recorder }),
      // Stopping ends every job with an error, which is none of the crawl's.
      scheduler: new Scheduler(frontier, signal, (error) => signal.aborted || this.fail(error)),
      tabs: new TabPool(browser, network.stallMs),
    };
    return { ...parts, intake: new Intake(frontier, shared.log), health: new HostHealth(parts) };
  }
}
