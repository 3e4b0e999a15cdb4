import { readdirSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { renamePatiently } from '../rename.ts';
import type { Task } from '../task.ts';
import { DamagedRecord, scanWarc } from '../warc/reader.ts';
import type { LocatedRecord } from '../warc/record.ts';
import { OPEN_SUFFIX } from '../warc/writer.ts';
import type { CaptureIndex } from './tables/capture-index.ts';

const BATCH = 500;

export interface WarcFile {
  name: string;
  size: number;
  isOpen: boolean;
}

export function listWarcs(folder: string): WarcFile[] {
  return readdirSync(folder)
    .filter((file) => /^[^.].*\.warc(?:\.gz)?(?:\.open)?$/.test(file))
    .sort()
    .map((file) => ({
      name: file.replace(/\.open$/, ''),
      size: statSync(join(folder, file), { throwIfNoEntry: false })?.size ?? 0,
      isOpen: file.endsWith(OPEN_SUFFIX),
    }));
}

/** The index is `ahead` if it names bytes that are gone, as after a power cut, and `behind` if the files hold more. */
export function compareWithIndex(folder: string, index: CaptureIndex): 'ahead' | 'behind' | 'level' {
  const indexed = index.indexedBytes();
  const files = listWarcs(folder);
  const sizes = new Map(files.map((file) => [file.name, file.size]));
  if ([...indexed].some(([name, bytes]) => bytes > (sizes.get(name) ?? -1))) return 'ahead';
  return files.some((file) => file.isOpen || file.size > (indexed.get(file.name) ?? 0)) ? 'behind' : 'level';
}

/**
 * Indexes what the index lacks, and closes the files that a crash left open. Only a torn last record is ever cut
 * off. Other damage stays as it is, and is returned. Needs the lock.
 */
export async function recoverWarcs(folder: string, index: CaptureIndex, task: Task): Promise<string[]> {
  const indexed = index.indexedBytes();
  const warnings: string[] = [];
  const files = listWarcs(folder);
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let before = 0;
  for (const { name, size, isOpen } of files) {
    const path = join(folder, name);
    const start = indexed.get(name) ?? 0;
    const reached = (offset: number) => {
      task.signal.throwIfAborted();
      task.report(before + offset, total);
    };
    const damage = start < size ? await indexFrom(path, name, start, index, reached) : undefined;
    before += size;
    if (isOpen && damage?.torn) truncateSync(path + OPEN_SUFFIX, damage.offset);
    else if (damage) warnings.push(warningOf(damage));

    if (!isOpen) continue;
    if (statSync(path + OPEN_SUFFIX).size === 0) rmSync(path + OPEN_SUFFIX);
    else renamePatiently(path + OPEN_SUFFIX, path);
  }
  return warnings;
}

/** Fills an empty index, and changes no file. Returns the damage that it met. */
export async function indexWarcs(folder: string, index: CaptureIndex): Promise<string[]> {
  const warnings: string[] = [];
  for (const { name, isOpen } of listWarcs(folder)) {
    const damage = await indexFrom(join(folder, name), name, 0, index);
    if (damage && !(isOpen && damage.torn)) warnings.push(warningOf(damage));
  }
  return warnings;
}

function warningOf(damage: DamagedRecord): string {
  return `${damage.message}. What follows in that file cannot be shown; restore it from a backup.`;
}

async function indexFrom(
  path: string,
  name: string,
  start: number,
  index: CaptureIndex,
  reached?: (offset: number) => void,
) {
  const batch: LocatedRecord[] = [];
  try {
    for await (const record of scanWarc(path, name, start)) {
      batch.push(record);
      // A request is indexed together with its response.
      if (record.fields.get('warc-type') === 'request') continue;
      if (batch.length >= BATCH) index.add(batch.splice(0));
      reached?.(record.offset);
    }
    return undefined;
  } catch (error) {
    if (error instanceof DamagedRecord) return error;
    throw error;
  } finally {
    index.add(batch);
  }
}
