import type { Counts, SeedResult } from '../../shared/api/crawls.ts';
import type { Seed } from '../../shared/api/seeds.ts';

/** Enough pages for a calendar to show itself as a trap. */
const SAMPLE = { maxPages: 50, maxSeconds: 120, maxBytes: 200_000_000 };

/** The seed as a test capture takes it. */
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

/** The pages that were seen but not fetched are taken to be like the rest. What they link to cannot be known. */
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
