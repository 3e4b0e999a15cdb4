// Lists each seed's part of each crawl with what became of it. A site's timeline and every total come from this list.
import type { CrawlSummary } from '../../shared/api/crawls.ts';
import { isDeposit } from '../../shared/api/export-log.ts';
import type { SiteCrawl } from '../../shared/api/sites.ts';
import { grouped } from '../../shared/grouped.ts';
import type { Archive } from '../archive/archive.ts';
import { keyOfSeedCrawl } from '../crawl/holdings/withdrawals.ts';
import { loggedExports } from '../exchange/export-log/export-log.ts';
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

/** Returns a function that finds the latest deposit of a seed's crawl, given that crawl and then its patches. */
function depositFinder(archive: Archive): (seed: string, crawls: string[]) => SiteCrawl['deposit'] {
  const deposited = loggedExports(archive)
    .filter(isDeposit)
    .flatMap(({ at, identifier, seedCrawls }) => seedCrawls.map((held) => ({ ...held, at, identifier })));
  const byKey = grouped(deposited, keyOfSeedCrawl);
  return (seed, crawls) => {
    const depositsOf = (crawl = '') => byKey.get(keyOfSeedCrawl({ crawl, seed })) ?? [];
    const latest = depositsOf(crawls[0]).find(({ captures }) => captures > 0);
    if (!latest) return undefined;
    const isOutdated = crawls.some((crawl) => {
      const count = archive.holdings.countHeldBy({ crawl, seed });
      return count > 0 && depositsOf(crawl).every(({ captures }) => captures < count);
    });
    return { at: latest.at, identifier: latest.identifier, isOutdated };
  };
}

function countPages({ pages }: Archive, crawl: string, seed: string): number {
  return pages.list({ crawl, seeds: [seed], filter: '', order: 'listed', offset: 0, limit: 1 }).total;
}

/** Returns the captures of all seeds or of some, the latest first. A patch counts as part of the capture that it mends. */
export function siteCaptures(
  { archive, reviews }: { archive: Archive; reviews: Reviews },
  summaries: CrawlSummary[],
  seeds?: string[],
): SiteCapture[] {
  const parts = summaries.flatMap((crawl) => {
    const shares = sharesOf(crawl);
    const all = crawl.seeds.map((result, at) => ({ crawl, result, bytes: shares[at] ?? 0 }));
    return seeds ? all.filter(({ result }) => seeds.includes(result.url)) : all;
  });
  const patchesOf = grouped(
    parts.filter(({ crawl }) => crawl.kind === 'patch'),
    ({ crawl, result }) => keyOfSeedCrawl({ crawl: crawl.patchOf ?? '', seed: result.url }),
  );
  const depositOf = depositFinder(archive);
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
        // A patch may fetch a page again, which must not count twice.
        pages: patches.length > 0 ? countPages(archive, id, seed) : counts.pages,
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

export function isAccepted({ signOff, isWithdrawn }: SiteCapture): boolean {
  return signOff !== undefined && signOff.changedAt === undefined && !isWithdrawn;
}

/** Another program's captures are not ours to review, and a capture without pages has nothing to look at. */
export function awaitsReview(capture: SiteCapture): boolean {
  const { kind, status, pages, isWithdrawn } = capture;
  return kind !== 'import' && status !== 'capturing' && pages > 0 && !isWithdrawn && !isAccepted(capture);
}
