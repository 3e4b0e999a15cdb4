// This is the only importer of SQLite. Only the classes in a feature's `tables/` folder may import it.
import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { isUnexplained, sqliteFaultOf } from './sqlite-fault.ts';

type Value = string | number | null | Uint8Array;

/** The binding is slow to make objects of rows, and those that it makes are slow to use. So they come as arrays. */
class Statement {
  private readonly names: string[];
  private readonly blank: Record<string, unknown>;

  constructor(readonly prepared: StatementSyncInstance) {
    prepared.setReturnArrays(true);
    this.names = prepared.columns().map(({ name }) => name);
    this.blank = Object.fromEntries(this.names.map((name) => [name, null]));
  }

  rowOf<Row>(values: unknown[]): Row {
    const row = { ...this.blank };
    for (let at = 0; at < values.length; at++) row[this.names[at] as string] = values[at];
    return row as Row;
  }
}

export class Database {
  private readonly connection: DatabaseSyncInstance;
  private readonly statements = new Map<string, Statement>();
  private readonly iterating = new Set<StatementSyncInstance>();
  /** A `SharedCommit` sets this while it keeps a transaction open between batches. It commits that transaction. */
  commitPending: (() => void) | undefined;
  /** Is called when a statement fails because the file is damaged, and returns the error to throw instead. */
  onCorrupt: ((cause: unknown) => Error) | undefined;

  constructor(path: string, busyTimeoutMs: number) {
    this.connection = new DatabaseSync(path, { timeout: busyTimeoutMs });
  }

  get isTransaction(): boolean {
    return this.connection.isTransaction;
  }

  /** Reads the whole file, and tells whether its structure is sound. */
  isIntact(): boolean {
    try {
      return Object.values(this.connection.prepare('PRAGMA quick_check(1)').get() ?? {})[0] === 'ok';
    } catch (error) {
      return sqliteFaultOf(error) !== 'corrupt';
    }
  }

  exec(sql: string): void {
    this.commitPending?.();
    try {
      this.connection.exec(sql);
    } catch (error) {
      throw this.diagnose(error);
    }
  }

  /** Returns how many rows changed. */
  run(sql: string, ...values: Value[]): number {
    try {
      return Number(this.prepare(sql).prepared.run(...values).changes);
    } catch (error) {
      throw this.diagnose(error);
    }
  }

  get<Row>(sql: string, ...values: Value[]): Row | undefined {
    try {
      const statement = this.prepare(sql);
      const found = statement.prepared.get(...values) as unknown[] | undefined;
      return found && statement.rowOf<Row>(found);
    } catch (error) {
      throw this.diagnose(error);
    }
  }

  all<Row>(sql: string, ...values: Value[]): Row[] {
    try {
      const statement = this.prepare(sql);
      return (statement.prepared.all(...values) as unknown[][]).map((found) => statement.rowOf<Row>(found));
    } catch (error) {
      throw this.diagnose(error);
    }
  }

  /** The driver's iterator does not hold its statement, and crashes the process if that is collected under it. */
  *each<Row>(sql: string, ...values: Value[]): Generator<Row> {
    let statement: StatementSyncInstance | undefined;
    try {
      statement = this.connection.prepare(sql);
      this.iterating.add(statement);
      yield* statement.iterate(...values) as Iterable<Row>;
    } catch (error) {
      throw this.diagnose(error);
    } finally {
      if (statement) this.iterating.delete(statement);
    }
  }

  transaction<Result>(work: () => Result): Result {
    this.commitPending?.();
    if (this.isTransaction) return work();
    this.run('BEGIN IMMEDIATE');
    try {
      const result = work();
      this.run('COMMIT');
      return result;
    } catch (error) {
      // SQLite has rolled back by itself if the disk is full.
      if (this.isTransaction) this.run('ROLLBACK');
      throw error;
    }
  }

  close(): void {
    this.commitPending?.();
    // The connection lingers until its statements are collected, and must hold no lock meanwhile.
    if (this.isTransaction) this.connection.exec('ROLLBACK');
    this.statements.clear();
    this.connection.close();
  }

  private diagnose(error: unknown): unknown {
    if (!this.onCorrupt) return error;
    const isCorrupt = sqliteFaultOf(error) === 'corrupt' || (isUnexplained(error) && !this.isIntact());
    return isCorrupt ? this.onCorrupt(error) : error;
  }

  private prepare(sql: string): Statement {
    let statement = this.statements.get(sql);
    if (!statement) {
      statement = new Statement(this.connection.prepare(sql));
      this.statements.set(sql, statement);
    }
    return statement;
  }
}

/** All texts that begin with a prefix sort between it and the prefix with this added. */
export const LAST_CHARACTER = '\u{10ffff}';
