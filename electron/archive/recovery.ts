// Brings the index up to the WARC files, and repairs what a crash left.
import { existsSync, rmSync, statSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { renameDurably } from '../rename.ts';
import type { Task } from '../task.ts';
import { DamagedRecord, scanWarc } from '../warc/reader.ts';
import type { LocatedRecord } from '../warc/record.ts';
import { OPEN_SUFFIX } from '../warc/writer.ts';
import type { Archive } from './archive.ts';
import { listCopies, listWarcs, type WarcFile } from './warc-files.ts';

const BATCH = 500;
/** A crawl's WARC has the crawl's ID in its name. */
const CRAWL_IN_NAME = /^stillweb-([\w-]+)-\d{5}\.warc/;

/**
 * The index is `outdated` if it names bytes that the archive no longer claims, as after a power cut, or if a faulty
 * file has been put back. It is `behind` if the files hold more. The rows of a lost file stay.
 */
export function compareWithIndex(archive: Archive): 'outdated' | 'behind' | 'level' {
  const { paths, captures, damage } = archive;
  damage.survey();
  const indexed = captures.indexedBytes();
  const files = listWarcs(paths.warcs);
  const sizes = new Map(files.map((file) => [file.name, file.size]));
  const isAhead = [...indexed].some(([name, bytes]) => bytes > (sizes.get(name) ?? -1) && !damage.isShort(name));
  if (isAhead || damage.hasRestoredFile) return 'outdated';
  if (!damage.isEmpty && copiesOfMissing(archive).length > 0) return 'behind';
  return files.some((file) => file.isOpen || file.size > (indexed.get(file.name) ?? 0)) ? 'behind' : 'level';
}

/** Tells whether records that the index has of an open file never reached the disk, as after a power cut. */
export async function indexesUnwrittenRecords({ paths, captures }: Archive, task: Task): Promise<boolean> {
  const indexed = captures.indexedBytes();
  for (const { name } of listWarcs(paths.warcs).filter(({ isOpen }) => isOpen)) {
    const end = indexed.get(name) ?? 0;
    try {
      for await (const { offset, length } of scanWarc(join(paths.warcs, name), name)) {
        task.signal.throwIfAborted();
        if (offset + length >= end) break;
      }
    } catch (error) {
      if (!(error instanceof DamagedRecord)) throw error;
      if (error.offset < end) return true;
    }
  }
  return false;
}

function copiesOfMissing({ paths, damage }: Archive): [of: string, copy: string][] {
  const copies = listCopies(paths.warcs).filter(({ of }) => damage.isShort(of) && !existsSync(join(paths.warcs, of)));
  return [...new Map(copies.map(({ copy, of }) => [of, copy]))];
}

/** Gives a missing WARC's name to the copy that a sync client made of it. Needs the lock. */
export function adoptCopies(archive: Archive): void {
  const { warcs } = archive.paths;
  archive.damage.survey();
  for (const [of, copy] of copiesOfMissing(archive)) renameDurably(join(warcs, copy), join(warcs, of));
}

/**
 * Indexes what the index lacks. With `repairs`, which needs the lock, it also closes the files that a crash left
 * open. Only the torn end of such a file is ever cut off. Other damage stays as it is, and is noted.
 */
export async function indexWarcs(archive: Archive, task: Task, { repairs }: { repairs: boolean }): Promise<void> {
  const { paths, captures, damage } = archive;
  damage.survey();
  const indexed = captures.indexedBytes();
  const files = listWarcs(paths.warcs);
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let before = 0;
  for (const file of files) {
    const start = indexed.get(file.name) ?? 0;
    const reached = (offset: number) => {
      task.signal.throwIfAborted();
      task.report(before + offset, total);
    };
    const tornAt = start < file.size ? await indexFrom(archive, file, start, reached) : undefined;
    before += file.size;
    if (!file.isOpen || !repairs) continue;
    closeWarc(join(paths.warcs, file.name), tornAt);
    damage.noteClosed(file.name);
  }
}

function closeWarc(path: string, tornAt: number | undefined): void {
  const open = path + OPEN_SUFFIX;
  if (tornAt !== undefined) truncateSync(open, tornAt);
  if (statSync(open).size === 0) rmSync(open);
  else renameDurably(open, path);
}

/** Returns the offset of an open file's torn end, if it has one. */
async function indexFrom(
  { paths, indexer, damage }: Archive,
  { name, size, isOpen }: WarcFile,
  start: number,
  reached: (offset: number) => void,
): Promise<number | undefined> {
  const batch: LocatedRecord[] = [];
  let tornAt: number | undefined;
  const onDamage = (found: DamagedRecord) => {
    // A request before the damage must not be paired with a response after it.
    indexer.add(batch.splice(0));
    if (isOpen && found.torn) {
      tornAt = found.offset;
      return;
    }
    const end = found.resumedAt ?? size;
    damage.noteDamage(name, found, end);
    damage.index.addWarc(name, damage.crawlOf(name) ?? CRAWL_IN_NAME.exec(name)?.[1] ?? null);
    damage.index.setIndexedBytes(name, end);
  };
  try {
    for await (const record of scanWarc(join(paths.warcs, name), name, start, { onDamage })) {
      batch.push(record);
      // A request is indexed together with its response.
      if (record.fields.get('warc-type') === 'request') continue;
      if (batch.length >= BATCH) indexer.add(batch.splice(0));
      reached(record.offset);
    }
  } finally {
    indexer.add(batch);
  }
  return tornAt;
}
