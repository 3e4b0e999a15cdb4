import type { Counts, SeedResult } from '../../shared/api/crawls.ts';
import type { Seed } from '../../shared/api/seeds.ts';

/** These limits allow enough pages for a calendar to be recognized as a trap. */
const SAMPLE = { maxPages: 50, maxSeconds: 120, maxBytes: 200_000_000 };

/** Returns the seed with the limits of a test crawl. */
export function asSample({ url, settings }: Seed): Seed {
  const least = (name: keyof typeof SAMPLE) => Math.min(settings[name] ?? Infinity, SAMPLE[name]);
  return {
    url,
    settings: {
      ...settings,
      maxPages: least('maxPages'),
      maxSeconds: least('maxSeconds'),
      maxBytes: least('maxBytes'),
    },
  };
}

/** Estimates a full crawl. Unfetched pages count as average ones, and their links are unknown. */
export function estimateFrom(
  { pages }: Counts,
  unfetched: number,
  spent: { bytes: number; ms: number },
): SeedResult['estimate'] {
  if (pages === 0) return null;
  const scale = (pages + unfetched) / pages;
  return {
    pages: pages + unfetched,
    bytes: Math.round(spent.bytes * scale),
    ms: Math.round(spent.ms * scale),
    isAtLeast: unfetched > 0,
  };
}
