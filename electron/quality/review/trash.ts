// The trash holds the seeds' crawls that are withdrawn, whether they were rejected or moved there.
import type { TrashItem } from '../../../shared/api/trash.ts';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import type { Archive } from '../../archive/archive.ts';
import type { SeedCrawl } from '../../archive/tables/holding-index.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { keyOfSeedCrawl } from '../../crawl/holdings/withdrawals.ts';
import type { Reviews } from './reviews.ts';

const TRASH = 'trash';

function pagesOf({ holdings, captures, pages }: Archive, seedCrawl: SeedCrawl): Pick<TrashItem, 'pages' | 'home'> {
  const held = holdings.pagesHeldBy(seedCrawl).flatMap((id) => captures.byId(id) ?? []);
  const listed = held.filter(({ url, crawl, id }) => pages.find(url, crawl)?.capture === id);
  const first = listed.find(({ url }) => url === seedCrawl.seed) ?? listed[0];
  if (!first) return { pages: 0, home: null };
  const title = pages.find(first.url, first.crawl)?.title ?? '';
  return { pages: listed.length, home: { url: first.url, timestamp: toTimestamp(first.time), title } };
}

export class Trash {
  constructor(
    private readonly archive: Archive,
    private readonly reviews: Reviews,
  ) {}

  /** Returns the items, with the one that was withdrawn last first. A patch goes with the crawl that it mends. */
  list(): TrashItem[] {
    const { archive } = this;
    const withdrawals = archive.holdings.withdrawals();
    const folders = new Map(withdrawals.length > 0 ? CrawlFolder.all(archive).map((one) => [one.id, one]) : []);
    const items = withdrawals.flatMap((seedCrawl) => {
      const settings = folders.get(seedCrawl.crawl)?.settings;
      if (!settings || settings.patchOf) return [];
      const startedAt = Date.parse(settings.startedAt);
      const marks = { rejected: this.rejectionOf(seedCrawl), trashed: this.markOf(seedCrawl) };
      return { ...seedCrawl, startedAt, ...pagesOf(archive, seedCrawl), ...marks };
    });
    const withdrawnAt = ({ rejected, trashed }: TrashItem) => Math.max(rejected?.at ?? 0, trashed?.at ?? 0);
    return items.sort((one, other) => withdrawnAt(other) - withdrawnAt(one));
  }

  set(crawl: string, seeds: string[], isTrashed: boolean): void {
    const changed = this.seedCrawlsOf(crawl, seeds).filter((one) => (this.markOf(one) !== null) !== isTrashed);
    const change = { kind: TRASH, value: isTrashed || null, replaced: !isTrashed || null };
    this.archive.journal.append(changed.map((one) => ({ ...change, key: keyOfSeedCrawl(one) })));
  }

  /** A capture that was rejected has no verdict afterwards. */
  restore(crawl: string, seeds: string[]): void {
    this.set(crawl, seeds, false);
    for (const rejected of this.seedCrawlsOf(crawl, seeds).filter((one) => this.rejectionOf(one)))
      this.reviews.sign(rejected.crawl, new Map([[rejected.seed, null]]));
  }

  private seedCrawlsOf(crawl: string, seeds: string[]): SeedCrawl[] {
    const folder = new CrawlFolder(this.archive, crawl);
    folder.checkSeeds(seeds);
    return [...new Set(seeds)].map((seed) => ({ crawl: folder.settings.patchOf ?? crawl, seed }));
  }

  private rejectionOf({ crawl, seed }: SeedCrawl): TrashItem['rejected'] {
    const signOff = this.reviews.signOffOf(crawl, seed);
    return signOff?.verdict === 'rejected'
      ? { at: Date.parse(signOff.at), by: signOff.name, note: signOff.note }
      : null;
  }

  private markOf(seedCrawl: SeedCrawl): TrashItem['trashed'] {
    const entry = this.archive.journal.entries.latest(TRASH, keyOfSeedCrawl(seedCrawl));
    return entry?.value ? { at: Date.parse(entry.at), by: entry.author } : null;
  }
}
