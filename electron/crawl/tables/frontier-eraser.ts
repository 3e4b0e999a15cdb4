import { type Reason, serializeReason } from '../../../shared/reasons.ts';
import type { Database } from '../../archive/cache/database.ts';
import type { Entry } from '../frontier/entry.ts';
import { Frontiers } from './frontiers.ts';

/** An entry for an erased address stays as excluded, so that neither Resume nor Patch fetches it again. */
export const ERASED: { state: 'excluded'; reason: Reason } = { state: 'excluded', reason: { code: 'erased' } };

/** Makes the changes that an erasure needs in the frontiers. */
export class FrontierEraser {
  static readonly schema = Frontiers.schema;

  constructor(private readonly db: Database) {}

  /** Yields the entries of all crawls whose addresses hold `text`. */
  mentioning(text: string): Iterable<Pick<Entry, 'id' | 'url' | 'state'> & { crawl: string }> {
    return this.db.each('SELECT id, url, state, crawl FROM frontier WHERE instr(url, ?)', text);
  }

  markErased(id: number): void {
    const sql = 'UPDATE frontier SET state = ?, reason = ? WHERE id = ?';
    this.db.run(sql, ERASED.state, serializeReason(ERASED.reason), id);
  }

  /** Removes a seed's entries, and moves the later seeds up by one. */
  removeSeed(crawl: string, seed: number): void {
    for (const table of ['frontier', 'tallies', 'crawlSeeds']) {
      this.db.run(`DELETE FROM ${table} WHERE crawl = ? AND seed = ?`, crawl, seed);
      // The way through negative numbers keeps the rows unique at every step.
      this.db.run(`UPDATE ${table} SET seed = -seed WHERE crawl = ? AND seed > ?`, crawl, seed);
      this.db.run(`UPDATE ${table} SET seed = -seed - 1 WHERE crawl = ? AND seed < 0`, crawl);
    }
  }
}
