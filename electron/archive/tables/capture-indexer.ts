import { withoutFragment } from '../../../shared/url/address.ts';
import { twinKey } from '../../../shared/url/near-key.ts';
import { mimeOf, statusOf } from '../../warc/http-head.ts';
import { isImported, SET_ASIDE } from '../../warc/imported.ts';
import { type LocatedRecord, warcFields } from '../../warc/record.ts';
import { requestKey, variantOf } from '../../warc/request-key.ts';
import { importedUrl } from '../../warc/route.ts';
import { readNote } from '../../warc/volatile-values.ts';
import type { Database } from '../cache/database.ts';
import { type Capture, fullTypeOf, isRendering, isSnapshot, pageUrlOf, RENDERINGS } from '../capture.ts';
import { type CaptureIndex, IS_DOCUMENT_OR_ROUTE } from './capture-index.ts';
import type { ChangeQueue } from './change-queue.ts';
import type { HoldingIndex } from './holding-index.ts';
import type { ImportedRevisits } from './imported-revisits.ts';
import type { MetadataIndex } from './metadata-index.ts';
import type { PageIndex } from './page-index.ts';

function lacksOwnHead(status: number | null): boolean {
  return status === null || status === 304;
}

interface Dependencies {
  captures: CaptureIndex;
  changes: ChangeQueue;
  metadata: MetadataIndex;
  revisits: ImportedRevisits;
  pages: PageIndex;
  holdings: HoldingIndex;
}

/** Writes the URL index. Records enter it the same way whether they were just written or are read back from a file. */
export class CaptureIndexer {
  static readonly schema = '';

  private readonly captures: CaptureIndex;
  private readonly metadata: MetadataIndex;
  private readonly changes: ChangeQueue;
  private readonly revisits: ImportedRevisits;
  private readonly pages: PageIndex;
  private readonly holdings: HoldingIndex;

  constructor(
    private readonly db: Database,
    dependencies: Dependencies,
  ) {
    this.captures = dependencies.captures;
    this.metadata = dependencies.metadata;
    this.changes = dependencies.changes;
    this.revisits = dependencies.revisits;
    this.pages = dependencies.pages;
    this.holdings = dependencies.holdings;
  }

  /** A response comes in the same call as the request before it. */
  add(records: LocatedRecord[]): void {
    const last = records.at(-1);
    if (!last) return;
    this.db.transaction(() => {
      for (const [at, record] of records.entries()) this.addRecord(record, records[at - 1]);
      this.db.run('UPDATE warcs SET indexedBytes = ? WHERE name = ?', last.offset + last.length, last.warc);
    });
  }

  private addRecord(record: LocatedRecord, previous: LocatedRecord | undefined): void {
    const type = record.fields.get('warc-type');
    if (record.fields.get(SET_ASIDE.toLowerCase())) {
      this.metadata.add(record);
    } else if (type === 'warcinfo') {
      const about = warcFields.read(record.payload);
      const crawls = [about.get('ispartof') ?? null, about.get('patchof') ?? null];
      this.db.run('INSERT OR REPLACE INTO warcs VALUES (?, ?, 0, ?)', record.warc, ...crawls);
    } else if (type === 'response' || type === 'revisit' || type === 'resource') {
      const isRequest =
        previous?.fields.get('warc-type') === 'request' && !previous.fields.get(SET_ASIDE.toLowerCase());
      this.addCapture(type, record, isRequest ? previous : undefined);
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
    const url = isForeign ? importedUrl(stated.url, fields) : stated.url;
    const isOnTheWeb = url.startsWith('http');
    const digest = fields.get('warc-payload-digest') ?? null;
    const isRevisit = type === 'revisit';
    const original = isRevisit ? this.captures.originals(url, digest)[0] : undefined;
    // Our own revisit of a rendering has no head, and that of a large file may have one that says "not modified".
    const head = isRevisit && !isForeign && lacksOwnHead(stated.status) ? original : undefined;
    const sent = request?.http;
    const method = sent?.line.split(' ')[0] ?? 'GET';
    this.db.run(
      `INSERT INTO captures VALUES (
        NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, (SELECT crawl FROM warcs WHERE name = ?), ?, ?, ?, ?, ?, ?, ?, NULL, 0
      )`,
      url,
      isOnTheWeb ? twinKey(url) : null,
      requestKey(method, sent?.fields.get('content-type'), request?.payload),
      sent && http ? variantOf(url, sent.fields, http.fields.all('vary')) : '{}',
      type,
      Date.parse(fields.get('warc-date') ?? ''),
      type === 'resource' && isOnTheWeb ? (stated.status ?? 200) : (head ?? stated).status,
      (head ?? stated).mime,
      isRevisit ? (original?.size ?? 0) : record.payloadSize,
      digest,
      isRevisit ? null : (fields.get('warc-truncated') ?? null),
      fields.get('warc-ip-address') ?? null,
      record.warc,
      record.warc,
      record.offset,
      fields.get('warc-record-id') ?? '',
      Number(fields.get('stillweb-access') === 'restricted'),
      sent?.fields.get('referer') ?? null,
      request?.offset ?? null,
      isForeign ? JSON.stringify(stated) : null,
    );
    const added = isForeign && this.db.get<Capture>('SELECT * FROM captures WHERE id = last_insert_rowid()');
    if (added && isRevisit) this.revisits.addRevisit(added, fields);
    else if (added) this.revisits.addOriginal(added, fields);
    // A capture of the web is news once a seed holds it. A local file or a harvested record has no seed.
    if (!isOnTheWeb && !isRendering({ url })) this.changes.add(url);
    if (isSnapshot({ url })) this.changes.add(pageUrlOf({ url }));
    // Files may be indexed in any order, so a revisit can come before its original.
    const unsized = `SELECT * FROM captures WHERE ${IS_DOCUMENT_OR_ROUTE}
      AND digest = ?2 AND type = 'revisit' AND size != ?3`;
    for (const revisit of isRevisit ? [] : this.db.all<Capture>(unsized, url, digest, record.payloadSize)) {
      const { status, mime } = revisit.stated === null && lacksOwnHead(revisit.status) ? stated : revisit;
      const sql = 'UPDATE captures SET size = ?, status = ?, mime = ? WHERE id = ?';
      this.db.run(sql, record.payloadSize, status, mime, revisit.id);
      this.changes.add(pageUrlOf(revisit));
    }
  }

  /** Lists the capture that a metadata record refers to as a page. */
  addPage({ fields, payload }: Pick<LocatedRecord, 'fields' | 'payload'>): void {
    if (readNote(payload)) return;
    const about = warcFields.read(payload);
    const url = fields.get('warc-target-uri') ?? '';
    const sql = 'SELECT * FROM captures WHERE url = ? AND recordId = ?';
    for (const capture of this.db.all<Capture>(sql, url, fields.get('warc-refers-to') ?? '')) {
      const place = {
        seed: about.get('seed') ?? '',
        depth: Number(about.get('depth')) || 0,
        via: about.get('via') ?? null,
      };
      this.pages.put(capture, { ...place, title: about.get('title') ?? '' });
      // An unchanged page is stored without its request.
      if (capture.requestOffset === null && capture.stated === null && place.via && !url.includes('#'))
        this.db.run('UPDATE captures SET referrer = ? WHERE id = ?', withoutFragment(place.via), capture.id);
      const isNewHolder = place.seed !== '' && this.holdings.add(capture, { ...place, role: 'page' });
      if (!isNewHolder) this.changes.add(url);
      // Its renderings have come since it was withdrawn, as when a rejected capture is resumed.
      if (capture.withdrawn) this.setWithdrawn(capture, true);
    }
  }

  /** Corrects captures whose marks of withdrawal no longer agree with their holders. */
  correctWithdrawals(stale: Capture[]): void {
    for (const capture of stale) this.setWithdrawn(capture, !capture.withdrawn);
  }

  /** Marks a capture together with its page and its renderings. */
  private setWithdrawn(capture: Capture, isWithdrawn: boolean): void {
    const withdrawn = Number(isWithdrawn);
    const renderings = RENDERINGS.flatMap((kind) => this.captures.inCrawl(capture.crawl, `urn:${kind}:${capture.url}`));
    const isPage = this.pages.find(capture.url, capture.crawl)?.capture === capture.id;
    for (const { id } of [capture, ...(isPage ? renderings : [])])
      this.db.run('UPDATE captures SET withdrawn = ? WHERE id = ?', withdrawn, id);
    this.pages.setWithdrawn(capture, withdrawn);
    this.changes.add(capture.url);
  }

  /** Drops all that the index knows of a crawl whose files are gone. */
  forget(crawl: string): void {
    this.db.transaction(() => {
      for (const capture of this.captures.ofCrawl(crawl)) this.changes.add(capture.url);
      for (const owner of [this.pages, this.metadata, this.holdings]) owner.forget(crawl);
      this.db.run('DELETE FROM captures WHERE crawl = ?', crawl);
      this.db.run('DELETE FROM warcs WHERE crawl = ?', crawl);
    });
  }

  /** Drops erased captures, with their pages and their holders. */
  remove(captures: Capture[]): void {
    this.revisits.remove(captures);
    for (const capture of captures) {
      this.pages.remove(capture);
      this.holdings.remove(capture);
      this.db.run('DELETE FROM captures WHERE id = ?', capture.id);
    }
  }

  /** Notes that a revisit has been rewritten with its payload. */
  promote(revisit: Capture): void {
    const sql = `UPDATE captures SET type = ?, original = NULL, stated = ? WHERE id = ?`;
    const { status, mime } = revisit;
    const stated = revisit.stated && JSON.stringify({ ...JSON.parse(revisit.stated), status, mime });
    this.db.run(sql, fullTypeOf(revisit), stated, revisit.id);
    if (revisit.stated) this.revisits.promote(revisit);
  }

  /** Points a WARC's records at its successor, in which each has the offset that `offsets` gives for its old one. */
  moveWarc(warc: string, { name, size, offsets }: { name: string; size: number; offsets: Map<number, number> }): void {
    type Row = Pick<Capture, 'id' | 'offset' | 'requestOffset'>;
    const rows = this.db.all<Row>('SELECT id, offset, requestOffset FROM captures WHERE warc = ?', warc);
    for (const { id, offset, requestOffset } of rows) {
      const places = [offsets.get(offset) ?? null, offsets.get(requestOffset ?? -1) ?? null];
      this.db.run('UPDATE captures SET warc = ?, offset = ?, requestOffset = ? WHERE id = ?', name, ...places, id);
    }
    this.metadata.moveWarc(warc, name, offsets);
    this.db.run('UPDATE warcs SET name = ?, indexedBytes = ? WHERE name = ?', name, size, warc);
  }
}
