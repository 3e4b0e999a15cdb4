import type { CrawlKind, CrawlSummary } from '../../shared/api/crawls.ts';
import type { ListedSeed, Seed, SeedRow } from '../../shared/api/seeds.ts';
import type { OwnSettings } from '../../shared/api/settings.ts';
import { Problem } from '../../shared/problem.ts';
import { blankRow } from '../../shared/sheet/fields.ts';
import { parseAddress, withoutPassword } from '../../shared/url/address.ts';
import type { Archive } from '../archive/archive.ts';
import { asDiskProblem } from '../archive/disk-problem.ts';
import { Catalog } from '../catalog/catalog.ts';
import { fixEarlierReviews } from '../catalog/editing/reviews.ts';
import type { CrawlTools } from '../crawl/assemble.ts';
import { Crawl } from '../crawl/crawl.ts';
import { CrawlFolder } from '../crawl/folder/crawl-folder.ts';
import { CrawlRecord } from '../crawl/folder/crawl-record.ts';
import { standingWarnings } from '../crawl/damage/warnings.ts';
import { asSample } from '../crawl/test-capture.ts';
import { Eprints, type RunJob } from '../eprints/eprints.ts';
import { Eraser } from '../erasure/eraser.ts';
import { accountInUrl } from '../profile/account.ts';
import type { Profile } from '../profile/profile.ts';
import { outdateSignOffs } from '../quality/review/changes.ts';
import { Reviews } from '../quality/review/reviews.ts';
import { resumeCrawl } from '../quality/repair/resume-crawl.ts';
import { type ChangeOptions, SeedStore } from '../seeds/seed-store.ts';
import { rowsToAdd } from '../seeds/new-rows.ts';
import { UNWATCHED } from '../task.ts';
import { restoreCrawls } from '../crawl/holdings/restore.ts';
import { withResults } from './seed-results.ts';
import { upgradeArchive } from './upgrade.ts';
import { beginJournal } from '../crawl/damage/losses.ts';

/** An archive that is open for writing, with its seeds and its crawls, of which one runs at a time. */
export class Workspace {
  readonly seeds: SeedStore;
  readonly eprints: Eprints;
  readonly catalog: Catalog;
  readonly reviews: Reviews;
  readonly eraser: Eraser;
  running: Crawl | undefined;
  hasCrawled = false;
  private readonly ended = new Map<string, CrawlSummary>();

  private constructor(
    readonly archive: Archive,
    readonly profile: Profile,
    runJob?: RunJob,
  ) {
    this.seeds = new SeedStore(archive.journal);
    this.reviews = new Reviews(archive.journal);
    this.catalog = Catalog.write(archive);
    const runningCrawl = () => this.running?.record.folder.id;
    this.eprints = new Eprints(this.catalog, { seeds: this.seeds, runningCrawl, runJob });
    this.catalog.addClassifier(this.eprints);
    this.eraser = new Eraser({
      catalog: this.catalog,
      eprints: this.eprints,
      seeds: this.seeds,
      isCapturing: () => this.running !== undefined,
      onErased: () => this.ended.clear(),
    });
  }

  static async open(archive: Archive, profile: Profile, task = UNWATCHED, runJob?: RunJob): Promise<Workspace> {
    try {
      beginJournal(archive);
      await upgradeArchive(archive);
      await restoreCrawls(archive, task);
      archive.warnings.push(...(await standingWarnings(archive)), ...archive.damage.index.takeNotices());
      const workspace = new Workspace(archive, profile, runJob);
      const { problem } = workspace.catalog.access;
      if (problem) archive.warnings.push(problem.message);
      // What keeps the catalog from catching up is reported when it next tries, and must not keep the archive shut.
      await fixEarlierReviews(workspace.catalog, task).catch(() => task.signal.throwIfAborted());
      return workspace;
    } catch (error) {
      archive.close();
      throw error;
    }
  }

  /** Runs `change`, and names the cause if the disk refuses it. */
  write<Result>(change: () => Result): Result {
    try {
      return change();
    } catch (error) {
      throw asDiskProblem(error, this.archive.path);
    }
  }

  /** Returns the rows as stored: each address in its usual form, and any password in it moved to the profile. */
  changeSeeds(remove: string[], put: SeedRow[], options?: ChangeOptions): SeedRow[] {
    const rows = put.map((row) => {
      const url = parseAddress(row.url);
      const account = accountInUrl(url);
      if (!account) return { ...row, url: url.href };
      this.profile.secrets.update(url.href, { account });
      return { ...row, url: withoutPassword(url.href), settings: { ...row.settings, signIn: true } };
    });
    return this.write(() => this.seeds.change(remove, rows, options));
  }

  /** A row that has or had the address keeps all but the settings that are given. */
  addSeeds(urls: string[], settings: OwnSettings): SeedRow[] {
    return this.changeSeeds([], rowsToAdd(this.seeds, urls.map(blankRow), settings));
  }

  start(seeds: Seed[], tools: CrawlTools, kind: CrawlKind): Crawl {
    const taken = kind === 'test' ? seeds.map(asSample) : seeds;
    return this.run(() => new CrawlRecord(this.archive, CrawlFolder.create(this.archive, taken, kind)), tools);
  }

  async judgeTest(id: string, keep: boolean, task = UNWATCHED): Promise<void> {
    const folder = new CrawlFolder(this.archive, id);
    if (!this.summary(id).awaitsVerdict)
      throw new Problem('Only a test capture that has ended can be kept or discarded.');
    if (!keep) return this.eraser.discard(id, task);
    this.ended.delete(id);
    folder.settings.isKept = true;
    this.write(() => folder.saveSettings());
  }

  resume(id: string, tools: CrawlTools): Crawl {
    return this.run(() => resumeCrawl(this.record(id), this.seeds), tools);
  }

  record(id: string): CrawlRecord {
    return new CrawlRecord(this.archive, new CrawlFolder(this.archive, id));
  }

  /** Returns the summaries of all crawls, the latest first. */
  summaries(): CrawlSummary[] {
    return CrawlFolder.ids(this.archive).map((id) => this.summary(id));
  }

  listSeeds(rows = this.seeds.list()): ListedSeed[] {
    return withResults(this, this.summaries(), rows);
  }

  /** Stops a capture that the user has not stopped, and leaves it to be offered at the next start. */
  async interrupt(): Promise<void> {
    const crawl = this.running;
    if (crawl?.summary().state !== 'running') return void (await crawl?.done);
    const { state, elapsedMs, error } = await crawl.stop();
    if (state === 'stopped') crawl.record.folder.writeProgress({ state: 'interrupted', elapsedMs, error });
  }

  async close(): Promise<void> {
    await this.running?.stop();
    await this.catalog.close();
    this.archive.close();
  }

  private summary(id: string): CrawlSummary {
    if (id === this.running?.record.folder.id) return this.running.summary();
    const summary = this.ended.get(id) ?? this.record(id).summary();
    // An import changes while it runs, and when originals come later.
    if (summary.kind !== 'import') this.ended.set(id, summary);
    return summary;
  }

  /** Throws unless a crawl could start now. */
  checkIdle(): void {
    if (this.running) throw new Problem('A capture is already running. Wait for it to end, or stop it.');
    if (this.eraser.isRunning) throw new Problem('Something is being erased. Start the capture when that is done.');
  }

  /** `record` is called only once the crawl may start, and can prepare its frontier. */
  run(record: () => CrawlRecord, tools: CrawlTools): Crawl {
    this.checkIdle();
    tools.browser.check();
    const passedOver = (url: string) => this.seeds.passedOver(url);
    const own = { secrets: this.profile.secrets, isKnown: this.eprints.known(), passedOver };
    const prepared = this.write(record);
    const reviseSignOffs = this.write(() => outdateSignOffs(this.reviews, prepared));
    const crawl = this.write(() => new Crawl(this.archive, prepared, { ...tools, ...own }));
    this.ended.delete(crawl.record.folder.id);
    this.running = crawl;
    this.hasCrawled = true;
    void crawl.done.then(() => (this.running = undefined));
    // If the disk has gone, the sign-offs stay marked, which is the safe side.
    crawl.done.then(reviseSignOffs).catch(() => {});
    return crawl;
  }
}
