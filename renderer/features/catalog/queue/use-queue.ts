import { useCallback, useMemo, useRef } from 'react';
import type { RecordQuery } from '../../../../shared/api/search.ts';
import { mandatoryIn, type Template } from '../../../../shared/metadata/template.ts';
import { api } from '../../../app/api.ts';
import { useAnswer } from '../../../ui/use-answer.ts';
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
  const seen = useRef({ query, numbers: [] as number[] });
  const { value, error } = useAnswer(
    useCallback(async () => {
      const matching = await api.call('search.numbers', query);
      const earlier = seen.current.query === query ? seen.current.numbers : [];
      const numbers = [...new Set([...earlier, ...matching])].sort((one, other) => one - other);
      seen.current = { query, numbers };
      return { query, version, numbers, matching };
    }, [query, version]),
  );
  return { numbers: value?.numbers, matching: value?.matching ?? [], isFresh: value?.query === query, error };
}
