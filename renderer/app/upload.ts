import { Problem } from '../../shared/problem.ts';
import { api } from './api.ts';
import { showOwnJob } from './jobs.tsx';
import { transport } from './transport.ts';

/** A larger piece would hold up the host's thread, which passes it on. */
const CHUNK_BYTES = 750_000;

/** The system asked Stillweb to open this file. Its bytes never pass through the window. */
export class FileOnDisk extends File {
  constructor(
    readonly id: string,
    name: string,
  ) {
    super([], name);
  }
}

export async function base64Of(part: Blob, name: string): Promise<string> {
  const reader = new FileReader();
  reader.readAsDataURL(part);
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  if (typeof reader.result !== 'string')
    throw new Problem(`${name} cannot be read. Choose a file, not a folder, that you may open.`);
  return reader.result.split(';base64,')[1] ?? '';
}

/** Hands a file of any size to the engine, and returns the ID by which methods refer to it. */
export async function uploadFile(file: File): Promise<string> {
  if (file instanceof FileOnDisk) return api.call('openedFiles.lend', { id: file.id });
  const lent = await transport.lend?.(file);
  if (typeof lent === 'string') return lent;
  const upload = await api.call('uploads.begin', { name: file.name });
  const stop = new AbortController();
  const label = `Reading ${file.name}`;
  try {
    for (let at = 0; at < file.size; at += CHUNK_BYTES) {
      if (stop.signal.aborted) throw new Problem(`${label} was stopped.`);
      if (at > 0) showOwnJob(upload, { label, share: at / file.size, stop: () => stop.abort() });
      await api.call('uploads.append', { upload, base64: await base64Of(file.slice(at, at + CHUNK_BYTES), file.name) });
    }
    return upload;
  } catch (error) {
    await api.call('uploads.discard', { upload });
    throw error;
  } finally {
    showOwnJob(upload, undefined);
  }
}

/** Opens the file chooser from a menu, whose items are gone before a file is chosen. */
export function pickFiles(accept: string, multiple = false): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file', accept, multiple });
  input.click();
  return new Promise((resolve) => {
    for (const event of ['change', 'cancel']) input.addEventListener(event, () => resolve([...(input.files ?? [])]));
  });
}
