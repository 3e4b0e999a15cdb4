import type { CrawlKind, CrawlSummary, WaitingCrawl } from '../../shared/api/crawls.ts';
import type { PassedSeed } from '../../shared/api/seeds.ts';
import { awaitDisk } from '../archive/await-disk.ts';
import { DriveGone } from '../archive/disk-problem.ts';
import type { Crawl } from '../crawl/crawl.ts';
import { withRefresh } from '../eprints/sites.ts';
import { seedsToCapture } from '../seeds/passed-over.ts';
import { CrawlQueue } from './crawl-queue.ts';
import { describeEnding } from './endings.ts';
import type { Engine } from './engine.ts';
import { Schedule } from './schedule.ts';
import type { Workspace } from './workspace.ts';

const PROGRESS_MS = 300;
const SCHEDULE_CHECK_MS = 30_000;
/** Nobody may be watching a command, so it does not wait for the disk for good. */
const COMMAND_DISK_WAIT_MS = 120_000;

/** Starts the crawls of one open archive, announces their progress, and resumes them after a failure of the disk. */
export class CrawlController {
  readonly schedule: Schedule;
  readonly queue: CrawlQueue;
  private isClosed = false;
  private clock: NodeJS.Timeout | undefined;
  private diskWait: { crawl: Crawl; giveUp: AbortController } | undefined;
  private latest: Promise<CrawlSummary> | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly workspace: Workspace,
  ) {
    this.schedule = new Schedule(workspace);
    this.queue = new CrawlQueue((waiting) => engine.host.emit('crawls.queueChanged', waiting));
  }

  /** With `refresh`, the documents of earlier e-print crawls are fetched again. */
  start(urls: string[], kind: CrawlKind, { refresh = false } = {}): CrawlSummary {
    const { workspace, engine } = this;
    const { seeds, passed } = seedsToCapture(workspace.seeds, urls);
    const crawl = workspace.start(refresh ? seeds.map(withRefresh) : seeds, engine.tools, kind);
    this.tellOf(passed);
    return this.follow(crawl);
  }

  /** Returns null if another crawl runs, after which this one starts. */
  startOrQueue(urls: string[], kind: WaitingCrawl['kind']): CrawlSummary | null {
    if (!this.workspace.running && !this.diskWait) return this.start(urls, kind);
    const { seeds, passed } = seedsToCapture(this.workspace.seeds, urls);
    this.tellOf(passed);
    this.queue.add(
      seeds.map(({ url }) => url),
      kind,
    );
    return null;
  }

  resume(id: string): CrawlSummary {
    return this.follow(this.workspace.resume(id, this.engine.tools));
  }

  /** Resolves when the crawl that was started last has ended, after any waits for the disk. */
  ended(): Promise<CrawlSummary> {
    return this.latest ?? Promise.reject(new Error('No crawl has been started.'));
  }

  /** Announces the crawl's progress until it ends, and keeps the machine awake. The end of a repair or a recording is not announced here. */
  follow(crawl: Crawl, { isPartOfOtherWork = false } = {}): CrawlSummary {
    const { engine } = this;
    const { host } = engine;
    this.diskWait?.giveUp.abort();
    host.onCapturing?.(true);
    // A summary names every seed, so one of thousands is sent less often.
    const everyMs = Math.max(host.crawlProgressMs ?? PROGRESS_MS, crawl.record.seeds.length / 4);
    engine.announceChange();
    const ticker = setInterval(() => host.emit('crawls.progress', crawl.summary()), everyMs);
    this.latest = crawl.done.then((summary) => {
      clearInterval(ticker);
      host.onCapturing?.(engine.isCapturing && this.workspace.running !== crawl);
      if (crawl.error !== undefined) host.profile.log.add('capture', crawl.error);
      const ending = describeEnding(summary);
      if (ending && !isPartOfOtherWork) engine.announceEnd(ending, true);
      host.emit('crawls.progress', summary);
      engine.announceChange();
      // A repair may go on with another crawl, so what waits for it is started by the clock.
      if (!isPartOfOtherWork && summary.paused !== 'disk') setImmediate(() => this.startNext());
      return summary.paused === 'disk' ? this.resumeWhenDiskIsBack(crawl, summary) : summary;
    });
    // A command awaits `ended`, and reports the failure itself.
    this.latest.catch((error: unknown) => host.isCommand || engine.reportError(error));
    if (engine.jobs.isShutDown) void crawl.stop();
    return crawl.summary();
  }

  async stop(): Promise<void> {
    const { diskWait } = this;
    diskWait?.giveUp.abort();
    if (diskWait) this.engine.host.emit('crawls.progress', { ...diskWait.crawl.summary(), paused: null });
    await this.workspace.running?.stop();
  }

  /** Starts crawls as they fall due, from now on. */
  startSchedule(): void {
    const check = () => {
      this.startNext();
      try {
        this.startDue();
      } catch (error) {
        this.engine.reportError(error);
      }
    };
    this.clock = setInterval(check, SCHEDULE_CHECK_MS).unref();
  }

  startDue(): void {
    const due = this.isIdle ? this.schedule.dueNow() : [];
    if (due.length > 0) this.start(due, 'full');
  }

  close(): void {
    this.isClosed = true;
    clearInterval(this.clock);
    this.diskWait?.giveUp.abort();
  }

  private tellOf(passed: PassedSeed[]): void {
    if (passed.length > 0) this.engine.host.emit('crawls.passedOver', passed);
  }

  private get isIdle(): boolean {
    const { running, eraser } = this.workspace;
    return !running && !eraser.isRunning && !this.diskWait && !this.isClosed;
  }

  /** Starts the first waiting crawl that can start, with those of its seeds that are still in the sheet. */
  private startNext(): void {
    for (const { id, seeds, kind } of this.queue.list()) {
      if (!this.isIdle) return;
      this.queue.remove(id);
      const kept = seeds.filter((url) => this.workspace.seeds.resolve(url));
      try {
        if (kept.length > 0) this.start(kept, kind);
      } catch (error) {
        this.engine.reportError(error);
      }
    }
  }

  private async resumeWhenDiskIsBack(crawl: Crawl, paused: CrawlSummary): Promise<CrawlSummary> {
    const { engine } = this;
    if (engine.jobs.isShutDown) return paused;
    const { path } = this.workspace.archive;
    const giveUp = new AbortController();
    const timer = engine.host.isCommand ? setTimeout(() => giveUp.abort(), COMMAND_DISK_WAIT_MS) : undefined;
    this.diskWait = { crawl, giveUp };
    const isBack = await awaitDisk(path, crawl.error instanceof DriveGone, giveUp.signal).finally(() =>
      clearTimeout(timer),
    );
    this.diskWait = undefined;
    if (!isBack) return paused;
    // Opening the archive anew repairs the open WARC, and replaces the handles of a drive that was unplugged.
    await engine.closeArchive();
    await engine.openFolder(path);
    const { crawls } = engine.session;
    crawls.schedule.openedAt = this.schedule.openedAt;
    for (const { seeds, kind } of this.queue.list()) crawls.queue.add(seeds, kind);
    crawls.resume(paused.id);
    // The new session reports its own failures to a window.
    return engine.host.isCommand ? crawls.ended() : crawls.ended().catch(() => paused);
  }
}
