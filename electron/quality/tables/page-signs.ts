import type { Database } from '../../archive/cache/database.ts';

export interface PageSigns {
  errorMessage: string | null;
  /** This is what the page wants a plug-in to play. */
  plugIn: string | null;
}

/** Keeps what was read from each page, by its WARC record's ID. */
export class PageSignsTable {
  static readonly schema =
    'CREATE TABLE IF NOT EXISTS pageSigns (recordId TEXT PRIMARY KEY, errorMessage TEXT, plugIn TEXT)';

  constructor(private readonly db: Database) {}

  of(recordId: string): PageSigns | undefined {
    return this.db.get('SELECT errorMessage, plugIn FROM pageSigns WHERE recordId = ?', recordId);
  }

  remove(recordId: string): void {
    this.db.run('DELETE FROM pageSigns WHERE recordId = ?', recordId);
  }

  put(recordId: string, { errorMessage, plugIn }: PageSigns): void {
    this.db.run('INSERT OR REPLACE INTO pageSigns VALUES (?, ?, ?)', recordId, errorMessage, plugIn);
  }
}
