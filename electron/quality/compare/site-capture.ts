import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import { type CrawlPage, pagesOfCrawl } from '../crawl-pages.ts';

/** Holds one side of a comparison, which is a crawl with its patches. */
export class SiteCapture {
  readonly pages: Map<string, CrawlPage>;
  readonly seeds: Set<string>;
  readonly record: CrawlRecord;
  readonly crawls: string[];

  constructor(
    readonly archive: Archive,
    id: string,
  ) {
    this.record = new CrawlRecord(archive, new CrawlFolder(archive, id));
    const patches = CrawlFolder.patchesOf(archive, id);
    this.crawls = [...patches.map((patch) => patch.id), id];
    const pages = [...patches, this.record.folder]
      .flatMap((folder) => pagesOfCrawl(archive, folder))
      .sort((one, other) => one.time - other.time);
    this.pages = new Map();
    for (const page of pages) {
      // A patch may fetch a page again for only one of its seeds.
      const earlier = this.pages.get(page.url)?.seeds.filter((seed) => !page.seeds.includes(seed)) ?? [];
      this.pages.set(page.url, { ...page, seeds: [...page.seeds, ...earlier] });
    }
    this.seeds = new Set(this.record.seeds.map(({ url }) => url));
  }

  /** Returns the seeds that are withdrawn. A crawl that is withdrawn whole has none, as it was chosen to be looked at. */
  seedsLeftOut(): string[] {
    const crawl = this.record.folder.id;
    const withdrawn = [...this.seeds].filter((seed) => this.archive.holdings.isWithdrawn({ crawl, seed }));
    return withdrawn.length < this.seeds.size ? withdrawn : [];
  }

  /** Returns the last response that this crawl stored for the address. */
  responseFor(url: string): Capture | undefined {
    return this.crawls.flatMap((crawl) => this.archive.captures.inCrawl(crawl, url))[0];
  }
}

/** Tells whether a crawl has one of these seeds or of these addresses' pages, and has not withdrawn it. */
function keepsAnyOf(archive: Archive, { id: crawl, settings }: CrawlFolder, seeds: Set<string>, urls: Set<string>) {
  const { holdings, pages, captures } = archive;
  if (settings.seeds.some(({ url: seed }) => seeds.has(seed) && !holdings.isWithdrawn({ crawl, seed }))) return true;
  return pages.ofCrawl(crawl).some(({ url, capture }) => urls.has(url) && !captures.byId(capture)?.withdrawn);
}

/** Returns this crawl and those that share a seed or a page with it and have not withdrawn it, the latest first. */
export function capturesOfSite(archive: Archive, id: string, onlySeeds?: string[]): { id: string; time: number }[] {
  const sharing = archive.pages.sharedWith(id);
  const firstShared = new Map(sharing.map(({ crawl, time }) => [crawl, time]));
  const seeds = new Set(new CrawlFolder(archive, id).settings.seeds.map(({ url }) => url));
  const wanted = onlySeeds && new Set(onlySeeds);
  let urls: Set<string> | undefined;
  return CrawlFolder.all(archive)
    .flatMap((folder) => {
      const { id: other, settings } = folder;
      const isOfSite = firstShared.has(other) || settings.seeds.some(({ url }) => seeds.has(url));
      if (!isOfSite || settings.kind === 'patch') return [];
      if (other !== id && wanted && !settings.seeds.some(({ url }) => wanted.has(url))) return [];
      if (other !== id && archive.holdings.hasWithdrawalsIn(other)) {
        urls ??= new Set(archive.pages.ofCrawl(id).map(({ url }) => url));
        if (!keepsAnyOf(archive, folder, seeds, urls)) return [];
      }
      // What was imported today may have been captured years ago.
      const captured = settings.kind === 'import' ? firstShared.get(other) : undefined;
      return { id: other, time: captured ?? Date.parse(settings.startedAt) };
    })
    .sort((one, other) => other.time - one.time);
}
