import { type Database, LAST_CHARACTER } from '../../archive/cache/database.ts';

/** Queues the records whose effective values must be worked out again, with higher pages first. */
export class IndexQueue {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS unindexed (number INTEGER PRIMARY KEY, rank INTEGER NOT NULL);
    CREATE INDEX IF NOT EXISTS unindexedByRank ON unindexed (rank);
  `;

  constructor(private readonly db: Database) {}

  get length(): number {
    return this.db.get<{ count: number }>('SELECT count(*) AS count FROM unindexed')?.count ?? 0;
  }

  first(): number | undefined {
    return this.db.get<{ number: number }>('SELECT number FROM unindexed ORDER BY rank LIMIT 1')?.number;
  }

  /** Returns whether the record was waiting. */
  remove(number: number): boolean {
    return this.db.run('DELETE FROM unindexed WHERE number = ?', number) > 0;
  }

  add(id: string): void {
    this.addWhere('id = ?', id);
  }

  /** Returns the numbers of all waiting records. */
  all(): number[] {
    const sql = 'SELECT json_group_array(number) AS numbers FROM unindexed';
    return JSON.parse(this.db.get<{ numbers: string }>(sql)?.numbers ?? '[]');
  }

  keepOnly(numbers: number[]): void {
    const sql = 'DELETE FROM unindexed WHERE number NOT IN (SELECT value FROM json_each(?))';
    this.db.run(sql, JSON.stringify(numbers));
  }

  addAll(): void {
    this.addWhere('true');
  }

  addChildrenOf(parent: number): void {
    this.addWhere('parent = ?', parent);
  }

  addFoundOn(key: string): void {
    this.addWhere('viaKey = ?', key);
  }

  /** Adds the records that name this one as their original. */
  addCopiesOf(key: string): void {
    this.addWhere('number IN (SELECT record FROM versions WHERE original = ?)', key);
  }

  /** Adds the records whose keys begin with `prefix`, in either case. */
  addBelow(prefix: string): void {
    this.addWhere('key COLLATE NOCASE BETWEEN ? AND ?', prefix, prefix + LAST_CHARACTER);
  }

  /** Adds the records that a seed holds a version of. */
  addHeldBy(seed: string): void {
    this.addWhere('number IN (SELECT number FROM recordSeeds WHERE seed = ?)', seed);
  }

  /** Adds the records that inherit from a seed's row directly. The others learn of a change from their higher pages. */
  addHeirsOf(seed: string): void {
    const signedIn = 'SELECT number FROM records WHERE seed = ?1 AND isSignedIn';
    // The plus keeps SQLite from going through the top records of all seeds.
    this.addWhere(`seed = ?1 AND (+parent IS NULL OR +parent IN (${signedIn}))`, seed);
  }

  private addWhere(condition: string, ...values: (string | number)[]): void {
    const sql = `INSERT OR IGNORE INTO unindexed SELECT number, depth * 2 + isEmbedded FROM records WHERE ${condition}`;
    this.db.run(sql, ...values);
  }
}
