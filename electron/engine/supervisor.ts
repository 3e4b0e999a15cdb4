import type { CrawlSummary } from '../../shared/api/crawls.ts';
import { Archive } from '../archive/archive.ts';
import { awaitDisk } from '../archive/await-disk.ts';
import type { Crawl } from '../crawl/crawl.ts';
import { describeEnding } from './endings.ts';
import type { Engine } from './engine.ts';
import { Schedule } from './schedule.ts';
import type { Workspace } from './workspace.ts';

const PROGRESS_MS = 300;
const SCHEDULE_CHECK_MS = 30_000;

/** Looks after the captures of one open archive: announces them, starts those that fall due, and waits out the disk. */
export class Supervisor {
  readonly schedule: Schedule;
  private readonly clock: NodeJS.Timeout;
  private diskWait: { crawl: Crawl; giveUp: AbortController } | undefined;

  constructor(
    private readonly engine: Engine,
    private readonly workspace: Workspace,
  ) {
    this.schedule = new Schedule(workspace);
    this.clock = setInterval(() => this.reporting(async () => this.startDue()), SCHEDULE_CHECK_MS).unref();
  }

  /** Announces the crawl's progress until it ends, and keeps the machine awake meanwhile. A repair tells its own end. */
  follow(crawl: Crawl, { isRepair = false } = {}): CrawlSummary {
    const { host } = this.engine;
    this.diskWait?.giveUp.abort();
    const allowSleep = host.keepAwake?.();
    // A summary names every seed, so one of thousands is sent less often.
    const everyMs = Math.max(PROGRESS_MS, crawl.record.seeds.length / 4);
    const ticker = setInterval(() => host.emit('crawls.progress', crawl.summary()), everyMs);
    void crawl.done.then((summary) => {
      clearInterval(ticker);
      allowSleep?.();
      if (crawl.error !== undefined) host.profile.log.add('capture', crawl.error);
      const ending = describeEnding(summary);
      if (ending && !isRepair) this.engine.announceEnd(ending, true);
      host.emit('crawls.progress', summary);
      if (summary.paused === 'disk') this.reporting(() => this.resumeOnDisk(crawl));
    });
    return crawl.summary();
  }

  async stop(): Promise<void> {
    const { diskWait } = this;
    diskWait?.giveUp.abort();
    if (diskWait) this.engine.host.emit('crawls.progress', { ...diskWait.crawl.summary(), paused: null });
    await this.workspace.running?.stop();
  }

  startDue(): void {
    const { workspace, engine } = this;
    const due = workspace.running || this.diskWait ? [] : this.schedule.dueNow();
    if (due.length > 0) this.follow(workspace.start(workspace.seeds.getAll(due), engine.tools, 'full'));
  }

  close(): void {
    clearInterval(this.clock);
    this.diskWait?.giveUp.abort();
  }

  private async resumeOnDisk(crawl: Crawl): Promise<void> {
    const { engine } = this;
    const { path } = this.workspace.archive;
    const giveUp = new AbortController();
    this.diskWait = { crawl, giveUp };
    const isBack = await awaitDisk(path, giveUp.signal);
    this.diskWait = undefined;
    if (!isBack) return;
    // Opening it anew repairs the open WARC, and replaces the handles of a drive that was unplugged.
    await engine.closeArchive();
    await engine.open(() => Archive.write(path));
    const { workspace, supervisor } = engine.session;
    supervisor.follow(workspace.resume(crawl.record.folder.id, engine.tools));
  }

  private reporting(work: () => Promise<void>): void {
    work().catch((error: unknown) => this.engine.reportError(error));
  }
}
