import type { Page, PageOrder, PageQuery } from '../../../shared/api/pages.ts';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import { type Capture, sequenceTime } from '../capture.ts';
import type { Database } from '../cache/database.ts';
import type { ChangeQueue } from './change-queue.ts';

interface PageRow extends Omit<Page, 'timestamp' | 'isRestricted'> {
  restricted: number;
  time: number;
  capture: number;
}

/** A stored page is a page as one crawl has it. `seed` is the first that reached it; the holdings name all. */
export interface StoredPage {
  id: number;
  url: string;
  capture: number;
  time: number;
  title: string;
  mime: string;
  size: number;
  seed: string;
  depth: number;
  via: string | null;
}

interface FoundIds {
  total: number;
  ids: number[];
}

type PageFacts = Pick<StoredPage, 'title' | 'seed' | 'depth' | 'via'>;

const ORDERS: Record<PageOrder, string> = {
  newest: 'id DESC',
  oldest: 'id',
  listed: 'id',
  title: 'title COLLATE NOCASE, id',
  url: 'url, id',
  size: 'size DESC, id',
  depth: 'depth, id',
  mime: 'mime, id',
};

/**
 * `?1` lists the seeds, or is null for any. A page belongs to every seed that holds a capture of its address in that
 * crawl, which need not be the capture that is listed.
 */
const IS_OF_SEEDS = `(?1 IS NULL OR EXISTS (
  SELECT 1 FROM captures CROSS JOIN holdings ON holdings.capture = captures.id CROSS JOIN seedCrawls ON seedCrawls.id = holder
  WHERE captures.url = pages.url AND captures.crawl = pages.crawl AND role = 'page' AND NOT seedCrawls.withdrawn
    AND +seedCrawls.seed IN (SELECT value FROM json_each(?1))
))`;
/** `?2` lists the crawls, or is null for any. */
const IS_OF_CRAWLS = '(?2 IS NULL OR pages.crawl IN (SELECT value FROM json_each(?2)))';
const IS_WANTED = `NOT pages.withdrawn AND ${IS_OF_CRAWLS} AND ${IS_OF_SEEDS}`;
/** This far down, the usual orders need no pass over all pages. A running capture asks for them again and again. */
const NEAR_THE_TOP = 20_000;
/** The subtraction lets SQLite count in its indexes, without reading every row. */
const COUNT_ADDRESSES = `SELECT (SELECT count(DISTINCT url) FROM pages) - (
  SELECT count(DISTINCT url) FROM pages AS gone INDEXED BY withdrawnPages
  WHERE withdrawn AND NOT EXISTS (SELECT 1 FROM pages WHERE url = gone.url AND NOT withdrawn)
) AS n`;

/** Returns a GLOB pattern that finds the text in either case. LIKE would do that for ASCII letters alone. */
function containing(text: string): string {
  const classes = Array.from(text, (letter) => {
    const cases = [letter, letter.toLowerCase(), letter.toUpperCase()].filter((form) => form.length === letter.length);
    return letter === '^' ? letter : `[${[...new Set(cases)].join('')}]`;
  });
  return text && `*${classes.join('')}*`;
}

function asJson(list: string[] | undefined): string | null {
  return list ? JSON.stringify(list) : null;
}

/** Indexes the captures that a metadata record marks as pages. */
export class PageIndex {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS pages (
      id INTEGER PRIMARY KEY, url TEXT NOT NULL, crawl TEXT, capture INTEGER NOT NULL, time INTEGER NOT NULL,
      title TEXT NOT NULL, mime TEXT NOT NULL, size INTEGER NOT NULL, seed TEXT NOT NULL, depth INTEGER NOT NULL,
      via TEXT, withdrawn INTEGER NOT NULL, place INTEGER NOT NULL, UNIQUE (url, crawl)
    );
    CREATE INDEX IF NOT EXISTS pagesByCrawl ON pages (crawl);
    CREATE INDEX IF NOT EXISTS withdrawnPages ON pages (id) WHERE withdrawn;
    CREATE TABLE IF NOT EXISTS thumbnails (capture INTEGER PRIMARY KEY, jpeg BLOB NOT NULL);
  `;

  /** The last sorted or filtered list is kept, so that scrolling through it does not sort again. */
  private found = { key: '', ids: [] as number[] };

  constructor(
    private readonly db: Database,
    private readonly changes: ChangeQueue,
  ) {}

  put(capture: Capture, { title, seed, depth, via }: PageFacts): void {
    const { id, url, crawl, time, mime, size, withdrawn } = capture;
    const values = [url, crawl, id, time, title, mime ?? '', size, seed, depth, via, withdrawn, sequenceTime(capture)];
    this.db.run(
      `INSERT INTO pages VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET capture = excluded.capture, time = excluded.time, title = excluded.title,
         mime = excluded.mime, size = excluded.size, depth = min(depth, excluded.depth),
         via = iif(excluded.depth < depth, excluded.via, via), withdrawn = excluded.withdrawn,
         place = excluded.place`,
      ...values,
    );
  }

  setWithdrawn({ id, url }: Capture, withdrawn: number): void {
    this.db.run('UPDATE pages SET withdrawn = ? WHERE url = ? AND capture = ?', withdrawn, url, id);
  }

  remove({ id, url }: Capture): void {
    this.db.run('DELETE FROM pages WHERE url = ? AND capture = ?', url, id);
  }

  /** Gives a page that the seed `from` reached first to another seed that holds it. */
  handOver({ id, url }: Capture, { seed, depth, via }: Omit<PageFacts, 'title'>, from: string): void {
    const sql = 'UPDATE pages SET seed = ?, depth = ?, via = ? WHERE url = ? AND capture = ? AND seed = ?';
    this.db.run(sql, seed, depth, via, url, id, from);
  }

  clearThumbnails(): void {
    this.db.run('DELETE FROM thumbnails');
  }

  forget(crawl: string): void {
    this.db.run('DELETE FROM thumbnails WHERE capture IN (SELECT id FROM captures WHERE crawl = ?)', crawl);
    this.db.run('DELETE FROM pages WHERE crawl = ?', crawl);
  }

  /** Lists each page once, in the latest of the wanted captures that is not withdrawn. */
  list(query: PageQuery): { total: number; pages: Page[] } {
    const crawls = query.crawl === undefined ? undefined : this.withPatches(query.crawl);
    const { total, ids } = this.firstIds(query, crawls) ?? this.sortedIds(query, crawls);
    const rows = this.db.all<PageRow>(
      `SELECT shown.*, (SELECT restricted FROM captures WHERE id = shown.capture) AS restricted,
         (SELECT count(*) FROM pages WHERE url = shown.url AND NOT withdrawn) AS captures
       FROM json_each(?3) AS wanted CROSS JOIN pages AS shown ON shown.id = (
         SELECT pages.id FROM pages AS one JOIN pages USING (url)
         WHERE one.id = wanted.value AND ${IS_WANTED} ORDER BY pages.place DESC, pages.id DESC
       ) ORDER BY wanted.key`,
      asJson(query.seeds),
      asJson(crawls),
      JSON.stringify(ids),
    );
    return {
      total,
      pages: rows.map(({ id, url, time, title, mime, size, seed, depth, captures, restricted }) => {
        return {
          id,
          url,
          timestamp: toTimestamp(time),
          title,
          mime,
          size,
          seed,
          depth,
          captures,
          isRestricted: restricted === 1,
        };
      }),
    };
  }

  /** A patch may fetch a page again, which does not count twice. */
  countOfSeed(crawl: string, seed: string): number {
    return this.list({ crawl, seeds: [seed], filter: '', order: 'listed', offset: 0, limit: 1 }).total;
  }

  private withPatches(crawl: string): string[] {
    const patches = this.db.all<{ crawl: string }>('SELECT DISTINCT crawl FROM warcs WHERE patchOf = ?', crawl);
    return [crawl, ...patches.map((patch) => patch.crawl)];
  }

  /** Answers from the indexes alone, where the query allows that. */
  private firstIds({ seeds, filter, order, limit, offset }: PageQuery, crawls?: string[]): FoundIds | undefined {
    const isUsual = !seeds && !filter.trim() && (order === 'newest' || order === 'listed');
    if (!isUsual || offset >= NEAR_THE_TOP || (crawls && crawls.length > 1)) return undefined;
    const stretch = `ORDER BY ${ORDERS[order]} LIMIT ? OFFSET ?`;
    const [crawl] = crawls ?? [];
    if (crawl !== undefined) {
      const count = 'SELECT count(*) AS n FROM pages INDEXED BY withdrawnPages WHERE withdrawn AND crawl = ?';
      const total = this.countIn(crawl) - (this.db.get<{ n: number }>(count, crawl)?.n ?? 0);
      const first = `SELECT id FROM pages WHERE crawl = ? AND NOT withdrawn ${stretch}`;
      return { total, ids: this.idsOf(first, crawl, limit, offset) };
    }
    const total = this.db.get<{ n: number }>(COUNT_ADDRESSES)?.n ?? 0;
    const before = order === 'newest' ? '>' : '<';
    const ahead = `SELECT 1 FROM pages AS other WHERE url = pages.url AND id ${before} pages.id AND NOT withdrawn`;
    const first = `SELECT id FROM pages WHERE NOT withdrawn AND NOT EXISTS (${ahead}) ${stretch}`;
    return { total, ids: this.idsOf(first, limit, offset) };
  }

  private sortedIds({ seeds, filter, order, limit, offset }: PageQuery, crawls?: string[]): FoundIds {
    const pattern = containing(filter.trim());
    // Every change to a page, to its holders or to its withdrawal is queued, so the queue's counter dates the list.
    const key = JSON.stringify([seeds, crawls, pattern, order, this.changes.counter]);
    if (key !== this.found.key) {
      // SQLite takes a group's other columns from the row that has this least or greatest value.
      const standsForPage = order === 'listed' ? 'min(id)' : 'max(place)';
      const all = `SELECT id, ${standsForPage} FROM pages
        WHERE (?3 = '' OR (title || ' ' || url) GLOB ?3) AND ${IS_WANTED} GROUP BY url ORDER BY ${ORDERS[order]}`;
      this.found = { key, ids: this.idsOf(all, asJson(seeds), asJson(crawls), pattern) };
    }
    return { total: this.found.ids.length, ids: this.found.ids.slice(offset, offset + limit) };
  }

  /** One JSON row crosses into JavaScript far sooner than a row for each. */
  private idsOf(select: string, ...values: (string | number | null)[]): number[] {
    const sql = `SELECT json_group_array(id) AS ids FROM (${select})`;
    return JSON.parse(this.db.get<{ ids: string }>(sql, ...values)?.ids ?? '[]');
  }

  captureOf(page: number): number | undefined {
    return this.db.get<PageRow>('SELECT capture FROM pages WHERE id = ?', page)?.capture;
  }

  find(url: string, crawl: string | null): StoredPage | undefined {
    return this.db.get('SELECT * FROM pages WHERE url = ? AND crawl IS ?', url, crawl);
  }

  /** Returns the latest page at an address that is not withdrawn. */
  latestAt(url: string): StoredPage | undefined {
    return this.db.get('SELECT * FROM pages WHERE url = ? AND NOT withdrawn ORDER BY place DESC, id DESC LIMIT 1', url);
  }

  isLatestWithdrawn(url: string): boolean {
    const sql = 'SELECT withdrawn FROM pages WHERE url = ? ORDER BY place DESC, id DESC LIMIT 1';
    return this.db.get<{ withdrawn: number }>(sql, url)?.withdrawn === 1;
  }

  countIn(crawl: string): number {
    return this.db.get<{ count: number }>('SELECT count(*) AS count FROM pages WHERE crawl = ?', crawl)?.count ?? 0;
  }

  /** Returns a crawl's pages in the order of their capture, withdrawn or not. */
  ofCrawl(crawl: string): (StoredPage & Pick<Capture, 'recordId' | 'status'>)[] {
    const sql = `SELECT pages.*, recordId, status FROM pages JOIN captures ON captures.id = capture
      WHERE pages.crawl = ? ORDER BY pages.id`;
    return this.db.all(sql, crawl);
  }

  /** Returns a batch of a crawl's pages that come after the one with this ID. */
  after(crawl: string, id: number, limit: number): StoredPage[] {
    return this.db.all('SELECT * FROM pages WHERE crawl = ? AND id > ? ORDER BY id LIMIT ?', crawl, id, limit);
  }

  /** Returns the pages of every crawl, those nearest to a seed first. */
  byDepth(): StoredPage[] {
    return this.db.all('SELECT * FROM pages ORDER BY depth, id');
  }

  /** Returns, for each crawl that shares a page with this one, when it first captured such a page. */
  sharedWith(crawl: string): { crawl: string; time: number }[] {
    const sql = `SELECT other.crawl, min(other.time) AS time FROM pages AS own JOIN pages AS other USING (url)
      WHERE own.crawl = ? GROUP BY other.crawl`;
    return this.db.all(sql, crawl);
  }

  isListed({ id, url, crawl }: Capture, depth: number): boolean {
    const sql = 'SELECT 1 FROM pages WHERE url = ? AND crawl = ? AND capture = ? AND depth <= ?';
    return this.db.get(sql, url, crawl, id, depth) !== undefined;
  }

  /** Returns a thumbnail that was made from replay. Those from capture time are in the WARCs. */
  thumbnail(capture: number): Uint8Array | undefined {
    return this.db.get<{ jpeg: Uint8Array }>('SELECT jpeg FROM thumbnails WHERE capture = ?', capture)?.jpeg;
  }

  keepThumbnail(capture: number, jpeg: Uint8Array): void {
    this.db.run('INSERT OR REPLACE INTO thumbnails VALUES (?, ?)', capture, jpeg);
  }
}
