import type { SeedRow } from '../../../shared/api/seeds.ts';
import { addressesOf } from '../../../shared/sheet/addresses.ts';
import { COLLECTION_HEADING, type CollectionRules } from '../../../shared/sheet/collections.ts';
import { ACCESS, type EditedValue, type Edits, REVIEWED } from '../../../shared/metadata/elements.ts';
import type { Database } from '../../archive/cache/database.ts';

/** A row that was removed from the spreadsheet is kept, since it still speaks for its captures. */
export interface KeptRow {
  /** This is the row as it holds at one of its addresses, with the access and scope that its collections give it. */
  row: SeedRow;
  /** This is the row as it is written, under its present address. An address that has lost its row has none. */
  own?: SeedRow;
  isRemoved: boolean;
  /** This is the place of the journal entry that last changed it. */
  place: number;
}

type StateName = 'settings' | 'defaults' | 'landings' | 'doubtfulSeeds';
type StoredRow = { row: string; own: string | null; isRemoved: number; place: number };

/** Values for suggesting come from this many edits of an element, which keeps a large catalog quick to open. */
const MAX_EDITS_READ = 20_000;

function keptRowOf({ row, own, isRemoved, place }: StoredRow): KeptRow {
  return { row: JSON.parse(row), own: own === null ? undefined : JSON.parse(own), isRemoved: isRemoved === 1, place };
}

/** Holds what the journal's entries on records and seeds add up to. */
export class JournalState {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS edits (
      record TEXT, element TEXT, value TEXT NOT NULL, PRIMARY KEY (record, element)
    ) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS editsByElement ON edits (element);
    CREATE TABLE IF NOT EXISTS seedRows (
      url TEXT PRIMARY KEY, row TEXT NOT NULL, isRemoved INTEGER NOT NULL, place INTEGER NOT NULL,
      closedUntil INTEGER NOT NULL, own TEXT
    );
    CREATE TABLE IF NOT EXISTS collectionRules (key TEXT PRIMARY KEY, rules TEXT NOT NULL);
    CREATE INDEX IF NOT EXISTS seedRowsByPlace ON seedRows (place);
    CREATE INDEX IF NOT EXISTS closedSeeds ON seedRows (closedUntil) WHERE closedUntil > 0;
    CREATE TABLE IF NOT EXISTS received (record TEXT PRIMARY KEY, value TEXT NOT NULL, closedUntil INTEGER NOT NULL);
    CREATE INDEX IF NOT EXISTS closedReceived ON received (closedUntil) WHERE closedUntil > 0;
    CREATE TABLE IF NOT EXISTS catalogState (name TEXT PRIMARY KEY, value TEXT NOT NULL);
  `;

  constructor(private readonly db: Database) {}

  clear(): void {
    this.db.run('DELETE FROM edits');
    this.db.run('DELETE FROM seedRows');
    this.db.run('DELETE FROM collectionRules');
    this.db.run('DELETE FROM received');
    this.db.run('DELETE FROM catalogState');
  }

  get(name: StateName): string | undefined {
    return this.db.get<{ value: string }>('SELECT value FROM catalogState WHERE name = ?', name)?.value;
  }

  set(name: StateName, value: string): void {
    this.db.run('INSERT OR REPLACE INTO catalogState VALUES (?, ?)', name, value);
  }

  editsOf(record: string): Edits {
    const rows = this.db.all<{ element: string; value: string }>('SELECT * FROM edits WHERE record = ?', record);
    return Object.fromEntries(rows.map((row) => [row.element, JSON.parse(row.value)]));
  }

  setEdit(record: string, element: string, values: EditedValue[] | null): void {
    if (values) this.db.run('INSERT OR REPLACE INTO edits VALUES (?, ?, ?)', record, element, JSON.stringify(values));
    else this.db.run('DELETE FROM edits WHERE record = ? AND element = ?', record, element);
  }

  /** Returns values that people have typed into an element. */
  entered(element: string, limit: number): string[] {
    const sql = `SELECT DISTINCT item.value ->> 'text' AS text
      FROM (SELECT value FROM edits WHERE element = ? LIMIT ${MAX_EDITS_READ}) AS some, json_each(some.value) AS item
      WHERE item.value ->> 'origin' = 'entered' LIMIT ?`;
    return this.db.all<{ text: string }>(sql, element, limit).map(({ text }) => text);
  }

  /** Returns the IDs of the records whose review has fixed no values. */
  unfixedReviews(): string[] {
    const sql = `SELECT record FROM edits WHERE element = ? AND value != '[]' AND value -> '$[0].fixed' IS NULL`;
    return this.db.all<{ record: string }>(sql, REVIEWED).map(({ record }) => record);
  }

  /** Returns the access that a person has set on a record. */
  accessOf(record: string): string | undefined {
    const sql = `SELECT value ->> '$[0].text' AS text FROM edits WHERE record = ? AND element = ?`;
    return this.db.get<{ text: string | null }>(sql, record, ACCESS)?.text || undefined;
  }

  /** Returns the IDs of the records that have an access of their own, or that were closed where they came from. */
  recordsWithAccess(limit = -1): string[] {
    const sql = `SELECT record FROM edits WHERE element = ? UNION ALL SELECT record FROM received WHERE closedUntil > 0 LIMIT ?`;
    return this.db.all<{ record: string }>(sql, ACCESS, limit).map(({ record }) => record);
  }

  get hasClosedSeeds(): boolean {
    return this.db.get('SELECT 1 FROM seedRows WHERE closedUntil > 0') !== undefined;
  }

  seedRow(url: string): KeptRow | undefined {
    const found = this.db.get<StoredRow>('SELECT * FROM seedRows WHERE url = ?', url);
    return found && keptRowOf(found);
  }

  seedRowsAfter(place: number): KeptRow[] {
    return this.db.all<StoredRow>('SELECT * FROM seedRows WHERE place > ? ORDER BY place', place).map(keptRowOf);
  }

  putSeedRow({ row, own, isRemoved, place }: KeptRow, closedUntil: number): void {
    const values = [
      row.url,
      JSON.stringify(row),
      Number(isRemoved),
      place,
      closedUntil,
      own ? JSON.stringify(own) : null,
    ];
    this.db.run('INSERT OR REPLACE INTO seedRows VALUES (?, ?, ?, ?, ?, ?)', ...values);
  }

  /** Returns every address of the seed that has or had this one. */
  addressesOf(url: string): string[] {
    return addressesOf(this.seedRow(url)?.own ?? { url });
  }

  /** Returns the rows that name a collection, as they are written. */
  rowsInCollections(): SeedRow[] {
    const sql = `SELECT own FROM seedRows WHERE own -> 'extra' ->> ? NOT NULL AND own ->> 'url' = url`;
    return this.db.all<{ own: string }>(sql, COLLECTION_HEADING).map(({ own }) => JSON.parse(own));
  }

  collectionRules(key: string): CollectionRules | undefined {
    const found = this.db.get<{ rules: string }>('SELECT rules FROM collectionRules WHERE key = ?', key);
    return found && JSON.parse(found.rules);
  }

  setCollectionRules(key: string, rules: CollectionRules | null): void {
    if (rules) this.db.run('INSERT OR REPLACE INTO collectionRules VALUES (?, ?)', key, JSON.stringify(rules));
    else this.db.run('DELETE FROM collectionRules WHERE key = ?', key);
  }

  received(record: string): { value: string; closedUntil: number } | undefined {
    return this.db.get('SELECT value, closedUntil FROM received WHERE record = ?', record);
  }

  receivedIds(): string[] {
    return this.db.all<{ record: string }>('SELECT record FROM received').map(({ record }) => record);
  }

  putReceived(record: string, value: string, closedUntil: number): void {
    this.db.run('INSERT OR REPLACE INTO received VALUES (?, ?, ?)', record, value, closedUntil);
  }
}
