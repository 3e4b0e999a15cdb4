import type { Database } from '../cache/database.ts';

/** Clears deleted rows out of the cache's files. It owns no table. */
export class Compaction {
  static readonly schema = '';

  constructor(private readonly db: Database) {}

  /** Rewrites the database without its free pages. Returns false if another process's reading keeps the old log. */
  run(): boolean {
    this.db.exec('VACUUM');
    return this.db.get<{ busy: number }>('PRAGMA wal_checkpoint(TRUNCATE)')?.busy === 0;
  }
}
