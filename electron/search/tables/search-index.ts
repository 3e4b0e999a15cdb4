import { hash } from 'node:crypto';
import type { Database } from '../../archive/cache/database.ts';
import { LISTINGS_AT_ONCE, type StoredListing } from '../listings.ts';
import { columnsOf, type Searchable } from '../terms.ts';
import { termsIn } from './vocabulary.ts';

/** Every change gets a higher revision, by which each process learns what it must load again. */
const NEXT_REVISION = '(SELECT ifnull(max(revision), 0) + 1 FROM searchables)';

export interface Indexed extends Searchable {
  number: number;
  listing: Omit<StoredListing, 'facets' | 'closedUntil'>;
}

/** Holds the index of the records' values, and what a search must know of each record. A removed one leaves a blank row. */
export class SearchIndex {
  static readonly schema = `
    CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (about, terms, content = '', contentless_delete = 1, tokenize = 'ascii');
    CREATE VIRTUAL TABLE IF NOT EXISTS recordTerms USING fts5vocab (words, row);
    CREATE TABLE IF NOT EXISTS searchables (
      number INTEGER PRIMARY KEY, revision INTEGER NOT NULL UNIQUE, title TEXT, digest TEXT, listing TEXT
    );
  `;

  constructor(private readonly db: Database) {}

  /** FTS5 begins a new segment after most other statements and at a lower number, so its inserts go last and in order. */
  put(records: Indexed[]): void {
    const changed = records
      .toSorted((one, other) => one.number - other.number)
      .flatMap((record) => {
        const { number, elements, closedUntil, facets } = record;
        const columns = columnsOf(record);
        const digest = hash('sha1', columns.join('\n'), 'base64');
        const known = this.db.get<{ digest: string | null }>('SELECT digest FROM searchables WHERE number = ?', number);
        const listing: StoredListing = { ...record.listing, closedUntil, facets };
        const values = [number, elements.title?.[0] ?? '', digest, JSON.stringify(listing)];
        this.db.run(`INSERT OR REPLACE INTO searchables VALUES (?, ${NEXT_REVISION}, ?, ?, ?)`, ...values);
        if (known?.digest === digest) return [];
        if (known?.digest) this.db.run('DELETE FROM words WHERE rowid = ?', number);
        return { number, columns };
      });
    for (const { number, columns } of changed)
      this.db.run('INSERT INTO words (rowid, about, terms) VALUES (?, ?, ?)', number, ...columns);
  }

  remove(number: number): void {
    this.db.run('DELETE FROM words WHERE rowid = ?', number);
    this.db.run(`INSERT OR REPLACE INTO searchables VALUES (?, ${NEXT_REVISION}, NULL, NULL, NULL)`, number);
  }

  /** Merges the segments, which until then still hold the words of removed and changed records. */
  purge(): void {
    this.db.run(`INSERT INTO words (words) VALUES ('optimize')`);
  }

  /** One JSON row reaches JavaScript much faster than a row for each. */
  matching(expression: string): number[] {
    const sql = 'SELECT json_group_array(rowid) AS found FROM words WHERE words MATCH ?';
    return JSON.parse(this.db.get<{ found: string }>(sql, expression)?.found ?? '[]');
  }

  termsBeginning(start: string, known: string): string[] {
    return termsIn(this.db, 'recordTerms', start, known);
  }

  /** Returns the next batch of the records that have changed since a revision. */
  changedAfter(revision: number): { number: number; revision: number; listing: string | null }[] {
    const sql = `SELECT number, revision, listing FROM searchables WHERE revision > ? ORDER BY revision LIMIT ${LISTINGS_AT_ONCE}`;
    return this.db.all(sql, revision);
  }

  listingOf(number: number): StoredListing | undefined {
    const row = this.db.get<{ listing: string | null }>('SELECT listing FROM searchables WHERE number = ?', number);
    return row?.listing ? JSON.parse(row.listing) : undefined;
  }

  /** Returns the records that are these, their originals, or copies of either. */
  withCopies(numbers: number[]): number[] {
    const listings = numbers.flatMap((number) => this.listingOf(number) ?? []);
    const originals = [...numbers, ...listings.flatMap(({ original }) => original || [])];
    const texts = listings.flatMap(({ current, isDistinctive }) => (isDistinctive ? current : []));
    const sql = `SELECT number FROM searchables WHERE number IN (SELECT value FROM json_each(?1))
      OR listing ->> 'original' IN (SELECT value FROM json_each(?1))
      OR listing ->> 'current' IN (SELECT value FROM json_each(?2))`;
    const rows = this.db.all<{ number: number }>(sql, JSON.stringify(originals), JSON.stringify(texts));
    return rows.map(({ number }) => number);
  }

  numbersByTitle(): number[] {
    const sql = 'SELECT json_group_array(number ORDER BY title COLLATE NOCASE, number) AS found FROM searchables';
    return JSON.parse(this.db.get<{ found: string }>(sql)?.found ?? '[]');
  }

  latestTitles(limit: number): { number: number; title: string }[] {
    return this.db.all(
      'SELECT number, title FROM searchables WHERE title NOT NULL ORDER BY number DESC LIMIT ?',
      limit,
    );
  }
}
