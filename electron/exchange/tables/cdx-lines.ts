import type { Database } from '../../archive/cache/database.ts';

export interface CdxEntry {
  url: string;
  mime: string;
  status: string;
  digest: string;
  length: string;
  offset: string;
  filename: string;
  method?: string;
  requestBody?: string;
}

/** Sorts the lines of an export's index by their bytes, in a temporary database. */
export class CdxLines {
  static readonly schema = 'CREATE TABLE IF NOT EXISTS cdxLines (place TEXT, entry TEXT)';

  constructor(private readonly db: Database) {
    // Nothing here is ever committed, which spares a commit for each line.
    db.exec('BEGIN');
  }

  /** `place` is the key and the timestamp. */
  add(place: string, entry: CdxEntry): void {
    this.db.run('INSERT INTO cdxLines VALUES (?, ?)', place, JSON.stringify(entry));
  }

  *cdxj(): Generator<string> {
    const sql = `SELECT place || ' ' || entry AS line FROM cdxLines ORDER BY line`;
    for (const { line } of this.db.each<{ line: string }>(sql)) yield `${line}\n`;
  }

  /** Yields the eleven columns that OpenWayback and OutbackCDX read. */
  *cdx(): Generator<string> {
    yield ' CDX N b a m s k r M S V g\n';
    const column = (name: keyof CdxEntry) => `replace(entry ->> '${name}', ' ', '%20')`;
    const columns = ['place', ...(['url', 'mime', 'status', 'digest'] as const).map(column), `'- -'`];
    columns.push(...(['length', 'offset', 'filename'] as const).map(column));
    const sql = `SELECT ${columns.join(` || ' ' || `)} AS line FROM cdxLines ORDER BY line`;
    for (const { line } of this.db.each<{ line: string }>(sql)) yield `${line}\n`;
  }
}
