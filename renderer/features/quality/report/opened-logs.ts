import { create } from 'zustand';
import { api } from '../../../app/api.ts';
import { showCaptureView } from '../../../app/navigation.ts';
import { attempt, notify } from '../../../app/notices.tsx';
import { notePlace } from '../../../app/place.ts';
import { useApp } from '../../../app/store.ts';
import { uploadFile } from '../../../app/upload.ts';

/** The log whose report is shown in place of the capture's. */
export const useShownLog = create<{ id: string | undefined }>(() => ({ id: undefined }));

useApp.subscribe((now, before) => now.capture !== before.capture && useShownLog.setState({ id: undefined }));

/** One that is no log does not keep the others from being opened. */
export async function openLogs(files: File[]): Promise<void> {
  const place = notePlace();
  for (const file of files) {
    if (!place.isInArchive()) return;
    const opening = uploadFile(file).then(async (upload) => {
      const { id } = await api.call('reports.openLog', { upload });
      if (!place.isInArchive()) return;
      useShownLog.setState({ id });
      if (place.isOnScreen()) showCaptureView('report');
      else if (useApp.getState().screen !== 'capture')
        notify({ message: `The report on ${file.name} is under Latest capture → Report.`, isProblem: false });
    });
    attempt(opening);
    await Promise.allSettled([opening]);
  }
}

/** Heritrix numbers the logs that it has closed: crawl.log.cp00001-20240101120000. */
export const CRAWL_LOG_NAME = /(?:\.log(?:\.(?:cp)?[\d-]+)?|crawl[-_. ]?log(?:[^.]*\.txt)?)(?:\.gz)?$/i;
