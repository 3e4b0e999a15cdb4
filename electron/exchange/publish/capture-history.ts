// Tells readers when a site was captured, and what each capture lacks. It gives counts, since an address may be closed.
import type { Counts, SeedResult } from '../../../shared/api/crawls.ts';
import type { SeedSettings } from '../../../shared/api/settings.ts';
import type { SignOff } from '../../../shared/api/sign-off.ts';
import { formatCount } from '../../../shared/quantities.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import { isPatched } from '../../quality/findings/gaps.ts';
import { Reviews } from '../../quality/review/reviews.ts';
import type { Publication, PublicSite } from './publication.ts';

export interface PublicCapture {
  home: Capture;
  /** An import does not tell these. */
  pages?: number;
  settings?: SeedSettings;
  signOff?: SignOff;
  /** Each gap is a sentence. */
  gaps: string[];
}

const GAPS: [outcomes: (keyof Counts)[], words: string][] = [
  [['queued'], 'not fetched, as the capture was stopped'],
  [['failed'], 'could not be fetched'],
  [['blocked'], 'refused by the site'],
  [['robots'], 'closed to crawlers by the site'],
  [['overLimit', 'beyondDepth'], 'beyond the limits of the capture'],
  [['leftOut'], 'left out for size or type'],
  [['excluded', 'traps', 'sampled'], 'left out by a rule, or as more of the same'],
];

function gapsOf({ counts, status }: SeedResult, signOff: SignOff | undefined): string[] {
  const gaps = GAPS.flatMap(([outcomes, words]) => {
    const count = outcomes.reduce((sum, outcome) => sum + counts[outcome], 0);
    return count > 0 ? `${formatCount(count, 'address', 'addresses')} ${words}.` : [];
  });
  if (gaps.length === 0 && status !== 'complete') gaps.push('The capture is not complete.');
  return signOff?.verdict === 'gaps' ? [...gaps, 'Its reviewer found gaps in it.'] : gaps;
}

export class CaptureHistory {
  private readonly archive: Archive;
  private readonly reviews: Reviews;
  private readonly ids: Set<string>;
  private readonly crawls = new Map<string, { folder: CrawlFolder; seeds: SeedResult[] }>();

  constructor(private readonly publication: Publication) {
    this.archive = publication.catalog.archive;
    this.reviews = new Reviews(this.archive.journal);
    this.ids = new Set(CrawlFolder.ids(this.archive));
  }

  /** Returns a site's captures, the latest first. A patch is part of the capture that it mends. */
  of(site: PublicSite): PublicCapture[] {
    const byVisit = new Map<string, PublicCapture>();
    for (const { home, seed } of this.publication.homesOf(site)) {
      const { folder, seeds } = this.crawl(home.crawl ?? '') ?? {};
      const result = seeds?.find(({ url }) => url === seed);
      if (!folder || !result || folder.settings.kind === 'import') {
        const gaps = ['It was taken over from elsewhere, and what it lacks is not known.'];
        byVisit.set(String(home.time), { home, gaps });
      } else if (folder.settings.kind !== 'patch' || byVisit.size === 0) {
        const signOff = this.reviews.signOffOf(folder.id, seed);
        const { settings } = folder.settings.seeds.find(({ url }) => url === seed) ?? {};
        byVisit.set(folder.id, { home, pages: result.counts.pages, settings, signOff, gaps: gapsOf(result, signOff) });
      }
    }
    return [...byVisit.values()].reverse();
  }

  private crawl(id: string) {
    if (this.ids.has(id) && !this.crawls.has(id)) {
      const folder = new CrawlFolder(this.archive, id);
      const record = new CrawlRecord(this.archive, folder);
      const patches = this.archive.captures.patchesOf(id);
      const seeds =
        patches.length > 0
          ? record.patchedResults((url) => isPatched(this.archive, patches, url))
          : record.summary().seeds;
      this.crawls.set(id, { folder, seeds });
    }
    return this.crawls.get(id);
  }
}
