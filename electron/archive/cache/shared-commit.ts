import type { Database } from './database.ts';

const WAIT_MS = 200;

/**
 * Lets the many small changes of a crawl share a commit, which costs more than they do. A kill loses the last few
 * together. The next opening indexes their records from the WARC, and the frontier has them as still to do.
 */
export class SharedCommit {
  private timer: NodeJS.Timeout | undefined;
  /** Once changes are lost, no later one may be kept: the index would pass over their records for good. */
  private loss: { error: unknown } | undefined;

  constructor(private readonly db: Database) {}

  /** Runs `work` like a transaction whose commit comes a little later. */
  run<Result>(work: () => Result): Result {
    const { db } = this;
    if (db.isTransaction && !db.commitPending) return work();
    // SQLite rolls back by itself when the disk is full.
    if (this.timer && !db.isTransaction) this.commit();
    if (this.loss) throw this.loss.error;
    if (!this.timer) {
      db.run('BEGIN IMMEDIATE');
      this.timer = setTimeout(() => this.commit(), WAIT_MS);
    }
    db.commitPending = undefined;
    try {
      const result = work();
      db.commitPending = () => this.commit();
      return result;
    } catch (error) {
      this.lose(error);
      throw error;
    }
  }

  /** Commits at once, and throws if anything was lost. */
  finish(): void {
    this.commit();
    if (this.loss) throw this.loss.error;
  }

  private commit(): void {
    if (!this.timer) return;
    try {
      this.db.run('COMMIT');
      this.stopWaiting();
    } catch (error) {
      this.lose(error);
    }
  }

  private lose(error: unknown): void {
    this.loss = { error };
    this.stopWaiting();
    if (this.db.isTransaction) this.db.run('ROLLBACK');
  }

  private stopWaiting(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.db.commitPending = undefined;
  }
}
