import type { Seed, SeedStatus } from '../../shared/api/seeds.ts';
import type { SeedSettings } from '../../shared/api/settings.ts';
import { addressesOf } from '../../shared/sheet/addresses.ts';
import type { Feed, Journal } from '../archive/journal/journal.ts';
import { SeedStore, SHEET_KINDS } from '../seeds/seed-store.ts';
import type { Candidates } from './tables/candidates.ts';

const HOUR = 3_600_000;
/** After these retries, a site that is still down waits for its next regular crawl. */
const RETRY_WAITS = [HOUR, 24 * HOUR, 7 * 24 * HOUR];

export function looksForPapers({ kind, findsPapers }: SeedSettings): boolean {
  return kind === 'eprints' || findsPapers;
}

/** Keeps every address of the seeds that look for papers in the cache, so that a reader need not read the sheet. */
export function followPaperSites(journal: Journal, candidates: Candidates, seeds = new SeedStore(journal)): Feed {
  let hasChanged = false;
  const noteChange = () => void (hasChanged = true);
  return journal.feed({
    name: 'paperSites',
    kinds: SHEET_KINDS,
    reset: noteChange,
    apply: noteChange,
    finish() {
      if (!hasChanged) return;
      const rows = seeds.list().filter((row) => looksForPapers(seeds.settingsOf(row)));
      candidates.setSites(rows.flatMap(addressesOf));
      hasChanged = false;
    },
  });
}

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
