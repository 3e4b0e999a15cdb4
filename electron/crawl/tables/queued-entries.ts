import type { Database } from '../../archive/cache/database.ts';
import type { Entry } from '../frontier/entry.ts';
import { Frontiers, fromRow, type Row } from './frontiers.ts';

/** Reads and starts the queued entries of one crawl's frontier. A negative priority marks a part of a page. */
export class QueuedEntries {
  static readonly schema = Frontiers.schema;

  constructor(
    private readonly db: Database,
    private readonly crawl: string,
  ) {}

  get(id: number): Entry | undefined {
    return this.one(`SELECT * FROM frontier WHERE id = ? AND state = 'queued'`, id);
  }

  *pages(): Generator<Entry> {
    const sql = `SELECT * FROM frontier WHERE crawl = ? AND state = 'queued' AND priority >= 0 ORDER BY id`;
    for (const row of this.db.each<Row<Entry>>(sql, this.crawl)) yield fromRow(row);
  }

  /** Makes an entry active. Returns undefined if it is no longer queued. */
  start(id: number): Entry | undefined {
    // RETURNING builds a temporary table, which costs more than a second statement.
    const isStarted = this.db.run(`UPDATE frontier SET state = 'active' WHERE id = ? AND state = 'queued'`, id) > 0;
    return isStarted ? this.one('SELECT * FROM frontier WHERE id = ?', id) : undefined;
  }

  startPart(host: string): Entry | undefined {
    const sql = `SELECT id FROM frontier INDEXED BY frontierQueue
      WHERE crawl = ? AND host = ? AND state = 'queued' AND priority < 0 ORDER BY priority, id LIMIT 1`;
    const part = this.db.get<{ id: number }>(sql, this.crawl, host);
    return part && this.start(part.id);
  }

  /** Returns an entry that was left out of a sample. */
  sampled(id: number): Entry | undefined {
    return this.one(`SELECT * FROM frontier WHERE id = ? AND state = 'sampled'`, id);
  }

  private one(sql: string, ...values: (string | number)[]): Entry | undefined {
    const row = this.db.get<Row<Entry>>(sql, ...values);
    return row && fromRow(row);
  }
}
