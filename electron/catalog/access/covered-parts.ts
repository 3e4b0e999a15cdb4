import { withoutFragment } from '../../../shared/url/address.ts';
import type { Archive } from '../../archive/archive.ts';
import { type Capture, isPictureOfPage, isSnapshot } from '../../archive/capture.ts';
import type { TakedownRules } from './takedowns.ts';

const VISIBLE = /^(?:image|video)\/|html|pdf/;

interface Loaders {
  /** The crawl's WARCs had this size when the loaders were found. */
  bytes: number;
  /** These pages were the first to load a covered part. */
  pages: Set<string>;
  /** These seeds hold a covered picture, recording or frame. */
  seeds: Set<string>;
}

/** Tells which thumbnails and rendered texts may show something that is taken down. */
export class CoveredParts {
  private readonly byCrawl = new Map<string, Loaders>();

  constructor(
    private readonly archive: Archive,
    private readonly rules: TakedownRules,
  ) {}

  /** Only the first page that showed a picture is known, so every thumbnail of that seed's crawl may show it. */
  mayShow(rendering: Capture, page: Capture): boolean {
    if (this.rules.isEmpty) return false;
    const { holdings } = this.archive;
    // A snapshot is taken of a replay, which also draws on the seed's patches and its other crawls.
    const others = isSnapshot(rendering) ? holdings.holdersOf(page).flatMap(({ seed }) => holdings.crawlsOf(seed)) : [];
    return [page.crawl ?? '', ...others].some((crawl) => {
      const { pages, seeds } = this.loadersIn(crawl);
      if (pages.has(withoutFragment(page.url))) return true;
      if (seeds.size === 0 || !isPictureOfPage(rendering)) return false;
      return holdings.holdersOf(page).some(({ seed }) => seeds.has(seed));
    });
  }

  private loadersIn(crawl: string): Loaders {
    const { captures, holdings } = this.archive;
    const bytes = captures.bytesOf(crawl);
    const known = this.byCrawl.get(crawl);
    if (known?.bytes === bytes) return known;
    const loaders: Loaders = { bytes, pages: new Set(), seeds: new Set() };
    for (const { via, url } of holdings.partsIn(crawl)) {
      if (!this.rules.coversAddress(url)) continue;
      for (const part of captures.allInCrawl(crawl, url).filter((one) => this.rules.covers(one))) {
        loaders.pages.add(withoutFragment(via));
        if (VISIBLE.test(part.mime ?? '')) for (const { seed } of holdings.holdersOf(part)) loaders.seeds.add(seed);
      }
    }
    this.byCrawl.set(crawl, loaders);
    return loaders;
  }
}
