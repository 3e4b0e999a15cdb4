import { type Database, LAST_CHARACTER } from '../cache/database.ts';
import type { JournalEntry } from '../journal/entry.ts';

/** An entry's place is the number of its line. */
export type PlacedEntry = JournalEntry & { place: number };

/** This tells how much of the file the index holds. The generation rises whenever the file is read anew. */
export interface ReadState {
  generation: number;
  bytes: number;
  lines: number;
  crc: number;
}

export interface Cursor {
  generation: number;
  place: number;
}

/** A damaged line is known by a checksum of its text, since its number may change. */
export interface DamagedLine {
  place: number;
  checksum: string;
}

type Row = Omit<PlacedEntry, 'value' | 'replaced' | 'step'> & { value: string; replaced: string; step: string | null };

function entryOf(row: Row): PlacedEntry {
  return { ...row, value: JSON.parse(row.value), replaced: JSON.parse(row.replaced), step: row.step ?? undefined };
}

/** Holds the journal's entries where they can be looked up, and how far each named feed has delivered them. */
export class JournalIndex {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS journal (
      place INTEGER PRIMARY KEY, id TEXT NOT NULL, at TEXT NOT NULL, author TEXT NOT NULL, kind TEXT NOT NULL,
      key TEXT NOT NULL, value TEXT NOT NULL, replaced TEXT NOT NULL, step TEXT
    );
    CREATE INDEX IF NOT EXISTS journalByKind ON journal (kind);
    CREATE INDEX IF NOT EXISTS journalByKey ON journal (kind, key);
    CREATE INDEX IF NOT EXISTS journalByStep ON journal (step) WHERE step NOT NULL;
    CREATE TABLE IF NOT EXISTS journalDamage (place INTEGER PRIMARY KEY, checksum TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS journalState (one INTEGER PRIMARY KEY, generation, bytes, lines, crc);
    CREATE TABLE IF NOT EXISTS journalCursors (name TEXT PRIMARY KEY, generation, place);
  `;

  constructor(private readonly db: Database) {}

  get state(): ReadState {
    const sql = 'SELECT generation, bytes, lines, crc FROM journalState';
    return this.db.get(sql) ?? { generation: 0, bytes: 0, lines: 0, crc: 0 };
  }

  set state({ generation, bytes, lines, crc }: ReadState) {
    this.db.run('INSERT OR REPLACE INTO journalState VALUES (1, ?, ?, ?, ?)', generation, bytes, lines, crc);
  }

  add(place: number, { id, at, author, kind, key, value, replaced, step }: JournalEntry): void {
    const values = [id, at, author, kind, key, JSON.stringify(value ?? null), JSON.stringify(replaced ?? null)];
    this.db.run('INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)', place, ...values, step ?? null);
  }

  addDamage({ place, checksum }: DamagedLine): void {
    this.db.run('INSERT OR IGNORE INTO journalDamage VALUES (?, ?)', place, checksum);
  }

  damage(): DamagedLine[] {
    return this.db.all('SELECT * FROM journalDamage ORDER BY place');
  }

  ids(): string[] {
    return JSON.parse(this.db.get<{ ids: string }>('SELECT json_group_array(id) AS ids FROM journal')?.ids ?? '[]');
  }

  clear(): void {
    this.db.run('DELETE FROM journal');
    this.db.run('DELETE FROM journalDamage');
  }

  latest(kind: string, key: string): PlacedEntry | undefined {
    const row = this.db.get<Row>(
      'SELECT * FROM journal WHERE kind = ? AND key = ? ORDER BY place DESC LIMIT 1',
      kind,
      key,
    );
    return row && entryOf(row);
  }

  /** Returns the entries of a kind whose keys begin with `prefix`, the oldest first. */
  withKeyPrefix(kind: string, prefix: string): PlacedEntry[] {
    const sql = 'SELECT * FROM journal INDEXED BY journalByKey WHERE kind = ? AND key BETWEEN ? AND ? ORDER BY place';
    return this.db.all<Row>(sql, kind, prefix, prefix + LAST_CHARACTER).map(entryOf);
  }

  ofStep(step: string): PlacedEntry[] {
    return this.db.all<Row>('SELECT * FROM journal WHERE step = ? ORDER BY place', step).map(entryOf);
  }

  /** Returns the keys of a kind that have an entry after a place. */
  keysAfter(kind: string, place: number): string[] {
    const sql = 'SELECT DISTINCT key FROM journal INDEXED BY journalByKind WHERE kind = ? AND place > ?';
    return this.db.all<Row>(sql, kind, place).map(({ key }) => key);
  }

  /** Yields the entries of some kinds in a range of places, in order. No query stays open meanwhile. */
  *between(kinds: string[], after: number, last: number): Generator<PlacedEntry> {
    const sql = `SELECT json_group_array(place) AS places FROM journal INDEXED BY journalByKind
      WHERE kind IN (SELECT value FROM json_each(?)) AND place > ? AND place <= ?`;
    const found = this.db.get<{ places: string }>(sql, JSON.stringify(kinds), after, last);
    for (const place of Int32Array.from(JSON.parse(found?.places ?? '[]')).sort()) {
      const row = this.db.get<Row>('SELECT * FROM journal WHERE place = ?', place);
      if (row) yield entryOf(row);
    }
  }

  cursor(name: string): Cursor | undefined {
    return this.db.get('SELECT generation, place FROM journalCursors WHERE name = ?', name);
  }

  saveCursor(name: string, { generation, place }: Cursor): void {
    this.db.run('INSERT OR REPLACE INTO journalCursors VALUES (?, ?, ?)', name, generation, place);
  }
}
