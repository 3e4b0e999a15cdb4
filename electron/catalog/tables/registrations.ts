import { z } from 'zod';
import { FOREVER } from '../../../shared/metadata/access.ts';
import type { Database } from '../../archive/cache/database.ts';

/** A record's last line counts. One that is gone keeps its line, with an empty fingerprint. */
export const registration = z.object({
  number: z.int().min(1).max(1e9),
  id: z.string(),
  /** The datestamp tells when its values, its latest capture or its access last changed, in milliseconds. */
  datestamp: z.number().min(0).max(1e14),
  fingerprint: z.string(),
  /** This is 1 if it has ever been open, and so may have been harvested. */
  wasOpen: z.int(),
  /** It may be harvested from this time on. A record from another repository never is, or two archives would pass it to and fro. */
  closedUntil: z.number().min(-FOREVER).max(FOREVER),
  /** The seeds are a JSON list. */
  seeds: z.string(),
  mime: z.string(),
  /** Semicolons part the names of its collections. */
  collection: z.string().nullable(),
});
export type Registration = z.infer<typeof registration>;

const COLUMNS = registration.keyof().options;

/** What was never open is not there at all for a harvester. `?1` is the present time. */
const IS_SHOWN = 'datestamp NOT NULL AND (wasOpen OR closedUntil <= ?1)';
/** The end of an embargo is a change, though nobody makes it. */
const DATESTAMP = 'iif(closedUntil <= ?1, max(datestamp, closedUntil), datestamp)';

export type SetColumn = 'seeds' | 'mime' | 'collection';

/** A harvester selects by datestamp, and perhaps by the values of one column. */
export interface RegisterQuery {
  from: number;
  until: number;
  set?: { column: SetColumn; values: string[] };
}

/** Holds what catalog/register.jsonl says, and the records that may need a new line in it. */
export class Registrations {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS register (
      number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, datestamp INTEGER, fingerprint TEXT,
      wasOpen INTEGER DEFAULT 0, closedUntil INTEGER, seeds TEXT, mime TEXT, collection TEXT
    );
    CREATE TABLE IF NOT EXISTS unstamped (number INTEGER PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS registerState (one INTEGER PRIMARY KEY, bytesRead INTEGER NOT NULL);
  `;

  constructor(private readonly db: Database) {}

  get bytesRead(): number {
    return this.db.get<{ bytesRead: number }>('SELECT bytesRead FROM registerState')?.bytesRead ?? 0;
  }

  set bytesRead(bytes: number) {
    this.db.run('INSERT OR REPLACE INTO registerState VALUES (1, ?)', bytes);
  }

  /** Returns undefined for a record that has not been stamped yet. */
  of(id: string): Registration | undefined {
    return this.db.get('SELECT * FROM register WHERE id = ? AND datestamp NOT NULL', id);
  }

  /** A new record gets the next number, or the one that is `wished` if that is free. */
  numberOf(id: string, wished: number | null = null): number {
    const known = this.db.get<Registration>('SELECT number FROM register WHERE id = ?', id);
    if (known) return known.number;
    const isFree = !this.db.get('SELECT 1 FROM register WHERE number = ?', wished);
    const sql = 'INSERT INTO register (number, id) VALUES (?, ?) RETURNING number';
    return (this.db.get(sql, isFree ? wished : null, id) as Registration).number;
  }

  /** Tells whether the number or the ID already belongs to another record. */
  isTaken({ number, id }: Registration): boolean {
    const sql = 'SELECT 1 FROM register WHERE (number = ?1 OR id = ?2) AND NOT (number = ?1 AND id = ?2)';
    return this.db.get(sql, number, id) !== undefined;
  }

  put(entry: Registration): void {
    const sql = `INSERT OR REPLACE INTO register (${COLUMNS.join()}) VALUES (${COLUMNS.map(() => '?').join()})`;
    this.db.run(sql, ...COLUMNS.map((column) => entry[column]));
  }

  markChanged(number: number): void {
    this.db.run('INSERT OR IGNORE INTO unstamped VALUES (?)', number);
  }

  markStamped(number: number): void {
    this.db.run('DELETE FROM unstamped WHERE number = ?', number);
  }

  unstamped(limit: number): Registration[] {
    return this.db.all('SELECT register.* FROM unstamped CROSS JOIN register USING (number) LIMIT ?', limit);
  }

  /** Returns the values that the entries which a harvester may see have in a column. */
  shownValues(column: SetColumn): string[] {
    const sql = `SELECT DISTINCT ${column} AS value FROM register WHERE ${IS_SHOWN} AND ${column} != ''`;
    return this.db.all<{ value: string }>(sql, Date.now()).map(({ value }) => value);
  }

  countShown(query: RegisterQuery): number {
    const { condition, values } = conditionOf(query);
    return this.db.get<{ n: number }>(`SELECT count(*) AS n FROM register WHERE ${condition}`, ...values)?.n ?? 0;
  }

  shownAfter(query: RegisterQuery, number: number, limit: number): Registration[] {
    const { condition, values } = conditionOf(query);
    const sql = `SELECT * FROM register WHERE ${condition} AND number > ? ORDER BY number LIMIT ?`;
    return this.db.all(sql, ...values, number, limit);
  }

  earliestShown(): number | undefined {
    const sql = `SELECT min(datestamp) AS earliest FROM register WHERE ${IS_SHOWN}`;
    return this.db.get<{ earliest: number | null }>(sql, Date.now())?.earliest ?? undefined;
  }
}

function conditionOf({ from, until, set }: RegisterQuery): { condition: string; values: (string | number)[] } {
  const inTime = `${IS_SHOWN} AND ${DATESTAMP} BETWEEN ?2 AND ?3`;
  const values = [Date.now(), from, until];
  if (!set) return { condition: inTime, values };
  const condition = `${inTime} AND ${set.column} IN (SELECT value FROM json_each(?4))`;
  return { condition, values: [...values, JSON.stringify(set.values)] };
}
