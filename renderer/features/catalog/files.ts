import { messageOf } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { api } from '../../app/api.ts';
import { notify } from '../../app/notices.tsx';
import { notePlace } from '../../app/place.ts';
import { reloadRecords } from '../../app/queries.ts';
import { uploadFile } from '../../app/upload.ts';
import { isTyping } from './record/draft.ts';
import { openRecord } from './state.ts';

/** A file that cannot be added does not stop the others. */
export async function addLocalFiles(files: File[]): Promise<void> {
  const place = notePlace();
  const added: { id: string; isNew: boolean }[] = [];
  for (const file of files) {
    if (!place.isInArchive()) return;
    try {
      added.push(await api.call('catalog.addFile', { upload: await uploadFile(file) }));
    } catch (error) {
      notify({ message: messageOf(error), isProblem: true });
    }
  }
  if (!added[0] || !place.isInArchive()) return;
  const known = added.filter(({ isNew }) => !isNew).length;
  const message = `${formatCount(added.length - known, 'file')} added${known ? `; the archive had ${known} already` : ''}.`;
  const { number } = await api.call('catalog.record', { id: added[0].id });
  notify({ message, isProblem: false });
  reloadRecords();
  if (place.isOnScreen() && !isTyping()) openRecord(number);
}
