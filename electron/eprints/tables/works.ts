import type { ListedWork, Verdict, WorkOrder, WorkQuery } from '../../../shared/api/eprints.ts';
import { plainLetters } from '../../../shared/text.ts';
import { type Database, LAST_CHARACTER } from '../../archive/cache/database.ts';
import { authorKey } from '../works/authors.ts';

const COAUTHORS_SHOWN = 50;
const ORDERS: Record<WorkOrder, string> = {
  title: 'title COLLATE NOCASE, id',
  year: 'year DESC, id',
  newest: 'id DESC',
};
const LISTED = 'id, lead, verdict, judge, title, authors, year, sourceCount';

/** `lead` is the address whose record stands for the work in the catalog. */
export type WorkRow = ListedWork & { lead: string };
type StoredRow = Omit<WorkRow, 'authors'> & { authors: string };

function rowOf(stored: StoredRow): WorkRow {
  return { ...stored, authors: JSON.parse(stored.authors) };
}

/** Returns a condition on `key`. “J. Smith” may be John or Jane, but John is not Jane. */
function namedLike(name: string): { condition: string; values: string[] } {
  const key = authorKey(name);
  const initialled = key.slice(0, key.indexOf(' ') + 2);
  return key === initialled
    ? { condition: 'key BETWEEN ? AND ?', values: [key, key + LAST_CHARACTER] }
    : { condition: 'key IN (?, ?)', values: [key, initialled] };
}

function matching({ verdict, filter, author, sites }: WorkQuery): { from: string; values: string[] } {
  const words = plainLetters(filter).match(/\S+/g) ?? [];
  const named = author === undefined ? undefined : namedLike(author);
  const conditions = [
    'verdict = ?',
    ...words.map(() => 'instr(words, ?)'),
    ...(named ? [`id IN (SELECT work FROM eprintAuthors WHERE ${named.condition})`] : []),
    ...(sites ? ['id IN (SELECT work FROM eprintFiles WHERE seed IN (SELECT value FROM json_each(?)))'] : []),
  ];
  const values = [verdict, ...words, ...(named?.values ?? []), ...(sites ? [JSON.stringify(sites)] : [])];
  return { from: `FROM eprintWorks WHERE ${conditions.join(' AND ')}`, values };
}

/** Holds the works and their authors. A work has the ID of its first file. */
export class Works {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS eprintWorks (
      id INTEGER PRIMARY KEY, lead TEXT NOT NULL, verdict TEXT NOT NULL, judge TEXT, title TEXT NOT NULL,
      authors TEXT NOT NULL, year INTEGER, sourceCount INTEGER NOT NULL, words TEXT NOT NULL, record TEXT NOT NULL
    );
    CREATE INDEX IF NOT EXISTS eprintWorksByRecord ON eprintWorks (record);
    CREATE INDEX IF NOT EXISTS eprintWorksByVerdict ON eprintWorks (verdict, title COLLATE NOCASE);
    CREATE TABLE IF NOT EXISTS eprintAuthors (
      work INTEGER, key TEXT, name TEXT NOT NULL, PRIMARY KEY (work, key)
    ) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS eprintAuthorsByKey ON eprintAuthors (key);
  `;

  constructor(private readonly db: Database) {}

  /** `record` is the ID of the lead's record, and `words` the text in which the filter looks. */
  add(work: Omit<WorkRow, 'verdict'> & { verdict: string; record: string }, words: string): void {
    const { id, lead, verdict, judge, title, authors, year, sourceCount } = work;
    const values = [id, lead, verdict, judge, title, JSON.stringify(authors), year, sourceCount, plainLetters(words)];
    this.db.run('INSERT INTO eprintWorks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)', ...values, work.record);
    for (const name of authors)
      this.db.run('INSERT OR IGNORE INTO eprintAuthors VALUES (?, ?, ?)', id, authorKey(name), name);
  }

  remove(id: number): void {
    this.db.run('DELETE FROM eprintWorks WHERE id = ?', id);
    this.db.run('DELETE FROM eprintAuthors WHERE work = ?', id);
  }

  ids(): number[] {
    return this.db.all<{ id: number }>('SELECT id FROM eprintWorks').map(({ id }) => id);
  }

  /** Returns the works for which the catalog's record with this ID stands. */
  idsOfRecord(record: string): number[] {
    return this.db.all<{ id: number }>('SELECT id FROM eprintWorks WHERE record = ?', record).map(({ id }) => id);
  }

  byId(id: number): WorkRow | undefined {
    const stored = this.db.get<StoredRow>(`SELECT ${LISTED} FROM eprintWorks WHERE id = ?`, id);
    return stored && rowOf(stored);
  }

  find(query: WorkQuery, offset = 0, limit = -1): WorkRow[] {
    const { from, values } = matching(query);
    const sql = `SELECT ${LISTED} ${from} ORDER BY ${ORDERS[query.order]} LIMIT ? OFFSET ?`;
    return this.db.all<StoredRow>(sql, ...values, limit, offset).map(rowOf);
  }

  count(query: WorkQuery): number {
    const { from, values } = matching(query);
    return this.db.get<{ total: number }>(`SELECT count(*) AS total ${from}`, ...values)?.total ?? 0;
  }

  /** Returns all sources of the kept work that has this source, with the lead first. */
  keptAddresses(url: string): string[] {
    const sql = `SELECT url FROM eprintFiles JOIN eprintWorks AS works ON works.id = work
      WHERE work = (SELECT work FROM eprintFiles WHERE url = ?) AND works.verdict = 'kept' ORDER BY url != lead, url`;
    return this.db.all<{ url: string }>(sql, url).map((file) => file.url);
  }

  countByVerdict(sites?: string[]): Record<Verdict, number> {
    const sql = `SELECT verdict, count(*) AS count FROM eprintWorks
      WHERE ?1 IS NULL OR id IN (SELECT work FROM eprintFiles WHERE seed IN (SELECT value FROM json_each(?1)))
      GROUP BY verdict`;
    const rows = this.db.all<{ verdict: Verdict; count: number }>(sql, sites ? JSON.stringify(sites) : null);
    return { kept: 0, doubtful: 0, rejected: 0, ...Object.fromEntries(rows.map((row) => [row.verdict, row.count])) };
  }

  /** Counts the kept works of each site. */
  countBySite(): Map<string, number> {
    const sql = `SELECT seed, count(DISTINCT work) AS count FROM eprintFiles JOIN eprintWorks ON eprintWorks.id = work
      WHERE eprintWorks.verdict = 'kept' GROUP BY seed`;
    return new Map(this.db.all<{ seed: string; count: number }>(sql).map(({ seed, count }) => [seed, count]));
  }

  /** Returns an author's coauthors, those with the most works in common first. */
  coauthorsOf(name: string): { name: string; works: number }[] {
    const { condition, values } = namedLike(name);
    const sql = `SELECT max(name) AS name, count(*) AS works FROM eprintAuthors JOIN eprintWorks ON id = work
      WHERE work IN (SELECT work FROM eprintAuthors WHERE ${condition}) AND NOT (${condition}) AND +verdict = 'kept'
      GROUP BY key ORDER BY works DESC, key LIMIT ${COAUTHORS_SHOWN}`;
    return this.db.all(sql, ...values, ...values);
  }
}
