import { setImmediate } from 'node:timers/promises';
import type { Database } from '../../archive/database.ts';
import type { Task } from '../../task.ts';
import { type Fingerprint, findDuplicates } from './duplicates.ts';

const BATCH = 2000;

interface JudgedFile extends Fingerprint {
  id: number;
  cluster: number | null;
}

type Row = Omit<JudgedFile, 'sketch' | 'isTalk'> & { sketch: Uint8Array | null; isTalk: number };

async function readFiles(cache: Database, { signal }: Task): Promise<JudgedFile[]> {
  const sql = `SELECT id, cluster, digest, title, identifier, isTalk, sketch FROM eprintFiles
    WHERE id > ? AND verdict != 'failed' ORDER BY id LIMIT ${BATCH}`;
  const files: JudgedFile[] = [];
  for (let rows = cache.all<Row>(sql, 0); rows.length > 0; rows = cache.all(sql, files.at(-1)?.id ?? 0)) {
    for (const { id, cluster, digest, title, identifier, isTalk, sketch: bytes } of rows) {
      const sketch = bytes ? new Uint16Array(bytes.buffer, bytes.byteOffset, bytes.length / 2) : undefined;
      files.push({ id, cluster, digest, title, identifier, isTalk: isTalk === 1, sketch });
    }
    await setImmediate(undefined, { signal });
  }
  return files;
}

/** Gives every file the cluster of its duplicates, and passes on those for which that is news. */
export async function clusterFiles(cache: Database, task: Task): Promise<void> {
  const files = await readFiles(cache, task);
  const firsts = await findDuplicates(files, task);
  const update = `UPDATE eprintFiles SET cluster = ?, step = iif(step = 'done', 'merge', step) WHERE id = ?`;
  for (let start = 0; start < files.length; start += BATCH) {
    cache.transaction(() => {
      for (const [at, file] of files.slice(start, start + BATCH).entries()) {
        const cluster = files[firsts[start + at] ?? 0]?.id ?? file.id;
        if (cluster !== file.cluster) cache.run(update, cluster, file.id);
      }
    });
    await setImmediate(undefined, { signal: task.signal });
  }
  cache.run(`UPDATE eprintFiles SET step = 'arrange' WHERE step = 'merge'`);
}
