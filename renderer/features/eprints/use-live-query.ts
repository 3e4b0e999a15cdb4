import { useCallback } from 'react';
import { useRunningCrawl } from '../../app/store.ts';
import { useQuery } from '../../ui/use-query.ts';
import { useCatalog } from '../catalog/state.ts';

/** Works like `useQuery`, and also reloads when the catalog changes or a crawl begins or ends. */
export function useLiveQuery<Value>(load: () => Promise<Value>) {
  const version = useCatalog((state) => state.version);
  const running = useRunningCrawl()?.id;
  // oxlint-disable-next-line exhaustive-deps -- the extra dependencies trigger a reload
  return useQuery(useCallback(() => load(), [load, version, running]));
}
