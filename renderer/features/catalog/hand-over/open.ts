import { create } from 'zustand';
import {
  CHANGES_EXTENSION,
  type Conflict,
  HAND_OVER_EXTENSION,
  type OpenedHandOver,
} from '../../../../shared/api/hand-over.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { api } from '../../../app/api.ts';
import { notify } from '../../../app/notices.tsx';
import { notePlace, reloadCrawls } from '../../../app/place.ts';
import { resetWithArchive, useApp } from '../../../app/store.ts';
import { uploadFile } from '../../../app/upload.ts';
import { saveAll } from '../record/draft.ts';
import { EVERYTHING, loadSetup, openQueue, openRecord, useCatalog } from '../state.ts';
import { registerEdit } from '../undo.ts';

export const HAND_OVER_TYPES = `${HAND_OVER_EXTENSION},${CHANGES_EXTENSION}`;

/** Holds the conflicts that wait for the user's choice. */
export const useConflicts = create<{ conflicts: Conflict[] }>(() => ({ conflicts: [] }));

resetWithArchive(useConflicts);

function describe({ received, records, conflicts, unknown, template }: OpenedHandOver, name: string): string {
  const unchanged = conflicts.length > 0 ? '' : `${name} holds nothing new.`;
  const merged = records > 0 ? `Changes to ${formatCount(records, 'record')} merged.` : unchanged;
  const lacking = unknown > 0 ? `This archive lacks ${formatCount(unknown, 'record')} that it names.` : '';
  const arrived =
    received &&
    `${formatCount(received.length, 'record')} received. When they are done, choose ⋯ → Send my changes back.`;
  const brought = template?.isInUse
    ? `Its template, ${template.name}, is now in use.`
    : template &&
      `Your template stays in use. Theirs, ${template.name}, can be chosen under ⋯ → Template and pick lists.`;
  return [arrived ?? merged, lacking, brought].filter(Boolean).join(' ');
}

function showReceived(numbers: OpenedHandOver['received'] | undefined): void {
  useApp.setState({ screen: 'catalog' });
  if (numbers) useApp.setState({ scope: { collection: null, site: null } });
  if (numbers) openQueue(EVERYTHING);
  if (numbers) useCatalog.setState({ isAllUnfolded: true });
  if (numbers?.[0]) openRecord(numbers[0]);
}

export async function openHandOvers(files: File[]): Promise<void> {
  const place = notePlace();
  let received: OpenedHandOver['received'] | undefined;
  await saveAll();
  for (const file of files) {
    if (!place.isInArchive()) return;
    const opened = await api.call('handOver.open', { upload: await uploadFile(file) });
    await loadSetup();
    await reloadCrawls(place);
    if (!place.isInArchive()) return;
    registerEdit(opened.received ? { ...opened, step: null } : opened, describe(opened, file.name));
    for (const message of opened.warnings.slice(0, 2)) notify({ message, isProblem: true });
    useConflicts.setState(({ conflicts }) => ({ conflicts: [...conflicts, ...opened.conflicts] }));
    received = opened.received ?? received;
  }
  if (place.isOnScreen()) showReceived(received);
  else if (useConflicts.getState().conflicts.length > 0)
    notify({ message: 'Some changes need your choice, and are waiting under Catalog.', isProblem: false });
}
