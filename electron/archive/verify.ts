import { join } from 'node:path';
import { codeOf } from '../../shared/problem.ts';
import { type Task, UNWATCHED } from '../task.ts';
import { type DamagedRecord, scanWarc } from '../warc/reader.ts';
import type { Archive } from './archive.ts';
import { listWarcs } from './warc-files.ts';

export interface Verification {
  warcs: number;
  records: number;
  damaged: string[];
  /** These files have a line in `damaged`. */
  unsound: Set<string>;
}

/** Checks every record against its digest, and that the `expected` files are there at their sizes. Leaves accepted losses out. */
export async function verifyArchive(
  archive: Archive,
  expected: Record<string, number> = {},
  task: Task = UNWATCHED,
  isAccepted: (warc: string, offset?: number) => boolean = () => false,
): Promise<Verification> {
  const result: Verification = { warcs: 0, records: 0, damaged: [], unsound: new Set() };
  const files = listWarcs(archive.paths.warcs);
  for (const name of Object.keys(expected)) {
    if (!files.some((file) => file.name === name) && !isAccepted(name)) result.damaged.push(`${name} is missing`);
  }
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  for (const { name, size, isOpen } of files) {
    result.warcs++;
    const before = result.damaged.length;
    const onDamage = (damage: DamagedRecord) => {
      const isBeingWritten = isOpen && damage.torn;
      if (isBeingWritten) return;
      archive.damage.noteDamage(name, damage, damage.resumedAt ?? size);
      if (!isAccepted(name, damage.offset)) result.damaged.push(damage.message);
    };
    try {
      for await (const { offset } of scanWarc(join(archive.paths.warcs, name), name, 0, { onDamage })) {
        result.records++;
        task.signal.throwIfAborted();
        task.report(done + offset, total);
      }
      const isResized = size !== (expected[name] ?? size) && result.damaged.length === before;
      if (isResized && !isAccepted(name)) result.damaged.push(`${name} has ${size} bytes, not ${expected[name]}`);
    } catch (error) {
      if (!codeOf(error) || task.signal.aborted) throw error;
      result.damaged.push(`${name} cannot be read (${codeOf(error)})`);
    }
    if (result.damaged.length > before) result.unsound.add(name);
    done += size;
  }
  return result;
}
