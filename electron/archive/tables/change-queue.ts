import type { Database } from '../cache/database.ts';

export interface QueuedChange {
  place: number;
  url: string;
  /** This is the media type of a part that a page embeds, and null for any other change. */
  embeddedType: string | null;
}

/** Queues the addresses of which the archive has news. The catalog takes them off. */
export class ChangeQueue {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS changes (place INTEGER PRIMARY KEY AUTOINCREMENT, url TEXT NOT NULL, embeddedType TEXT);
  `;

  constructor(private readonly db: Database) {}

  add(url: string, embeddedType: string | null = null): void {
    this.db.run('INSERT INTO changes VALUES (NULL, ?, ?)', url, embeddedType);
  }

  oldest(limit: number): QueuedChange[] {
    return this.db.all('SELECT * FROM changes ORDER BY place LIMIT ?', limit);
  }

  /** Takes off all changes up to this one. */
  removeThrough(place: number): void {
    this.db.run('DELETE FROM changes WHERE place <= ?', place);
  }

  /** The places have no gaps, so the two ends give the length without a count. */
  get length(): number {
    const sql = 'SELECT (SELECT max(place) FROM changes) - (SELECT min(place) FROM changes) + 1 AS length';
    return this.db.get<{ length: number | null }>(sql)?.length ?? 0;
  }

  /** This number rises with every change, also after the change is taken off. */
  get counter(): number {
    return this.db.get<{ seq: number }>(`SELECT seq FROM sqlite_sequence WHERE name = 'changes'`)?.seq ?? 0;
  }
}
