import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import type { StoredPage } from '../../archive/tables/page-index.ts';

export type { StoredPage };

/** One side of a comparison: a capture with its patches. */
export class SiteCapture {
  readonly pages: Map<string, StoredPage>;
  readonly seeds: Set<string>;
  readonly record: CrawlRecord;
  readonly crawls: string[];

  constructor(
    readonly archive: Archive,
    id: string,
  ) {
    this.record = new CrawlRecord(archive, new CrawlFolder(archive, id));
    const patches = CrawlFolder.all(archive).filter(({ settings }) => settings.patchOf === id);
    this.crawls = [...patches.map((patch) => patch.id), id];
    const pages = this.crawls
      .flatMap((crawl) => archive.pages.ofCrawl(crawl))
      .sort((one, other) => one.time - other.time);
    this.pages = new Map(pages.map((page) => [page.url, page]));
    this.seeds = new Set(this.record.seeds.map(({ url }) => url));
  }

  /** The last that this capture stored under the address. */
  answerFor(url: string): Capture | undefined {
    return this.crawls.flatMap((crawl) => this.archive.captures.inCrawl(crawl, url))[0];
  }
}

/** This capture and those that share a seed or a page with it, the latest first. */
export function capturesOfSite(archive: Archive, id: string): { id: string; time: number }[] {
  const sharing = archive.pages.sharedWith(id);
  const firstShared = new Map(sharing.map(({ crawl, time }) => [crawl, time]));
  const seeds = new Set(new CrawlFolder(archive, id).settings.seeds.map(({ url }) => url));
  return CrawlFolder.all(archive)
    .flatMap(({ id: other, settings }) => {
      const isOfSite = firstShared.has(other) || settings.seeds.some(({ url }) => seeds.has(url));
      if (!isOfSite || settings.kind === 'patch') return [];
      // What was imported today may have been captured years ago.
      const captured = settings.kind === 'import' ? firstShared.get(other) : undefined;
      return { id: other, time: captured ?? Date.parse(settings.startedAt) };
    })
    .sort((one, other) => other.time - one.time);
}
