import QuickLRU from 'quick-lru';
import type { Archive } from '../../archive/archive.ts';
import type { CrawlFolder } from '../folder/crawl-folder.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import type { Entry } from '../frontier/entry.ts';
import type { KeptVisit } from './kept-visit.ts';
import type { SentRequest } from './request-result.ts';
import { VisitFile } from './visit-file.ts';

const REMEMBERED_REQUESTS = 10_000;

/** Holds the visits of a run's seeds, and what the run has learned about them. */
export class KeptVisits {
  private readonly files = new Map<CrawlSeed, Promise<VisitFile>>();
  private readonly sent = new QuickLRU<string, SentRequest>({ maxSize: REMEMBERED_REQUESTS });
  private readonly samples = new Map<string, Promise<boolean>[]>();

  constructor(
    private readonly archive: Archive,
    private readonly folder: CrawlFolder,
  ) {}

  /** A test may be discarded, and a signed-in page holds secrets. A route or a frame has no visit of its own to keep. */
  covers(seed: CrawlSeed, { role, url }: Entry): boolean {
    return this.folder.settings.kind === 'full' && !seed.settings.signIn && role === 'page' && !url.includes('#');
  }

  fileOf(seed: CrawlSeed): Promise<VisitFile> {
    const file = this.files.get(seed) ?? VisitFile.open(this.archive, seed.url);
    this.files.set(seed, file);
    return file;
  }

  /** Remembers a request, since a tab takes its response from the cache on later pages. */
  noteSent(seed: CrawlSeed, sent: SentRequest): void {
    if (sent.request.method !== 'GET') return;
    const key = `${seed.index} ${sent.request.url}`;
    this.sent.set(key, sent);
    void sent.result.then((result) => {
      // A later page sends such a request itself, so it would only take memory here.
      if (result && !result.isCached && !result.redirectsTo && this.sent.peek(key) === sent) this.sent.delete(key);
    });
  }

  lastSent(seed: CrawlSeed, url: string): SentRequest | undefined {
    return this.sent.get(`${seed.index} ${url}`);
  }

  /** Returns the results of the samples among the pages that ran the same code in the same crawl. The caller adds to it. */
  samplesLike(seed: CrawlSeed, { crawl, sampling }: KeptVisit): Promise<boolean>[] {
    const key = `${seed.index} ${crawl} ${sampling?.code}`;
    const results = this.samples.get(key) ?? [];
    this.samples.set(key, results);
    return results;
  }

  async compact(): Promise<void> {
    for (const file of this.files.values()) await (await file).compact();
  }
}
