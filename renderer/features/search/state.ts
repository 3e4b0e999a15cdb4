import { create } from 'zustand';
import type { Hit, RecordQuery, SearchOrder } from '../../../shared/api/search.ts';
import { useScopeSeeds } from '../../app/scope.ts';
import { resetWithArchive, useApp } from '../../app/store.ts';
import { EVERYTHING } from '../catalog/state.ts';

export const PAGE_SIZE = 50;

interface SearchState {
  /** The text in the box is searched once the user pauses. */
  typed: string;
  query: RecordQuery;
  order: SearchOrder;
  page: number;
  viewing: Hit | undefined;
}

export const useSearch = create<SearchState>(() => ({
  typed: '',
  query: EVERYTHING,
  order: 'relevance',
  page: 0,
  viewing: undefined,
}));

resetWithArchive(useSearch);

useApp.subscribe(({ scope, erasures }, before) => {
  const isNarrowed = scope.site !== before.scope.site || scope.collection !== before.scope.collection;
  if (isNarrowed || erasures !== before.erasures) useSearch.setState({ page: 0, viewing: undefined });
});

export function searchFor(changes: Partial<RecordQuery>): void {
  useSearch.setState(({ query, typed }) => ({
    query: { ...query, ...changes },
    typed: changes.text ?? typed,
    page: 0,
  }));
  useApp.setState({ screen: 'search' });
}

/** Searches without the dates and choices that were set before. */
export function startSearch(query: Partial<RecordQuery>): void {
  useSearch.setState({ query: EVERYTHING, typed: '' });
  searchFor(query);
}

/** Returns the query as the engine gets it, narrowed to the sidebar's choice. */
export function useQuery(): RecordQuery {
  const query = useSearch((state) => state.query);
  const { collection, site } = useApp((state) => state.scope);
  const addresses = useScopeSeeds();
  const seeds = site === null ? undefined : [...(addresses ?? [])];
  return { ...query, seeds, collection: collection ?? undefined };
}
