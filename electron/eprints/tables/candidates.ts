import type { Candidate, Stage } from '../../../shared/api/eprints.ts';
import { describeReason, type Reason, serializeReason } from '../../../shared/reasons.ts';
import type { Database } from '../../archive/cache/database.ts';

/** A document that was fetched has no file while it is withdrawn, and is then not listed. */
const STAGED = `
  SELECT found.url, via, reason, file.id AS file, work, CASE
      WHEN state != 'fetched' THEN state
      WHEN file.verdict = 'failed' THEN 'failed'
      WHEN work IS NULL THEN 'unjudged'
      WHEN works.verdict = 'kept' AND work != file.id THEN 'merged'
      ELSE works.verdict
    END AS stage
  FROM eprintCandidates AS found
  LEFT JOIN eprintFiles AS file ON file.url = found.url
  LEFT JOIN eprintWorks AS works ON works.id = work
  WHERE crawl = ? AND (state != 'fetched' OR file.id NOT NULL)`;

/** `link` is the address that redirected to the document. */
export interface CandidateRow {
  crawl: string;
  url: string;
  link: string | null;
  via: string | null;
}

/** Holds what each crawl of e-prints sites found, and how far it has been taken in. */
export class Candidates {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS eprintCrawls (crawl TEXT PRIMARY KEY, mark TEXT, hasSites INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS eprintSites (url TEXT PRIMARY KEY);
    CREATE TABLE IF NOT EXISTS eprintCandidates (
      crawl TEXT, url TEXT, link TEXT, via TEXT, state TEXT NOT NULL, reason TEXT, PRIMARY KEY (crawl, url)
    );
    CREATE INDEX IF NOT EXISTS eprintCandidatesByLink ON eprintCandidates (link) WHERE link NOT NULL;
    CREATE INDEX IF NOT EXISTS eprintCandidatesByUrl ON eprintCandidates (url);
  `;

  constructor(private readonly db: Database) {}

  /** Returns the addresses of the seeds that look for papers now. */
  sites(): Set<string> {
    return new Set(this.db.all<{ url: string }>('SELECT url FROM eprintSites ORDER BY url').map(({ url }) => url));
  }

  setSites(urls: string[]): void {
    this.db.run('DELETE FROM eprintSites');
    this.db.run('INSERT OR IGNORE INTO eprintSites SELECT value FROM json_each(?)', JSON.stringify(urls));
  }

  fetchedIn(crawl: string): string[] {
    const sql = `SELECT url FROM eprintCandidates WHERE crawl = ? AND state = 'fetched'`;
    return this.db.all<{ url: string }>(sql, crawl).map(({ url }) => url);
  }

  /** Returns the state in which a crawl was last taken in. */
  markOf(crawl: string): string | undefined {
    return this.db.get<{ mark: string }>('SELECT mark FROM eprintCrawls WHERE crawl = ?', crawl)?.mark;
  }

  setMark(crawl: string, mark: string): void {
    this.db.run(
      'INSERT INTO eprintCrawls VALUES (?, ?, 0) ON CONFLICT DO UPDATE SET mark = excluded.mark',
      crawl,
      mark,
    );
  }

  /** Lists a crawl as one of e-prints sites, and drops what it had found before. */
  begin(crawl: string): void {
    this.db.run('INSERT OR REPLACE INTO eprintCrawls VALUES (?, NULL, 1)', crawl);
    this.db.run('DELETE FROM eprintCandidates WHERE crawl = ?', crawl);
  }

  /** Drops a crawl, which is taken in again if it still exists. */
  forget(crawl: string): void {
    this.db.run('DELETE FROM eprintCrawls WHERE crawl = ?', crawl);
    this.db.run('DELETE FROM eprintCandidates WHERE crawl = ?', crawl);
  }

  crawlsThatFetched(url: string): string[] {
    const sql = `SELECT crawl FROM eprintCandidates WHERE url = ? AND state = 'fetched' ORDER BY crawl`;
    return this.db.all<{ crawl: string }>(sql, url).map(({ crawl }) => crawl);
  }

  /** Returns the crawls of e-prints sites, the latest first. */
  crawls(): string[] {
    const sql = 'SELECT crawl FROM eprintCrawls WHERE hasSites ORDER BY crawl DESC';
    return this.db.all<{ crawl: string }>(sql).map(({ crawl }) => crawl);
  }

  add({ crawl, url, link, via }: CandidateRow, state: string, reason: Reason | null): void {
    this.db.run(
      'INSERT OR IGNORE INTO eprintCandidates VALUES (?, ?, ?, ?, ?, ?)',
      crawl,
      url,
      link,
      via,
      state,
      reason && serializeReason(reason),
    );
  }

  /** Notes the way to a candidate, and returns whether there is such a candidate. */
  setWay({ crawl, url, link, via }: CandidateRow): boolean {
    const sql = 'UPDATE eprintCandidates SET link = coalesce(?, link), via = ? WHERE crawl = ? AND url = ?';
    return this.db.run(sql, link, via, crawl, url) > 0;
  }

  countByStage(crawl: string): { stage: Stage; count: number }[] {
    return this.db.all(`SELECT stage, count(*) AS count FROM (${STAGED}) GROUP BY stage`, crawl);
  }

  /** The reason of a file that was judged is the first that the rules gave. */
  inStages(crawl: string, stages: Stage[], offset: number, limit: number): Candidate[] {
    const sql = `SELECT url, via, stage, work, reason,
        (SELECT finding ->> '$.reasons[0].says' FROM eprintFindings WHERE file = staged.file) AS remark
      FROM (${STAGED}) AS staged WHERE stage IN (SELECT value FROM json_each(?)) ORDER BY url LIMIT ? OFFSET ?`;
    const rows = this.db.all<Candidate & { remark: string | null }>(sql, crawl, JSON.stringify(stages), limit, offset);
    return rows.map(({ reason, remark, ...row }) => {
      return { ...row, reason: reason === null ? remark : describeReason(JSON.parse(reason)) };
    });
  }
}
