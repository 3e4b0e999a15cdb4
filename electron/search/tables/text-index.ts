import { hash } from 'node:crypto';
import type { Database } from '../../archive/cache/database.ts';
import { termsOfText, type VersionText } from '../terms.ts';
import { termsIn } from './vocabulary.ts';

/** Holds each distinct text once, however many versions and addresses have it, and the index of their words. */
export class TextIndex {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS texts (
      id INTEGER PRIMARY KEY AUTOINCREMENT, digest TEXT NOT NULL UNIQUE, language TEXT NOT NULL, isOcr INTEGER NOT NULL,
      title TEXT NOT NULL, heading TEXT NOT NULL, own TEXT NOT NULL, menus TEXT NOT NULL
    );
    CREATE TABLE IF NOT EXISTS unindexedTexts (id INTEGER PRIMARY KEY);
    CREATE VIRTUAL TABLE IF NOT EXISTS textWords USING fts5 (words, content = '', contentless_delete = 1, tokenize = 'ascii');
    CREATE VIRTUAL TABLE IF NOT EXISTS textTerms USING fts5vocab (textWords, row);
  `;

  constructor(private readonly db: Database) {}

  /** Returns the text's ID. A new text can be found once `takeUnindexed` and `index` have dealt with it. */
  add({ title, heading, own, menus, language, isOcr }: VersionText): number {
    const values = [language, Number(isOcr), title, heading, own, menus];
    const digest = hash('sha256', values.join('\0'), 'base64').slice(0, 24);
    const insert = 'INSERT INTO texts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING';
    if (this.db.run(insert, digest, ...values) > 0)
      this.db.run('INSERT INTO unindexedTexts VALUES (last_insert_rowid())');
    return this.db.get<{ id: number }>('SELECT id FROM texts WHERE digest = ?', digest)?.id ?? 0;
  }

  byId(id: number): VersionText | undefined {
    const sql = 'SELECT title, heading, own, menus, language, isOcr FROM texts WHERE id = ?';
    const row = this.db.get<VersionText>(sql, id);
    return row && { ...row, isOcr: Boolean(row.isOcr) };
  }

  /** Tells a text from others, and how large it is, without reading it. */
  measure(id: number): { digest: string; bytes: number } | undefined {
    return this.db.get('SELECT digest, octet_length(own) AS bytes FROM texts WHERE id = ?', id);
  }

  /** Returns the text if it is new. The caller must pass it to `index` in the same transaction. */
  takeUnindexed(id: number): VersionText | undefined {
    return this.db.run('DELETE FROM unindexedTexts WHERE id = ?', id) > 0 ? this.byId(id) : undefined;
  }

  /** FTS5 begins a new segment after most other statements and at a lower ID, so call this last. */
  index(texts: Map<number, VersionText>): void {
    for (const [id, text] of [...texts].sort(([one], [other]) => one - other))
      this.db.run('INSERT INTO textWords (rowid, words) VALUES (?, ?)', id, termsOfText(text));
  }

  remove(id: number): void {
    this.db.run('DELETE FROM texts WHERE id = ?', id);
    if (this.db.run('DELETE FROM unindexedTexts WHERE id = ?', id) === 0)
      this.db.run('DELETE FROM textWords WHERE rowid = ?', id);
  }

  /** Drops all texts but these, and merges the segments, which until then still hold the words of removed ones. */
  purge(kept: number[]): void {
    const sql = 'SELECT id FROM texts WHERE id NOT IN (SELECT value FROM json_each(?))';
    for (const { id } of this.db.all<{ id: number }>(sql, JSON.stringify(kept))) this.remove(id);
    this.db.run(`INSERT INTO textWords (textWords) VALUES ('optimize')`);
  }

  get lastId(): number {
    return this.db.get<{ id: number | null }>('SELECT max(id) AS id FROM texts')?.id ?? 0;
  }

  /** One JSON row reaches JavaScript much faster than a row for each. */
  matching(expression: string): number[] {
    const sql = 'SELECT json_group_array(rowid) AS found FROM textWords WHERE textWords MATCH ?';
    return JSON.parse(this.db.get<{ found: string }>(sql, expression)?.found ?? '[]');
  }

  /** Returns the BM25 score of those of the texts that match. A higher one is better. */
  scores(expression: string, ids: number[]): Map<number, number> {
    const sql = `WITH scored AS MATERIALIZED (
        SELECT rowid AS id, -bm25(textWords) AS score FROM textWords
        WHERE textWords MATCH ? AND +rowid IN (SELECT value FROM json_each(?))
      ) SELECT json_group_array(json_array(id, CAST(score * 1e9 AS INTEGER))) AS found FROM scored`;
    return new Map(JSON.parse(this.db.get<{ found: string }>(sql, expression, JSON.stringify(ids))?.found ?? '[]'));
  }

  termsBeginning(start: string, known: string): string[] {
    return termsIn(this.db, 'textTerms', start, known);
  }
}
