// Keeps drafts in the window's storage at each keystroke, and sends them to the journal on saving.
import { create } from 'zustand';
import type { FullRecord } from '../../../../shared/api/catalog.ts';
import { ACCESS, textsOf } from '../../../../shared/metadata/elements.ts';
import { api } from '../../../app/api.ts';
import { notePlace } from '../../../app/place.ts';
import { resetWithArchive, useApp } from '../../../app/store.ts';
import { type RecordDraft, storage } from '../../../app/window-storage.ts';
import { registerEdit } from '../undo.ts';

/** The keys are record IDs. */
export const useDrafts = create<Record<string, RecordDraft | undefined>>(() => ({}));

/** Holds the record in the form. A save replaces it as it drops the draft, so that nothing flickers. */
export const useShown = create<{ record: FullRecord | undefined }>(() => ({ record: undefined }));

resetWithArchive(useDrafts);
resetWithArchive(useShown);

function archivePath(): string {
  return useApp.getState().archive?.path ?? '';
}

/** Returns the drafts that a crash or a closed window left. */
export async function loadDrafts(): Promise<RecordDraft[]> {
  const stored = await storage.drafts
    .where({ archive: archivePath() })
    .toArray()
    .catch(() => []);
  const left = stored.filter(({ id }) => !useDrafts.getState()[id]);
  useDrafts.setState(Object.fromEntries(left.map((draft) => [draft.id, draft])));
  return left;
}

function keep(id: string, draft: RecordDraft | undefined): void {
  useDrafts.setState({ [id]: draft });
  // Typing still works if the browser refuses storage.
  const writing: Promise<unknown> = draft ? storage.drafts.put(draft) : storage.drafts.delete([archivePath(), id]);
  writing.catch(() => {});
}

export function type({ id, number }: FullRecord, element: string, texts: string[]): void {
  keep(id, { archive: archivePath(), id, number, values: { ...useDrafts.getState()[id]?.values, [element]: texts } });
}

export function discard(id: string): void {
  keep(id, undefined);
}

export function isTyping(): boolean {
  return Object.values(useDrafts.getState()).some(Boolean);
}

/** Returns an element's values as the form shows them. */
export function textsIn(record: FullRecord, draft: RecordDraft | undefined, element: string): string[] {
  return draft?.values[element] ?? (element === ACCESS ? [record.access.own] : textsOf(record.elements[element]));
}

/** Saves what is typed, together with `more`. What is typed while it is being saved stays a draft. */
export async function save(id: string, more: Record<string, string[] | null> = {}): Promise<void> {
  const sent = useDrafts.getState()[id];
  if (!sent && Object.keys(more).length === 0) return;
  const place = notePlace();
  const edited = await api.call('catalog.edit', { id, values: { ...sent?.values, ...more } });
  const record = await api.call('catalog.record', { id });
  if (!place.isInArchive()) return;
  useShown.setState(({ record: shown }) => (shown?.id === id ? { record } : {}));
  if (useDrafts.getState()[id] === sent) discard(id);
  registerEdit(edited);
}

/** Saves every draft. Call it before anything that works on saved records. */
export async function saveAll(): Promise<void> {
  for (const id of Object.keys(useDrafts.getState())) await save(id);
}
