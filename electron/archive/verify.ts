import { join } from 'node:path';
import { DamagedRecord, scanWarc } from '../warc/reader.ts';
import type { Archive } from './archive.ts';
import { listWarcs } from './recovery.ts';

export interface Verification {
  warcs: number;
  records: number;
  damaged: string[];
}

/** Checks every record against its digest, and that the `expected` files are there at their sizes. */
export async function verifyArchive(archive: Archive, expected: Record<string, number> = {}): Promise<Verification> {
  const result: Verification = { warcs: 0, records: 0, damaged: [] };
  const files = listWarcs(archive.paths.warcs);
  for (const name of Object.keys(expected)) {
    if (!files.some((file) => file.name === name)) result.damaged.push(`${name} is missing`);
  }
  for (const { name, size, isOpen } of files) {
    result.warcs++;
    try {
      for await (const _ of scanWarc(join(archive.paths.warcs, name), name)) result.records++;
      if (size !== (expected[name] ?? size)) result.damaged.push(`${name} has ${size} bytes, not ${expected[name]}`);
    } catch (error) {
      if (!(error instanceof DamagedRecord)) throw error;
      const isBeingWritten = isOpen && error.torn;
      if (!isBeingWritten) result.damaged.push(error.message);
    }
  }
  return result;
}
