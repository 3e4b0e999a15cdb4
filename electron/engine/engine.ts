// What only some hosts need is imported on first use, so that a command starts quickly.
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import type { ArchiveInfo } from '../../shared/api/archives.ts';
import type { EventName, Payload } from '../../shared/api/contract.ts';
import { messageOf, Problem } from '../../shared/problem.ts';
import { Archive } from '../archive/archive.ts';
import { takeAuthorFrom } from '../archive/author.ts';
import { CacheDamaged } from '../archive/cache/cache.ts';
import { releaseClosedFiles } from '../archive/cache/release-files.ts';
import { asDiskProblem, DiskTrouble, isDiskFull } from '../archive/disk-problem.ts';
import { isArchive } from '../archive/manifest.ts';
import { installedBrowser } from '../capture/browser/installed-browser.ts';
import type { BrowserSource } from '../capture/browser/tab.ts';
import type { Network } from '../capture/network/network.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { coalesced } from '../coalesce.ts';
import type { CrawlTools } from '../crawl/assemble.ts';
import { VERSION } from '../installation.ts';
import type { Profile } from '../profile/profile.ts';
import type { Origins } from '../replay/origins.ts';
import { stepOf, type Task } from '../task.ts';
import { Jobs, JobStopped } from './jobs.ts';
import { OpenedFiles } from './opened-files.ts';
import { ReadOnlyArchive } from './read-only-archive.ts';
import type { Session } from './session.ts';
import { TestedBrowser } from './tested-browser.ts';
import { watchArchive } from './watch-archive.ts';

/** Reading the WARCs takes this share of a rebuild of the cache. The frontiers and the journal take the rest. */
const READING_WARCS = 0.8;

/** A host gives the engine these. */
export interface Host {
  profile: Profile;
  network: Network;
  /** A command does one thing and ends: it runs no schedule, resumes no serving, and lists no recent archive. */
  isCommand?: boolean;
  /** A crawl's progress is announced this often, if the host wants it less often than a window does. */
  crawlProgressMs?: number;
  /** This is the host's own Chromium, if it has one. */
  builtInBrowser?: BrowserSource;
  /** Hears when a crawl begins and ends, so that it can keep the machine awake. */
  onCapturing?: (isCapturing: boolean) => void;
  /** Notifies the user outside the window, if that is not in front. */
  notify?: (message: string) => void;
  emit<Name extends EventName>(event: Name, payload: Payload<Name>): void;
}

/** Opens archives and runs their jobs, for the desktop, the browser and the command line alike. */
export class Engine {
  readonly openedFiles = new OpenedFiles(() => this.host.emit('openedFiles.waiting', null));
  /** Has the window load again what it shows of the archive. */
  readonly announceChange = coalesced(() => this.host.emit('archive.changed', null));
  readonly jobs = new Jobs({
    onChange: (jobs) => this.host.emit('jobs.changed', jobs),
    onEnded: this.announceChange,
    onLongJobEnded: (message) => this.announceEnd(message, false),
    folder: () => this.current?.path,
  });
  private writer: Session | undefined;
  private reader: ReadOnlyArchive | undefined;
  /** Archives open and close one after another, however fast the requests come. */
  private readonly serially = pLimit(1);
  private servers: Origins | undefined;

  private readonly browser: BrowserSource;

  constructor(readonly host: Host) {
    this.browser = host.builtInBrowser ? new TestedBrowser(host, host.builtInBrowser) : installedBrowser;
    takeAuthorFrom(() => host.profile.settings.personName);
  }

  /** Starts the two loopback origins that a window needs. */
  async listen(socketPort?: number): Promise<Origins> {
    const [{ startOrigins }, { sendObject }, { PageInViewWatcher }] = await Promise.all([
      import('../replay/origins.ts'),
      import('./object-routes.ts'),
      import('../quality/page-in-view.ts'),
    ]);
    const { profile } = this.host;
    profile.log.add('engine', `Stillweb ${VERSION} has started.`);
    await profile.secrets.unlock().catch((error: unknown) => profile.log.add('engine', error));
    const origins = await startOrigins({
      archive: () => this.writer?.workspace.archive,
      sendObject: (request, response) => sendObject(this.writer?.workspace.catalog, request, response),
      ports: profile.settings.ports ?? {},
      socketPort,
      access: (time) => this.writer?.withdrawnView.ruleAt(time),
      watcher: new PageInViewWatcher((page) => this.host.emit('replay.inView', page)),
    });
    profile.update({ ports: { viewer: origins.viewer.port, replay: origins.replay.port } });
    this.servers = origins;
    return origins;
  }

  get current(): ArchiveInfo | null {
    const archive = (this.writer?.workspace ?? this.reader)?.archive;
    return archive ? { path: archive.path, name: archive.name } : null;
  }

  get isCapturing(): boolean {
    return this.writer?.workspace.running !== undefined;
  }

  get isReadOnly(): boolean {
    return this.reader !== undefined;
  }

  /** Throws unless an archive is open for writing. */
  get session(): Session {
    if (!this.writer) throw new Problem('No archive is open. Create or open one first.');
    return this.writer;
  }

  get archive(): Archive {
    return (this.reader ?? this.session.workspace).archive;
  }

  get tools(): CrawlTools {
    const { profile, network } = this.host;
    return { network: { ...network, operator: profile.settings.operator }, browser: this.browser };
  }

  /** Returns the catalog once all that is stored has its record. A reader does not wait for another writer. */
  async updatedCatalog(task: Task): Promise<Catalog> {
    if (this.reader) return this.reader.catalog(task);
    const { catalog } = this.session.workspace;
    await catalog.catchUp(task);
    return catalog;
  }

  /** Opens an archive for writing. The archive that was open stays so if the new one cannot be opened. */
  open(openArchive: (task: Task) => Promise<Archive>): Promise<ArchiveInfo> {
    return this.serially(async () => {
      const { Session } = await import('./session.ts');
      const session = await this.index(async (task) => {
        const archive = await openArchive(stepOf(task, 0, READING_WARCS));
        return Session.open(this, archive, stepOf(task, READING_WARCS, 1)).catch(async (error: unknown) => {
          if (!(error instanceof CacheDamaged)) throw error;
          return Session.open(this, await Archive.write(archive.path, task), task);
        });
      });
      await this.release();
      this.writer = session;
      await session.start();
      watchArchive(this, session);
      const { path, name } = session.workspace.archive;
      return { path, name };
    });
  }

  /** Opens a folder for writing. With `create`, a folder that is no archive is made one. */
  async openFolder(folder: string, { create = false } = {}): Promise<ArchiveInfo> {
    if (create && !isArchive(folder)) return this.open(() => Archive.create(folder));
    try {
      return await this.open((task) => Archive.write(folder, task));
    } catch (error) {
      // A window is a writer even if it is opened only to read, or to export to another disk.
      const isFull = asDiskProblem(error, folder) instanceof DiskTrouble && isDiskFull(folder);
      if (!isFull || this.host.isCommand || this.current?.path === resolve(folder)) throw error;
      return this.open((task) => Archive.write(folder, task, { withoutCache: true }));
    }
  }

  /** Opens an archive for reading, beside any writer. Its catalog is left alone until it is needed. */
  async openReadOnly(folder: string): Promise<void> {
    try {
      await this.openReader((task) => Archive.read(folder, task));
    } catch (error) {
      if (!this.canMend(error)) throw error;
      await this.reopen();
    }
  }

  /** Tells whether `reopen` gets around a failure: the cache is damaged, or a reader's disk has no room for it. */
  canMend(error: unknown): boolean {
    const archive = (this.writer?.workspace ?? this.reader)?.archive;
    if (!archive || archive.cache.isTemporary || this.jobs.isShutDown) return false;
    if (!(error instanceof Problem)) archive.cache.check();
    if (archive.cache.isDamaged) return true;
    return (
      this.isReadOnly && asDiskProblem(error, archive.path) instanceof DiskTrouble && isDiskFull(archive.paths.cache)
    );
  }

  /** Opens the same archive anew, which rebuilds a cache that is damaged or out of date. */
  async reopen(): Promise<void> {
    const { path, paths } = this.archive;
    if (this.reader) {
      const isFull = isDiskFull(paths.cache);
      return this.openReader((task) => (isFull ? Archive.readWithoutCache(path, task) : Archive.read(path, task)));
    }
    await this.closeArchive();
    await this.openFolder(path);
  }

  /** Reports a failure that no request is waiting for. */
  reportError(error: unknown, preface = ''): void {
    this.host.profile.log.add('engine', error);
    this.host.emit('notice', { message: preface + messageOf(error) });
  }

  announceEnd(message: string, isCapture: boolean): void {
    if (this.host.isCommand) return;
    this.host.profile.log.add('engine', message);
    this.host.emit('work.ended', { message, isCapture });
    this.host.notify?.(message);
  }

  /** Stops the crawl and every job, and whatever would follow them. The archive stays open. */
  async stopWork(): Promise<void> {
    await Promise.all([this.jobs.shutDown(), this.writer?.crawls.stop()]);
  }

  closeArchive(): Promise<void> {
    return this.serially(() => this.release());
  }

  async close(): Promise<void> {
    await this.jobs.stop(({ kind }) => kind === 'opening');
    await this.closeArchive();
    if (this.browser instanceof TestedBrowser) await this.browser.stop();
    // Only a window's host has a key store to wait for.
    if (!this.host.isCommand) await this.host.profile.secrets.saved;
    this.servers?.close();
  }

  private openReader(openArchive: (task: Task) => Promise<Archive>): Promise<void> {
    return this.serially(async () => {
      await this.release();
      await this.index(async (task) => {
        this.reader = new ReadOnlyArchive(await openArchive(stepOf(task, 0, READING_WARCS)));
        await this.reader.restore(stepOf(task, READING_WARCS, 1));
      });
    });
  }

  private async index<Result>(work: (task: Task) => Promise<Result>): Promise<Result> {
    try {
      return await this.jobs.run('Indexing', work, 'opening');
    } catch (error) {
      if (!(error instanceof JobStopped)) throw error;
      throw new Problem('The archive was not opened. Next time, indexing goes on from here.');
    }
  }

  private async release(): Promise<void> {
    const opened = this.writer ?? this.reader;
    if (!opened) return;
    this.writer = undefined;
    this.reader = undefined;
    await opened.close();
    // A command's files are released when its process ends.
    if (!this.host.isCommand) await releaseClosedFiles();
  }
}
