import { withoutFragment } from '../../../shared/url/address.ts';
import { twinKey } from '../../../shared/url/near-key.ts';
import { type Database, LAST_CHARACTER } from '../cache/database.ts';
import { type Capture, fullTypeOf } from '../capture.ts';
import type { ImportedRevisits } from './imported-revisits.ts';
import type { MetadataIndex } from './metadata-index.ts';

const IDS_IN_A_QUERY = 100;

/** `?1` is a document's address, and this matches it and the addresses of its routes. */
export const IS_DOCUMENT_OR_ROUTE = `url >= ?1 AND url < ?1 || '$' AND substr(url, length(?1) + 1, 1) IN ('', '#')`;

/** Asks for at most `limit` captures, those nearest to `time`. */
export interface Nearest {
  time: number;
  limit: number;
}

interface Dependencies {
  metadata: MetadataIndex;
  revisits: ImportedRevisits;
}

/** Looks up captures in the URL index, which `CaptureIndexer` writes. */
export class CaptureIndex {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS warcs (name TEXT PRIMARY KEY, crawl TEXT, indexedBytes INTEGER NOT NULL, patchOf TEXT);
    CREATE INDEX IF NOT EXISTS patchWarcs ON warcs (patchOf) WHERE patchOf NOT NULL;
    CREATE INDEX IF NOT EXISTS warcsByCrawl ON warcs (crawl);
    CREATE TABLE IF NOT EXISTS captures (
      id INTEGER PRIMARY KEY, url TEXT NOT NULL, nearKey TEXT, requestKey TEXT NOT NULL, variant TEXT NOT NULL,
      type TEXT NOT NULL, time INTEGER NOT NULL, status INTEGER, mime TEXT, size INTEGER NOT NULL, digest TEXT,
      truncated TEXT, ip TEXT, crawl TEXT, warc TEXT NOT NULL, offset INTEGER NOT NULL, recordId TEXT NOT NULL,
      restricted INTEGER NOT NULL, referrer TEXT, requestOffset INTEGER, stated TEXT, original INTEGER,
      withdrawn INTEGER NOT NULL
    );
    CREATE INDEX IF NOT EXISTS capturesByUrl ON captures (url, crawl);
    CREATE INDEX IF NOT EXISTS capturesByNearKey ON captures (nearKey);
    CREATE INDEX IF NOT EXISTS capturesByCrawl ON captures (crawl);
    CREATE INDEX IF NOT EXISTS capturesByOriginal ON captures (original) WHERE original NOT NULL;
    CREATE INDEX IF NOT EXISTS routeCaptures ON captures (url) WHERE instr(nearKey, '#');
  `;

  readonly metadata: MetadataIndex;
  private readonly revisits: ImportedRevisits;

  constructor(
    private readonly db: Database,
    dependencies: Dependencies,
  ) {
    this.metadata = dependencies.metadata;
    this.revisits = dependencies.revisits;
  }

  crawlOfWarc(warc: string): string | null {
    return this.db.get<Pick<Capture, 'crawl'>>('SELECT crawl FROM warcs WHERE name = ?', warc)?.crawl ?? null;
  }

  /** Returns the separate crawls that have patched this one. */
  patchesOf(crawl: string | null): string[] {
    const sql = 'SELECT DISTINCT crawl FROM warcs WHERE patchOf = ?';
    return this.db.all<{ crawl: string }>(sql, crawl).map((patch) => patch.crawl);
  }

  /** Returns the offsets of all records that the index knows in a WARC, in order. */
  offsetsIn(warc: string): number[] {
    const sql = `SELECT json_group_array(offset) AS offsets FROM (
      SELECT offset FROM captures WHERE warc = ?1 UNION SELECT offset FROM metadata WHERE warc = ?1
      UNION SELECT requestOffset FROM captures WHERE warc = ?1 AND requestOffset NOT NULL ORDER BY offset
    )`;
    return JSON.parse(this.db.get<{ offsets: string }>(sql, warc)?.offsets ?? '[]');
  }

  /** Returns the revisits that may stand for a response's payload. */
  revisitsOf({ id, url, digest }: Capture): Capture[] {
    const sql = `SELECT * FROM captures WHERE ${IS_DOCUMENT_OR_ROUTE} AND digest = ?2 AND type = 'revisit'
      AND original IS NULL UNION ALL SELECT * FROM captures WHERE original = ?3 AND id != ?3 ORDER BY url, id`;
    return this.db.all(sql, url, digest, id);
  }

  /** Returns all captures of a crawl, with its renderings. */
  allOfCrawl(crawl: string): Capture[] {
    return this.db.all('SELECT * FROM captures WHERE crawl = ?', crawl);
  }

  /** Yields the captures whose addresses hold `text` anywhere. */
  mentioning(text: string): Iterable<Capture> {
    return this.db.each('SELECT * FROM captures WHERE instr(url, ?)', text);
  }

  indexedBytes(): Map<string, number> {
    const rows = this.db.all<{ name: string; indexedBytes: number }>('SELECT name, indexedBytes FROM warcs');
    return new Map(rows.map((row) => [row.name, row.indexedBytes]));
  }

  bytesOf(crawl: string): number {
    const sql = 'SELECT total(indexedBytes) AS bytes FROM warcs WHERE crawl = ?';
    return this.db.get<{ bytes: number }>(sql, crawl)?.bytes ?? 0;
  }

  byId(id: number): Capture | undefined {
    return this.db.get('SELECT * FROM captures WHERE id = ?', id);
  }

  /** Yields the captures that still exist, in the order of their IDs in the list. One query serves many. */
  *byIds(ids: number[]): Generator<Capture> {
    const sql =
      'SELECT captures.* FROM json_each(?) AS wanted CROSS JOIN captures ON captures.id = value ORDER BY wanted.key';
    for (let at = 0; at < ids.length; at += IDS_IN_A_QUERY)
      yield* this.db.all<Capture>(sql, JSON.stringify(ids.slice(at, at + IDS_IN_A_QUERY)));
  }

  isWithdrawn(id: number): boolean {
    return this.db.get('SELECT 1 FROM captures WHERE id = ? AND withdrawn', id) !== undefined;
  }

  recordIdsOf(ids: number[]): string[] {
    const sql = 'SELECT json_group_array(recordId) AS ids FROM json_each(?) CROSS JOIN captures ON captures.id = value';
    return JSON.parse(this.db.get<{ ids: string }>(sql, JSON.stringify(ids))?.ids ?? '[]');
  }

  /** Returns the capture that holds a revisit's payload. */
  originalOf({ url, digest, original }: Capture): Capture | undefined {
    return original === null ? this.originals(url, digest)[0] : this.byId(original);
  }

  originals(url: string, digest: string | null): Capture[] {
    const sql = `SELECT * FROM captures WHERE url = ? AND digest = ? AND type = ? AND truncated IS NULL ORDER BY id`;
    return this.db.all(sql, withoutFragment(url), digest, fullTypeOf({ url }));
  }

  /** Returns the latest whole response to a GET for each address whose payload has at least this size. */
  largeResponses(bytes: number): Capture[] {
    const sql = `SELECT *, max(time) FROM captures NOT INDEXED WHERE size >= ? AND type = 'response' AND status = 200
      AND requestKey = '' AND truncated IS NULL AND stated IS NULL GROUP BY url`;
    return this.db.all(sql, bytes);
  }

  /** Returns a crawl's responses to one request, the latest first. The empty key stands for GET. */
  inCrawl(crawl: string | null, url: string, key = ''): Capture[] {
    const sql = `SELECT * FROM captures INDEXED BY capturesByUrl
      WHERE url = ? AND crawl IS ? AND requestKey = ? ORDER BY id DESC`;
    return this.db.all(sql, url, crawl, key);
  }

  /** Returns a crawl's captures of the document at an address, and of all its routes. */
  withRoutes(crawl: string | null, url: string): Capture[] {
    const sql = `SELECT * FROM captures WHERE ${IS_DOCUMENT_OR_ROUTE} AND +crawl IS ?2 AND requestKey = ''`;
    return this.db.all(sql, withoutFragment(url), crawl);
  }

  /** Returns the address of every route. */
  routeUrls(): string[] {
    const sql = `SELECT DISTINCT url FROM captures INDEXED BY routeCaptures WHERE instr(nearKey, '#')`;
    return this.db.all<Capture>(sql).map(({ url }) => url);
  }

  /** Returns a crawl's responses from an address, to requests of any method. */
  allInCrawl(crawl: string | null, url: string): Capture[] {
    return this.db.all('SELECT * FROM captures INDEXED BY capturesByUrl WHERE url = ? AND crawl IS ?', url, crawl);
  }

  withRecordIdsIn(crawl: string, ids: string[]): Capture[] {
    const sql = 'SELECT * FROM captures WHERE crawl = ? AND recordId IN (SELECT value FROM json_each(?))';
    return this.db.all(sql, crawl, JSON.stringify(ids));
  }

  withRecordId(url: string, ids: [string, string]): Capture[] {
    return this.db.all('SELECT * FROM captures WHERE url = ? AND recordId IN (?, ?)', url, ...ids);
  }

  /** Yields a crawl's captures of the web in the order of time. No query stays open meanwhile. */
  *ofCrawl(crawl: string): Generator<Capture> {
    const sql = 'SELECT id FROM captures WHERE crawl = ? AND nearKey IS NOT NULL ORDER BY time, id';
    for (const { id } of this.db.all<{ id: number }>(sql, crawl)) yield this.byId(id) as Capture;
  }

  /** Returns what the WARCs say they are part of, whether or not that has a folder. */
  crawlIds(): string[] {
    const sql = 'SELECT DISTINCT crawl FROM warcs WHERE crawl NOT NULL ORDER BY crawl';
    return this.db.all<{ crawl: string }>(sql).map(({ crawl }) => crawl);
  }

  hasAnyIn(crawl: string): boolean {
    return this.db.get('SELECT 1 FROM captures WHERE crawl = ?', crawl) !== undefined;
  }

  /** Counts the revisits of a crawl that lack their original. */
  waitingIn(crawl: string): number {
    return this.revisits.waitingIn(crawl);
  }

  at(url: string): Capture[] {
    return this.db.all('SELECT * FROM captures WHERE url = ? ORDER BY id', url);
  }

  has(url: string): boolean {
    return this.db.get('SELECT 1 FROM captures WHERE url = ?', url) !== undefined;
  }

  /** Returns the captures whose addresses begin with `prefix`. */
  below(prefix: string, limit = -1): Capture[] {
    return this.db.all(
      'SELECT * FROM captures WHERE url BETWEEN ? AND ? LIMIT ?',
      prefix,
      prefix + LAST_CHARACTER,
      limit,
    );
  }

  /** Returns the latest capture of each address that begins with `prefix` and, if one is named, that a crawl has. */
  latestBelow(prefix: string, crawl: string | null = null): Capture[] {
    const sql = `SELECT *, max(time) FROM captures WHERE url BETWEEN ?1 AND ?2
      GROUP BY url HAVING ?3 IS NULL OR total(crawl = ?3) > 0`;
    return this.db.all(sql, prefix, prefix + LAST_CHARACTER, crawl);
  }

  /** Returns a few successful captures of a path, with any query. */
  ofPath(path: string, limit: number): Capture[] {
    const sql = `SELECT * FROM captures WHERE (url = ?1 OR url BETWEEN ?1 || '?' AND ?1 || '@') AND status < 300 LIMIT ?2`;
    return this.db.all(sql, path, limit);
  }

  /** Returns the captures of an address and of its near twins, except revisits that wait for their original. */
  near(url: string, key: string): Capture[] {
    const sql = 'SELECT * FROM captures WHERE nearKey = ? AND requestKey = ? AND original IS NOT 0';
    return this.db.all(sql, twinKey(url), key);
  }

  /** Returns the captures of a path, with any query, whose requests named one of these referrers. */
  ofPathFrom(path: string, referrers: [string | null, string | null], { time, limit }: Nearest): Capture[] {
    const sql = `SELECT * FROM captures WHERE (url = ?1 OR url BETWEEN ?1 || '?' AND ?1 || '@')
      AND (referrer IS ?2 OR referrer IS ?3) AND original IS NOT 0 AND NOT instr(url, '#')
      ORDER BY abs(time - ?4) LIMIT ?5`;
    return this.db.all(sql, path, ...referrers, time, limit);
  }

  /** Returns an origin's captures whose requests held volatile values, from one page or from all below an address. */
  volatileFrom(origin: string, page: { url: string; isPrefix: boolean }, { time, limit }: Nearest): Capture[] {
    const sql = `SELECT DISTINCT captures.* FROM metadata INDEXED BY volatileNotes
      CROSS JOIN captures INDEXED BY capturesByUrl ON captures.url = metadata.url AND captures.recordId = about
      WHERE volatileVia BETWEEN ?1 AND ?2 AND metadata.url BETWEEN ?3 || '/' AND ?3 || '0' AND original IS NOT 0
      ORDER BY abs(time - ?4) LIMIT ?5`;
    return this.db.all(sql, page.url, page.url + (page.isPrefix ? LAST_CHARACTER : ''), origin, time, limit);
  }

  onTheWeb(): Iterable<Capture> {
    return this.db.each('SELECT * FROM captures WHERE nearKey IS NOT NULL ORDER BY id');
  }

  /** Returns the IDs of all captures, except those of the crawls whose IDs begin with `prefix`. */
  idsOutside(prefix: string): number[] {
    const sql = `SELECT json_group_array(id) AS ids FROM captures WHERE substr(ifnull(crawl, ''), 1, length(?1)) != ?1`;
    return JSON.parse(this.db.get<{ ids: string }>(sql, prefix)?.ids ?? '[]');
  }

  /** Returns the media types of the addresses that some crawls captured, and others captured with other content. */
  typesThatDiffer(crawls: string[], others: string[]): (string | null)[] {
    const sql = `SELECT DISTINCT one.mime FROM captures AS one CROSS JOIN captures AS other INDEXED BY capturesByUrl USING (url)
      WHERE one.crawl IN (SELECT value FROM json_each(?)) AND other.crawl IN (SELECT value FROM json_each(?))
        AND one.status = 200 AND one.digest IS NOT other.digest`;
    return this.db.all<Capture>(sql, JSON.stringify(crawls), JSON.stringify(others)).map(({ mime }) => mime);
  }

  /** Returns, by referrer, the addresses in a crawl that are neither pages nor HTML. */
  partsByReferrer(crawl: string | null): { via: string; url: string }[] {
    const sql = `SELECT DISTINCT referrer AS via, url FROM captures
      WHERE crawl = ?1 AND referrer NOT NULL AND mime IS NOT 'text/html'
        AND NOT EXISTS (SELECT 1 FROM pages WHERE url = captures.url AND crawl = ?1)`;
    return this.db.all(sql, crawl);
  }
}
