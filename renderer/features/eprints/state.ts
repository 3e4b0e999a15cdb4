import { create } from 'zustand';
import type { Decision, Verdict, WorkOrder } from '../../../shared/api/eprints.ts';
import { api } from '../../app/api.ts';
import { notify } from '../../app/notices.tsx';
import { reloadRecords } from '../../app/queries.ts';
import { resetWithArchive, takeProgress } from '../../app/store.ts';
import { promptForOperator } from '../../app/operator-prompt.ts';

export type EprintsTab = Verdict | 'sites';

interface EprintsState {
  tab: EprintsTab;
  filter: string;
  author: string | undefined;
  site: string | undefined;
  order: WorkOrder;
  /** The inspector shows this work, or else the one at `place` in the list. */
  chosen: number | undefined;
  place: number;
}

const WHOLE_LIST = { filter: '', author: undefined, site: undefined, chosen: undefined, place: 0 };

export const useEprints = create<EprintsState>(() => ({ ...WHOLE_LIST, tab: 'kept', order: 'title' }));

resetWithArchive(useEprints);

export function showTab(tab: EprintsTab, only: Partial<EprintsState> = {}): void {
  useEprints.setState({ ...WHOLE_LIST, tab, ...only });
}

/** Waits for a verdict, a split or a join, and offers to undo it. */
export async function announce(change: Promise<Decision[]>, message: string): Promise<void> {
  const undoing = await change;
  reloadRecords();
  notify({ message, isProblem: false, undo: () => api.call('eprints.undo', undoing).then(reloadRecords) });
}

export async function startEprintsCrawl(urls: string[], isRefresh = false): Promise<void> {
  if (!(await promptForOperator())) return;
  takeProgress(await api.call('eprints.harvest', { urls, refresh: isRefresh }));
  reloadRecords();
}
