import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Database } from './database.ts';
import { sqliteFaultOf } from './sqlite-fault.ts';
import { SharedCommit } from './shared-commit.ts';

/** Raise this with any change to a table or to what is indexed. The cache is then rebuilt from the plain files. */
const SCHEMA_VERSION = 4;
/** Indexing rewrites the same pages many times, so they stay in memory and in the log for 32 MB. */
const TUNING = 'PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 8000';
const BUSY_TIMEOUT_MS = 10_000;

/** A class in a feature's `tables/` folder. Only such a class is given the SQLite handle. */
interface TableOwner<Owner, Arguments extends unknown[]> {
  readonly schema: string;
  new (db: Database, ...values: Arguments): Owner;
}

/** The SQLite database in `cache/`. All that it holds can be derived from the archive's plain files. */
export class Cache {
  readonly #db: Database;
  private readonly schemas = new Set<string>();
  private commits: SharedCommit | undefined;

  private constructor(db: Database) {
    this.#db = db;
  }

  /** Returns undefined if the cache is missing, unreadable, or from another version. */
  static open(folder: string): Cache | undefined {
    let db: Database | undefined;
    try {
      db = connect(folder);
      db.exec(TUNING);
      if (db.get<{ user_version: number }>('PRAGMA user_version')?.user_version === SCHEMA_VERSION)
        return new Cache(db);
    } catch (error) {
      const fault = sqliteFaultOf(error);
      if (fault !== 'corrupt' && fault !== 'cannotOpen' && fault !== 'readOnly') throw error;
    }
    db?.close();
    return undefined;
  }

  static create(folder: string): Cache {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    mkdirSync(folder);
    const db = connect(folder);
    db.exec(`PRAGMA journal_mode = WAL; ${TUNING}; PRAGMA user_version = ${SCHEMA_VERSION}`);
    return new Cache(db);
  }

  /** SQLite keeps a database without a name in a temporary file, which goes when it is closed. */
  static temporary(): Cache {
    return new Cache(new Database('', 0));
  }

  /** Makes the owner of some tables, and creates those tables if they are missing. */
  table<Owner, Arguments extends unknown[]>(owner: TableOwner<Owner, Arguments>, ...values: Arguments): Owner {
    if (!this.schemas.has(owner.schema)) {
      this.#db.exec(owner.schema);
      // A transaction that is rolled back takes its new tables with it.
      if (!this.#db.isTransaction) this.schemas.add(owner.schema);
    }
    return new owner(this.#db, ...values);
  }

  transaction<Result>(work: () => Result): Result {
    return this.#db.transaction(work);
  }

  /** Runs `work` as a transaction that, during a crawl, shares its commit with others. */
  batch<Result>(work: () => Result): Result {
    return this.commits ? this.commits.run(work) : this.#db.transaction(work);
  }

  /** Lets batches share commits until the function that it returns is called. That throws if any was lost. */
  shareCommits(): () => void {
    const commits = new SharedCommit(this.#db);
    this.commits = commits;
    return () => {
      this.commits = undefined;
      commits.finish();
    };
  }

  close(): void {
    this.#db.close();
  }
}

function connect(folder: string): Database {
  return new Database(join(folder, 'index.sqlite'), BUSY_TIMEOUT_MS);
}
