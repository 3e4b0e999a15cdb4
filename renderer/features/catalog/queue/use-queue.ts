import { useMemo, useRef } from 'react';
import type { RecordQuery } from '../../../../shared/api/search.ts';
import { mandatoryIn, type Template } from '../../../../shared/metadata/template.ts';
import { api } from '../../../app/api.ts';
import { useLoaded } from '../../../ui/queries.ts';
import { EVERYTHING, type ReviewFilter, useCatalog } from '../state.ts';

function narrowed(query: RecordQuery, review: ReviewFilter, template: Template): RecordQuery {
  if (review === 'incomplete') return { ...query, lacking: mandatoryIn(template) };
  return review === 'all' ? query : { ...query, isReviewed: review === 'reviewed' };
}

/**
 * Returns the numbers of the records to go through. A finished record stays in the list until the filter
 * changes, so that the cataloger can go back to it. `matching` has only those that the filter still finds.
 */
export function useQueue(template: Template) {
  const { query: typed, review } = useCatalog();
  const query = useMemo(() => narrowed(typed, review, template), [typed, review, template]);
  const seen = useRef({ query, numbers: [] as number[] });
  const { value, error, isCurrent } = useLoaded('search.queue', query, async () => {
    const matching = await api.call('search.numbers', query);
    const listed = new Set([...(seen.current.query === query ? seen.current.numbers : []), ...matching]);
    // A record that was withdrawn or erased must not stay in the list as a finished one does.
    const existing = listed.size > matching.length ? await api.call('search.numbers', EVERYTHING) : matching;
    const numbers = existing.filter((number) => listed.has(number)).sort((one, other) => one - other);
    seen.current = { query, numbers };
    return { numbers, matching };
  });
  return { numbers: value?.numbers, matching: value?.matching ?? [], isFresh: isCurrent, error };
}
