import { type Database, LAST_CHARACTER } from '../cache/database.ts';
import type { Capture } from '../capture.ts';

/** Finds captures by their near keys, in either case. */
export class NearKeySearch {
  static readonly schema = '';

  constructor(private readonly db: Database) {}

  /** Returns the captures whose near keys begin with `prefix`, which must hold a whole host and a slash. */
  below(prefix: string): Capture[] {
    const site = prefix.slice(0, prefix.indexOf('/') + 1);
    const sql = `SELECT * FROM captures INDEXED BY capturesByNearKey
      WHERE nearKey BETWEEN ?1 AND ?2 AND substr(nearKey, 1, length(?3)) = ?3 COLLATE NOCASE`;
    return this.db.all(sql, site, site + LAST_CHARACTER, prefix);
  }

  /** Returns the captures that have this near key. */
  at(key: string): Capture[] {
    const site = key.slice(0, key.indexOf('/') + 1);
    const sql = `SELECT * FROM captures INDEXED BY capturesByNearKey
      WHERE nearKey BETWEEN ?1 AND ?2 AND nearKey = ?3 COLLATE NOCASE`;
    return this.db.all(sql, site, site + LAST_CHARACTER, key);
  }
}
