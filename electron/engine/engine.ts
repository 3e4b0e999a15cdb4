import { join } from 'node:path';
import pLimit from 'p-limit';
import type { ArchiveInfo } from '../../shared/api/archives.ts';
import type { EventName, Payload } from '../../shared/api/contract.ts';
import type { CrawlSummary } from '../../shared/api/crawls.ts';
import { messageOf, Problem } from '../../shared/problem.ts';
import { Archive } from '../archive/archive.ts';
import { installedBrowser } from '../capture/browser/installed-browser.ts';
import type { BrowserSource } from '../capture/browser/tab.ts';
import type { Network } from '../capture/network/network.ts';
import type { Crawl, CrawlTools } from '../crawl/crawl.ts';
import { VERSION } from '../installation.ts';
import { type Origins, startOrigins } from '../replay/origins.ts';
import { Thumbnails } from '../replay/thumbnails.ts';
import { defaultFolder, freeName } from './folders.ts';
import type { Profile } from '../profile/profile.ts';
import { passesSelfTest, type SampleSite, serveSampleSite } from './sample-site.ts';
import { Workspace } from './workspace.ts';

const PROGRESS_MS = 300;
const RECENT_KEPT = 10;

/** What a host with a window gives the engine. */
export interface Host {
  profile: Profile;
  network: Network;
  /** The host's own Chromium, if it has one. */
  builtInBrowser?: BrowserSource;
  emit<Name extends EventName>(event: Name, payload: Payload<Name>): void;
}

/** All that the app does, whichever host shows its window. */
export class Engine {
  private opened: { workspace: Workspace; thumbnails: Thumbnails } | undefined;
  /** Archives open and close one after another, however fast they are asked for. */
  private readonly inTurn = pLimit(1);
  private servers: Origins | undefined;

  constructor(readonly host: Host) {}

  async listen(): Promise<Origins> {
    const { profile } = this.host;
    const origins = await startOrigins({
      archive: () => this.opened?.workspace.archive,
      ports: profile.settings.ports ?? {},
    });
    profile.update({ ports: { viewer: origins.viewer.port, replay: origins.replay.port } });
    this.servers = origins;
    return origins;
  }

  get current(): ArchiveInfo | null {
    const archive = this.opened?.workspace.archive;
    return archive ? { path: archive.path, name: archive.name } : null;
  }

  get session(): { workspace: Workspace; thumbnails: Thumbnails } {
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
  open(archive: () => Promise<Archive>): Promise<ArchiveInfo> {
    return this.inTurn(async () => {
      const workspace = await Workspace.open(await archive(), this.host.profile);
      await this.release();
      const isCapturing = () => workspace.running !== undefined;
      this.opened = { workspace, thumbnails: new Thumbnails(workspace.archive, () => this.tools.browser, isCapturing) };
      const { path, name, warnings } = workspace.archive;
      const others = this.host.profile.settings.recent.filter((recent) => recent.path !== path);
      this.host.profile.update({ recent: [{ path, name }, ...others].slice(0, RECENT_KEPT) });
      for (const message of warnings) this.host.emit('notice', { message });
      return { path, name };
    });
  }

  closeArchive(): Promise<void> {
    return this.inTurn(() => this.release());
  }

  /** Announces the crawl's progress until it ends. */
  follow(crawl: Crawl): CrawlSummary {
    const ticker = setInterval(() => this.host.emit('crawls.progress', crawl.summary()), PROGRESS_MS);
    void crawl.done.then((summary) => {
      clearInterval(ticker);
      this.host.emit('crawls.progress', summary);
    });
    return crawl.summary();
  }

  /** Captures the bundled site into a new archive. */
  async captureSample(): Promise<ArchiveInfo> {
    this.tools.browser.check();
    const parent = defaultFolder();
    const info = await this.open(() => Archive.create(join(parent, freeName(parent, 'Sample archive'))));
    const site = await serveSampleSite();
    void this.selfTest(this.session.workspace, site)
      .catch((error: unknown) => this.host.emit('notice', { message: messageOf(error) }))
      .finally(() => site.close());
    return info;
  }

  async close(): Promise<void> {
    await this.closeArchive();
    this.servers?.close();
  }

  private async selfTest(workspace: Workspace, site: SampleSite): Promise<void> {
    const { browser } = this.tools;
    const seeds = workspace.addSeeds([site.url], { delayMs: 150 }).map(({ url }) => workspace.seeds.get(url));
    const crawl = workspace.start(seeds, { browser, network: site.network }, true);
    this.follow(crawl);
    const summary = await crawl.done;
    if (summary.state === 'stopped' || passesSelfTest(workspace.archive, site, summary)) return;
    if (browser === installedBrowser) {
      throw new Problem(
        'The browser failed the self-test, so pages with scripts may be captured in part. Update or reinstall it.',
      );
    }
    const failed = 'The built-in browser failed the self-test.';
    try {
      installedBrowser.check();
    } catch (error) {
      throw new Problem(`${failed} ${messageOf(error)}`);
    }
    this.host.profile.update({ builtInBrowserFailed: VERSION });
    this.host.emit('notice', {
      message: `${failed} From now on Stillweb captures with the browser that is installed on this computer.`,
    });
    await this.opened?.thumbnails.close();
    await this.selfTest(workspace, site);
  }

  private async release(): Promise<void> {
    const { opened } = this;
    this.opened = undefined;
    await opened?.thumbnails.close();
    await opened?.workspace.close();
  }
}
