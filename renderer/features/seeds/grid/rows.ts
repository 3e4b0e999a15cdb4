// Holds the window's copy of the seeds. It outlives the screen, so that undo does too.
import { create } from 'zustand';
import type { ListedSeed } from '../../../../shared/api/seeds.ts';
import type { OwnSettings } from '../../../../shared/api/settings.ts';
import type { RowChange } from '../../../../shared/api/sheet.ts';
import { api } from '../../../app/api.ts';
import { useApp } from '../../../app/store.ts';

/** Keeps a message of the socket small, and the engine responsive. */
const BATCH = 1000;

export type Step = RowChange[];

interface Rows {
  isLoaded: boolean;
  /** A row keeps its slot when its address changes, and gets it back when its removal is undone. */
  slots: (ListedSeed | undefined)[];
  slotOf: Map<string, number>;
  /** The keys are addresses. Entries are kept for rows that were removed. */
  captures: Map<string, Pick<ListedSeed, 'lastCapture' | 'signOff'>>;
  defaults: OwnSettings;
  done: Step[];
  undone: Step[];
}

function noRows(): Rows {
  return { isLoaded: false, slots: [], slotOf: new Map(), captures: new Map(), defaults: {}, done: [], undone: [] };
}

export const useRows = create<Rows>(noRows);

useApp.subscribe(({ archive }, previous) => {
  if (archive?.path !== previous.archive?.path) useRows.setState(noRows());
});

let queue: Promise<unknown> = Promise.resolve();
let editCount = 0;

/** Runs `work` after every edit made so far has reached the engine. */
export function afterPendingEdits<Result>(work: () => Promise<Result>): Promise<Result> {
  const result = queue.then(work);
  queue = result.catch(() => {});
  return result;
}

export function findRow(url: string): ListedSeed | undefined {
  const { slots, slotOf } = useRows.getState();
  const row = slots[slotOf.get(url) ?? -1];
  return row?.url === url ? row : undefined;
}

export async function loadRows(): Promise<void> {
  const editsBefore = editCount;
  const { slotOf } = useRows.getState();
  const [seeds, defaults] = await afterPendingEdits(() =>
    Promise.all([api.call('seeds.list'), api.call('seeds.defaults')]),
  );
  const state = useRows.getState();
  if (state.slotOf !== slotOf) return;
  // The response is older than an edit that is already shown.
  if (editCount !== editsBefore) return loadRows();

  const slots: Rows['slots'] = state.slots.map(() => undefined);
  for (const seed of seeds) {
    const slot = slotOf.get(seed.url) ?? slots.length;
    slotOf.set(seed.url, slot);
    slots[slot] = seed;
    state.captures.set(seed.url, { lastCapture: seed.lastCapture, signOff: seed.signOff });
  }
  useRows.setState({ isLoaded: true, slots, defaults });
}

/** Shows changes without telling the engine. */
export function showChanges(step: Step): void {
  const { slotOf, captures } = useRows.getState();
  const slots = [...useRows.getState().slots];
  for (const { before, after } of step) {
    const slot = slotOf.get((before ?? after)?.url ?? '') ?? slots.length;
    slots[slot] = after ? { ...after, lastCapture: null, signOff: undefined, ...captures.get(after.url) } : undefined;
    if (before && after) slotOf.delete(before.url);
    if (after) slotOf.set(after.url, slot);
  }
  editCount++;
  useRows.setState({ slots });
}

/** Shows changes at once and stores them in order. If the engine refuses, the sheet goes back to what it has. */
export async function saveChanges(step: Step): Promise<void> {
  showChanges(step);
  try {
    await afterPendingEdits(async () => {
      for (let at = 0; at < step.length; at += BATCH) await api.call('sheet.edit', step.slice(at, at + BATCH));
    });
  } catch (error) {
    await loadRows();
    throw error;
  }
}
