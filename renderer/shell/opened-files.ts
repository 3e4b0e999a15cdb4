// Files that the system or the first screen has asked to open wait here until an archive is open.
import { create } from 'zustand';
import { api } from '../app/api.ts';
import { notify } from '../app/notices.tsx';
import { useApp } from '../app/store.ts';
import { FileOnDisk } from '../app/upload.ts';
import { takeFiles, takerOf } from './dropped-files.ts';

export const useWaitingFiles = create<{ files: File[] }>(() => ({ files: [] }));

export function openFiles(files: File[]): void {
  const unknown = files.find((file) => !takerOf(file));
  if (unknown) {
    const message = `${unknown.name} is no web archive or hand-over. With an archive open, drop it on Seeds if it is a list of sites, or on Catalog to describe it.`;
    notify({ message, isProblem: true });
  }
  const known = files.filter(takerOf);
  if (useApp.getState().archive) takeFiles(known);
  else useWaitingFiles.setState((waiting) => ({ files: [...waiting.files, ...known] }));
}

export async function collectOpenedFiles(): Promise<void> {
  openFiles((await api.call('openedFiles.collect')).map(({ id, name }) => new FileOnDisk(id, name)));
}

useApp.subscribe(({ archive }) => {
  const { files } = useWaitingFiles.getState();
  if (!archive || files.length === 0) return;
  useWaitingFiles.setState({ files: [] });
  // This runs after the other stores have been reset for this archive.
  queueMicrotask(() => takeFiles(files));
});
