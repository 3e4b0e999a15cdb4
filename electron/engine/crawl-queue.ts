import type { WaitingCrawl } from '../../shared/api/crawls.ts';

/** Holds the crawls that were asked for while another ran. It lasts as long as the archive is open. */
export class CrawlQueue {
  private crawls: WaitingCrawl[] = [];
  private lastId = 0;

  constructor(private readonly onChange: (crawls: WaitingCrawl[]) => void) {}

  list(): WaitingCrawl[] {
    return this.crawls;
  }

  /** A seed that already waits for a crawl of this kind is not added again. */
  add(urls: string[], kind: WaitingCrawl['kind']): void {
    const waiting = new Set(this.crawls.flatMap((crawl) => (crawl.kind === kind ? crawl.seeds : [])));
    const seeds = urls.filter((url) => !waiting.has(url));
    if (seeds.length > 0) this.set([...this.crawls, { id: ++this.lastId, seeds, kind }]);
  }

  remove(id: number): void {
    this.set(this.crawls.filter((crawl) => crawl.id !== id));
  }

  private set(crawls: WaitingCrawl[]): void {
    this.crawls = crawls;
    this.onChange(crawls);
  }
}
