// Holds the window's copy of the seeds. It outlives the screen, so that undo does too.
import { create } from 'zustand';
import type { Collection } from '../../../../shared/api/collections.ts';
import type { ListedSeed, SeedRow } from '../../../../shared/api/seeds.ts';
import type { OwnSettings } from '../../../../shared/api/settings.ts';
import type { Preset, RowChange } from '../../../../shared/api/sheet.ts';
import { addressesOf } from '../../../../shared/sheet/addresses.ts';
import { collectionKey, collectionsOf } from '../../../../shared/sheet/collections.ts';
import { EARLIEST_PRESET } from '../../../../shared/sheet/presets.ts';
import { api } from '../../../app/api.ts';
import { widenScope } from '../../../app/navigation.ts';
import { type Scope, useApp } from '../../../app/store.ts';

/** Keeps a message of the socket small, and the engine responsive. */
const BATCH = 1000;

export type Step = RowChange[];

interface Rows {
  isLoaded: boolean;
  /** A row keeps its slot when its address changes, and gets it back when its removal is undone. */
  slots: (ListedSeed | undefined)[];
  slotOf: Map<string, number>;
  /** The keys are addresses. Entries are kept for rows that were removed. */
  captures: Map<string, Pick<ListedSeed, 'lastCapture' | 'signOff' | 'passedOver'>>;
  defaults: OwnSettings;
  collections: Collection[];
  preset: Preset;
  done: Step[];
  undone: Step[];
}

function noRows(): Rows {
  return {
    isLoaded: false,
    slots: [],
    slotOf: new Map(),
    captures: new Map(),
    defaults: {},
    collections: [],
    preset: EARLIEST_PRESET,
    done: [],
    undone: [],
  };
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

export function isInScope(row: SeedRow, { collection, site }: Scope): boolean {
  if (site !== null) return addressesOf(row).includes(site);
  return collection === null || collectionsOf(row).some((name) => collectionKey(name) === collectionKey(collection));
}

export async function loadRows(): Promise<void> {
  const editsBefore = editCount;
  const { slotOf } = useRows.getState();
  const [seeds, defaults, collections, preset] = await afterPendingEdits(() =>
    Promise.all([
      api.call('seeds.list'),
      api.call('seeds.defaults'),
      api.call('collections.list'),
      api.call('sheet.preset'),
    ]),
  );
  const state = useRows.getState();
  if (state.slotOf !== slotOf) return;
  // The response is older than an edit that is already shown.
  if (editCount !== editsBefore) return loadRows();

  const slots: Rows['slots'] = state.slots.map(() => undefined);
  for (const seed of seeds) {
    // The address may have been changed on another screen.
    const free = addressesOf(seed)
      .map((url) => slotOf.get(url))
      .find((at) => at !== undefined && !slots[at]);
    const slot = free ?? slots.length;
    slotOf.set(seed.url, slot);
    slots[slot] = seed;
    state.captures.set(seed.url, { lastCapture: seed.lastCapture, signOff: seed.signOff, passedOver: seed.passedOver });
  }
  useRows.setState({ isLoaded: true, slots, defaults, collections, preset });
}

/** Shows changes without telling the engine. */
export function showChanges(step: Step): void {
  const { slotOf, captures } = useRows.getState();
  const slots = [...useRows.getState().slots];
  for (const { before, after } of step) {
    const slot = slotOf.get((before ?? after)?.url ?? '') ?? slots.length;
    slots[slot] = after
      ? { ...after, lastCapture: null, signOff: undefined, ...captures.get((before ?? after).url) }
      : undefined;
    if (before && after) slotOf.delete(before.url);
    if (after && before?.url === useApp.getState().scope.site && before.url !== after.url)
      useApp.setState({ scope: { collection: null, site: after.url } });
    if (after) slotOf.set(after.url, slot);
  }
  editCount++;
  useRows.setState({ slots });
  // A new row must not vanish as it is added.
  const { scope } = useApp.getState();
  if (step.some(({ before, after }) => !before && after && !isInScope(after, scope))) widenScope();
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
