import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import type { Facet, SearchOrder } from '../../../shared/api/search.ts';
import type { Database } from '../../archive/cache/database.ts';
import { FacetCounter } from '../facets.ts';
import { columnsOf, type Searchable } from '../terms.ts';

const FACETS_AT_ONCE = 2000;

const ORDERS: Record<SearchOrder, string> = {
  relevance: 'bm25(words, 12, 4, 1, 2), words.rowid',
  number: 'words.rowid',
  title: 'searchables.title COLLATE NOCASE, words.rowid',
  newest: 'time DESC, words.rowid',
};

export interface Indexed extends Searchable {
  number: number;
  time: number;
  closedUntil: number;
}

export interface Selection {
  match: string;
  /** Leaves out what may not leave the archive. */
  isOpenOnly: boolean;
}

function sourceOf({ isOpenOnly }: Selection, isJoined = false): string {
  const join = isOpenOnly || isJoined ? 'CROSS JOIN searchables ON number = words.rowid' : '';
  const open = isOpenOnly ? 'AND closedUntil <= unixepoch() * 1000' : '';
  return `words ${join} WHERE words MATCH ? ${open}`;
}

/** Holds the full-text index, which identifies records by their numbers. */
export class SearchIndex {
  static readonly schema = `
    CREATE VIRTUAL TABLE IF NOT EXISTS words USING fts5 (
      title, about, body, terms, content = '', contentless_delete = 1, tokenize = 'ascii'
    );
    CREATE TABLE IF NOT EXISTS searchables (
      number INTEGER PRIMARY KEY, title TEXT NOT NULL, time INTEGER NOT NULL, closedUntil INTEGER NOT NULL,
      facets TEXT NOT NULL, digest TEXT NOT NULL
    );
  `;

  /** The counter is loaded when facets are first requested. */
  private counter: FacetCounter | undefined;
  private loading: Promise<void> | undefined;

  constructor(private readonly db: Database) {}

  /** FTS5 begins a new segment after most other statements and at a lower number, so its inserts go last and in order. */
  put(records: Indexed[]): void {
    const changed = records
      .toSorted((one, other) => one.number - other.number)
      .flatMap((record) => {
        const { number, elements, time, closedUntil, facets } = record;
        const columns = columnsOf(record);
        const digest = hash('sha1', columns.join('\n'), 'base64');
        const known = this.db.get<{ digest: string }>('SELECT digest FROM searchables WHERE number = ?', number);
        const values = [number, elements.title?.[0] ?? '', time, closedUntil, JSON.stringify(facets), digest];
        this.db.run('INSERT OR REPLACE INTO searchables VALUES (?, ?, ?, ?, ?, ?)', ...values);
        this.counter?.put(number, facets);
        if (known?.digest === digest) return [];
        if (known) this.db.run('DELETE FROM words WHERE rowid = ?', number);
        return { number, columns };
      });
    for (const { number, columns } of changed)
      this.db.run('INSERT INTO words (rowid, title, about, body, terms) VALUES (?, ?, ?, ?, ?)', number, ...columns);
  }

  remove(number: number): void {
    this.db.run('DELETE FROM words WHERE rowid = ?', number);
    this.db.run('DELETE FROM searchables WHERE number = ?', number);
  }

  /** Merges the segments, which until then still hold the words of removed and changed records. */
  purge(): void {
    this.db.run(`INSERT INTO words (words) VALUES ('optimize')`);
  }

  count(selection: Selection): number {
    const sql = `SELECT count(*) AS total FROM ${sourceOf(selection)}`;
    return this.db.get<{ total: number }>(sql, selection.match)?.total ?? 0;
  }

  page(selection: Selection, order: SearchOrder, offset: number, limit: number): number[] {
    const source = sourceOf(selection, order === 'title' || order === 'newest');
    const sql = `SELECT words.rowid AS found FROM ${source} ORDER BY ${ORDERS[order]} LIMIT ? OFFSET ?`;
    return this.db.all<{ found: number }>(sql, selection.match, limit, offset).map(({ found }) => found);
  }

  /** Returns all matching numbers. One JSON row reaches JavaScript much faster than a row for each. */
  all(selection: Selection): number[] {
    const sql = `SELECT json_group_array(words.rowid) AS found FROM ${sourceOf(selection)}`;
    return JSON.parse(this.db.get<{ found: string }>(sql, selection.match)?.found ?? '[]');
  }

  async facets(selection: Selection): Promise<Facet[]> {
    this.counter ??= new FacetCounter();
    await (this.loading ??= this.loadFacets(this.counter));
    return this.counter.count(this.all(selection));
  }

  /** Loads the facets in batches, so that requests are served and records are indexed in between. */
  private async loadFacets(counter: FacetCounter): Promise<void> {
    const sql = `SELECT number, facets FROM searchables WHERE number > ? ORDER BY number LIMIT ${FACETS_AT_ONCE}`;
    for (let after: number | undefined = 0; after !== undefined; await setImmediate()) {
      const rows: { number: number; facets: string }[] = this.db.all(sql, after);
      for (const { number, facets } of rows) counter.put(number, JSON.parse(facets));
      after = rows.at(-1)?.number;
    }
  }

  latestTitles(limit: number): { number: number; title: string }[] {
    return this.db.all('SELECT number, title FROM searchables ORDER BY number DESC LIMIT ?', limit);
  }
}
