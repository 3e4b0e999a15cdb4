import { asRequested } from '../../shared/url/address.ts';
import { nearKey } from '../../shared/url/near-key.ts';
import { mimeOf, statusOf } from '../warc/http-head.ts';
import { isImported, SET_ASIDE } from '../warc/imported.ts';
import { type LocatedRecord, warcFields } from '../warc/record.ts';
import { requestKey, variantOf } from '../warc/request-key.ts';
import { MetadataIndex } from './metadata-index.ts';
import type { Capture } from './capture-row.ts';
import type { Database } from './database.ts';
import { ImportedRevisits } from './imported-revisits.ts';

export type { Capture };

/** The URL index. Records enter it the same way whether they were just written or are read back from a file. */
export class CaptureIndex {
  readonly metadata: MetadataIndex;
  private readonly revisits: ImportedRevisits;

  constructor(private readonly cache: Database) {
    this.metadata = new MetadataIndex(cache);
    this.revisits = new ImportedRevisits(cache);
  }

  /** A response comes in the same call as the request before it. */
  add(records: LocatedRecord[]): void {
    const last = records.at(-1);
    if (!last) return;
    this.cache.transaction(() => {
      for (const [at, record] of records.entries()) this.addRecord(record, records[at - 1]);
      this.cache.run('UPDATE warcs SET indexedBytes = ? WHERE name = ?', last.offset + last.length, last.warc);
    });
  }

  private addRecord(record: LocatedRecord, previous: LocatedRecord | undefined): void {
    const type = record.fields.get('warc-type');
    if (record.fields.get(SET_ASIDE.toLowerCase())) {
      this.metadata.add(record);
    } else if (type === 'warcinfo') {
      const crawl = warcFields.read(record.payload).get('ispartof') ?? null;
      this.cache.run('INSERT OR REPLACE INTO warcs VALUES (?, ?, 0)', record.warc, crawl);
    } else if (type === 'response' || type === 'revisit' || type === 'resource') {
      const isAsked = previous?.fields.get('warc-type') === 'request' && !previous.fields.get(SET_ASIDE.toLowerCase());
      this.addCapture(type, record, isAsked ? previous : undefined);
    } else if (type === 'metadata') {
      this.metadata.add(record);
      this.addPage(record);
    }
  }

  private addCapture(type: string, record: LocatedRecord, request: LocatedRecord | undefined): void {
    const { fields, http } = record;
    const stated = {
      url: fields.get('warc-target-uri') ?? '',
      status: http ? statusOf(http) : null,
      mime: http || type !== 'revisit' ? mimeOf((http?.fields ?? fields).get('content-type')) : null,
    };
    const isForeign = isImported(fields);
    const url = isForeign ? asRequested(stated.url) : stated.url;
    const isOnTheWeb = url.startsWith('http');
    const digest = fields.get('warc-payload-digest') ?? null;
    const isRevisit = type === 'revisit';
    const asked = request?.http;
    const method = asked?.line.split(' ')[0] ?? 'GET';
    this.cache.run(
      'INSERT INTO captures VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT crawl FROM warcs WHERE name = ?), ?, ?, ?, ?, ?, ?, ?, NULL)',
      url,
      isOnTheWeb ? nearKey(url) : null,
      requestKey(method, asked?.fields.get('content-type'), request?.payload),
      asked && http ? variantOf(url, asked.fields, http.fields.all('vary')) : '{}',
      type,
      Date.parse(fields.get('warc-date') ?? ''),
      type === 'resource' && isOnTheWeb ? (stated.status ?? 200) : stated.status,
      stated.mime,
      isRevisit ? (this.original(url, digest)?.size ?? 0) : record.payloadSize,
      digest,
      isRevisit ? null : (fields.get('warc-truncated') ?? null),
      fields.get('warc-ip-address') ?? null,
      record.warc,
      record.warc,
      record.offset,
      fields.get('warc-record-id') ?? '',
      Number(fields.get('stillweb-access') === 'restricted'),
      asked?.fields.get('referer') ?? null,
      request?.offset ?? null,
      isForeign ? JSON.stringify(stated) : null,
    );
    const added = isForeign && this.cache.get<Capture>('SELECT * FROM captures WHERE id = last_insert_rowid()');
    if (added && isRevisit) this.revisits.addRevisit(added, fields);
    else if (added) this.revisits.addOriginal(added, fields);
    // Files may be indexed in any order, so a revisit can come before its original.
    if (type === 'response') {
      this.cache.run(
        `UPDATE captures SET size = ? WHERE url = ? AND digest = ? AND type = 'revisit'`,
        record.payloadSize,
        url,
        digest,
      );
    }
  }

  private addPage({ fields, payload }: LocatedRecord): void {
    const about = warcFields.read(payload);
    this.cache.run(
      `INSERT INTO pages (url, crawl, capture, time, title, mime, size, seed, depth, via)
       SELECT url, crawl, id, time, ?, coalesce(mime, ''), size, ?, ?, ? FROM captures WHERE url = ? AND recordId = ?
       ON CONFLICT DO UPDATE SET capture = excluded.capture, time = excluded.time, title = excluded.title,
         mime = excluded.mime, size = excluded.size, depth = min(depth, excluded.depth),
         via = iif(excluded.depth < depth, excluded.via, via)`,
      about.get('title') ?? '',
      about.get('seed') ?? '',
      Number(about.get('depth') ?? 0),
      about.get('via') ?? null,
      fields.get('warc-target-uri') ?? '',
      fields.get('warc-refers-to') ?? '',
    );
  }

  indexedBytes(): Map<string, number> {
    const rows = this.cache.all<{ name: string; indexedBytes: number }>('SELECT name, indexedBytes FROM warcs');
    return new Map(rows.map((row) => [row.name, row.indexedBytes]));
  }

  bytesOf(crawl: string): number {
    return (
      this.cache.get<{ bytes: number }>('SELECT total(indexedBytes) AS bytes FROM warcs WHERE crawl = ?', crawl)
        ?.bytes ?? 0
    );
  }

  byId(id: number): Capture | undefined {
    return this.cache.get('SELECT * FROM captures WHERE id = ?', id);
  }

  /** The response that holds this payload of the address. */
  private original(url: string, digest: string | null): Capture | undefined {
    return this.originals(url, digest)[0];
  }

  /** The capture that holds a revisit's payload. */
  originalOf({ url, digest, original }: Capture): Capture | undefined {
    return original === null ? this.original(url, digest) : this.byId(original);
  }

  originals(url: string, digest: string | null): Capture[] {
    const sql = `SELECT * FROM captures WHERE url = ? AND digest = ? AND type = 'response' AND truncated IS NULL ORDER BY id`;
    return this.cache.all(sql, url, digest);
  }

  /** Drops all that the cache knows of a crawl whose files are gone. */
  forget(crawl: string): void {
    this.cache.transaction(() => {
      this.cache.run('DELETE FROM thumbnails WHERE capture IN (SELECT id FROM captures WHERE crawl = ?)', crawl);
      for (const table of ['pages', 'captures', 'metadata', 'warcs', 'frontier', 'tallies', 'crawlSeeds']) {
        this.cache.run(`DELETE FROM ${table} WHERE crawl = ?`, crawl);
      }
    });
  }

  /** Latest first. */
  inCrawl(crawl: string | null, url: string, key = ''): Capture[] {
    return this.cache.all(
      'SELECT * FROM captures WHERE url = ? AND crawl IS ? AND requestKey = ? ORDER BY id DESC',
      url,
      crawl,
      key,
    );
  }

  withRecordId(url: string, ids: [string, string]): Capture[] {
    return this.cache.all('SELECT * FROM captures WHERE url = ? AND recordId IN (?, ?)', url, ...ids);
  }

  /** Its captures of the web, in the order of time. No query stays open meanwhile. */
  *ofCrawl(crawl: string): Generator<Capture> {
    const sql = 'SELECT id FROM captures WHERE crawl = ? AND nearKey IS NOT NULL ORDER BY time, id';
    for (const { id } of this.cache.all<{ id: number }>(sql, crawl)) yield this.byId(id) as Capture;
  }

  /** How many of its revisits lack their original. */
  waitingIn(crawl: string): number {
    const sql =
      'SELECT count(*) AS n FROM revisits CROSS JOIN captures ON id = capture WHERE crawl = ? AND original = 0';
    return this.cache.get<{ n: number }>(sql, crawl)?.n ?? 0;
  }

  hasAnyBelow(prefix: string): boolean {
    return (
      this.cache.get('SELECT 1 FROM captures WHERE url BETWEEN ? AND ?', prefix, `${prefix}\u{10ffff}`) !== undefined
    );
  }

  at(url: string): Capture[] {
    return this.cache.all('SELECT * FROM captures WHERE url = ? ORDER BY id', url);
  }

  /** The captures of this address and of its near twins, but for revisits that wait for their original. */
  near(url: string, key: string): Capture[] {
    const sql = 'SELECT * FROM captures WHERE nearKey = ? AND requestKey = ? AND original IS NOT 0';
    return this.cache.all(sql, nearKey(url), key);
  }

  onTheWeb(): Iterable<Capture> {
    return this.cache.each('SELECT * FROM captures WHERE nearKey IS NOT NULL ORDER BY id');
  }
}
