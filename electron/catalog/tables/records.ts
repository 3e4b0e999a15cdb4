import type { RecordKind } from '../../../shared/api/search.ts';
import type { Elements, ElementTexts } from '../../../shared/metadata/elements.ts';
import { type Database, LAST_CHARACTER } from '../../archive/cache/database.ts';
import { documentKeyOf, HARVESTED_URN, keyOf } from '../identity.ts';

/** A placement tells where an object was found, and which capture of it is described. */
export interface Placement {
  key: string;
  kind: RecordKind;
  url: string;
  mime: string;
  size: number;
  time: number;
  /** A file that was left out has no capture. */
  capture: number | null;
  /** The source changes when the object has to be read again. */
  source: string;
  /** SQLite stores this flag and the next as 1 or 0. */
  isSignedIn: number;
  /** An embedded object is shown within a page, and no link leads to it. */
  isEmbedded: number;
  /** This is the nearest seed, or the repository of a harvested record. A local file has none. */
  seed: string;
  /** These seeds hold a version of it. */
  seeds: string[];
  depth: number;
  /** This is the key of the page on which it was found. */
  viaKey: string | null;
}

/** A draft holds what was read from the object itself. */
export interface Draft {
  elements: ElementTexts;
  technical: Record<string, string>;
  /** This tells why little could be read. */
  thin?: string;
  pages?: number;
}

/** The effective values combine the draft with what is inherited and what people entered. */
export interface EffectiveValues {
  elements: Elements;
  isReviewed: boolean;
  /** These are the collections of its seeds, and the one that a classifier has put it in. */
  collections: string[];
  /** An open record has 0. `Access` has the last word, as this lags behind a change higher up. */
  closedUntil: number;
  /** A change to one of these elements in its higher page reaches neither it nor the records below it. */
  ownElements: string[];
}

export interface CatalogRecord extends Placement, EffectiveValues {
  number: number;
  id: string;
  /** The parent is the number of the record that it inherits from. */
  parent: number | null;
  draft: Draft;
  handedDown: Elements;
  /** This is false until the record has been given its parent and its effective values. */
  isIndexed: boolean;
}

/** These fields place a record in its site. Access reads them for every step up, and so without the values. */
export type RecordPlace = Pick<
  CatalogRecord,
  'id' | 'key' | 'url' | 'kind' | 'number' | 'parent' | 'seeds' | 'depth' | 'isEmbedded' | 'viaKey'
> & { isIndexed: boolean | number };

/** Another feature may know a record's collection, and better values than its draft has. */
export interface Classification {
  collection: string | null;
  elements: ElementTexts;
  /** The object is another copy of the work at this address. */
  copyOf?: string;
}

interface Row extends Omit<CatalogRecord, keyof EffectiveValues | 'seeds' | 'draft' | 'handedDown' | 'isIndexed'> {
  seeds: string;
  draft: string;
  effective: string;
  handedDown: string;
}

const UNINDEXED: EffectiveValues = {
  elements: {},
  isReviewed: false,
  collections: [],
  closedUntil: 0,
  ownElements: [],
};
const PLACEMENT = 'key kind url mime size time capture source isSignedIn isEmbedded seed seeds depth viaKey'.split(
  ' ',
) as (keyof Placement)[];
const BATCH = 500;
const PLACE = `json_object(
  'id', id, 'key', key, 'url', url, 'kind', kind, 'number', number, 'parent', parent, 'seeds', json(seeds),
  'depth', depth, 'isEmbedded', isEmbedded, 'viaKey', viaKey, 'isIndexed', effective != '{}'
) AS json`;

function recordOf(row: Row): CatalogRecord {
  const parsed = { seeds: JSON.parse(row.seeds), draft: JSON.parse(row.draft), handedDown: JSON.parse(row.handedDown) };
  return Object.assign(row, UNINDEXED, JSON.parse(row.effective), parsed, {
    effective: undefined,
    isIndexed: row.effective !== '{}',
  });
}

export class Records {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS records (
      number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, key TEXT NOT NULL UNIQUE, kind TEXT NOT NULL,
      url TEXT NOT NULL, mime TEXT NOT NULL, size INTEGER NOT NULL, time INTEGER NOT NULL, capture INTEGER,
      source TEXT NOT NULL, isSignedIn INTEGER NOT NULL, isEmbedded INTEGER NOT NULL, seed TEXT NOT NULL,
      seeds TEXT NOT NULL, depth INTEGER NOT NULL, viaKey TEXT, parent INTEGER, draft TEXT NOT NULL,
      effective TEXT NOT NULL DEFAULT '{}', handedDown TEXT NOT NULL DEFAULT '{}'
    );
    CREATE INDEX IF NOT EXISTS recordsByParent ON records (parent);
    CREATE INDEX IF NOT EXISTS recordsByVia ON records (viaKey);
    CREATE INDEX IF NOT EXISTS recordsBySeed ON records (seed, kind);
    CREATE INDEX IF NOT EXISTS recordsByFoldedKey ON records (key COLLATE NOCASE);
    CREATE TABLE IF NOT EXISTS recordSeeds (seed TEXT, number INTEGER, PRIMARY KEY (seed, number)) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS elementNames (name TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS suggested (number INTEGER PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS classes (id TEXT PRIMARY KEY, class TEXT NOT NULL);
  `;

  constructor(private readonly db: Database) {}

  byId(id: string): CatalogRecord | undefined {
    return this.first('id = ?', id);
  }

  byNumber(number: number): CatalogRecord | undefined {
    return this.first('number = ?', number);
  }

  byKey(key: string): CatalogRecord | undefined {
    return this.first('key = ?', key);
  }

  byUrl(url: string): CatalogRecord | undefined {
    return this.byKey(keyOf(url)) ?? (url.includes('#') ? this.byKey(documentKeyOf(url)) : undefined);
  }

  withKeys(keys: string[]): CatalogRecord[] {
    const sql = 'SELECT * FROM records WHERE key IN (SELECT value FROM json_each(?)) ORDER BY key';
    return this.db.all<Row>(sql, JSON.stringify(keys)).map(recordOf);
  }

  siteOf(seed: string): CatalogRecord | undefined {
    return this.first(`seed = ? AND kind = 'site'`, seed);
  }

  placeByNumber(number: number): RecordPlace | undefined {
    return this.place('number = ?', number);
  }

  placeByKey(key: string): RecordPlace | undefined {
    return this.place('key = ?', key);
  }

  placeById(id: string): RecordPlace | undefined {
    return this.place('id = ?', id);
  }

  /** Returns the pictures, recordings and frames that were found on a page. */
  embeddedIn(key: string): RecordPlace[] {
    const sql = `SELECT ${PLACE} FROM records WHERE viaKey = ? AND isEmbedded`;
    return this.db.all<{ json: string }>(sql, key).map(({ json }) => JSON.parse(json));
  }

  /** Returns the numbers of the records that a seed holds a version of. */
  numbersOfSeed(seed: string): number[] {
    const sql = 'SELECT json_group_array(number) AS numbers FROM recordSeeds WHERE seed = ?';
    return JSON.parse(this.db.get<{ numbers: string }>(sql, seed)?.numbers ?? '[]');
  }

  /** Returns the numbers of all records, by their nearest seed. */
  numbersBySeed(): { seed: string; numbers: number[] }[] {
    const sql = 'SELECT seed, json_group_array(number) AS numbers FROM records INDEXED BY recordsBySeed GROUP BY seed';
    const rows = this.db.all<{ seed: string; numbers: string }>(sql);
    return rows.map(({ seed, numbers }) => ({ seed, numbers: JSON.parse(numbers) }));
  }

  /** Returns the records of sites. A seed has several if its home page has moved, and the latest comes last. */
  sites(): { seed: string; number: number; title: string | null }[] {
    return this.db.all(`SELECT seed, number, effective ->> '$.elements.title[0].text' AS title FROM records
      WHERE number IN (SELECT number FROM records INDEXED BY recordsBySeed WHERE kind = 'site') ORDER BY time, number`);
  }

  hasChildren(number: number): boolean {
    return this.db.get('SELECT 1 FROM records WHERE parent = ?', number) !== undefined;
  }

  /** Returns the records that take an element from one of these higher pages. */
  heirsOf(parents: number[], element: string): { id: string; number: number }[] {
    const sql = `SELECT id, number FROM records WHERE parent IN (SELECT value FROM json_each(?))
      AND NOT EXISTS (SELECT 1 FROM json_each(effective, '$.ownElements') WHERE value = ?)`;
    return this.db.all(sql, JSON.stringify(parents), element);
  }

  /** Returns the numbers of the reviewed records for which other values have been drafted since. */
  suggested(): number[] {
    const sql = 'SELECT json_group_array(number) AS numbers FROM suggested';
    return JSON.parse(this.db.get<{ numbers: string }>(sql)?.numbers ?? '[]');
  }

  setSuggested(number: number, hasSuggestions: boolean): void {
    if (hasSuggestions) this.db.run('INSERT OR IGNORE INTO suggested VALUES (?)', number);
    else this.db.run('DELETE FROM suggested WHERE number = ?', number);
  }

  /** Returns the IDs of the captures that the harvested records describe. */
  harvestedCaptures(): number[] {
    const sql = 'SELECT capture FROM records WHERE key BETWEEN ? AND ? AND capture NOT NULL';
    return this.db
      .all<{ capture: number }>(sql, HARVESTED_URN, HARVESTED_URN + LAST_CHARACTER)
      .map(({ capture }) => capture);
  }

  /** Yields the records by number. Other work may go on between two of them. */
  *each(): Generator<CatalogRecord> {
    const after = (number: number) =>
      this.db.all<Row>(`SELECT * FROM records WHERE number > ? ORDER BY number LIMIT ${BATCH}`, number);
    for (let rows = after(0); rows.length > 0; rows = after(rows.at(-1)?.number ?? 0)) yield* rows.map(recordOf);
  }

  /** Returns every element that a record has had a value in. */
  elementNames(): string[] {
    return this.db.all<{ name: string }>('SELECT name FROM elementNames').map(({ name }) => name);
  }

  put(number: number, id: string, placement: Placement, draft: Draft): void {
    const changed = [...PLACEMENT, 'draft'];
    this.removeFromSeeds(number);
    for (const seed of placement.seeds) this.db.run('INSERT OR IGNORE INTO recordSeeds VALUES (?, ?)', seed, number);
    this.db.run(
      `INSERT INTO records (number, id, ${changed.join()}) VALUES (?, ?${', ?'.repeat(changed.length)})
       ON CONFLICT (number) DO UPDATE SET ${changed.map((column) => `${column} = excluded.${column}`).join()}`,
      number,
      id,
      ...PLACEMENT.map((column) => (column === 'seeds' ? JSON.stringify(placement.seeds) : placement[column])),
      JSON.stringify(draft),
    );
  }

  setEffective(number: number, parent: number | null, values: EffectiveValues, handedDown: Elements): void {
    this.db.run(
      'UPDATE records SET parent = ?, effective = ?, handedDown = ? WHERE number = ?',
      parent,
      JSON.stringify(values),
      JSON.stringify(handedDown),
      number,
    );
  }

  /** Makes one record, or all, count as changed, and returns the IDs of their captures. */
  forgetSources(id: string | null): number[] {
    const sql = `UPDATE records SET source = '' WHERE capture NOT NULL AND ${id ? 'id = ?' : '? IS NULL'} RETURNING capture`;
    return this.db.all<{ capture: number }>(sql, id).map(({ capture }) => capture);
  }

  classOf(id: string): Classification | null {
    return JSON.parse(this.db.get<{ class: string }>('SELECT class FROM classes WHERE id = ?', id)?.class ?? 'null');
  }

  setClass(id: string, classification: Classification | null): void {
    if (classification) this.db.run('INSERT OR REPLACE INTO classes VALUES (?, ?)', id, JSON.stringify(classification));
    else this.db.run('DELETE FROM classes WHERE id = ?', id);
  }

  addElementNames(names: Set<string>): void {
    for (const name of names) this.db.run('INSERT OR IGNORE INTO elementNames VALUES (?)', name);
  }

  remove(number: number): void {
    this.removeFromSeeds(number);
    this.setSuggested(number, false);
    this.db.run('DELETE FROM records WHERE number = ?', number);
  }

  private removeFromSeeds(number: number): void {
    const seeds = 'SELECT value FROM records, json_each(seeds) WHERE number = ?1';
    this.db.run(`DELETE FROM recordSeeds WHERE seed IN (${seeds}) AND number = ?1`, number);
  }

  private place(condition: string, value: string | number): RecordPlace | undefined {
    const row = this.db.get<{ json: string }>(`SELECT ${PLACE} FROM records WHERE ${condition}`, value);
    return row && JSON.parse(row.json);
  }

  private first(condition: string, value: string | number): CatalogRecord | undefined {
    const row = this.db.get<Row>(`SELECT * FROM records WHERE ${condition}`, value);
    return row && recordOf(row);
  }
}
