import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import type { StoredPage } from '../archive/tables/page-index.ts';
import type { CrawlFolder } from '../crawl/folder/crawl-folder.ts';

export interface CrawlPage extends Omit<StoredPage, 'seed'>, Pick<Capture, 'recordId' | 'status'> {
  /** The page belongs to all these seeds. The one that reached it first comes first. */
  seeds: [string, ...string[]];
}

/** Returns a crawl's pages in the order of their capture, withdrawn or not, each with the seeds that hold it. */
export function pagesOfCrawl(archive: Archive, { id: crawl, settings }: CrawlFolder): CrawlPage[] {
  const pages = archive.pages.ofCrawl(crawl).map(({ seed, ...page }): CrawlPage => ({ ...page, seeds: [seed] }));
  if (settings.seeds.length < 2) return pages;
  const byCapture = new Map(pages.map((page) => [page.capture, page]));
  const byUrl = new Map(pages.map((page) => [page.url, page]));
  for (const { url: seed } of settings.seeds) {
    for (const id of archive.holdings.pagesHeldBy({ crawl, seed })) {
      // The seed may hold an earlier capture of the page than the one that is listed.
      const page = byCapture.get(id) ?? byUrl.get(archive.captures.byId(id)?.url ?? '');
      if (page && page.seeds[0] !== seed && page.seeds.at(-1) !== seed) page.seeds.push(seed);
    }
  }
  return pages;
}

/** Groups items by the seeds of their pages. An item is in the group of every seed that holds its page. */
export function groupBySeed<Item>(items: Item[], pageOf: (item: Item) => CrawlPage): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const seed of pageOf(item).seeds) {
      const group = groups.get(seed) ?? [];
      group.push(item);
      groups.set(seed, group);
    }
  }
  return groups;
}
