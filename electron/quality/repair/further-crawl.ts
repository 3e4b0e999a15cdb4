// Sets up a capture to go on past one of its limits. Its frontier knows what it has, so only what is new is fetched.
import { Problem } from '../../../shared/problem.ts';
import type { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import type { CrawlSeed } from '../../crawl/frontier/crawl-seed.ts';
import type { Entry } from '../../crawl/frontier/entry.ts';
import type { SeedStore } from '../../seeds/seed-store.ts';
import type { AssessedCrawl } from '../findings/assessed-crawl.ts';
import { copyPoliteness } from './patch-crawl.ts';

const QUOTA_SETTINGS = { pages: 'maxPages', bytes: 'maxBytes', time: 'maxSeconds' } as const;

/** Changes a seed's settings, and queues what that lets in. */
export type Widening = (seed: CrawlSeed, record: CrawlRecord) => void;

/** Raises the depth limit by some levels, or lifts it if `levels` is null. */
export function deeperBy(levels: number | null): Widening {
  return ({ index, url, settings }, { frontier }) => {
    // A crawl of depth 0 has not looked for sitemaps, which happens when the seed's own page is fetched.
    const own = settings.depth === 0 && frontier.find({ seed: index, role: 'page', url });
    if (own) frontier.requeue(own, false);
    settings.depth = levels === null || settings.depth === null ? null : settings.depth + levels;
    frontier.release(index, 'beyondDepth', settings.depth);
  };
}

/** Multiplies the quotas that were reached, or lifts them if `factor` is null. */
export function quotasTimes(factor: number | null): Widening {
  return ({ index, settings }, { frontier }) => {
    const reasons = frontier.countByReason(index, 'overLimit');
    const reached = reasons.flatMap(({ reason }) => (reason.code === 'quota' ? QUOTA_SETTINGS[reason.quota] : []));
    for (const name of new Set(reached)) {
      const limit = settings[name];
      if (limit !== null) settings[name] = factor && limit * factor;
    }
    frontier.release(index, 'overLimit', null);
  };
}

/** Queues pages that were left alone. The page limit grows by their number, as they were asked for by name. */
export function including(pages: Entry[]): Widening {
  return ({ index, settings, learned }, { frontier }) => {
    const own = pages.filter(({ seed }) => seed === index);
    for (const page of own) frontier.requeue(page, true);
    if (settings.maxPages !== null) settings.maxPages += own.length;
    learned.takesAll ||= own.filter(({ state }) => state === 'sampled').length > 1;
  };
}

export function furtherCrawl(
  { record, isExtendable }: AssessedCrawl,
  seeds: string[],
  widen: Widening,
  rows: SeedStore,
): CrawlRecord {
  if (!isExtendable) throw new Problem('Only a full capture can be taken further. Capture the seed in full.');
  const wanted = new Set(seeds);
  record.frontier.together(() => {
    for (const seed of record.seeds.filter(({ url }) => wanted.has(url))) widen(seed, record);
    record.folder.saveSettings();
  });
  for (const seed of record.seeds) copyPoliteness(seed, rows);
  return record;
}
