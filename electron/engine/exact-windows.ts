import type { CrawlSummary } from '../../shared/api/crawls.ts';
import { Problem } from '../../shared/problem.ts';
import type { Capture } from '../archive/capture.ts';
import { asDiskProblem } from '../archive/disk-problem.ts';
import type { SeedCrawl } from '../archive/tables/holding-index.ts';
import { capturesOf } from '../catalog/drafting/objects.ts';
import type { CrawlTools } from '../crawl/assemble.ts';
import type { Crawl } from '../crawl/crawl.ts';
import type { CrawlRecord } from '../crawl/folder/crawl-record.ts';
import { isLacking } from '../quality/check/offline-page.ts';
import { timelineOf } from '../quality/compare/timeline.ts';
import { AssessedCrawl } from '../quality/findings/assessed-crawl.ts';
import { copyPoliteness, separatePatch } from '../quality/repair/patch-crawl.ts';
import { type Snapshot, storeSnapshot } from '../replay/exact/snapshot.ts';
import { ExactWindow, type WindowServices } from '../replay/exact/window.ts';
import { checkNotPassedOver } from '../seeds/passed-over.ts';
import type { Workspace } from './workspace.ts';

/** Opens the exact windows of one archive, and gives them its crawls and its catalog. */
export class ExactWindows {
  private readonly windows = new Set<Promise<ExactWindow>>();

  /** `follow` announces the progress of a recording. */
  constructor(
    private readonly workspace: Workspace,
    private readonly tools: () => CrawlTools,
    private readonly follow: (crawl: Crawl) => unknown,
  ) {}

  async open(url: string, timestamp: string): Promise<void> {
    await (await this.openWindow()).show(url, timestamp);
  }

  async recordByHand(url: string): Promise<CrawlSummary> {
    const { workspace } = this;
    const seed = workspace.seeds.get(url);
    checkNotPassedOver(workspace.seeds, url);
    workspace.checkIdle();
    const window = await this.openWindow();
    try {
      const crawl = await window.recordByHand(seed.url, (byHand) =>
        this.followed(workspace.start([seed], { ...this.tools(), byHand }, 'byHand')),
      );
      return crawl.summary();
    } catch (error) {
      await window.close();
      throw error;
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled(Array.from(this.windows, async (window) => (await window).close()));
  }

  private openWindow(): Promise<ExactWindow> {
    const forget = () => void this.windows.delete(window);
    const window = ExactWindow.open(this.services(), forget);
    this.windows.add(window);
    window.catch(forget);
    return window;
  }

  private services(): WindowServices {
    const { workspace } = this;
    const { archive, seeds, profile } = workspace;
    return {
      archive,
      browser: this.tools().browser,
      isLacking: (request, capture) => isLacking(archive, request, capture),
      versionsOf: (url) => timelineOf(archive, url).map(({ timestamp }) => timestamp),
      signInOf: (url) => (seeds.resolve(url) && seeds.get(url).settings.signIn ? profile.secrets.get(url) : undefined),
      checkPatchable: (seedCrawl) => {
        workspace.checkIdle();
        checkNotPassedOver(seeds, seedCrawl.seed);
        this.assess(seedCrawl);
      },
      patchOf: (seedCrawl) => (byHand) =>
        this.followed(workspace.run(() => this.createPatch(seedCrawl), { ...this.tools(), byHand })),
      keepSnapshot: (page, snapshot, isRestricted) => this.keepSnapshot(page, snapshot, isRestricted),
    };
  }

  private followed(crawl: Crawl): Crawl {
    this.follow(crawl);
    return crawl;
  }

  private assess(seedCrawl: SeedCrawl): AssessedCrawl {
    const { archive } = this.workspace;
    const assessed = new AssessedCrawl(archive, seedCrawl.crawl);
    if (!assessed.canBePatched)
      throw new Problem('Nothing can be added to a test or a sample. Capture the seed in full, or record it by hand.');
    if (archive.holdings.isWithdrawn(seedCrawl) || !assessed.seeds.includes(seedCrawl.seed))
      throw new Problem('This capture has been withdrawn, so nothing can be added to it.');
    return assessed;
  }

  private createPatch(seedCrawl: SeedCrawl): CrawlRecord {
    const rows = this.workspace.seeds;
    const record = separatePatch(this.assess(seedCrawl), new Set([seedCrawl.seed]), rows);
    for (const seed of record.seeds) copyPoliteness(seed, rows);
    record.folder.settings.isByHand = true;
    record.folder.saveSettings();
    return record;
  }

  private async keepSnapshot({ id, recordId }: Capture, snapshot: Snapshot, isRestricted: boolean): Promise<string> {
    const { archive, eraser } = this.workspace;
    const page = archive.captures.byId(id);
    if (eraser.isRunning) throw new Problem('Something is being erased. Take the snapshot when that is done.');
    if (page?.recordId !== recordId || page.withdrawn) throw new Problem('This page has been withdrawn or erased.');
    if (!archive.pages.find(page.url, page.crawl))
      throw new Problem('This is not one of the capture’s pages, so it cannot have a snapshot.');
    await storeSnapshot(archive, page, snapshot, isRestricted).catch((error: unknown) => {
      throw asDiskProblem(error, archive.path);
    });
    if (isRestricted && !page.restricted) return 'The snapshot is kept as restricted, so search does not look in it.';
    const isLatest = capturesOf(archive, page.url)[0]?.crawl === page.crawl;
    return isLatest ? 'The snapshot is kept.' : 'The snapshot is kept. Search looks only in a page’s latest version.';
  }
}
