import { isImported } from '../../warc/imported.ts';
import { type LocatedRecord, warcFields } from '../../warc/record.ts';
import { importedUrl } from '../../warc/route.ts';
import { readNote, type VolatileNote } from '../../warc/volatile-values.ts';
import type { Capture } from '../capture.ts';
import type { Database } from '../cache/database.ts';

const HINTS = ['title', 'seed', 'sourcetag', 'depth', 'hopsfromseed', 'via', 'page'] as const;

/** Hints are a producer's notes on how it came to a capture. Heritrix's `seed` is empty, and marks the seed itself. */
export type Hints = Partial<Record<(typeof HINTS)[number], string>>;

export interface MetadataRecord {
  url: string;
  crawl: string | null;
  warc: string;
  offset: number;
}

function hintsIn(payload: Buffer | undefined): Hints {
  const about = warcFields.read(payload);
  return Object.fromEntries(HINTS.map((name) => [name, about.get(name)]));
}

/** Indexes the records that are no capture: the metadata of pages and requests, and all else that came in with an import. */
export class MetadataIndex {
  static readonly schema = `
    CREATE TABLE IF NOT EXISTS metadata (
      url TEXT NOT NULL, recordId TEXT NOT NULL, about TEXT, crawl TEXT, warc TEXT NOT NULL, offset INTEGER NOT NULL,
      hints TEXT, volatileVia TEXT, volatileValues TEXT
    );
    CREATE INDEX IF NOT EXISTS metadataByUrl ON metadata (url);
    CREATE INDEX IF NOT EXISTS importedMetadata ON metadata (warc) WHERE hints NOT NULL;
    CREATE INDEX IF NOT EXISTS volatileNotes ON metadata (volatileVia) WHERE volatileVia NOT NULL;
  `;

  constructor(private readonly db: Database) {}

  add({ fields, payload, warc, offset }: LocatedRecord): void {
    const target = fields.get('warc-target-uri') ?? '';
    const isForeign = isImported(fields);
    const isMetadata = fields.get('warc-type') === 'metadata';
    const note = isMetadata ? readNote(payload) : undefined;
    this.db.run(
      'INSERT INTO metadata VALUES (?, ?, ?, (SELECT crawl FROM warcs WHERE name = ?), ?, ?, ?, ?, ?)',
      isForeign ? importedUrl(target, fields) : target,
      fields.get('warc-record-id') ?? '',
      isMetadata ? (fields.get('warc-refers-to') ?? fields.get('warc-concurrent-to') ?? null) : null,
      warc,
      warc,
      offset,
      isForeign ? JSON.stringify(hintsIn(isMetadata ? payload : undefined)) : null,
      note?.via ?? null,
      note ? JSON.stringify(note.values) : null,
    );
  }

  /** Returns what the pages that made a capture's request took from chance, the clock or the window for it. */
  volatileNotesOf({ url, recordId }: Capture): VolatileNote[] {
    const sql = `SELECT volatileVia AS via, volatileValues AS json FROM metadata
      WHERE url = ? AND about = ? AND volatileVia NOT NULL`;
    const rows = this.db.all<{ via: string; json: string }>(sql, url, recordId);
    return rows.map(({ via, json }) => ({ via, values: JSON.parse(json) }));
  }

  has(url: string, recordId: string): boolean {
    return this.db.get('SELECT 1 FROM metadata WHERE url = ? AND recordId = ?', url, recordId) !== undefined;
  }

  /** Returns a capture's metadata records, without those that another import brought. */
  of({ url, recordId, crawl }: Capture): (MetadataRecord & { hints: string | null })[] {
    const sql = 'SELECT * FROM metadata WHERE url = ? AND about = ? AND (crawl IS ? OR hints IS NULL) ORDER BY rowid';
    return this.db.all(sql, url, recordId, crawl);
  }

  /** Returns the records of a file that belong to no capture: another program's warcinfo, DNS answers and logs. */
  looseIn(warc: string): MetadataRecord[] {
    return this.db.all(
      `SELECT * FROM metadata WHERE warc = ? AND hints NOT NULL
       AND NOT EXISTS (SELECT 1 FROM captures WHERE url = metadata.url AND recordId = about AND crawl = metadata.crawl)`,
      warc,
    );
  }

  /** Returns every record about a capture, whichever crawl brought it. */
  about({ url, recordId }: Capture): MetadataRecord[] {
    const sql = 'SELECT url, crawl, warc, offset FROM metadata WHERE url = ? AND about = ? ORDER BY rowid';
    return this.db.all(sql, url, recordId);
  }

  ofCrawl(crawl: string): MetadataRecord[] {
    return this.db.all('SELECT url, crawl, warc, offset FROM metadata WHERE crawl = ?', crawl);
  }

  /** Yields the records whose addresses hold `text` anywhere. */
  mentioning(text: string): Iterable<MetadataRecord> {
    return this.db.each('SELECT url, crawl, warc, offset FROM metadata WHERE instr(url, ?)', text);
  }

  /** Points a WARC's records at its successor, and drops those that have no offset there. */
  moveWarc(warc: string, successor: string, offsets: Map<number, number>): void {
    const sql = 'SELECT rowid AS row, offset FROM metadata WHERE warc = ?';
    for (const { row, offset } of this.db.all<{ row: number; offset: number }>(sql, warc)) {
      const moved = offsets.get(offset);
      if (moved === undefined) this.db.run('DELETE FROM metadata WHERE rowid = ?', row);
      else this.db.run('UPDATE metadata SET warc = ?, offset = ? WHERE rowid = ?', successor, moved, row);
    }
  }

  forget(crawl: string): void {
    this.db.run('DELETE FROM metadata WHERE crawl = ?', crawl);
  }

  hintsOf(capture: Capture): Hints {
    const all = this.of(capture).map(({ hints }) => JSON.parse(hints ?? '{}') as Hints);
    // Browsertrix writes such a record for each page.
    const sql = 'SELECT 1 FROM metadata WHERE url = ? AND crawl = ?';
    if (this.db.get(sql, `urn:pageinfo:${capture.url}`, capture.crawl)) all.unshift({ page: 'pageinfo' });
    return all.reduce((merged, hints) => Object.assign(merged, hints), {});
  }
}
