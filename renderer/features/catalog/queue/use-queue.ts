import { useCallback, useMemo, useRef } from 'react';
import type { RecordQuery } from '../../../../shared/api/search.ts';
import { mandatoryIn, type Template } from '../../../../shared/metadata/template.ts';
import { api } from '../../../app/api.ts';
import { useApp } from '../../../app/store.ts';
import { useQuery } from '../../../ui/use-query.ts';
import { type ReviewFilter, useCatalog } from '../state.ts';

function narrowed(query: RecordQuery, review: ReviewFilter, template: Template): RecordQuery {
  if (review === 'incomplete') return { ...query, lacking: mandatoryIn(template) };
  return review === 'all' ? query : { ...query, isReviewed: review === 'reviewed' };
}

/**
 * Returns the numbers of the records to go through. A finished record stays in the list until the filter
 * changes, so that the cataloger can go back to it. `matching` has only those that the filter still finds.
 */
export function useQueue(template: Template) {
  const { query: typed, review, version } = useCatalog();
  const query = useMemo(() => narrowed(typed, review, template), [typed, review, template]);
  // A record that was withdrawn or erased must not stay in the list as a finished one does.
  const withdrawals = useApp((state) => state.withdrawals);
  const seen = useRef({ query, withdrawals, numbers: [] as number[] });
  const { value, error } = useQuery(
    useCallback(async () => {
      const matching = await api.call('search.numbers', query);
      const isSameList = seen.current.query === query && seen.current.withdrawals === withdrawals;
      const earlier = isSameList ? seen.current.numbers : [];
      const numbers = [...new Set([...earlier, ...matching])].sort((one, other) => one - other);
      seen.current = { query, withdrawals, numbers };
      return { query, version, numbers, matching };
    }, [query, version, withdrawals]),
  );
  return { numbers: value?.numbers, matching: value?.matching ?? [], isFresh: value?.query === query, error };
}
