import { isDeepStrictEqual } from 'node:util';
import type { CrawlSummary, SeedResult } from '../../../shared/api/crawls.ts';
import type { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import type { Reviews } from './reviews.ts';

const hasWork = ({ counts }: SeedResult) => counts.queued + counts.failed + counts.blocked > 0;
const totalsOf = (seed: SeedResult | undefined) => [seed?.counts, seed?.bytes];

/**
 * Marks the sign-offs that a further run of a capture outdates. That is done before the run, so that a kill cannot
 * leave one unmarked. What it returns is for the run's end, and clears the seeds that gained nothing after all.
 */
export function outdateSignOffs(reviews: Reviews, record: CrawlRecord): (ending: CrawlSummary) => void {
  const capture = record.folder.settings.patchOf ?? record.folder.id;
  const { seeds } = record.summary();
  const signOffsOf = (these: SeedResult[]) => these.flatMap(({ url }) => reviews.signOffOf(capture, url) ?? []);
  const mark = (these: SeedResult[]) => {
    const changedAt = new Date().toISOString();
    reviews.sign(capture, new Map(signOffsOf(these).map((one) => [one.seed, { ...one, changedAt }])));
  };
  const before = signOffsOf(seeds.filter(hasWork));
  mark(seeds.filter(hasWork));

  return (ending) => {
    const changed = seeds.filter((seed, at) => !isDeepStrictEqual(totalsOf(seed), totalsOf(ending.seeds[at])));
    // A seed may have been signed off during the run.
    mark(changed);
    const changedUrls = new Set(changed.map(({ url }) => url));
    const unchanged = before.filter(
      ({ seed, at }) => !changedUrls.has(seed) && reviews.signOffOf(capture, seed)?.at === at,
    );
    reviews.sign(capture, new Map(unchanged.map((one) => [one.seed, one])));
  };
}
