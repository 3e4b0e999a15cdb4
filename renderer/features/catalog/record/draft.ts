// Keeps drafts in the window's storage at each keystroke, and sends them to the journal on saving.
import { create } from 'zustand';
import type { FullRecord } from '../../../../shared/api/catalog.ts';
import { ACCESS, REVIEWED, textsOf } from '../../../../shared/metadata/elements.ts';
import { api } from '../../../app/api.ts';
import { notify } from '../../../app/notices.tsx';
import { notePlace } from '../../../app/place.ts';
import { resetWithArchive, useApp } from '../../../app/store.ts';
import { type RecordDraft, storage } from '../../../app/window-storage.ts';
import { registerEdit } from '../undo.ts';
import { rememberTerms } from '../use-terms.ts';
import { noteRequest } from './loaded-records.ts';

/** The keys are record IDs. */
export const useDrafts = create<Record<string, RecordDraft | undefined>>(() => ({}));

resetWithArchive(useDrafts);

/** Holds the drafts that are on their way to the engine, so that none is sent twice. */
const sending = new WeakMap<RecordDraft, Promise<void>>();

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

export function isReviewedIn(record: Pick<FullRecord, 'isReviewed'>, draft: RecordDraft | undefined): boolean {
  const typed = draft?.values[REVIEWED];
  return typed ? typed.length > 0 : record.isReviewed;
}

async function isGone({ id, number }: RecordDraft): Promise<boolean> {
  const found = await api.call('catalog.records', { numbers: [number] }).catch(() => undefined);
  return found?.every((record) => record.id !== id) ?? false;
}

async function send(id: string, draft: RecordDraft | undefined, more: Record<string, string[] | null>): Promise<void> {
  const place = notePlace();
  const keepRecords = noteRequest();
  rememberTerms(draft?.values ?? {});
  try {
    const { record, ...edited } = await api.call('catalog.edit', { id, values: { ...draft?.values, ...more } });
    if (!place.isInArchive()) return;
    keepRecords([[record.number, record]]);
    if (useDrafts.getState()[id] === draft) discard(id);
    registerEdit(edited);
  } catch (error) {
    // A draft that can never be saved would keep the archive from closing.
    if (draft && (await isGone(draft)) && place.isInArchive()) {
      notify({ message: `Record ${draft.number} is gone, so what was typed into it is not saved.`, isProblem: false });
      return discard(id);
    }
    // What was typed stays, and can be saved without the review that may have been refused.
    const left = useDrafts.getState()[id];
    const { [REVIEWED]: _mark, ...values } = left?.values ?? {};
    if (left && place.isInArchive()) keep(id, Object.keys(values).length > 0 ? { ...left, values } : undefined);
    throw error;
  }
}

/** Saves what is typed, together with `more`. What is typed while it is being saved stays a draft. */
export async function save(id: string, more?: Record<string, string[] | null>): Promise<void> {
  const draft = useDrafts.getState()[id];
  if (more) return send(id, draft, more);
  if (!draft) return;
  const saving = sending.get(draft) ?? send(id, draft, {});
  sending.set(draft, saving);
  return saving;
}

/** Saves every draft. Call it before anything that works on saved records. */
export async function saveAll(): Promise<void> {
  await Promise.all(Object.keys(useDrafts.getState()).map((id) => save(id)));
}
