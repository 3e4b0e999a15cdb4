// Decides what becomes of a file that is dropped on the window. A screen may take others for itself.
import type { DragEvent } from 'react';
import { HAND_OVER_NAME } from '../../shared/api/hand-over.ts';
import { WEB_ARCHIVE } from '../../shared/api/imports.ts';
import { attempt, notify } from '../app/notices.tsx';
import { openHandOvers } from '../features/catalog/hand-over/open.ts';
import { CRAWL_LOG_NAME, openLogs } from '../features/quality/report/opened-logs.ts';
import { importDropped } from '../features/add/import/importing.ts';

export interface FileTaker {
  /** This is matched against the file's name. */
  pattern: RegExp;
  take(files: File[]): Promise<unknown>;
}

/** The first entry that matches takes the file. */
const TAKERS: FileTaker[] = [
  { pattern: HAND_OVER_NAME, take: openHandOvers },
  { pattern: WEB_ARCHIVE, take: importDropped },
  { pattern: CRAWL_LOG_NAME, take: openLogs },
];

export function takerOf(file: File): FileTaker | undefined {
  return TAKERS.find(({ pattern }) => pattern.test(file.name));
}

export function takeFiles(files: File[]): void {
  for (const taker of new Set(files.map(takerOf))) {
    const taken = files.filter((file) => takerOf(file) === taker);
    const message = `Drop ${taken[0]?.name} on Seeds if it is a list of sites, or on Catalog to describe it.`;
    if (taker) attempt(taker.take(taken));
    else notify({ message, isProblem: true });
  }
}

export function windowDrop(take: (files: File[]) => void) {
  return {
    onDragOver(event: DragEvent) {
      if (event.dataTransfer.types.includes('Files')) event.preventDefault();
    },
    onDrop(event: DragEvent) {
      if (event.isDefaultPrevented() || event.dataTransfer.files.length === 0) return;
      event.preventDefault();
      take([...event.dataTransfer.files]);
    },
  };
}
