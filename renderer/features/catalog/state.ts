import { create } from 'zustand';
import type { CatalogSetup } from '../../../shared/api/catalog.ts';
import type { RecordQuery } from '../../../shared/api/search.ts';
import { api } from '../../app/api.ts';
import { notify } from '../../app/notices.tsx';
import { notePlace } from '../../app/place.ts';
import { resetWithArchive, useApp } from '../../app/store.ts';
import { setTerms } from './use-terms.ts';

export type ReviewFilter = 'all' | 'unreviewed' | 'incomplete' | 'suggested' | 'reviewed';
export type CatalogDialog = 'bulk' | 'template' | 'handover' | 'xlsx' | 'changes';

interface CatalogState {
  backlog: number;
  setup: CatalogSetup | undefined;
  query: RecordQuery;
  review: ReviewFilter;
  /** The form shows the record with this number. */
  current: number | undefined;
  /** This element gets the focus once that record is shown. */
  focusAt: string | undefined;
  /** These records have been open since the filter was set, and stay in the list even once they no longer match. */
  visited: number[];
  /** Tells by seed whether a site's records are listed, where the user has chosen. */
  unfolded: Map<string, boolean>;
  /** This is set for a list that was opened to be gone through from end to end. */
  isAllUnfolded: boolean;
  dialog: CatalogDialog | undefined;
  ticked: Set<number>;
  undoable: string[];
  redoable: string[];
}

export const EVERYTHING: RecordQuery = { text: '', facets: [] };

export const useCatalog = create<CatalogState>(() => ({
  backlog: 0,
  setup: undefined,
  query: EVERYTHING,
  review: 'all',
  current: undefined,
  focusAt: undefined,
  visited: [],
  unfolded: new Map(),
  isAllUnfolded: false,
  dialog: undefined,
  ticked: new Set(),
  undoable: [],
  redoable: [],
}));

resetWithArchive(useCatalog);

api.on('catalog.changed', ({ backlog }) => useCatalog.setState({ backlog }));

useCatalog.subscribe(({ current, visited }) => {
  if (current !== undefined && !visited.includes(current)) useCatalog.setState({ visited: [...visited, current] });
});

/** The pick lists come with the template, so that no key has to wait for them. */
export async function loadSetup(): Promise<void> {
  const place = notePlace();
  const [setup, terms] = await Promise.all([api.call('catalog.setup'), api.call('catalog.terms')]);
  if (!place.isInArchive()) return;
  setTerms(setup.template, terms);
  useCatalog.setState({ setup });
}

export function openRecord(number: number, focusAt = 'title'): void {
  useCatalog.setState({ current: number, focusAt });
  useApp.setState({ screen: 'catalog' });
}

export async function openRecordAt(url: string): Promise<void> {
  const place = notePlace();
  const number = await api.call('catalog.numberAt', { url });
  if (!place.isOnScreen()) return;
  if (number === null)
    return notify({
      message: 'This page has no record. Error pages get none, and a new page may have to wait for its draft.',
      isProblem: false,
    });
  openQueue(EVERYTHING);
  openRecord(number);
}

export function filterQueue(query: RecordQuery, review: ReviewFilter): void {
  useCatalog.setState({
    query,
    review,
    current: undefined,
    focusAt: undefined,
    ticked: new Set(),
    visited: [],
    unfolded: new Map(),
    isAllUnfolded: false,
  });
}

// What was open or ticked belongs to the collection or site that was chosen before.
useApp.subscribe(({ scope }, before) => {
  if (scope.site === before.scope.site && scope.collection === before.scope.collection) return;
  const { query, review } = useCatalog.getState();
  filterQueue(query, review);
});

export function openQueue(query: RecordQuery, review: ReviewFilter = 'all'): void {
  filterQueue(query, review);
  useCatalog.setState({ focusAt: 'title' });
  useApp.setState({ screen: 'catalog' });
}
