import type { Decision, Verdict } from '../../../shared/api/eprints.ts';
import { withoutSessionIds } from '../../../shared/url/session-ids.ts';
import type { Database } from '../../archive/cache/database.ts';
import type { Capture } from '../../archive/capture.ts';
import type { Finding } from '../judge/judge.ts';

/** Names what is to be done with a file next. */
export type Step = 'judge' | 'merge' | 'arrange';

export interface SourceFile {
  id: number;
  url: string;
  seed: string;
  digest: string;
  cluster: number | null;
  work: number | null;
  finding: Finding;
  /** The pin names the work that a person has put the file in. */
  pin: string | null;
  /** `given` is a person's verdict, `place` its position in the journal, and `judge` its author. */
  given: Verdict | null;
  place: number | null;
  judge: string | null;
}

export interface UnjudgedFile {
  id: number;
  url: string;
  capture: number;
  lacksGhostscript: number | null;
}

export interface FingerprintRow {
  id: number;
  cluster: number | null;
  digest: string;
  title: string;
  identifier: string;
  isTalk: number;
  sketch: Uint8Array | null;
}

const SOURCES_BY = {
  id: 'file.id = ?',
  cluster: 'cluster = ?',
  work: 'work = ?',
  pin: `file.url IN (SELECT url FROM eprintDecisions WHERE kind = 'eprintWork' AND value = ?)`,
};

/** Holds each address that gave a document, what the rules found in it, and what people decided about it. */
export class EprintFiles {
  static readonly schema = `
    -- A file's cluster is what the method found, and its work is what people made of that.
    CREATE TABLE IF NOT EXISTS eprintFiles (
      id INTEGER PRIMARY KEY, url TEXT NOT NULL UNIQUE, key TEXT NOT NULL, seed TEXT NOT NULL, capture INTEGER NOT NULL,
      digest TEXT NOT NULL, step TEXT NOT NULL, verdict TEXT, lacksGhostscript INTEGER, cluster INTEGER, work INTEGER,
      title TEXT, identifier TEXT, isTalk INTEGER, sketch BLOB
    );
    CREATE INDEX IF NOT EXISTS eprintFilesByKey ON eprintFiles (key);
    CREATE INDEX IF NOT EXISTS eprintFilesBySeed ON eprintFiles (seed, work);
    CREATE INDEX IF NOT EXISTS eprintFilesByStep ON eprintFiles (step);
    CREATE INDEX IF NOT EXISTS eprintFilesByCluster ON eprintFiles (cluster);
    CREATE INDEX IF NOT EXISTS eprintFilesByWork ON eprintFiles (work);
    CREATE TABLE IF NOT EXISTS eprintFindings (file INTEGER PRIMARY KEY, finding TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS eprintDecisions (
      url TEXT, kind TEXT, value TEXT NOT NULL, place INTEGER NOT NULL, author TEXT NOT NULL, PRIMARY KEY (url, kind)
    );
    CREATE INDEX IF NOT EXISTS eprintDecisionsByValue ON eprintDecisions (kind, value);
  `;

  constructor(private readonly db: Database) {}

  /** Queues a document for judging, unless an earlier capture with the same content was judged. */
  add({ id, url, digest }: Pick<Capture, 'id' | 'url' | 'digest'>, seed: string): void {
    const sql = `INSERT INTO eprintFiles (url, key, seed, capture, digest, step) VALUES (?, ?, ?, ?, ?, 'judge')
      ON CONFLICT DO UPDATE SET capture = excluded.capture, digest = excluded.digest, step = 'judge'
      WHERE excluded.capture > capture AND (excluded.digest != digest OR verdict = 'failed')`;
    this.db.run(sql, url, withoutSessionIds(url), seed, id, digest ?? url);
  }

  /** Drops a file with its finding, and has the others of its cluster and its work merged anew. */
  remove(url: string): void {
    type Row = Pick<SourceFile, 'id' | 'cluster' | 'work'>;
    const file = this.db.get<Row>('DELETE FROM eprintFiles WHERE url = ? RETURNING id, cluster, work', url);
    if (!file) return;
    this.db.run('DELETE FROM eprintFindings WHERE file = ?', file.id);
    const sql = `UPDATE eprintFiles SET work = nullif(work, ?2), step = iif(step = 'judge', step, 'merge')
      WHERE cluster = ?1 OR work = ?2`;
    this.db.run(sql, file.cluster, file.work);
  }

  /** Returns true if the address was fetched before. An unreadable file does not count, as it may have been mended. */
  isKnown(url: string): boolean {
    return this.fetchedAs(url) !== undefined;
  }

  /** Returns the address under which a known document is stored. It differs if the link to it was redirected. */
  fetchedAs(url: string): string | undefined {
    const sql = `SELECT url FROM eprintFiles WHERE verdict IS NOT 'failed'
      AND (key = ?1 OR url IN (SELECT url FROM eprintCandidates WHERE link = ?1))`;
    return this.db.get<{ url: string }>(sql, withoutSessionIds(url))?.url;
  }

  nextAt(step: Step): UnjudgedFile | undefined {
    return this.db.get('SELECT id, url, capture, lacksGhostscript FROM eprintFiles WHERE step = ?', step);
  }

  countAt(step: Step): number {
    return this.db.get<{ count: number }>('SELECT count(*) AS count FROM eprintFiles WHERE step = ?', step)?.count ?? 0;
  }

  countLackingGhostscript(): number {
    return (
      this.db.get<{ count: number }>('SELECT count(*) AS count FROM eprintFiles WHERE lacksGhostscript')?.count ?? 0
    );
  }

  retry(url: string): void {
    this.db.run(`UPDATE eprintFiles SET step = 'judge' WHERE url = ?`, url);
  }

  /** Queues the files that lacked Ghostscript for judging again. */
  retryPostScript(): void {
    this.db.run(`UPDATE eprintFiles SET step = 'judge' WHERE lacksGhostscript`);
  }

  putFinding(
    file: number,
    finding: Finding,
    fingerprint: Pick<FingerprintRow, 'title' | 'identifier' | 'sketch'>,
  ): void {
    const { verdict, lacksGhostscript, isTalk } = finding;
    const { title, identifier, sketch } = fingerprint;
    const sql = `UPDATE eprintFiles SET step = 'merge', verdict = ?, lacksGhostscript = ?, title = ?, identifier = ?,
      isTalk = ?, sketch = ? WHERE id = ?`;
    this.db.transaction(() => {
      this.db.run('INSERT OR REPLACE INTO eprintFindings VALUES (?, ?)', file, JSON.stringify(finding));
      this.db.run(sql, verdict, Number(lacksGhostscript), title, identifier, Number(isTalk), sketch, file);
    });
  }

  fingerprintsAfter(id: number, limit: number): FingerprintRow[] {
    const sql = `SELECT id, cluster, digest, title, identifier, isTalk, sketch FROM eprintFiles
      WHERE id > ? AND verdict != 'failed' ORDER BY id LIMIT ?`;
    return this.db.all(sql, id, limit);
  }

  setClusters(clusters: { id: number; cluster: number }[]): void {
    const sql = `UPDATE eprintFiles SET cluster = ?, step = iif(step = 'done', 'merge', step) WHERE id = ?`;
    this.db.transaction(() => {
      for (const { id, cluster } of clusters) this.db.run(sql, cluster, id);
    });
  }

  finishMerging(): void {
    this.db.run(`UPDATE eprintFiles SET step = 'arrange' WHERE step = 'merge'`);
  }

  /** Takes a file out of its work, and marks it as arranged. */
  detach(id: number): void {
    this.db.run(`UPDATE eprintFiles SET work = NULL, step = iif(step = 'arrange', 'done', step) WHERE id = ?`, id);
  }

  attach(id: number, work: number): void {
    this.db.run('UPDATE eprintFiles SET work = ? WHERE id = ?', work, id);
  }

  workOf(url: string): number | null {
    return this.db.get<{ work: number | null }>('SELECT work FROM eprintFiles WHERE url = ?', url)?.work ?? null;
  }

  urlsOf(work: number | null): string[] {
    return this.db.all<{ url: string }>('SELECT url FROM eprintFiles WHERE work = ?', work).map(({ url }) => url);
  }

  sourcesBy(tie: keyof typeof SOURCES_BY, value: string | number): SourceFile[] {
    const rows = this.db.all<Omit<SourceFile, 'finding'> & { finding: string }>(
      `SELECT file.id, file.url, seed, digest, cluster, work, finding, pin.value AS pin, given.value AS given,
         given.place, given.author AS judge
       FROM eprintFiles AS file JOIN eprintFindings ON eprintFindings.file = file.id
       LEFT JOIN eprintDecisions AS pin ON pin.url = file.url AND pin.kind = 'eprintWork'
       LEFT JOIN eprintDecisions AS given ON given.url = file.url AND given.kind = 'eprintVerdict'
       WHERE ${SOURCES_BY[tie]}`,
      value,
    );
    return rows.map((row) => ({ ...row, finding: JSON.parse(row.finding) }));
  }

  /** Stores a decision with its position in the journal, and queues its file for arranging. */
  decide({ kind, key, value }: Decision, place: number, author: string): void {
    if (value === null) this.db.run('DELETE FROM eprintDecisions WHERE url = ? AND kind = ?', key, kind);
    else this.db.run('INSERT OR REPLACE INTO eprintDecisions VALUES (?, ?, ?, ?, ?)', key, kind, value, place, author);
    this.db.run(`UPDATE eprintFiles SET step = 'arrange' WHERE url = ? AND step = 'done'`, key);
  }

  forgetDecisions(): void {
    this.db.run(
      `UPDATE eprintFiles SET step = 'arrange' WHERE step = 'done' AND url IN (SELECT url FROM eprintDecisions)`,
    );
    this.db.run('DELETE FROM eprintDecisions');
  }
}
