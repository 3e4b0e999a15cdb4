// Sets up a capture to go on past one of its limits. Its frontier knows what it has, so only what is new is fetched.
import { Problem } from '../../../shared/problem.ts';
import type { CrawlRecord } from '../../crawl/folder/crawl-record.ts';
import type { CrawlSeed } from '../../crawl/frontier/crawl-seed.ts';
import type { SeedStore } from '../../seeds/seed-store.ts';
import type { AssessedCrawl } from '../findings/assessed-crawl.ts';
import { copyPoliteness } from './patch-crawl.ts';

const QUOTAS = ['maxPages', 'maxBytes', 'maxSeconds'] as const;

/** Changes a seed's settings, and queues what that lets in. */
export type Widening = (seed: CrawlSeed, record: CrawlRecord) => void;

/** With null levels, there is no limit left. */
export function deeperBy(levels: number | null): Widening {
  return ({ index, url, settings }, { frontier }) => {
    // A capture of one level has not looked for the sitemaps, which the seed's own page brings.
    const own = settings.depth === 0 && frontier.find({ seed: index, role: 'page', url });
    if (own) frontier.requeue(own, false);
    settings.depth = levels === null || settings.depth === null ? null : settings.depth + levels;
    frontier.release(index, 'beyondDepth', settings.depth);
  };
}

/** Only the quotas that were reached, as the reasons name them. With a null factor they are lifted. */
export function quotasTimes(factor: number | null): Widening {
  return ({ index, settings }, { frontier }) => {
    const reasons = frontier.reasons(index, 'overLimit', QUOTAS.length).join(' ');
    const signs = { maxPages: /\d pages?\./, maxBytes: /\d [KMGT]?B\./, maxSeconds: /\d (?:s|min)\./ };
    for (const name of QUOTAS) {
      const limit = settings[name];
      if (limit !== null && signs[name].test(reasons)) settings[name] = factor && limit * factor;
    }
    frontier.release(index, 'overLimit', null);
  };
}

export function furtherCrawl(
  { record, canGoOn }: AssessedCrawl,
  seeds: string[],
  widen: Widening,
  rows: SeedStore,
): CrawlRecord {
  if (!canGoOn) throw new Problem('Only a full capture can be taken further. Capture the seed in full.');
  const wanted = new Set(seeds);
  record.frontier.together(() => {
    for (const seed of record.seeds.filter(({ url }) => wanted.has(url))) widen(seed, record);
    record.folder.saveSettings();
  });
  for (const seed of record.seeds) copyPoliteness(seed, rows);
  return record;
}
