import { create } from 'zustand';
import type { CatalogSetup } from '../../../shared/api/catalog.ts';
import type { RecordQuery } from '../../../shared/api/search.ts';
import { api } from '../../app/api.ts';
import { notify } from '../../app/notices.tsx';
import { notePlace } from '../../app/place.ts';
import { reloadRecords } from '../../app/queries.ts';
import { resetWithArchive, useApp } from '../../app/store.ts';

export type ReviewFilter = 'all' | 'unreviewed' | 'incomplete' | 'reviewed';
export type CatalogDialog = 'bulk' | 'template' | 'handover' | 'xlsx' | 'changes';

interface CatalogState {
  /** The version rises whenever records may have changed, so that the form reloads its record. */
  version: number;
  backlog: number;
  setup: CatalogSetup | undefined;
  query: RecordQuery;
  review: ReviewFilter;
  /** The form shows the record with this number. */
  current: number | undefined;
  /** This element gets the focus once that record is shown. */
  focusAt: string | undefined;
  dialog: CatalogDialog | undefined;
  ticked: Set<number>;
  undoable: string[];
  redoable: string[];
}

export const EVERYTHING: RecordQuery = { text: '', facets: [] };

export const useCatalog = create<CatalogState>(() => ({
  version: 0,
  backlog: 0,
  setup: undefined,
  query: EVERYTHING,
  review: 'all',
  current: undefined,
  focusAt: undefined,
  dialog: undefined,
  ticked: new Set(),
  undoable: [],
  redoable: [],
}));

resetWithArchive(useCatalog);

export function refresh(): void {
  reloadRecords();
  useCatalog.setState(({ version }) => ({ version: version + 1 }));
}

api.on('catalog.changed', ({ backlog }) => {
  useCatalog.setState({ backlog });
  refresh();
});

api.on('archive.changed', refresh);

export async function loadSetup(): Promise<void> {
  useCatalog.setState({ setup: await api.call('catalog.setup') });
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
  useCatalog.setState({ query, review, current: undefined, focusAt: undefined, ticked: new Set() });
}

export function openQueue(query: RecordQuery, review: ReviewFilter = 'all'): void {
  filterQueue(query, review);
  useCatalog.setState({ focusAt: 'title' });
  useApp.setState({ screen: 'catalog' });
}
