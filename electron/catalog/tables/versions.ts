import type { Database } from '../../archive/cache/database.ts';

/** This is what reading one version gave. Versions with the same source share it. */
export interface VersionReading {
  /** This is the ID of its text. A version that could not be read has 0. */
  text: number;
  /** This is the key of the object that it may be a copy of. */
  original: string | null;
  /** These pages, as JSON, are pictures that may show text. */
  scannedPages: string | null;
  /** SQLite stores this flag and the next as 1 or 0. */
  isPicture: number;
  awaitsOcr: number;
}

export interface Version extends VersionReading {
  capture: number;
  time: number;
  isSignedIn: number;
  /** The source changes when the version has to be read again. It is null for an answer that the page is gone. */
  source: string | null;
}

export type WaitingScan = Pick<Version, 'capture' | 'source' | 'scannedPages'> & { record: number };

const COLUMNS = [
  'capture',
  'time',
  'isSignedIn',
  'source',
  'text',
  'original',
  'scannedPages',
  'isPicture',
  'awaitsOcr',
] as const;

/** Lists the versions of each record that are not withdrawn, the earliest first. */
export class Versions {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS versions (
      record INTEGER, place INTEGER, capture INTEGER NOT NULL, time INTEGER NOT NULL, isSignedIn INTEGER NOT NULL,
      source TEXT, text INTEGER NOT NULL, original TEXT, scannedPages TEXT, isPicture INTEGER NOT NULL,
      awaitsOcr INTEGER NOT NULL, PRIMARY KEY (record, place)
    ) WITHOUT ROWID;
    CREATE INDEX IF NOT EXISTS versionsByText ON versions (text);
    CREATE INDEX IF NOT EXISTS versionsByOriginal ON versions (original) WHERE original NOT NULL;
    CREATE INDEX IF NOT EXISTS versionsAwaitingOcr ON versions (isPicture) WHERE awaitsOcr;
  `;

  constructor(private readonly db: Database) {}

  of(record: number): Version[] {
    return this.db.all(`SELECT ${COLUMNS.join()} FROM versions WHERE record = ? ORDER BY place`, record);
  }

  /** Replaces a record's versions from this place on. */
  put(record: number, versions: Version[], from: number): void {
    this.db.run('DELETE FROM versions WHERE record = ? AND place >= ?', record, from);
    const insert = `INSERT INTO versions VALUES (?, ?${', ?'.repeat(COLUMNS.length)})`;
    for (const [place, version] of versions.entries())
      if (place >= from) this.db.run(insert, record, place, ...COLUMNS.map((column) => version[column]));
  }

  hasText(text: number): boolean {
    return this.db.get('SELECT 1 FROM versions WHERE text = ?', text) !== undefined;
  }

  allTexts(): number[] {
    const sql = 'SELECT json_group_array(DISTINCT text) AS texts FROM versions';
    return JSON.parse(this.db.get<{ texts: string }>(sql)?.texts ?? '[]');
  }

  /** Documents come before pictures, most of which are photographs. */
  nextScan(withPictures: boolean): WaitingScan | undefined {
    const sql = `SELECT record, capture, source, scannedPages FROM versions INDEXED BY versionsAwaitingOcr
      WHERE awaitsOcr AND isPicture <= ? ORDER BY isPicture`;
    return this.db.get(sql, Number(withPictures));
  }

  countScans(): { files: number; pages: number; pictures: number } {
    const sql = `SELECT count(*) AS files, total(iif(isPicture, 0, pages)) AS pages, total(isPicture) AS pictures FROM (
      SELECT DISTINCT record, source, isPicture, json_array_length(scannedPages) AS pages
      FROM versions INDEXED BY versionsAwaitingOcr WHERE awaitsOcr
    )`;
    return this.db.get(sql) ?? { files: 0, pages: 0, pictures: 0 };
  }

  finishScan({ record, source }: WaitingScan): void {
    this.db.run('UPDATE versions SET awaitsOcr = 0 WHERE record = ? AND source IS ?', record, source);
  }

  queueAllScans(): void {
    this.db.run('UPDATE versions SET awaitsOcr = 1 WHERE scannedPages NOT NULL');
  }
}
