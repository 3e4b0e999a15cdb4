import { type Reason, serializeReason } from '../../../shared/reasons.ts';
import { withoutSessionIds } from '../../../shared/url/session-ids.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Database } from '../../archive/cache/database.ts';
import type { Discovery, Entry, Identity, Role, State, Tally } from '../frontier/entry.ts';
import { Frontiers, fromRow, type Row } from './frontiers.ts';

/** An entry in these states is queued if the crawl finds another way to it. */
const PROVISIONAL: State[] = ['beyondDepth', 'outOfScope', 'trap', 'loading'];
const PENDING: State[] = ['queued', 'waiting'];
const LAST = 1_000_000_000;
const BATCH = 1000;

/** These are the fields of an entry in frontier.jsonl.gz, beside its reason. */
export const SAVED_FIELDS = 'seed role key url host depth hops via priority state fresh'.split(' ') as (keyof Fields)[];
type Fields = Omit<Entry, 'reason' | 'comesLast' | 'requestKey'> & { host: string; priority: number };

/** A line of that file holds an entry, or the JSON of what the crawl has learned about a seed. */
export type SavedLine =
  { fields: Record<string, string | number | null>; reason: Reason | null } | { seed: number; learned: string };

interface EntryFilter {
  reason?: Reason | null;
  limit?: number;
  offset?: number;
}

/** Holds every address that a crawl has met, and its state. It is in the cache, and so outlasts a crash. */
export class Frontier {
  static readonly schema = Frontiers.schema;

  /** This is called with each entry that is queued. */
  onQueued: (entry: Entry) => void = () => {};

  constructor(
    private readonly db: Database,
    private readonly archive: Pick<Archive, 'cache' | 'changes'>,
    readonly crawl: string,
  ) {}

  static of(archive: Pick<Archive, 'cache' | 'changes'>, crawl: string): Frontier {
    return archive.cache.table(Frontier, archive, crawl);
  }

  together<Result>(work: () => Result): Result {
    return this.archive.cache.batch(work);
  }

  find(found: Identity): Entry | undefined {
    const sql = 'SELECT * FROM frontier WHERE crawl = ? AND seed = ? AND role = ? AND key = ?';
    return this.one(sql, this.crawl, found.seed, found.role, keyOf(found));
  }

  /** Adds or updates an entry. With `depthMatters`, a page found nearer to the seed is processed again. */
  offer(found: Discovery, state: State, reason: Reason | null, depthMatters: boolean): void {
    const known = this.find(found);
    if (!known) return this.put(found, state, reason);
    if (PROVISIONAL.includes(known.state)) {
      // Going deeper queues what lies beyond the limit, so harm must be known of that too.
      const isHarm = state === 'harmful' && known.state === 'beyondDepth';
      if (state === 'queued' || isHarm) this.put(found, state, reason);
    } else if (state === 'harmful') {
      if (known.state === 'queued' && known.hops !== '') this.put(found, state, reason);
    } else if (state === 'queued' && found.depth < known.depth && found.role === 'page') {
      const again = depthMatters && ['active', 'captured', 'redirected'].includes(known.state);
      if (again || PENDING.includes(known.state)) this.put(found, again ? 'queued' : known.state, null);
    }
  }

  /** Claims a redirect's target for the job that followed it, unless it is done or another job has it. */
  claim(found: Discovery): Entry | undefined {
    const known = this.find(found);
    if (known && ![...PROVISIONAL, 'queued', 'redirected', 'sampled'].includes(known.state)) return undefined;
    this.put(known?.state === 'queued' && known.depth < found.depth ? known : found, 'active', null);
    return this.find(found);
  }

  put(found: Discovery, state: State, reason: Reason | null): void {
    const { host } = new URL(found.url);
    // A page's parts come before any further page, so a crawl that is stopped has whole pages.
    const priority = found.comesLast ? LAST : (found.priority ?? (found.role === 'page' ? found.depth : -1));
    this.db.run(
      `INSERT INTO frontier (crawl, seed, role, key, url, host, depth, hops, via, priority, state, reason)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET url = excluded.url, depth = excluded.depth, hops = excluded.hops, via = excluded.via,
         priority = excluded.priority, state = excluded.state, reason = excluded.reason`,
      this.crawl,
      found.seed,
      found.role,
      keyOf(found),
      found.url,
      host,
      found.depth,
      found.hops,
      found.via,
      priority,
      state,
      toColumn(reason),
    );
    if (state === 'queued') this.onQueued(this.find(found) as Entry);
    if (state === 'leftOut') this.archive.changes.add(found.url);
  }

  /** Does nothing if the entry was queued anew meanwhile. */
  finish(entry: Entry, state: State, reason: Reason | null = null): void {
    const sql = `UPDATE frontier SET state = ?, reason = ? WHERE id = ? AND state = 'active' AND depth = ?`;
    this.db.run(sql, state, toColumn(reason), entry.id, entry.depth);
    if (state === 'leftOut') this.archive.changes.add(entry.url);
  }

  /** Counts an attempt, and queues the entry again. */
  retry(entry: Entry, fresh = entry.fresh > 0): void {
    const sql = `UPDATE frontier SET state = 'queued', attempts = attempts + 1, fresh = ? WHERE id = ?`;
    this.db.run(sql, Number(fresh), entry.id);
    this.onQueued(this.one('SELECT * FROM frontier WHERE id = ?', entry.id) as Entry);
  }

  /** Queues an address in any state, and resets its attempts. */
  requeue(found: Discovery, fresh: boolean): void {
    this.put(found, 'queued', null);
    const { id } = this.find(found) as Entry;
    this.db.run('UPDATE frontier SET attempts = 0, fresh = ? WHERE id = ?', Number(fresh), id);
  }

  /** Queues what a limit held back from a seed, down to a depth. `reopen` handles the POST requests. */
  release(seed: number, state: 'beyondDepth' | 'overLimit', depth: number | null): void {
    const sql = `UPDATE frontier SET state = iif(instr(key, ' '), 'loading', 'queued'), reason = NULL
      WHERE crawl = ? AND seed = ? AND state = ? AND depth <= coalesce(?, depth)`;
    this.db.run(sql, this.crawl, seed, state, depth);
  }

  /** Takes what `matches` out of the queue or, without `reason`, only finds it. Returns the addresses. */
  exclude(matches: (url: string) => boolean, reason?: Reason): string[] {
    const sql = `SELECT id, url, state FROM frontier
      WHERE crawl = ? AND state IN ('queued', 'waiting', 'active') AND hops != ''`;
    const found = this.db.all<Pick<Entry, 'id' | 'url' | 'state'>>(sql, this.crawl).filter(({ url }) => matches(url));
    this.together(() => {
      // An active job checks the rules again by itself.
      for (const { id } of reason ? found.filter(({ state }) => state !== 'active') : []) {
        this.db.run(`UPDATE frontier SET state = 'excluded', reason = ? WHERE id = ?`, toColumn(reason), id);
      }
    });
    return found.map(({ url }) => url);
  }

  /** Marks an entry whose response was a refusal, whatever its status. */
  markBlocked(entry: Entry, reason: Reason | null): void {
    this.db.run(
      `UPDATE frontier SET state = 'blocked', fresh = 1, reason = ? WHERE id = ?`,
      toColumn(reason),
      entry.id,
    );
  }

  /** Starts a run: queues all that is unfinished or failed, and returns the hosts with work. */
  reopen(): string[] {
    const unfinished = `crawl = ? AND state IN ('active', 'waiting', 'loading', 'failed', 'blocked', 'partial')`;
    const posts = `${unfinished} AND instr(key, ' ') > 0`;
    const requeue = `UPDATE frontier SET state = 'queued', attempts = 0, reason = NULL`;
    this.together(() => {
      // Only its page can send a POST again, and may then send another.
      this.db.run(
        `${requeue} WHERE crawl = ? AND state = 'captured' AND role IN ('page', 'frame')
         AND (seed, url) IN (SELECT seed, via FROM frontier WHERE ${posts})`,
        this.crawl,
        this.crawl,
      );
      this.db.run(`UPDATE frontier SET state = 'absent' WHERE ${posts}`, this.crawl);
      this.db.run(`${requeue} WHERE ${unfinished}`, this.crawl);
    });
    const sql = `SELECT DISTINCT host FROM frontier WHERE crawl = ? AND state = 'queued'`;
    return this.db.all<{ host: string }>(sql, this.crawl).map(({ host }) => host);
  }

  tallies(): Tally[] {
    return this.db.all('SELECT * FROM tallies WHERE crawl = ? AND count > 0', this.crawl);
  }

  count(seed: number, role: Role, states?: State[]): number {
    const rows = this.db.all<Tally>(
      'SELECT * FROM tallies WHERE crawl = ? AND seed = ? AND role = ?',
      this.crawl,
      seed,
      role,
    );
    return rows.reduce((sum, { state, count }) => sum + (!states || states.includes(state) ? count : 0), 0);
  }

  /** Returns the entry of the seed's own address, or of the last address that it redirected to. */
  seedEntry(seed: number): Entry | undefined {
    return this.one(
      `SELECT * FROM frontier WHERE crawl = ? AND seed = ? AND role = 'page' AND depth = 0
       ORDER BY reason IS NULL, id DESC LIMIT 1`,
      this.crawl,
      seed,
    );
  }

  list(states: State[], roles: Role[], limit: number, offset = 0): Entry[] {
    return this.many(
      `SELECT * FROM frontier WHERE id IN (
         SELECT id FROM frontier
         WHERE crawl = ? AND state IN (SELECT value FROM json_each(?)) AND role IN (SELECT value FROM json_each(?))
         ORDER BY id LIMIT ? OFFSET ?
       ) ORDER BY id`,
      this.crawl,
      JSON.stringify(states),
      JSON.stringify(roles),
      limit,
      offset,
    );
  }

  /** Returns the reasons for which a seed's addresses are in this state, each once. */
  reasons(seed: number, state: State, limit: number): Reason[] {
    const sql =
      'SELECT DISTINCT reason FROM frontier WHERE crawl = ? AND seed = ? AND state = ? AND reason NOT NULL LIMIT ?';
    return this.db.all<{ reason: string }>(sql, this.crawl, seed, state, limit).map(({ reason }) => JSON.parse(reason));
  }

  countByReason(seed: number, state: State): { reason: Reason; count: number }[] {
    const sql = `SELECT reason, count(*) AS count FROM frontier
      WHERE crawl = ? AND seed = ? AND state = ? AND reason NOT NULL GROUP BY reason`;
    return this.db.all<Row<{ reason: Reason; count: number }>>(sql, this.crawl, seed, state).map(fromRow);
  }

  /** Returns a seed's entries in some states and, if one is given, with one reason. */
  ofSeed(seed: number, states: State[], { reason = null, limit = -1, offset = 0 }: EntryFilter = {}): Entry[] {
    const sql = `SELECT * FROM frontier WHERE crawl = ?1 AND seed = ?2 AND state IN (SELECT value FROM json_each(?3))
      AND (?4 IS NULL OR reason = ?4) LIMIT ?5 OFFSET ?6`;
    return this.many(sql, this.crawl, seed, JSON.stringify(states), toColumn(reason), limit, offset);
  }

  *inStates(states: State[]): Generator<Entry> {
    const sql = 'SELECT * FROM frontier WHERE crawl = ? AND state IN (SELECT value FROM json_each(?))';
    for (const row of this.db.each<Row<Entry>>(sql, this.crawl, JSON.stringify(states))) yield fromRow(row);
  }

  /** Returns the parts of a seed's pages that the crawl met and did not get. */
  missedParts(seed: number): Entry[] {
    const sql = `SELECT * FROM frontier
      WHERE crawl = ? AND seed = ? AND role IN ('embed', 'frame') AND state != 'captured'`;
    return this.many(sql, this.crawl, seed);
  }

  /** Yields all entries in the order of their discovery, a batch at a time. No query stays open meanwhile. */
  *batches(): Generator<(Entry & Fields)[]> {
    const sql = `SELECT * FROM frontier INDEXED BY frontierByCrawl
      WHERE crawl = ? AND id > ? ORDER BY id LIMIT ${BATCH}`;
    for (let after: number | undefined = 0; after !== undefined; ) {
      const entries: (Entry & Fields)[] = this.db.all<Row<Entry & Fields>>(sql, this.crawl, after).map(fromRow);
      if (entries.length > 0) yield entries;
      after = entries.at(-1)?.id;
    }
  }

  get isEmpty(): boolean {
    return this.db.get('SELECT 1 FROM tallies WHERE crawl = ?', this.crawl) === undefined;
  }

  /** Returns, as JSON, what the crawl has learned about a seed. */
  learned(seed: number): string | undefined {
    const sql = 'SELECT learned FROM crawlSeeds WHERE crawl = ? AND seed = ?';
    return this.db.get<{ learned: string }>(sql, this.crawl, seed)?.learned;
  }

  allLearned(): { seed: number; learned: string }[] {
    return this.db.all('SELECT seed, learned FROM crawlSeeds WHERE crawl = ?', this.crawl);
  }

  saveLearned(seed: number, json: string): void {
    this.db.run('INSERT OR REPLACE INTO crawlSeeds VALUES (?, ?, ?)', this.crawl, seed, json);
  }

  /** Loads a saved frontier in one transaction. */
  async restore(lines: AsyncIterable<SavedLine>): Promise<void> {
    const insert = `INSERT INTO frontier (crawl, reason, ${SAVED_FIELDS.join()})
      VALUES (?, ?${', ?'.repeat(SAVED_FIELDS.length)})`;
    this.db.exec('BEGIN IMMEDIATE');
    try {
      for await (const line of lines) {
        if ('learned' in line) {
          this.saveLearned(line.seed, line.learned);
          continue;
        }
        const { fields, reason } = line;
        this.db.run(insert, this.crawl, toColumn(reason), ...SAVED_FIELDS.map((name) => fields[name] ?? null));
        if (fields.state === 'leftOut') this.archive.changes.add(String(fields.url));
      }
      this.db.exec('COMMIT');
    } catch (error) {
      if (this.db.isTransaction) this.db.exec('ROLLBACK');
      throw error;
    }
  }

  clear(): void {
    this.together(() => {
      for (const { url } of this.inStates(['leftOut'])) this.archive.changes.add(url);
      this.db.run('DELETE FROM frontier WHERE crawl = ?', this.crawl);
      this.db.run('DELETE FROM tallies WHERE crawl = ?', this.crawl);
      this.db.run('DELETE FROM crawlSeeds WHERE crawl = ?', this.crawl);
    });
  }

  private one(sql: string, ...values: (string | number | null)[]): Entry | undefined {
    const row = this.db.get<Row<Entry>>(sql, ...values);
    return row && fromRow(row);
  }

  private many(sql: string, ...values: (string | number | null)[]): Entry[] {
    return this.db.all<Row<Entry>>(sql, ...values).map(fromRow);
  }
}

function toColumn(reason: Reason | null | undefined): string | null {
  return reason ? serializeReason(reason) : null;
}

function keyOf({ url, requestKey }: Identity): string {
  return withoutSessionIds(url) + (requestKey ? ` ${requestKey}` : '');
}
