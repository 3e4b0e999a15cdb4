import { grouped } from '../../../shared/grouped.ts';
import { type Database, LAST_CHARACTER } from '../cache/database.ts';
import type { Capture } from '../capture.ts';

function siteIn(key: string): string {
  return key.slice(0, key.indexOf('/') + 1);
}

/** Finds captures by their near keys, in either case. */
export class NearKeySearch {
  static readonly schema = '';

  constructor(private readonly db: Database) {}

  /** Returns the captures whose near keys begin with `prefix`, which must hold a whole host and a slash. */
  below(prefix: string): Capture[] {
    const site = siteIn(prefix);
    const sql = `SELECT * FROM captures INDEXED BY capturesByNearKey
      WHERE nearKey BETWEEN ?1 AND ?2 AND substr(nearKey, 1, length(?3)) = ?3 COLLATE NOCASE`;
    return this.db.all(sql, site, site + LAST_CHARACTER, prefix);
  }

  /** Returns the captures that have any of these near keys. The index heeds case, so each site is read once. */
  at(keys: string[]): Capture[] {
    const sql = `SELECT * FROM captures INDEXED BY capturesByNearKey
      WHERE nearKey BETWEEN ?1 AND ?2 AND nearKey COLLATE NOCASE IN (SELECT value FROM json_each(?3))`;
    return [...grouped(keys, siteIn)].flatMap(([site, ofSite]) =>
      this.db.all<Capture>(sql, site, site + LAST_CHARACTER, JSON.stringify(ofSite)),
    );
  }
}
