import { asRequested } from '../../../shared/url/address.ts';
import { canonicalDigest, isDigestOfNothing } from '../../warc/digest.ts';
import { type Fields, isRedirect } from '../../warc/http-head.ts';
import { SOURCE_DIGEST } from '../../warc/imported.ts';
import type { Capture } from '../capture.ts';
import type { Database } from '../cache/database.ts';
import type { ChangeQueue } from './change-queue.ts';

/** This is what a revisit says of its original. */
interface Revisit {
  capture: number;
  digest: string | null;
  refersTo: string | null;
  url: string;
  time: number | null;
  /** This is 1 for the profile `server-not-modified`. */
  isUnchanged: number;
}

/** An open revisit never shows what was captured signed in. */
const ALLOWED = `type != 'revisit' AND restricted <= ?1`;
const BY_NAME = `SELECT captures.* FROM captures JOIN payloadNames ON capture = id WHERE name = ?2 AND ${ALLOWED} LIMIT 1`;
const BY_URL = `SELECT * FROM captures WHERE url = ?2 AND ${ALLOWED}`;

/**
 * Ties the revisits of other programs to their originals, whichever is indexed first. Unlike our own, they may name
 * it by another kind of digest, by record ID, by address and date, or not at all.
 */
export class ImportedRevisits {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS payloadNames (name TEXT, capture INTEGER, PRIMARY KEY (name, capture)) WITHOUT ROWID;
    CREATE TABLE IF NOT EXISTS revisits (
      capture INTEGER PRIMARY KEY, digest TEXT, refersTo TEXT, url TEXT NOT NULL, time INTEGER,
      isUnchanged INTEGER NOT NULL
    );
    CREATE INDEX IF NOT EXISTS revisitsByDigest ON revisits (digest);
    CREATE INDEX IF NOT EXISTS revisitsByRecord ON revisits (refersTo);
    CREATE INDEX IF NOT EXISTS revisitsByUrl ON revisits (url);
  `;

  constructor(
    private readonly db: Database,
    private readonly changes: ChangeQueue,
  ) {}

  /** Counts the revisits of a crawl that lack their original. */
  waitingIn(crawl: string): number {
    const sql =
      'SELECT count(*) AS n FROM revisits CROSS JOIN captures ON id = capture WHERE crawl = ? AND original = 0';
    return this.db.get<{ n: number }>(sql, crawl)?.n ?? 0;
  }

  addRevisit(capture: Capture, fields: Fields): void {
    const isUnchanged = /server-not-modified/.test(fields.get('warc-profile') ?? '') || capture.status === 304;
    const digest = canonicalDigest(fields.get('warc-payload-digest')) ?? null;
    const isEmpty = isDigestOfNothing(digest);
    const revisit: Revisit = {
      capture: capture.id,
      digest: isEmpty ? null : digest,
      refersTo: fields.get('warc-refers-to') ?? null,
      url: asRequested(fields.get('warc-refers-to-target-uri') ?? capture.url),
      time: Date.parse(fields.get('warc-refers-to-date') ?? '') || null,
      isUnchanged: Number(isUnchanged),
    };
    const needsNone = !isUnchanged && capture.status !== null && (isEmpty || isRedirect(capture.status));
    this.db.run('UPDATE captures SET original = ? WHERE id = ?', needsNone ? capture.id : 0, capture.id);
    this.db.run('INSERT INTO revisits VALUES (?, ?, ?, ?, ?, ?)', ...Object.values(revisit));
    this.resolve(revisit, capture);
  }

  addOriginal({ id, url, time, digest, recordId }: Capture, fields: Fields): void {
    const source = canonicalDigest(fields.get(SOURCE_DIGEST.toLowerCase())) ?? null;
    for (const name of [digest, source, recordId]) {
      if (name) this.db.run('INSERT OR IGNORE INTO payloadNames VALUES (?, ?)', name, id);
    }
    // A "not modified" that has its original may mean this one, if it is the later.
    const waiting = this.db.all<Revisit>(
      `SELECT revisits.* FROM revisits CROSS JOIN captures AS revisit ON revisit.id = capture
       WHERE (revisits.digest IN (?1, ?2) OR refersTo = ?3 OR revisits.url = ?4) AND (original IN (0, id) OR isUnchanged
         AND ?5 BETWEEN (SELECT time FROM captures WHERE id = revisit.original) AND revisit.time)`,
      digest,
      source,
      recordId,
      url,
      time,
    );
    for (const revisit of waiting) {
      const capture = this.db.get<Capture>('SELECT * FROM captures WHERE id = ?', revisit.capture);
      if (capture) this.resolve(revisit, capture);
    }
  }

  remove(captures: Capture[]): void {
    const ids = JSON.stringify(captures.filter(({ stated }) => stated !== null).map(({ id }) => id));
    this.db.run('DELETE FROM revisits WHERE capture IN (SELECT value FROM json_each(?))', ids);
    this.db.run('DELETE FROM payloadNames WHERE capture IN (SELECT value FROM json_each(?))', ids);
  }

  /** Notes that a revisit has been rewritten as a response, and so can be an original itself. */
  promote({ id, digest, recordId }: Capture): void {
    this.db.run('DELETE FROM revisits WHERE capture = ?', id);
    for (const name of [digest, recordId]) {
      if (name) this.db.run('INSERT OR IGNORE INTO payloadNames VALUES (?, ?)', name, id);
    }
  }

  private resolve(revisit: Revisit, capture: Capture): void {
    const original = this.find(revisit, capture);
    if (!original) return;
    const head = capture.status === null || revisit.isUnchanged ? original : capture;
    this.db.run(
      'UPDATE captures SET original = ?, digest = ?, size = ?, truncated = ?, status = ?, mime = ? WHERE id = ?',
      original.id,
      original.digest,
      original.size,
      original.truncated,
      head.status,
      head.mime,
      capture.id,
    );
    this.changes.add(capture.url);
  }

  private find({ digest, refersTo, url, time, isUnchanged }: Revisit, capture: Capture): Capture | undefined {
    const first = (sql: string, ...values: (string | number | null)[]) =>
      values.includes(null) ? undefined : this.db.get<Capture>(sql, capture.restricted, ...values);
    // Only its digest proves that a revisit knows the content of another address that we captured ourselves.
    const isTrusted = `(url = ?4 OR stated IS NOT NULL)`;
    return (
      first(BY_NAME, digest) ??
      first(`${BY_URL} AND digest = ?3`, url, digest) ??
      first(BY_NAME, refersTo) ??
      first(`${BY_URL} AND time / 1000 = ?3 AND ${isTrusted}`, url, time && Math.floor(time / 1000), capture.url) ??
      (isUnchanged && time === null
        ? first(`${BY_URL} AND status = 200 AND time <= ?3 ORDER BY time DESC`, capture.url, capture.time)
        : undefined)
    );
  }
}
