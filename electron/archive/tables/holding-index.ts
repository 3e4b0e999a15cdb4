import type { TimeSpan } from '../../../shared/api/crawls.ts';
import type { Database } from '../cache/database.ts';
import type { Capture } from '../capture.ts';
import type { ChangeQueue } from './change-queue.ts';

export type Role = 'page' | 'frame' | 'embed' | 'sitemap';

/** A holder is a seed whose crawl fetched a capture or shared it with another seed, and its way there. */
export interface Holder {
  seed: string;
  role: Role;
  depth: number;
  via: string | null;
}

/** One seed's part of one crawl is the unit that is reviewed, withdrawn and deposited. */
export interface SeedCrawl {
  crawl: string;
  seed: string;
}

const IS_HELD = 'EXISTS (SELECT 1 FROM holdings WHERE capture = captures.id)';
const HAS_KEPT_HOLDER = `EXISTS (
  SELECT 1 FROM holdings JOIN seedCrawls ON seedCrawls.id = holder WHERE capture = captures.id AND NOT seedCrawls.withdrawn
)`;
/** A capture of unknown origin may be the withdrawn seed's. */
const IS_WITHDRAWN = `iif(
  ${IS_HELD}, NOT ${HAS_KEPT_HOLDER}, EXISTS (SELECT 1 FROM seedCrawls WHERE crawl = captures.crawl AND withdrawn)
)`;

/** Answers which captures a seed's crawl holds, and which seeds hold a capture. `crawl/holdings/` fills it. */
export class HoldingIndex {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS seedCrawls (
      id INTEGER PRIMARY KEY, crawl TEXT NOT NULL, seed TEXT NOT NULL, withdrawn INTEGER NOT NULL DEFAULT 0,
      UNIQUE (crawl, seed)
    );
    CREATE INDEX IF NOT EXISTS seedCrawlsBySeed ON seedCrawls (seed);
    CREATE INDEX IF NOT EXISTS withdrawnSeedCrawls ON seedCrawls (crawl) WHERE withdrawn;
    CREATE TABLE IF NOT EXISTS holdings (
      capture INTEGER, holder INTEGER, role TEXT, depth INTEGER NOT NULL, via TEXT, PRIMARY KEY (capture, holder, role)
    ) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS holdingsByHolder ON holdings (holder);
    -- A landing is a page that a seed's own address led to.
    CREATE TABLE IF NOT EXISTS landings (id INTEGER PRIMARY KEY AUTOINCREMENT, seed TEXT, url TEXT, UNIQUE (seed, url));
    -- A crawl's holdings were last completed when its WARCs had this many bytes.
    CREATE TABLE IF NOT EXISTS completedHoldings (crawl TEXT PRIMARY KEY, warcBytes INTEGER NOT NULL);
  `;

  private readonly spans = new Map<string, TimeSpan | undefined>();

  constructor(
    private readonly db: Database,
    private readonly changes: ChangeQueue,
  ) {}

  /** Returns whether this is news. Of two ways to a capture in the same role, the shorter is kept. */
  add(capture: Capture, { seed, role, depth, via }: Holder): boolean {
    const sql = `INSERT INTO holdings VALUES (?, ?, ?, ?, ?)
      ON CONFLICT DO UPDATE SET depth = excluded.depth, via = excluded.via WHERE excluded.depth < depth`;
    if (this.db.run(sql, capture.id, this.idOf({ crawl: capture.crawl ?? '', seed }), role, depth, via) === 0)
      return false;
    this.changes.add(capture.url, role === 'embed' ? (capture.mime ?? '') : null);
    if (role === 'page' && depth === 0 && (capture.status ?? 0) < 300)
      this.db.run('INSERT OR IGNORE INTO landings VALUES (NULL, ?, ?)', seed, capture.url);
    return true;
  }

  /** Returns the IDs of the captures that a seed's crawl holds, withdrawn or not. */
  heldBy({ crawl, seed }: SeedCrawl): number[] {
    const sql = `SELECT json_group_array(DISTINCT capture) AS ids FROM holdings
      WHERE holder = (SELECT id FROM seedCrawls WHERE crawl = ? AND seed = ?)`;
    return JSON.parse(this.db.get<{ ids: string }>(sql, crawl, seed)?.ids ?? '[]');
  }

  countHeldBy({ crawl, seed }: SeedCrawl): number {
    const sql = `SELECT count(DISTINCT capture) AS count FROM holdings
      WHERE holder = (SELECT id FROM seedCrawls WHERE crawl = ? AND seed = ?)`;
    return this.db.get<{ count: number }>(sql, crawl, seed)?.count ?? 0;
  }

  /** Returns when the first and the last page were fetched that a crawl holds, or that one seed of it holds. */
  spanOf(crawl: string, seed?: string): TimeSpan | undefined {
    const sql = `SELECT min(time) AS "from", max(time) AS "to"
      FROM seedCrawls CROSS JOIN holdings ON seedCrawls.id = holder CROSS JOIN captures ON captures.id = capture
      WHERE seedCrawls.crawl = ?1 AND (?2 IS NULL OR seed = ?2) AND role = 'page' HAVING count(*) > 0`;
    // A large import takes long to go through, and stays the same until its holdings are completed anew.
    const completedAt = this.completedAt(crawl);
    if (completedAt === undefined) return this.db.get(sql, crawl, seed ?? null);
    const key = JSON.stringify([crawl, seed, completedAt]);
    if (!this.spans.has(key)) this.spans.set(key, this.db.get(sql, crawl, seed ?? null));
    return this.spans.get(key);
  }

  /** Returns the IDs of those that it holds as pages. */
  pagesHeldBy({ crawl, seed }: SeedCrawl): number[] {
    const sql = `SELECT json_group_array(capture) AS ids FROM holdings
      WHERE holder = (SELECT id FROM seedCrawls WHERE crawl = ? AND seed = ?) AND role = 'page'`;
    return JSON.parse(this.db.get<{ ids: string }>(sql, crawl, seed)?.ids ?? '[]');
  }

  /** Counts the pages and the bytes of the successful responses that a seed's crawl holds, down to a depth. */
  sizeOf({ crawl, seed }: SeedCrawl, depth: number | null): { pages: number; bytes: number } {
    const sql = `SELECT total(isPage) AS pages, total(size) AS bytes FROM (
      SELECT max(role = 'page') AS isPage, max(size) AS size FROM holdings JOIN captures ON captures.id = capture
      WHERE holder = (SELECT id FROM seedCrawls WHERE crawl = ?1 AND seed = ?2)
        AND status BETWEEN 200 AND 299 AND role != 'sitemap' AND (?3 IS NULL OR depth <= ?3)
      GROUP BY url
    )`;
    return this.db.get(sql, crawl, seed, depth) ?? { pages: 0, bytes: 0 };
  }

  /** Returns the ID of the last page to which the seed's own address led in that crawl. */
  homePageOf({ crawl, seed }: SeedCrawl): number | undefined {
    const sql = `SELECT max(capture) AS id FROM holdings JOIN captures ON captures.id = capture
      WHERE holder = (SELECT id FROM seedCrawls WHERE crawl = ? AND seed = ?)
        AND role = 'page' AND depth = 0 AND status BETWEEN 200 AND 299`;
    return this.db.get<{ id: number | null }>(sql, crawl, seed)?.id ?? undefined;
  }

  /** Returns the IDs of what the seed's own page loads in that crawl. */
  partsOfHome({ crawl, seed }: SeedCrawl): number[] {
    const sql = `SELECT json_group_array(DISTINCT capture) AS ids FROM holdings
      WHERE holder = (SELECT id FROM seedCrawls WHERE crawl = ? AND seed = ?) AND role != 'page' AND depth = 0`;
    return JSON.parse(this.db.get<{ ids: string }>(sql, crawl, seed)?.ids ?? '[]');
  }

  holdersOf({ id }: Pick<Capture, 'id'>): (Holder & { withdrawn: number })[] {
    const sql = `SELECT seed, role, depth, via, withdrawn FROM holdings JOIN seedCrawls ON seedCrawls.id = holder
      WHERE capture = ? ORDER BY holder`;
    return this.db.all(sql, id);
  }

  /** Returns each way by which a crawl's seeds came to something that a page embeds or frames. */
  partsIn(crawl: string | null): { via: string; url: string }[] {
    const sql = `SELECT DISTINCT via, url FROM captures JOIN holdings ON capture = id
      WHERE crawl = ? AND role IN ('embed', 'frame') AND via NOT NULL`;
    return this.db.all(sql, crawl);
  }

  /** Returns the IDs of a crawl's captures of the web that no seed is known to hold. */
  unheldIn(crawl: string): number[] {
    const sql = `SELECT id FROM captures WHERE crawl = ? AND nearKey NOT NULL AND NOT ${IS_HELD} ORDER BY id`;
    return this.db.all<{ id: number }>(sql, crawl).map(({ id }) => id);
  }

  /** Returns the crawls in which a seed holds something and is not withdrawn. */
  crawlsOf(seed: string): string[] {
    const sql = `SELECT crawl FROM seedCrawls WHERE seed = ? AND NOT withdrawn
      AND EXISTS (SELECT 1 FROM holdings WHERE holder = seedCrawls.id)`;
    return this.db.all<SeedCrawl>(sql, seed).map(({ crawl }) => crawl);
  }

  /** Returns the seeds that hold a page, in any crawl that they have not withdrawn. */
  seedsWithPages(): string[] {
    const sql = `SELECT DISTINCT seed FROM seedCrawls WHERE NOT withdrawn AND EXISTS (
      SELECT 1 FROM holdings CROSS JOIN captures ON captures.id = holdings.capture CROSS JOIN pages USING (url, crawl)
      WHERE holder = seedCrawls.id AND role = 'page'
    ) ORDER BY seed`;
    return this.db.all<SeedCrawl>(sql).map(({ seed }) => seed);
  }

  get lastLanding(): number {
    return this.db.get<{ id: number | null }>('SELECT max(id) AS id FROM landings')?.id ?? 0;
  }

  landingsAfter(id: number): { id: number; seed: string; url: string }[] {
    return this.db.all('SELECT * FROM landings WHERE id > ? ORDER BY id', id);
  }

  isWithdrawn({ crawl, seed }: SeedCrawl): boolean {
    return (
      this.db.get('SELECT 1 FROM seedCrawls WHERE crawl = ? AND seed = ? AND withdrawn', crawl, seed) !== undefined
    );
  }

  hasWithdrawalsIn(crawl: string): boolean {
    return this.db.get('SELECT 1 FROM seedCrawls WHERE crawl = ? AND withdrawn', crawl) !== undefined;
  }

  withdrawnSeedsIn(crawl: string): string[] {
    const sql = 'SELECT seed FROM seedCrawls WHERE crawl = ? AND withdrawn ORDER BY seed';
    return this.db.all<SeedCrawl>(sql, crawl).map(({ seed }) => seed);
  }

  withdrawals(): SeedCrawl[] {
    return this.db.all('SELECT crawl, seed FROM seedCrawls WHERE withdrawn');
  }

  /** The captures follow once `staleWithdrawals` has been acted on. */
  setWithdrawn(seedCrawl: SeedCrawl, isWithdrawn: boolean): void {
    this.db.run('UPDATE seedCrawls SET withdrawn = ? WHERE id = ?', Number(isWithdrawn), this.idOf(seedCrawl));
  }

  /** Returns the captures of a crawl, or the one that is named, whose mark differs from what their holders say. */
  staleWithdrawals(crawl: string, only?: Capture): Capture[] {
    const isStale = `nearKey NOT NULL AND withdrawn != ${IS_WITHDRAWN}`;
    return only
      ? this.db.all(`SELECT * FROM captures WHERE id = ? AND ${isStale}`, only.id)
      : this.db.all(`SELECT * FROM captures WHERE crawl = ? AND ${isStale}`, crawl);
  }

  completedAt(crawl: string): number | undefined {
    return this.db.get<{ warcBytes: number }>('SELECT warcBytes FROM completedHoldings WHERE crawl = ?', crawl)
      ?.warcBytes;
  }

  markCompleted(crawl: string, warcBytes: number): void {
    this.db.run('INSERT OR REPLACE INTO completedHoldings VALUES (?, ?)', crawl, warcBytes);
  }

  remove({ id }: Capture): void {
    this.db.run('DELETE FROM holdings WHERE capture = ?', id);
  }

  /** The seed's landings stay, since they say which addresses its restriction covers. */
  removeSeedCrawl(seedCrawl: SeedCrawl): void {
    const id = this.idOf(seedCrawl);
    this.db.run('DELETE FROM holdings WHERE holder = ?', id);
    this.db.run('DELETE FROM seedCrawls WHERE id = ?', id);
  }

  forget(crawl: string): void {
    this.db.run('DELETE FROM holdings WHERE holder IN (SELECT id FROM seedCrawls WHERE crawl = ?)', crawl);
    this.db.run('DELETE FROM seedCrawls WHERE crawl = ?', crawl);
    this.db.run('DELETE FROM completedHoldings WHERE crawl = ?', crawl);
  }

  private idOf({ crawl, seed }: SeedCrawl): number {
    const known = this.db.get<{ id: number }>('SELECT id FROM seedCrawls WHERE crawl = ? AND seed = ?', crawl, seed);
    const insert = 'INSERT INTO seedCrawls (crawl, seed) VALUES (?, ?) RETURNING id';
    return (known ?? (this.db.get(insert, crawl, seed) as { id: number })).id;
  }
}
