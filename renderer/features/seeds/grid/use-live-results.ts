import { useEffect, useMemo } from 'react';
import type { ListedSeed } from '../../../../shared/api/seeds.ts';
import { notify } from '../../../app/notices.tsx';
import { useRunningCrawl } from '../../../app/store.ts';
import { useLoaded } from '../../../ui/queries.ts';
import { loadRows } from './rows.ts';

/** Loads the rows, and again when the archive changes. The function that it returns adds live progress to a row. */
export function useLiveResults(): (seed: ListedSeed) => ListedSeed {
  const running = useRunningCrawl();
  const { error } = useLoaded('seeds.rows', null, loadRows);
  useEffect(() => {
    if (error) notify({ message: error, isProblem: true });
  }, [error]);

  return useMemo(() => {
    const results = new Map(running?.seeds.map((result) => [result.url, result]));
    return (seed) => {
      const result = results.get(seed.url);
      // A test or a patch may run while the row speaks of another capture.
      if (!result || !seed.lastCapture || seed.lastCapture.id !== running?.id) return seed;
      const { status, error, counts } = result;
      return { ...seed, lastCapture: { ...seed.lastCapture, status, reason: error, pages: counts.pages } };
    };
  }, [running]);
}
