import type { Database } from '../cache/database.ts';
import type { Capture } from '../capture.ts';

/** No record can be read from `offset` up to `end`. */
export interface DamagedStretch {
  warc: string;
  offset: number;
  end: number;
  message: string;
}

/** Holds the damage that was found in WARCs, and the warnings that nobody has been given yet. */
export class DamageIndex {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS damagedStretches (
      warc TEXT, offset INTEGER, end INTEGER NOT NULL, message TEXT NOT NULL, PRIMARY KEY (warc, offset)
    );
    -- The cache lacks something of these files. Each is known by the identity that it had at the time.
    CREATE TABLE IF NOT EXISTS faultyWarcs (name TEXT PRIMARY KEY, identity TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS notices (text TEXT PRIMARY KEY);
  `;

  constructor(private readonly db: Database) {}

  stretches(): DamagedStretch[] {
    return this.db.all('SELECT * FROM damagedStretches ORDER BY warc, offset');
  }

  addStretch({ warc, offset, end, message }: DamagedStretch): void {
    this.db.run('INSERT OR REPLACE INTO damagedStretches VALUES (?, ?, ?, ?)', warc, offset, end, message);
  }

  faultyWarcs(): { name: string; identity: string }[] {
    return this.db.all('SELECT * FROM faultyWarcs');
  }

  /** The first identity stays, since the file may have been put back in the meantime. */
  markFaulty(name: string, identity: string): void {
    this.db.run('INSERT OR IGNORE INTO faultyWarcs VALUES (?, ?)', name, identity);
  }

  updateIdentity(name: string, identity: string): void {
    this.db.run('UPDATE faultyWarcs SET identity = ? WHERE name = ?', identity, name);
  }

  /** Enters a file in the capture index, in place of a warcinfo record that cannot be read. */
  addWarc(name: string, crawl: string | null): void {
    this.db.run('INSERT OR IGNORE INTO warcs (name, crawl, indexedBytes) VALUES (?, ?, 0)', name, crawl);
  }

  setIndexedBytes(name: string, bytes: number): void {
    this.db.run('UPDATE warcs SET indexedBytes = ? WHERE name = ?', bytes, name);
  }

  crawlOf(warc: string): string | null {
    return this.db.get<Pick<Capture, 'crawl'>>('SELECT crawl FROM warcs WHERE name = ?', warc)?.crawl ?? null;
  }

  capturesIn(warc: string): Capture[] {
    return this.db.all('SELECT * FROM captures WHERE crawl IS ? AND warc = ?', this.crawlOf(warc), warc);
  }

  addNotice(text: string): void {
    this.db.run('INSERT OR IGNORE INTO notices VALUES (?)', text);
  }

  /** Returns the waiting warnings, and removes them. */
  takeNotices(): string[] {
    const texts = this.db.all<{ text: string }>('SELECT text FROM notices ORDER BY rowid').map(({ text }) => text);
    for (const text of texts) this.db.run('DELETE FROM notices WHERE text = ?', text);
    return texts;
  }
}
