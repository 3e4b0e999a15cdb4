import type { CrawlSummary } from '../../../shared/api/crawls.ts';
import type { Archive } from '../../archive/archive.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import { isHtmlType } from '../../markup/html.ts';
import type { CaptureRule } from '../../replay/lookup.ts';
import { type CrawlPage, pagesOfCrawl } from '../crawl-pages.ts';
import { historiesOf, type SeedHistory } from './seed-history.ts';

export type AssessedPage = CrawlPage;

/** Holds the crawl whose quality is judged, as it stands now. */
export class AssessedCrawl {
  readonly record: CrawlRecord;
  readonly summary: CrawlSummary;
  /** These are the separate crawls that have patched it, the latest first. */
  readonly patches: CrawlRecord[];
  readonly seeds: string[];
  /** These are what a browser shows as pages. Other documents have no parts to lack. */
  readonly pages: AssessedPage[];
  /** These are the PDFs and other files that its pages link to. */
  readonly documents: AssessedPage[];
  /** A rejected crawl is still judged by its own captures, but never by what another crawl has withdrawn. */
  readonly allows: CaptureRule;
  private knownHistories: SeedHistory[] | undefined;

  constructor(
    readonly archive: Archive,
    readonly id: string,
  ) {
    this.record = new CrawlRecord(archive, new CrawlFolder(archive, id));
    this.summary = this.record.summary();
    this.patches = CrawlFolder.patchesOf(archive, id).map((folder) => new CrawlRecord(archive, folder));
    this.seeds = this.record.seeds.map(({ url }) => url);
    const listed = pagesOfCrawl(archive, this.record.folder).filter(({ status }) => status !== 204);
    this.pages = listed.filter(({ mime }) => isHtmlType(mime));
    this.documents = listed.filter(({ mime }) => !isHtmlType(mime));
    const own = new Set<string | null>([id, ...this.patches.map(({ folder }) => folder.id)]);
    this.allows = ({ withdrawn, crawl }) => !withdrawn || own.has(crawl);
  }

  /** Pairs each seed's part of this crawl with the seed's last kept one. */
  get histories(): SeedHistory[] {
    this.knownHistories ??= historiesOf(this.archive, this.record, this.summary);
    return this.knownHistories;
  }

  /** Only a full crawl can be extended. A test is a sample by design, and the sample site is gone. */
  get isExtendable(): boolean {
    return this.summary.kind === 'full';
  }

  get canBePatched(): boolean {
    return this.summary.kind !== 'test' && this.summary.kind !== 'sample';
  }
}

/** Lists the crawls, the latest first. A patch is judged with the crawl that it mends, and is not listed. */
export function listAssessable(archive: Archive): CrawlFolder[] {
  return CrawlFolder.all(archive).filter(({ settings }) => settings.kind !== 'patch' && settings.seeds.length > 0);
}
