import type { Archive } from '../archive/archive.ts';
import { Thumbnails } from '../replay/thumbnails.ts';
import { WithdrawnView } from '../replay/withdrawn-view.ts';
import type { Task } from '../task.ts';
import { catalogInBackground } from './cataloging.ts';
import { CrawlController } from './crawl-controller.ts';
import type { Engine } from './engine.ts';
import { ExactWindows } from './exact-windows.ts';
import { dueTimes } from './schedule.ts';
import { BackgroundOcr } from './scanning.ts';
import { Serving } from './serving.ts';
import { Uploads } from './uploads.ts';
import { Workspace } from './workspace.ts';

const RECENT_KEPT = 10;

/** Holds the services of an archive for as long as it is open for writing. */
export class Session {
  readonly thumbnails: Thumbnails;
  readonly crawls: CrawlController;
  readonly exactWindows: ExactWindows;
  readonly uploads: Uploads;
  readonly serving: Serving;
  readonly ocr: BackgroundOcr;
  readonly withdrawnView: WithdrawnView;
  readonly closed = new AbortController();

  constructor(
    private readonly engine: Engine,
    readonly workspace: Workspace,
  ) {
    const { archive, catalog } = workspace;
    this.thumbnails = new Thumbnails(
      archive,
      () => engine.tools.browser,
      () => workspace.running !== undefined,
      () => catalog.describer,
    );
    this.crawls = new CrawlController(engine, workspace);
    this.exactWindows = new ExactWindows(
      workspace,
      () => engine.tools,
      (crawl) => this.crawls.follow(crawl, { isPartOfOtherWork: true }),
    );
    this.uploads = new Uploads(archive.paths.downloads);
    this.serving = new Serving(workspace, () => engine.tools.browser);
    this.ocr = new BackgroundOcr(engine, workspace);
    this.withdrawnView = new WithdrawnView(archive);
  }

  static async open(engine: Engine, archive: Archive, task: Task): Promise<Session> {
    const { host, jobs } = engine;
    const workspace = await Workspace.open(archive, host.profile, task, (label, work) => jobs.run(label, work));
    return new Session(engine, workspace);
  }

  /** Starts the background work. */
  async start(): Promise<void> {
    const { engine, workspace } = this;
    void catalogInBackground(engine, workspace.catalog, this.closed.signal);
    for (const message of workspace.archive.warnings) engine.reportError(message);
    if (engine.host.isCommand) return;
    workspace.archive.journal.onChange(engine.announceChange);
    void this.ocr.run(this.closed.signal);
    this.addToRecent();
    this.crawls.startSchedule();
    await this.serving.resume((message) => engine.reportError(message));
  }

  async close(): Promise<void> {
    const { engine, workspace } = this;
    this.closed.abort();
    this.crawls.close();
    await Promise.all([this.serving.close(), this.exactWindows.close()]);
    // A crawl whose end cannot be noted still reads as stopped, and can be resumed.
    const interrupted = workspace.interrupt().catch(() => {});
    await engine.jobs.stop();
    await this.thumbnails.close();
    await interrupted;
    try {
      if (!engine.host.isCommand) this.addToRecent();
    } catch {
      // The drive may be gone, and the archive has to close all the same.
    }
    await workspace.close();
  }

  /** Notes when the next crawl is due too, so that the first screen can show that without opening the archive. */
  private addToRecent(): void {
    const { profile, archive } = this.workspace;
    const { path, name } = archive;
    const dueAt = dueTimes(this.workspace).reduce((first, seed) => Math.min(first, seed.dueAt), Infinity);
    const entry = { path, name, dueAt: Number.isFinite(dueAt) ? dueAt : undefined };
    const others = profile.settings.recent.filter((recent) => recent.path !== path);
    profile.update({ recent: [entry, ...others].slice(0, RECENT_KEPT) });
  }
}
