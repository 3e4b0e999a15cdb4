import type { Edited } from '../../../shared/api/catalog.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { notify } from '../../app/notices.tsx';
import { reloadRecords } from '../../app/queries.ts';
import { useCatalog } from './state.ts';

async function revert(step: string, from: 'undoable' | 'redoable'): Promise<void> {
  const to = from === 'undoable' ? 'redoable' : 'undoable';
  useCatalog.setState((state) => ({ [from]: state[from].filter((other) => other !== step) }));
  const done = await api.call('catalog.undo', { step });
  useCatalog.setState((state) => ({ [to]: [...state[to], ...(done.step ? [done.step] : [])] }));
  reloadRecords();
  const kept = done.kept > 0 ? ` ${formatCount(done.kept, 'field')} had been changed again since, and stayed.` : '';
  notify({
    message: `${from === 'undoable' ? 'Undone' : 'Redone'} in ${formatCount(done.records, 'record')}.${kept}`,
    isProblem: false,
  });
}

export async function revertLast(from: 'undoable' | 'redoable'): Promise<void> {
  const step = useCatalog.getState()[from].at(-1);
  if (step) await revert(step, from);
}

/** Adds a change to the undo stack. With `message`, it also shows a notice that offers to undo it. */
export function registerEdit({ step }: Edited, message?: string): void {
  if (step) useCatalog.setState(({ undoable }) => ({ undoable: [...undoable, step], redoable: [] }));
  if (message) notify({ message, isProblem: false, undo: step ? () => revert(step, 'undoable') : undefined });
  reloadRecords();
}
