import { join } from 'node:path';
import { DamagedRecord, scanWarc } from '../warc/reader.ts';
import type { Archive } from './archive.ts';
import { listWarcs } from './recovery.ts';

export interface Verification {
  warcs: number;
  records: number;
  damaged: string[];
}

/** Checks every record against its digest. */
export async function verifyArchive(archive: Archive): Promise<Verification> {
  const result: Verification = { warcs: 0, records: 0, damaged: [] };
  for (const { name, isOpen } of listWarcs(archive.paths.warcs)) {
    result.warcs++;
    try {
      for await (const _ of scanWarc(join(archive.paths.warcs, name), name)) result.records++;
    } catch (error) {
      if (!(error instanceof DamagedRecord)) throw error;
      const isBeingWritten = isOpen && error.torn;
      if (!isBeingWritten) result.damaged.push(error.message);
    }
  }
  return result;
}
