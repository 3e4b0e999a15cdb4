// Implements undo and redo. A step is reverted field by field, which keeps what others have changed since.
import type { SeedRow } from '../../../../shared/api/seeds.ts';
import type { RowChange } from '../../../../shared/api/sheet.ts';
import { rebase } from '../../../../shared/sheet/rebase.ts';
import { attempt } from '../../../app/notices.tsx';
import { findRow, type Step, saveChanges, useRows } from './rows.ts';

const STEPS_KEPT = 100;

/** Adds a step to the history, without any password that was typed. */
export function remember(step: Step): void {
  const kept = step.map(({ before, after }) => ({ before, after }));
  useRows.setState(({ done }) => ({ done: [...done, kept].slice(-STEPS_KEPT), undone: [] }));
}

export function perform(step: Step): void {
  if (step.length === 0) return;
  remember(step);
  attempt(saveChanges(step));
}

function reversed({ before: earlier, after: later }: RowChange): RowChange | undefined {
  if (!later) return earlier && !findRow(earlier.url) ? { before: null, after: earlier } : undefined;
  const current = findRow(later.url);
  if (!current) return undefined;
  if (!earlier) return { before: current, after: null };
  const restored: SeedRow = rebase(current, later, earlier, 'keep');
  // Another row may have taken the old address.
  const isTaken = restored.url !== current.url && findRow(restored.url) !== undefined;
  return { before: current, after: isTaken ? { ...restored, url: current.url } : restored };
}

/** Redo is the undoing of an undo. */
function revertStep(from: 'done' | 'undone', to: 'done' | 'undone'): void {
  const state = useRows.getState();
  const step = state[from].at(-1)?.flatMap((change) => reversed(change) ?? []);
  if (!step) return;
  useRows.setState({ [from]: state[from].slice(0, -1), [to]: [...state[to], step] });
  attempt(saveChanges(step.map((change) => ({ ...change, isUndo: from === 'done' }))));
}

export function undo(): void {
  revertStep('done', 'undone');
}

export function redo(): void {
  revertStep('undone', 'done');
}
