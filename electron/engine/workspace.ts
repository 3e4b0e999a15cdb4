import { unescape as percentDecode } from 'node:querystring';
import type { CrawlSummary } from '../../shared/api/crawls.ts';
import { type ListedSeed, type Seed, type SeedRow, seedRow } from '../../shared/api/seeds.ts';
import { type OwnSettings, withoutUnset } from '../../shared/api/settings.ts';
import { Problem } from '../../shared/problem.ts';
import { parseAddress, withoutPassword } from '../../shared/url/address.ts';
import type { Archive } from '../archive/archive.ts';
import { asDiskProblem } from '../archive/disk-problem.ts';
import { Crawl, type CrawlTools } from '../crawl/crawl.ts';
import { CrawlFolder } from '../crawl/crawl-folder.ts';
import { CrawlRecord } from '../crawl/crawl-record.ts';
import { restoreFrontier } from '../crawl/frontier-file.ts';
import type { Profile } from '../profile/profile.ts';
import { SeedStore } from '../seeds/seed-store.ts';

/** An archive that is open for writing, with its seeds and its crawls, of which one runs at a time. */
export class Workspace {
  readonly seeds: SeedStore;
  running: Crawl | undefined;

  private constructor(
    readonly archive: Archive,
    readonly profile: Profile,
  ) {
    this.seeds = new SeedStore(archive.journal);
  }

  static async open(archive: Archive, profile: Profile): Promise<Workspace> {
    try {
      for (const id of CrawlFolder.ids(archive))
        await restoreFrontier(archive.cache, id, new CrawlFolder(archive, id).path);
      return new Workspace(archive, profile);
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
  changeSeeds(remove: string[], put: SeedRow[]): SeedRow[] {
    const rows = put.map((row) => {
      const url = parseAddress(row.url);
      if (!url.username && !url.password) return { ...row, url: url.href };
      this.profile.secrets.update(url.href, {
        account: { user: percentDecode(url.username), password: percentDecode(url.password) },
      });
      return { ...row, url: withoutPassword(url.href), settings: { ...row.settings, signIn: true } };
    });
    this.write(() => this.seeds.change(remove, rows));
    return rows;
  }

  /** A row that is there already keeps all but the settings that are given. */
  addSeeds(urls: string[], settings: OwnSettings): SeedRow[] {
    const rows = urls.map((url) => {
      const known = this.seeds.find(withoutPassword(url));
      return seedRow.parse({ ...known, url, settings: { ...known?.settings, ...withoutUnset(settings) } });
    });
    return this.changeSeeds([], rows);
  }

  start(seeds: Seed[], tools: CrawlTools, isSample = false): Crawl {
    return this.run(() => new CrawlRecord(this.archive, CrawlFolder.create(this.archive, seeds, isSample)), tools);
  }

  resume(id: string, tools: CrawlTools): Crawl {
    return this.run(() => this.record(id), tools);
  }

  record(id: string): CrawlRecord {
    return new CrawlRecord(this.archive, new CrawlFolder(this.archive, id));
  }

  /** Latest first. */
  summaries(): CrawlSummary[] {
    return CrawlFolder.ids(this.archive).map((id) => {
      return id === this.running?.record.folder.id ? this.running.summary() : this.record(id).summary();
    });
  }

  listSeeds(): ListedSeed[] {
    const last = new Map<string, ListedSeed['lastCapture']>();
    for (const { startedAt, seeds } of this.summaries().reverse()) {
      for (const { url, status, counts, error } of seeds)
        last.set(url, { startedAt, isTest: false, status, reason: error, pages: counts.pages, bytes: 0 });
    }
    return this.seeds.list().map((seed) => ({ ...seed, lastCapture: last.get(seed.url) ?? null }));
  }

  async close(): Promise<void> {
    await this.running?.stop();
    this.archive.close();
  }

  private run(record: () => CrawlRecord, tools: CrawlTools): Crawl {
    if (this.running) throw new Problem('A capture is already running. Wait for it to end, or stop it.');
    tools.browser.check();
    const crawl = this.write(() => new Crawl(this.archive, record(), tools));
    this.running = crawl;
    void crawl.done.then(() => (this.running = undefined));
    return crawl;
  }
}
