// A selection says what an erasure takes, in terms of the index. Making one changes nothing.
import type { Capture } from '../archive/capture.ts';
import type { Holder } from '../archive/tables/holding-index.ts';
import type { MetadataRecord } from '../archive/tables/metadata-index.ts';
import type { CrawlFolder } from '../crawl/folder/crawl-folder.ts';

/** This is what one crawl loses. */
export interface CrawlLoss {
  folder: CrawlFolder;
  /** The crawl goes with all its files. */
  isWhole: boolean;
  /** The seed at this index leaves the crawl. */
  seed?: { url: string; index: number };
  /** These frontier entries are marked as erased. */
  entries: Set<number>;
}

/** The erased seed shares this capture, and the `heir` is the other seed that is named in its place. */
export interface SharedCapture {
  capture: Capture;
  heir: Holder;
  seeds: string[];
}

export class Selection {
  /** These versions go, by their IDs. */
  readonly versions = new Map<number, Capture>();
  /** These thumbnails and rendered texts go. */
  readonly renderings = new Map<number, Capture>();
  /** These records go too, and are no captures. */
  readonly metadata: MetadataRecord[] = [];
  readonly shared: SharedCapture[] = [];
  readonly crawls = new Map<string, CrawlLoss>();
  /** Nothing was stored of these addresses, but the catalog may have a record of a file that was left out. */
  readonly leftOut = new Set<string>();
  /** This seed's row is removed from the spreadsheet. */
  row: string | undefined;
  /** The journal has that row under these addresses too. */
  formerUrls: string[] = [];
  /** This is set if an address goes at all dates, and with it every line that is about it. */
  covers: ((url: string) => boolean) | undefined;

  lossOf(folder: CrawlFolder): CrawlLoss {
    const loss = this.crawls.get(folder.id) ?? { folder, isWhole: false, entries: new Set<number>() };
    this.crawls.set(folder.id, loss);
    return loss;
  }

  takes({ id }: Capture): boolean {
    return this.versions.has(id) || this.renderings.has(id);
  }

  takesCrawl(crawl: string | null): boolean {
    return this.crawls.get(crawl ?? '')?.isWhole ?? false;
  }

  get captures(): Capture[] {
    return [...this.versions.values(), ...this.renderings.values()];
  }

  get isEmpty(): boolean {
    const count = this.versions.size + this.renderings.size + this.metadata.length + this.leftOut.size;
    const losesSeed = [...this.crawls.values()].some(({ isWhole, seed }) => isWhole || seed);
    return count === 0 && !losesSeed && this.row === undefined;
  }
}
