import type { CrawlKind, CrawlSummary } from '../../../shared/api/crawls.ts';
import type { ListedCapture } from '../../../shared/api/quality.ts';
import { formatCount } from '../../../shared/quantities.ts';
import type { Archive } from '../../archive/archive.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { CrawlRecord } from '../../crawl/folder/crawl-record.ts';

const PREFIXES: Partial<Record<CrawlKind, string>> = { test: 'Test of ', byHand: 'By hand: ', import: 'Imported: ' };
const MARKUP = ['text/html', 'application/xhtml+xml'];

export interface AssessedPage {
  id: number;
  url: string;
  title: string;
  mime: string;
  seed: string;
  depth: number;
  time: number;
  capture: number;
  /** Unlike the numbers above, it is the same after the cache is rebuilt. */
  recordId: string;
}

/** The capture whose quality is judged, as it stands now. */
export class AssessedCrawl {
  readonly record: CrawlRecord;
  readonly summary: CrawlSummary;
  /** The crawls that have mended it from beside, the latest first. */
  readonly patches: CrawlRecord[];
  readonly seeds: string[];
  /** What a browser shows as a page. Other documents have no parts to lack. */
  readonly pages: AssessedPage[];

  constructor(
    readonly archive: Archive,
    readonly id: string,
  ) {
    this.record = new CrawlRecord(archive, new CrawlFolder(archive, id));
    this.summary = this.record.summary();
    this.patches = CrawlFolder.all(archive)
      .filter(({ settings }) => settings.patchOf === id)
      .map((folder) => new CrawlRecord(archive, folder));
    this.seeds = this.record.seeds.map(({ url }) => url);
    this.pages = this.listed().filter(({ mime }) => MARKUP.includes(mime));
  }

  /** The PDFs and other files that its pages link to. */
  documents(): AssessedPage[] {
    return this.listed().filter(({ mime }) => !MARKUP.includes(mime));
  }

  /** Only a full capture is taken further. A test is a sample by design, and the sample site is gone. */
  get canGoOn(): boolean {
    return this.summary.kind === 'full';
  }

  get canBePatched(): boolean {
    return this.summary.kind !== 'test' && this.summary.kind !== 'sample';
  }

  private listed(): AssessedPage[] {
    return this.archive.pages.ofCrawl(this.id).filter(({ status }) => status !== 204);
  }
}

/** The latest first. A patch is judged with the capture that it mends. */
export function listAssessable(archive: Archive): ListedCapture[] {
  return CrawlFolder.all(archive).flatMap(({ id, settings: { kind, seeds, startedAt } }) => {
    if (kind === 'patch' || seeds.length === 0) return [];
    const what = seeds.length === 1 ? seeds[0]?.url.replace(/^https?:\/\//, '') : formatCount(seeds.length, 'seed');
    return { id, startedAt: Date.parse(startedAt), label: `${PREFIXES[kind] ?? ''}${what}` };
  });
}
