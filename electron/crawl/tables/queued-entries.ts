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
    return this.one(`UPDATE frontier SET state = 'active' WHERE id = ? AND state = 'queued' RETURNING *`, id);
  }

  startPart(host: string): Entry | undefined {
    const sql = `UPDATE frontier SET state = 'active' WHERE id = (
      SELECT id FROM frontier INDEXED BY frontierQueue
      WHERE crawl = ? AND host = ? AND state = 'queued' AND priority < 0 ORDER BY priority, id LIMIT 1
    ) RETURNING *`;
    return this.one(sql, this.crawl, host);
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
