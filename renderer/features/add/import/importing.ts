import { create } from 'zustand';
import { describeImport, type ImportSummary } from '../../../../shared/api/imports.ts';
import { api } from '../../../app/api.ts';
import { goTo } from '../../../app/navigation.ts';
import { notify } from '../../../app/notices.tsx';
import { notePlace, reloadCrawls } from '../../../app/place.ts';
import { useApp } from '../../../app/store.ts';
import { uploadFile } from '../../../app/upload.ts';

/** Holds the last import, with the archive that it went into. */
export const useLastImport = create<{ archive?: string; names: string[]; summary?: ImportSummary }>(() => ({
  names: [],
}));

async function uploadAll(files: File[]): Promise<string[]> {
  const uploads: string[] = [];
  try {
    for (const file of files) uploads.push(await uploadFile(file));
    return uploads;
  } catch (error) {
    for (const upload of uploads) await api.call('uploads.discard', { upload });
    throw error;
  }
}

export async function importFiles(files: File[]): Promise<ImportSummary> {
  const place = notePlace();
  const archive = useApp.getState().archive?.path;
  try {
    const summary = await api.call('imports.run', { uploads: await uploadAll(files) });
    useLastImport.setState({ archive, names: files.map(({ name }) => name), summary });
    return summary;
  } finally {
    await reloadCrawls(place);
  }
}

/** Imports the files and shows their pages, or the import's report if it has findings or no pages. */
export async function importDropped(files: File[]): Promise<void> {
  const place = notePlace();
  const summary = await importFiles(files);
  const needsReading = summary.findings.length > 0 || summary.pages === 0;
  if (needsReading && place.isOnScreen()) return goTo({ section: 'import' });
  const more = needsReading ? ' There is more to read under Add → Import.' : '';
  notify({ message: describeImport(summary) + more, isProblem: needsReading });
  if (place.isOnScreen()) goTo({ capture: useApp.getState().crawls[0]?.id ?? null });
}
