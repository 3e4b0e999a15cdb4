import pLimit from 'p-limit';
import type { ArchiveInfo } from '../../shared/api/archives.ts';
import type { EventName, Payload } from '../../shared/api/contract.ts';
import { messageOf, Problem } from '../../shared/problem.ts';
import type { Archive } from '../archive/archive.ts';
import { releaseClosedFiles } from '../archive/cache/release-files.ts';
import { installedBrowser } from '../capture/browser/installed-browser.ts';
import type { BrowserSource } from '../capture/browser/tab.ts';
import type { Network } from '../capture/network/network.ts';
import type { CrawlTools } from '../crawl/assemble.ts';
import { VERSION } from '../installation.ts';
import { PageInViewWatcher } from '../quality/page-in-view.ts';
import { type Origins, startOrigins } from '../replay/origins.ts';
import { Thumbnails } from '../replay/thumbnails.ts';
import type { Profile } from '../profile/profile.ts';
import { stepOf, type Task } from '../task.ts';
import { keepCataloging } from './cataloging.ts';
import { Jobs } from './jobs.ts';
import { sendObject } from './object-routes.ts';
import { OpenedFiles } from './opened-files.ts';
import { Opening } from './opening.ts';
import { Serving } from './serving.ts';
import { Supervisor } from './supervisor.ts';
import { dueTimes } from './schedule.ts';
import { Uploads } from './uploads.ts';
import { Workspace } from './workspace.ts';

const RECENT_KEPT = 10;
/** Of the time that rebuilding a cache takes. The rest is for the frontiers and the journal. */
const READING_WARCS = 0.8;

/** What a host with a window gives the engine. */
export interface Host {
  profile: Profile;
  network: Network;
  /** The host's own Chromium, if it has one. */
  builtInBrowser?: BrowserSource;
  /** Keeps the machine from sleeping, and returns how to end that. */
  keepAwake?: () => () => void;
  /** Tells the user outside the window, if that is not in front. */
  notify?: (message: string) => void;
  emit<Name extends EventName>(event: Name, payload: Payload<Name>): void;
}

/** What belongs to the archive that is open. */
interface Session {
  workspace: Workspace;
  thumbnails: Thumbnails;
  supervisor: Supervisor;
  jobs: Jobs;
  uploads: Uploads;
  serving: Serving;
  closed: AbortController;
}

/** All that the app does, whichever host shows its window. */
export class Engine {
  readonly openedFiles = new OpenedFiles(() => this.host.emit('openedFiles.waiting', null));
  readonly opening = new Opening((share) => this.host.emit('archives.indexing', share));
  private opened: Session | undefined;
  /** Archives open and close one after another, however fast they are asked for. */
  private readonly inTurn = pLimit(1);
  private servers: Origins | undefined;

  constructor(readonly host: Host) {}

  async listen(): Promise<Origins> {
    const { profile } = this.host;
    profile.log.add('engine', `Stillweb ${VERSION} has started.`);
    profile.secrets.onFailure = (error) => this.reportError(error, 'A sign-in holds only until you quit. ');
    await profile.secrets.unlock().catch((error: unknown) => profile.log.add('engine', error));
    const origins = await startOrigins({
      archive: () => this.opened?.workspace.archive,
      sendObject: (request, response) => sendObject(this.opened?.workspace.catalog, request, response),
      ports: profile.settings.ports ?? {},
      watcher: new PageInViewWatcher((page) => this.host.emit('replay.inView', page)),
    });
    profile.update({ ports: { viewer: origins.viewer.port, replay: origins.replay.port } });
    this.servers = origins;
    return origins;
  }

  get current(): ArchiveInfo | null {
    const archive = this.opened?.workspace.archive;
    return archive ? { path: archive.path, name: archive.name } : null;
  }

  get isCapturing(): boolean {
    return this.opened?.workspace.running !== undefined;
  }

  get session(): Session {
    if (!this.opened) throw new Problem('No archive is open. Create or open one first.');
    return this.opened;
  }

  get tools(): CrawlTools {
    const { builtInBrowser, profile, network } = this.host;
    const hasFailed = profile.settings.builtInBrowserFailed === VERSION;
    return {
      network: { ...network, operator: profile.settings.operator },
      browser: builtInBrowser && !hasFailed ? builtInBrowser : installedBrowser,
    };
  }

  /** The archive that was open stays so if the new one cannot be opened. */
  open(archive: (task: Task) => Promise<Archive>): Promise<ArchiveInfo> {
    return this.inTurn(async () => {
      const workspace = await this.opening.run(async (task) => {
        const opened = await archive(stepOf(task, 0, READING_WARCS));
        return Workspace.open(opened, this.host.profile, stepOf(task, READING_WARCS, 1));
      });
      await this.release();
      this.opened = this.sessionOf(workspace);
      keepCataloging(this);
      const { path, name, warnings } = workspace.archive;
      this.remember(workspace);
      for (const message of warnings) this.reportError(message);
      await this.opened.serving.resume((message) => this.reportError(message));
      return { path, name };
    });
  }

  /** Of a failure that no request of the window's is waiting for. */
  reportError(error: unknown, preface = ''): void {
    this.host.profile.log.add('engine', error);
    this.host.emit('notice', { message: preface + messageOf(error) });
  }

  announceEnd(message: string, isCapture: boolean): void {
    this.host.profile.log.add('engine', message);
    this.host.emit('work.ended', { message, isCapture });
    this.host.notify?.(message);
  }

  closeArchive(): Promise<void> {
    return this.inTurn(() => this.release());
  }

  async close(): Promise<void> {
    this.opening.stop();
    await this.closeArchive();
    await this.host.profile.secrets.saved;
    this.servers?.close();
  }

  private sessionOf(workspace: Workspace): Session {
    const { archive, catalog, eprints } = workspace;
    const jobs = new Jobs(
      archive.path,
      (running) => this.host.emit('jobs.changed', running),
      (message) => this.announceEnd(message, false),
    );
    eprints.watch = (work) => jobs.run('Judging e-prints', work);
    return {
      workspace,
      jobs,
      thumbnails: new Thumbnails(
        archive,
        () => this.tools.browser,
        () => workspace.running !== undefined,
        () => catalog.describer,
      ),
      supervisor: new Supervisor(this, workspace),
      uploads: new Uploads(archive.paths.downloads),
      serving: new Serving(workspace),
      closed: new AbortController(),
    };
  }

  private async release(): Promise<void> {
    const { opened } = this;
    if (!opened) return;
    this.opened = undefined;
    opened.closed.abort();
    opened.supervisor.close();
    await opened.serving.close();
    // A capture whose end cannot be noted still reads as stopped, and can be resumed.
    const interrupted = opened.workspace.interrupt().catch(() => {});
    await opened.jobs.close();
    await opened.thumbnails.close();
    await interrupted;
    try {
      this.remember(opened.workspace);
    } catch {
      // The drive may be gone, and the archive has to close all the same.
    }
    await opened.workspace.close();
    await releaseClosedFiles();
  }

  /** So that the first screen can tell of an archive what is waiting in it. */
  private remember(workspace: Workspace): void {
    const { profile } = this.host;
    const { path, name } = workspace.archive;
    const dueAt = dueTimes(workspace).reduce((first, seed) => Math.min(first, seed.dueAt), Infinity);
    const entry = { path, name, dueAt: Number.isFinite(dueAt) ? dueAt : undefined };
    profile.update({
      recent: [entry, ...profile.settings.recent.filter((recent) => recent.path !== path)].slice(0, RECENT_KEPT),
    });
  }
}
