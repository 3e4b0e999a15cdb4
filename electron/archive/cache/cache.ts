import { existsSync, mkdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DiskTrouble, isDiskFull } from '../disk-problem.ts';
import { Database } from './database.ts';
import { sqliteFaultOf } from './sqlite-fault.ts';
import { SharedCommit } from './shared-commit.ts';

/** Raise this with any change to a table or to what is indexed. The cache is then rebuilt from the plain files. */
const SCHEMA_VERSION = 11;
/** Indexing rewrites the same pages many times, so they stay in memory and in the log for 32 MB. */
const TUNING = 'PRAGMA synchronous = NORMAL; PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 8000';
const BUSY_TIMEOUT_MS = 10_000;
const DATABASE_FILE = 'index.sqlite';
/** Whichever process finds the cache damaged leaves this file in it, and the next opening rebuilds it. */
const DAMAGE_MARK = 'damaged';

/** This passes as soon as the archive is opened anew, so a crawl goes on as after trouble with the disk. */
export class CacheDamaged extends DiskTrouble {}

export function isMarkedDamaged(folder: string): boolean {
  return existsSync(join(folder, DAMAGE_MARK));
}

function inodeOf(folder: string): number | undefined {
  return statSync(join(folder, DATABASE_FILE), { throwIfNoEntry: false })?.ino;
}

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
  private readonly inode: number | undefined;
  /** This becomes true once this process has found the file damaged. */
  isDamaged = false;

  private constructor(
    db: Database,
    private readonly folder?: string,
  ) {
    this.#db = db;
    if (folder === undefined) return;
    this.inode = inodeOf(folder);
    db.onCorrupt = (cause) => this.markDamaged(cause);
  }

  /** Returns undefined if the cache is missing, damaged, unreadable, or from another version. */
  static open(folder: string): Cache | undefined {
    if (isMarkedDamaged(folder) || inodeOf(folder) === undefined) return undefined;
    let db: Database | undefined;
    try {
      db = connect(folder);
      db.exec(TUNING);
      if (db.get<{ user_version: number }>('PRAGMA user_version')?.user_version === SCHEMA_VERSION)
        return new Cache(db, folder);
    } catch (error) {
      const fault = sqliteFaultOf(error);
      if (fault !== 'corrupt' && fault !== 'cannotOpen' && fault !== 'readOnly') {
        db?.close();
        throw error;
      }
    }
    db?.close();
    return undefined;
  }

  static create(folder: string): Cache {
    rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    mkdirSync(folder);
    const db = connect(folder);
    db.exec(`PRAGMA journal_mode = WAL; ${TUNING}; PRAGMA user_version = ${SCHEMA_VERSION}`);
    return new Cache(db, folder);
  }

  /** SQLite keeps a database without a name in a temporary file, which goes when it is closed. */
  static temporary(): Cache {
    return new Cache(new Database(isDiskFull(tmpdir()) ? ':memory:' : '', 0));
  }

  get isTemporary(): boolean {
    return this.folder === undefined;
  }

  /** Tells whether any process has found the cache damaged, or whether it has been deleted or rebuilt. */
  get isStale(): boolean {
    const { folder } = this;
    return folder !== undefined && (this.isDamaged || isMarkedDamaged(folder) || inodeOf(folder) !== this.inode);
  }

  /** Reads the whole file, and marks it if it is damaged. Damage can also show as a value that makes no sense. */
  check(): void {
    if (!this.isTemporary && !this.isDamaged && !this.#db.isIntact()) this.markDamaged();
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

  private markDamaged(cause?: unknown): CacheDamaged {
    this.isDamaged = true;
    try {
      writeFileSync(join(this.folder ?? '', DAMAGE_MARK), '');
    } catch {
      // The disk is full or read-only, and the archive is then read with a temporary cache.
    }
    return new CacheDamaged(`The cache in ${this.folder} is damaged, and is built again. Nothing is lost.`, { cause });
  }
}

function connect(folder: string): Database {
  return new Database(join(folder, DATABASE_FILE), BUSY_TIMEOUT_MS);
}
