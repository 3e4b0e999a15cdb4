import { truncateSync } from 'node:fs';
import { hostname } from 'node:os';
import { Problem } from '../../../shared/problem.ts';
import { Database } from './database.ts';
import { sqliteFaultOf } from './sqlite-fault.ts';

interface Holder {
  host: string;
  process: number;
  since: string;
}

export class Locked extends Problem {}

/** A reader with a temporary cache shares nothing, and this lock of its own is always free. */
export const NO_LOCK = ':memory:';

/**
 * Takes the lock at `path`, and returns how to give it up. The lock is an open SQLite transaction: the system
 * frees it when the process dies, and a copy of the folder does not carry it along.
 */
export function takeLock(path: string, refusal: (holder: string) => string): () => void {
  try {
    return lockFile(path, refusal);
  } catch (error) {
    if (error instanceof Locked || !isDamage(error)) throw error;
    // The file is emptied and not replaced, so that it still keeps this process out if another one holds it.
    truncateSync(path);
    return lockFile(path, refusal);
  }
}

/** A damaged header can also make SQLite refuse the file's format, or take it for read-only. */
function isDamage(error: unknown): boolean {
  const fault = sqliteFaultOf(error);
  return fault === undefined || fault === 'corrupt' || fault === 'readOnly';
}

function lockFile(path: string, refusal: (holder: string) => string): () => void {
  const lock = new Database(path, 200);
  try {
    lock.exec('PRAGMA journal_mode = MEMORY');
    lock.transaction(() => {
      lock.exec('CREATE TABLE IF NOT EXISTS holder (host, process, since); DELETE FROM holder');
      lock.run('INSERT INTO holder VALUES (?, ?, ?)', hostname(), process.pid, new Date().toISOString());
    });
    lock.exec('BEGIN IMMEDIATE');
    return () => lock.close();
  } catch (error) {
    const refused = sqliteFaultOf(error) === 'locked' ? new Locked(refusal(holderOf(lock))) : error;
    lock.close();
    throw refused;
  }
}

function holderOf(lock: Database): string {
  try {
    const { process, host, since } = lock.get('SELECT * FROM holder') as Holder;
    return `process ${process} on ${host}, since ${since}`;
  } catch {
    return 'just starting';
  }
}
