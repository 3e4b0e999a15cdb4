import { useEffect, useMemo } from 'react';
import type { RecordList, SiteGroup } from '../../../../shared/api/catalog.ts';
import type { RecordQuery } from '../../../../shared/api/search.ts';
import { mandatoryIn, type Template } from '../../../../shared/metadata/template.ts';
import { api } from '../../../app/api.ts';
import { useApp } from '../../../app/store.ts';
import { reload, useLoaded } from '../../../ui/queries.ts';
import { type ReviewFilter, useCatalog } from '../state.ts';

/** A row is a site, with its own record if that is listed, or one of the records under a site. */
export interface QueueRow {
  group: SiteGroup;
  number: number | null;
  /** Only a site's row has this. */
  isUnfolded?: boolean;
}

function narrowed(query: RecordQuery, review: ReviewFilter, template: Template): RecordQuery {
  if (review === 'incomplete') return { ...query, lacking: mandatoryIn(template) };
  return review === 'reviewed' || review === 'unreviewed' ? { ...query, isReviewed: review === 'reviewed' } : query;
}

export function isFiltered({ text, facets, ...others }: RecordQuery): boolean {
  return text !== '' || facets.length > 0 || Object.values(others).some((limit) => limit !== undefined);
}

function numbersIn({ site, numbers }: SiteGroup): number[] {
  return site === null ? numbers : [site, ...numbers];
}

function matchingIn(list: RecordList | undefined): number[] {
  const unmatched = new Set(list?.unmatched);
  return list?.groups.flatMap(numbersIn).filter((number) => !unmatched.has(number)) ?? [];
}

export function setUnfolded(seed: string, isUnfolded: boolean): void {
  useCatalog.setState(({ unfolded }) => ({ unfolded: new Map(unfolded).set(seed, isUnfolded) }));
}

/**
 * Returns the rows of the list, and in `order` the records to go through. A finished record stays in the list until the
 * filter changes, so that the cataloger can go back to it. `matching` has all that the filter finds now, folded or not.
 */
export function useQueue(template: Template) {
  const { query: typed, review, unfolded, isAllUnfolded, current } = useCatalog();
  const scope = useApp((state) => state.scope);
  const wanted = { scope, query: narrowed(typed, review, template), hasSuggestions: review === 'suggested' };
  const { value, error, isCurrent } = useLoaded('catalog.list', wanted, () =>
    api.call('catalog.list', { ...wanted, kept: useCatalog.getState().visited }),
  );
  const list = error ? undefined : value;
  // The catalog opens on its sites. Someone who asks for certain records wants to see those.
  const unfoldsAll = isAllUnfolded || isFiltered(typed) || review !== 'all' || list?.groups.length === 1;
  const rows = useMemo(
    () =>
      list?.groups.flatMap((group): QueueRow[] => {
        const isUnfolded = unfolded.get(group.seed) ?? unfoldsAll;
        const below = isUnfolded ? group.numbers.map((number) => ({ group, number })) : [];
        return [{ group, number: group.site, isUnfolded }, ...below];
      }),
    [list, unfolded, unfoldsAll],
  );
  const order = useMemo(() => rows?.flatMap(({ number }) => number ?? []) ?? [], [rows]);
  const matching = useMemo(() => matchingIn(list), [list]);

  // A record that is opened from elsewhere is brought into the list.
  const isHidden = isCurrent && current !== undefined && !order.includes(current);
  const hiddenUnder = isHidden ? list?.groups.find(({ numbers }) => numbers.includes(current))?.seed : undefined;
  useEffect(() => {
    if (hiddenUnder !== undefined) setUnfolded(hiddenUnder, true);
    else if (isHidden) reload('catalog.list');
  }, [isHidden, hiddenUnder, current]);

  return {
    list,
    rows,
    order,
    matching: isCurrent || error ? matching : undefined,
    count: matching.length,
    isFresh: isCurrent,
    error,
  };
}
