import type { Seed, SeedStatus } from '../../shared/api/seeds.ts';

const HOUR = 3_600_000;
/** After these retries, a site that is still down waits for its next regular crawl. */
const RETRY_WAITS = [HOUR, 24 * HOUR, 7 * 24 * HOUR];

/** Returns true if the site, or a part of it, was unreachable or refused the crawler. */
export function wasDown(status: SeedStatus): boolean {
  return status === 'failed' || status === 'incomplete' || status === 'blocked';
}

/** Returns when to retry an e-prints site that was down in its last `misses` crawls. */
export function retryTime(lastStart: number, misses: number): number {
  return lastStart + (RETRY_WAITS[misses - 1] ?? Infinity);
}

/** Turns on `refresh` for one crawl, without changing the seed's row. */
export function withRefresh({ url, settings }: Seed): Seed {
  return { url, settings: { ...settings, refresh: true } };
}
