import type { CrawlKind } from '../../shared/api/crawls.ts';
import { withoutFragment } from '../../shared/url/address.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import type { Holder } from '../archive/tables/holding-index.ts';
import { CrawlFolder } from '../crawl/folder/crawl-folder.ts';
import type { Entry } from '../crawl/frontier/entry.ts';
import { Frontiers } from '../crawl/tables/frontiers.ts';

/** A mention is a frontier's entry for an address, with the address of its seed. */
export type Mention = Omit<Entry, 'seed'> & { crawl: string; seed: string; isWithdrawn: boolean };

/** Tells how the archive came to a capture or an address. */
export class Provenance {
  private readonly frontiers: Frontiers;
  private readonly seedsOfCrawls = new Map<string, string[]>();
  private readonly kinds = new Map<string, CrawlKind>();
  /** An erasure may take a seed out of a crawl, and then changes the journal. */
  private revision = '';

  constructor(private readonly archive: Archive) {
    this.frontiers = archive.cache.table(Frontiers);
  }

  /** Returns the seeds that hold a capture and have not withdrawn it. */
  holdersOf(capture: Capture): Holder[] {
    return this.archive.holdings.holdersOf(capture).filter(({ withdrawn }) => !withdrawn);
  }

  /** Returns where any crawl met an address, whether or not it was fetched, with the latest crawl first. */
  mentionsOf(url: string, matches = (_entry: Entry) => true): Mention[] {
    return this.frontiers
      .entriesFor(url)
      .filter(matches)
      .map((entry) => {
        const seed = this.seedOf(entry.crawl, entry.seed);
        return { ...entry, seed, isWithdrawn: this.archive.holdings.isWithdrawn({ crawl: entry.crawl, seed }) };
      });
  }

  /** Returns a crawl's latest capture of the page, frame or style sheet at an address. */
  pageIn(crawl: string | null, url: string): Capture | undefined {
    return this.archive.captures.inCrawl(crawl, withoutFragment(url))[0];
  }

  /** A WARC that lies in no crawl's folder has come from elsewhere, as an import has. */
  kindOf(crawl: string | null): CrawlKind {
    if (crawl === null) return 'import';
    if (!this.kinds.has(crawl) && CrawlFolder.ids(this.archive).includes(crawl))
      this.kinds.set(crawl, new CrawlFolder(this.archive, crawl).settings.kind);
    return this.kinds.get(crawl) ?? 'import';
  }

  /** The seeds of an import grow while it runs, so a seed that is not known yet is looked up again. */
  private seedOf(crawl: string, index: number): string {
    const { revision } = this.archive.journal;
    if (revision !== this.revision) this.seedsOfCrawls.clear();
    this.revision = revision;
    if (this.seedsOfCrawls.get(crawl)?.[index] === undefined) {
      const { seeds } = new CrawlFolder(this.archive, crawl).settings;
      this.seedsOfCrawls.set(
        crawl,
        seeds.map(({ url }) => url),
      );
    }
    return this.seedsOfCrawls.get(crawl)?.[index] ?? '';
  }
}
