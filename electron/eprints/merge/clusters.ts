import { setImmediate } from 'node:timers/promises';
import type { Task } from '../../task.ts';
import { type Fingerprint, findDuplicates } from './duplicates.ts';
import type { EprintFiles } from '../tables/files.ts';

const BATCH = 2000;

interface JudgedFile extends Fingerprint {
  id: number;
  cluster: number | null;
}

async function readFiles(table: EprintFiles, { signal }: Task): Promise<JudgedFile[]> {
  const files: JudgedFile[] = [];
  const next = () => table.fingerprintsAfter(files.at(-1)?.id ?? 0, BATCH);
  for (let rows = next(); rows.length > 0; rows = next()) {
    for (const { id, cluster, digest, title, identifier, isTalk, sketch: bytes } of rows) {
      const sketch = bytes ? new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2) : undefined;
      files.push({ id, cluster, digest, title, identifier, isTalk: isTalk === 1, sketch });
    }
    await setImmediate(undefined, { signal });
  }
  return files;
}

/** Assigns each file to the cluster of its duplicates, and queues the files that moved for arranging. */
export async function clusterFiles(table: EprintFiles, task: Task): Promise<void> {
  const files = await readFiles(table, task);
  const firsts = await findDuplicates(files, task);
  const moved = files.flatMap((file, at) => {
    const cluster = files[firsts[at] ?? 0]?.id ?? file.id;
    return cluster === file.cluster ? [] : { id: file.id, cluster };
  });
  for (let start = 0; start < moved.length; start += BATCH) {
    table.setClusters(moved.slice(start, start + BATCH));
    await setImmediate(undefined, { signal: task.signal });
  }
  table.finishMerging();
}
