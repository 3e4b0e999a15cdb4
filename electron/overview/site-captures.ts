// Lists each seed's part of each crawl with what became of it. A site's timeline and every total come from this list.
import type { CrawlSummary } from '../../shared/api/crawls.ts';
import type { SiteCrawl } from '../../shared/api/sites.ts';
import { grouped } from '../../shared/grouped.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { keyOfSeedCrawl } from '../crawl/holdings/withdrawals.ts';
import { depositFinder } from '../exchange/export-log/deposits.ts';
import type { Reviews } from '../quality/review/reviews.ts';

export interface SiteCapture extends Omit<SiteCrawl, 'captured'> {
  startedAt: number;
  awaitsVerdict: boolean;
}

/** Seeds share their WARCs, so the room is divided by what each downloaded. An import knows only its pages. */
function sharesOf({ seeds, bytes }: CrawlSummary): number[] {
  const hasDownloads = seeds.some((seed) => seed.bytes > 0);
  const weights = seeds.map((seed) => (hasDownloads ? seed.bytes : seed.counts.pages + 1));
  const sum = weights.reduce((all, weight) => all + weight, 0);
  return weights.map((weight) => Math.round((bytes * weight) / sum));
}

/** Returns the captures of all seeds or of some, the latest first. A patch counts as part of the capture that it mends. */
export function siteCaptures(
  { catalog, reviews }: { catalog: Catalog; reviews: Reviews },
  summaries: CrawlSummary[],
  seeds?: string[],
): SiteCapture[] {
  const { archive } = catalog;
  const parts = summaries.flatMap((crawl) => {
    const shares = sharesOf(crawl);
    const all = crawl.seeds.map((result, at) => ({ crawl, result, bytes: shares[at] ?? 0 }));
    return seeds ? all.filter(({ result }) => seeds.includes(result.url)) : all;
  });
  const patchesOf = grouped(
    parts.filter(({ crawl }) => crawl.kind === 'patch'),
    ({ crawl, result }) => keyOfSeedCrawl({ crawl: crawl.patchOf ?? '', seed: result.url }),
  );
  const depositOf = depositFinder(catalog);
  const withdrawn = new Set(archive.holdings.withdrawals().map(keyOfSeedCrawl));
  const captures = parts
    .filter(({ crawl }) => crawl.kind !== 'patch')
    .map(({ crawl: { id, kind, startedAt, awaitsVerdict }, result, bytes }): SiteCapture => {
      const { url: seed, status, counts } = result;
      const key = keyOfSeedCrawl({ crawl: id, seed });
      const patches = patchesOf.get(key) ?? [];
      return {
        id,
        seed,
        kind,
        startedAt,
        awaitsVerdict,
        status,
        pages: patches.length > 0 ? archive.pages.countOfSeed(id, seed) : counts.pages,
        bytes: patches.reduce((sum, patch) => sum + patch.bytes, bytes),
        isWithdrawn: withdrawn.has(key),
        signOff: reviews.signOffOf(id, seed),
        deposit: depositOf(seed, [id, ...patches.map(({ crawl }) => crawl.id)]),
      };
    });
  return captures.sort((one, other) => other.startedAt - one.startedAt);
}

/** Returns when the capture went into a deposit as it is now, if it did. */
export function depositTime({ deposit }: SiteCapture): number | undefined {
  return deposit && !deposit.isOutdated ? Date.parse(deposit.at) : undefined;
}

export function hasKeptPages({ isWithdrawn, pages }: SiteCapture): boolean {
  return !isWithdrawn && pages > 0;
}

export function isAccepted({ signOff, isWithdrawn }: SiteCapture): boolean {
  return signOff !== undefined && signOff.changedAt === undefined && !isWithdrawn;
}

/** Another program's captures are not ours to review, and a capture without pages has nothing to look at. */
export function awaitsReview(capture: SiteCapture): boolean {
  const { kind, status, pages, isWithdrawn } = capture;
  return kind !== 'import' && status !== 'capturing' && pages > 0 && !isWithdrawn && !isAccepted(capture);
}
