import { useEffect, useMemo } from 'react';
import type { ListedSeed } from '../../../../shared/api/seeds.ts';
import { attempt } from '../../../app/notices.tsx';
import { useApp, useRunningCrawl } from '../../../app/store.ts';
import { loadRows } from './rows.ts';

/** Loads the rows, and again when a crawl starts or ends. The function that it returns adds live progress to a row. */
export function useLiveResults(): (seed: ListedSeed) => ListedSeed {
  const running = useRunningCrawl();
  const withdrawals = useApp((state) => state.withdrawals);
  useEffect(() => attempt(loadRows()), [running?.id, withdrawals]);

  return useMemo(() => {
    const results = new Map(running?.seeds.map((result) => [result.url, result]));
    return (seed) => {
      const result = results.get(seed.url);
      if (!result || !seed.lastCapture) return seed;
      const { status, error, counts } = result;
      return { ...seed, lastCapture: { ...seed.lastCapture, status, reason: error, pages: counts.pages } };
    };
  }, [running]);
}
