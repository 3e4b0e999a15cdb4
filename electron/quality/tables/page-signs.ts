import type { Database } from '../../archive/cache/database.ts';

/** Describes a seed's home page. Words and links are kept as checksums, since they are only compared. */
export interface HomeSigns {
  words: number[];
  links: number[];
  /** In these words the page says that it only holds the place of a site. */
  parking: string | null;
}

export interface PageSigns {
  errorMessage: string | null;
  /** This is what the page wants a plug-in to play. */
  plugIn: string | null;
  home: HomeSigns | null;
}

/** Keeps what was read from each page, by its WARC record's ID. */
export class PageSignsTable {
  static readonly schema =
    'CREATE TABLE IF NOT EXISTS pageSigns (recordId TEXT PRIMARY KEY, errorMessage TEXT, plugIn TEXT, home TEXT)';

  constructor(private readonly db: Database) {}

  of(recordId: string): PageSigns | undefined {
    const sql = 'SELECT errorMessage, plugIn, home FROM pageSigns WHERE recordId = ?';
    const row = this.db.get<Omit<PageSigns, 'home'> & { home: string }>(sql, recordId);
    return row && { ...row, home: JSON.parse(row.home) };
  }

  remove(recordId: string): void {
    this.db.run('DELETE FROM pageSigns WHERE recordId = ?', recordId);
  }

  put(recordId: string, { errorMessage, plugIn, home }: PageSigns): void {
    const sql = 'INSERT OR REPLACE INTO pageSigns VALUES (?, ?, ?, ?)';
    this.db.run(sql, recordId, errorMessage, plugIn, JSON.stringify(home));
  }
}
