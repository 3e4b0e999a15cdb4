import { closeSync, fsyncSync, openSync, renameSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf } from '../shared/problem.ts';

const IN_USE = ['EPERM', 'EACCES', 'EBUSY'];
const PAUSES_MS = [10, 20, 50, 100, 200, 400, 800, 1600];

/** Windows refuses while a virus scanner, an indexer or a reader has either file open, which soon passes. */
export function renamePatiently(from: string, to: string): void {
  for (const pause of process.platform === 'win32' ? PAUSES_MS : []) {
    try {
      return renameSync(from, to);
    } catch (error) {
      if (!IN_USE.includes(codeOf(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  renameSync(from, to);
}

/** Makes a folder's new names durable. Windows cannot open a folder, and some file systems cannot sync one. */
export function syncFolder(path: string): void {
  if (process.platform === 'win32') return;
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, 'r');
    fsyncSync(descriptor);
  } catch (error) {
    if (codeOf(error) === 'EIO') throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Renames a file, and returns once a power cut can no longer undo that. */
export function renameDurably(from: string, to: string): void {
  renamePatiently(from, to);
  syncFolder(dirname(to));
}
