// Finds for each row the capture that its status speaks of, under whichever address that was made.
import type { CrawlKind, CrawlSummary, SeedResult } from '../../shared/api/crawls.ts';
import type { ListedSeed, SeedRow } from '../../shared/api/seeds.ts';
import type { Archive } from '../archive/archive.ts';
import type { Reviews } from '../quality/review/reviews.ts';
import type { SeedStore } from '../seeds/seed-store.ts';

interface Sources {
  archive: Archive;
  seeds: SeedStore;
  reviews: Reviews;
}

interface Shown {
  summary: CrawlSummary;
  result: SeedResult;
}

/** A seed shows its latest crawl of the highest rank: a test only if it has had nothing better. */
const KIND_RANKS: Partial<Record<CrawlKind, number>> = { import: 1, test: 2, byHand: 3, sample: 4, full: 4 };

/** Sorts crawls, given latest first, so that the one to show comes last. */
function byRank(crawls: CrawlSummary[]): CrawlSummary[] {
  const rank = ({ kind }: CrawlSummary) => KIND_RANKS[kind] ?? 0;
  return crawls
    .filter(rank)
    .reverse()
    .sort((one, other) => rank(one) - rank(other));
}

function shownCrawls(
  { archive, seeds, reviews }: Sources,
  summaries: CrawlSummary[],
  rows: SeedRow[],
): Map<string, Shown> {
  const wanted = new Set(rows.map(({ url }) => url));
  const shown = new Map<string, Shown>();
  for (const summary of byRank(summaries)) {
    for (const result of summary.seeds) {
      const url = seeds.resolve(result.url)?.url ?? result.url;
      // That a mistyped address gave nothing says nothing of the corrected one.
      if (!wanted.has(url) || (url !== result.url && result.counts.pages === 0)) continue;
      // A rejected capture is shown only where there is no earlier one, since it then tells why the seed has none.
      const isShownAnyway = !shown.has(url) && reviews.signOffOf(summary.id, result.url)?.verdict === 'rejected';
      if (isShownAnyway || !archive.holdings.isWithdrawn({ crawl: summary.id, seed: result.url }))
        shown.set(url, { summary, result });
    }
  }
  return shown;
}

function lastCaptureOf({ summary, result }: Shown): ListedSeed['lastCapture'] {
  const { id, startedAt, kind } = summary;
  const { url, status, counts, error, warnings, bytes } = result;
  return {
    id,
    seed: url,
    startedAt,
    isTest: kind === 'test',
    isImport: kind === 'import',
    status,
    reason: error ?? (status === 'complete' ? null : (warnings[0] ?? null)),
    pages: counts.pages,
    bytes,
  };
}

/** `summaries` has the latest crawl first. */
export function withResults(sources: Sources, summaries: CrawlSummary[], rows: SeedRow[]): ListedSeed[] {
  const { seeds, reviews } = sources;
  const shown = shownCrawls(sources, summaries, rows);
  return rows.map((row) => {
    const last = shown.get(row.url);
    return {
      ...row,
      lastCapture: last ? lastCaptureOf(last) : null,
      // A sign-off is of one capture, and says nothing of a later one.
      signOff: last && reviews.signOffOf(last.summary.id, last.result.url),
      passedOver: seeds.passedOver(row.url),
    };
  });
}
