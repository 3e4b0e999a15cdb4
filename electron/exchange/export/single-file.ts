import { basename, dirname } from 'node:path';
import type { Task } from '../../task.ts';
import { describeRecord } from '../formats/describe-record.ts';
import type { RecordFormat } from '../formats/format.ts';
import { recordFile } from '../formats/record-file.ts';
import { type Content, FolderPacker } from './packer.ts';
import type { Selection } from './selection.ts';

/** Writes an export that is one file, and reads it back. */
export async function writeSingleFile(path: string, content: Content, task: Task): Promise<void> {
  const packer = new FolderPacker(dirname(path), task.signal);
  await packer.add(basename(path), content);
  await packer.finish(task);
}

/** Returns the text of one XML file with the selection's records. */
export function recordsAs(format: RecordFormat, selection: Selection): Iterable<string> {
  function* descriptions() {
    for (const record of selection.records()) yield describeRecord(selection.catalog, record, selection.publicUrl);
  }
  return recordFile(format, descriptions());
}
