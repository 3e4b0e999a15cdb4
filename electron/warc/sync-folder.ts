import { closeSync, fsyncSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { codeOf } from '../../shared/problem.ts';
import { renamePatiently } from '../rename.ts';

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
