import type { Reason } from '../../../shared/reasons.ts';
import type { Database } from '../../archive/cache/database.ts';
import type { Entry } from '../frontier/entry.ts';

/** A row holds its reason as JSON. */
export type Row<Shape> = Omit<Shape, 'reason'> & { reason: string | null };

export function fromRow<Shape extends { reason: Reason | null }>(row: Row<Shape>): Shape {
  return Object.assign(row, { reason: row.reason === null ? null : JSON.parse(row.reason) }) as unknown as Shape;
}

/** Looks an address up in the frontiers of all crawls. `Frontier` works on that of one. */
export class Frontiers {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS frontier (
      id INTEGER PRIMARY KEY, crawl TEXT NOT NULL, seed INTEGER NOT NULL, role TEXT NOT NULL, key TEXT NOT NULL,
      url TEXT NOT NULL, host TEXT NOT NULL, depth INTEGER NOT NULL, hops TEXT NOT NULL, via TEXT,
      priority INTEGER NOT NULL, state TEXT NOT NULL, attempts INTEGER NOT NULL DEFAULT 0,
      fresh INTEGER NOT NULL DEFAULT 0, reason TEXT,
      UNIQUE (crawl, seed, role, key)
    );
    CREATE INDEX IF NOT EXISTS frontierQueue ON frontier (crawl, host, priority, id) WHERE state = 'queued';
    CREATE INDEX IF NOT EXISTS frontierByCrawl ON frontier (crawl);
    CREATE INDEX IF NOT EXISTS frontierByUrl ON frontier (url);
    CREATE TABLE IF NOT EXISTS crawlSeeds (crawl TEXT, seed INTEGER, learned TEXT NOT NULL, PRIMARY KEY (crawl, seed));

    -- Progress is shown several times a second, however large the frontier.
    CREATE TABLE IF NOT EXISTS tallies (
      crawl TEXT, seed INTEGER, role TEXT, state TEXT, count INTEGER NOT NULL, PRIMARY KEY (crawl, seed, role, state)
    ) WITHOUT ROWID;
    CREATE TRIGGER IF NOT EXISTS tallyNew AFTER INSERT ON frontier BEGIN
      INSERT INTO tallies VALUES (new.crawl, new.seed, new.role, new.state, 1)
        ON CONFLICT DO UPDATE SET count = count + 1;
    END;
    CREATE TRIGGER IF NOT EXISTS tallyChanged AFTER UPDATE OF state ON frontier BEGIN
      UPDATE tallies SET count = count - 1
        WHERE (crawl, seed, role, state) = (old.crawl, old.seed, old.role, old.state);
      INSERT INTO tallies VALUES (new.crawl, new.seed, new.role, new.state, 1)
        ON CONFLICT DO UPDATE SET count = count + 1;
    END;
  `;

  constructor(private readonly db: Database) {}

  /** Returns each entry for an address, whether or not it was fetched, with the latest crawl first. */
  entriesFor(url: string): (Entry & { crawl: string })[] {
    const sql = 'SELECT * FROM frontier INDEXED BY frontierByUrl WHERE url = ? ORDER BY crawl DESC';
    return this.db.all<Row<Entry & { crawl: string }>>(sql, url).map(fromRow);
  }
}
