import type { Archive } from '../../archive/archive.ts';
import { type Capture, isRendering, pageUrlOf } from '../../archive/capture.ts';
import { FILE_URN, HARVESTED_URN } from '../../catalog/identity.ts';
import { SET_ASIDE } from '../../warc/imported.ts';
import { holdsHttp, type NewRecord, warcFields } from '../../warc/record.ts';
import { type Converted, convert, derivedId } from './convert.ts';
import type { ImportedCrawls } from './imported-crawls.ts';
import { type Pair, Pairing } from './pairing.ts';
import { recordsOf } from '../../warc/lenient/reader.ts';
import { Bomb, type Source } from '../../warc/lenient/source.ts';
import { WriteBatch } from './write-batch.ts';

const MAX_WARCINFOS = 100;

/** A rendering applies only to the pages of the import that it came with. */
function isOfPage(url: string): boolean {
  return isRendering({ url }) && pageUrlOf({ url }).startsWith('http');
}

export function setAside({ fields, block }: NewRecord): NewRecord {
  return { fields: fields.with({ [SET_ASIDE]: 'true' }), block };
}

function isSame(known: Capture, { type, time, block }: Converted): boolean {
  // An export may hold a revisit as a full response.
  return known.time === time && (known.digest === block.payloadDigest || [type, known.type].includes('revisit'));
}

/** Writes the records that the archive lacks. */
export class RecordImporter {
  readonly counts = { records: 0, captures: 0, known: 0, objects: 0 };
  /** These records are written only before a new record, so that a second import adds nothing. */
  private warcinfos: NewRecord[] = [];
  private readonly batch = new WriteBatch((records) => this.crawls.write(records));

  constructor(
    private readonly archive: Archive,
    private readonly crawls: ImportedCrawls,
  ) {}

  async read(path: string, source: Source): Promise<void> {
    const pairing = new Pairing();
    this.crawls.partOf = '';
    this.warcinfos = [];
    const take = async (isAtEnd: boolean) => {
      for (const pair of pairing.ready(isAtEnd)) await this.take(pair).finally(() => discard(pair));
    };
    try {
      for await (const foreign of recordsOf(path, source)) {
        source.signal.throwIfAborted();
        const record = await convert(foreign, source);
        if (record) pairing.add(record);
        await take(false);
      }
      await take(true);
    } catch (error) {
      // The records that were read before a decompression bomb are kept.
      if (error instanceof Bomb) await take(true);
      throw error;
    } finally {
      for (const pair of pairing.ready(true)) await discard(pair);
      await this.batch.flush();
    }
  }

  private async take({ record, request }: Pair): Promise<void> {
    this.counts.records++;
    // A warcinfo may begin another crawl, and a local file is known by its digest, whatever its name.
    if (record.type === 'warcinfo' || record.url.startsWith(FILE_URN) || this.batch.holds(record.url))
      await this.batch.flush();
    if (record.type === 'warcinfo') return this.addWarcinfo(record);
    // If the record's ID belongs to a different capture here, the record gets a derived ID.
    const otherId = derivedId(record.id, record.time, record.block.blockDigest);
    const withSameId = this.archive.captures.withRecordId(record.url, [record.id, otherId]);
    const known = withSameId.find((capture) => isSame(capture, record));
    if (known) {
      if (record.isHttp) this.counts.known++;
      return this.crawls.resumeIfUnfinished(known.crawl);
    }
    if (!this.isCapture(record)) {
      if (!this.archive.captures.metadata.has(record.url, record.id)) await this.write(record.url, [setAside(record)]);
      return;
    }
    if (record.isHttp) this.counts.captures++;
    else if (!isOfPage(record.url)) this.counts.objects++;
    const id = withSameId.length > 0 ? otherId : record.id;
    await this.write(record.url, [
      ...(request ? [{ ...request, fields: request.fields.with({ 'WARC-Concurrent-To': id }) }] : []),
      { ...record, fields: record.fields.with({ 'WARC-Record-ID': id }) },
    ]);
  }

  /** A local file or a harvested record from another archive may be added, but never replaces what is there. */
  private isCapture({ type, url, time, block, fields, isHttp, wasSetAside }: Converted): boolean {
    if (isHttp) return type === 'response' || type === 'revisit' || type === 'resource';
    if (wasSetAside || holdsHttp(fields)) return false;
    if (isOfPage(url)) return type === 'resource' || type === 'revisit';
    if (type !== 'resource') return false;
    const file = `${FILE_URN}${block.payloadDigest.replace('sha256:', '')}/`;
    if (url.startsWith(file)) return this.archive.captures.below(file, 1).length === 0;
    const isOfThisImport = ({ crawl }: Capture) => this.crawls.folders.has(crawl ?? '');
    return url.startsWith(HARVESTED_URN) && time <= Date.now() && this.archive.captures.at(url).every(isOfThisImport);
  }

  private addWarcinfo(record: Converted): void {
    const about = record.block.inMemory();
    if (!about) return;
    const fields = warcFields.read(about);
    // Programs mark their pages in different ways, so their records are not mixed.
    const partOf = fields.get('ispartof') ?? fields.get('software')?.match(/^[\w.-]+/)?.[0];
    if (partOf !== undefined && !record.wasSetAside && partOf !== this.crawls.partOf) {
      this.crawls.partOf = partOf;
      this.warcinfos = [];
    }
    if (this.warcinfos.length < MAX_WARCINFOS) this.warcinfos.push(setAside(record));
  }

  private write(url: string, records: NewRecord[]): Promise<void> {
    return this.batch.add(url, [...this.warcinfos.splice(0), ...records]);
  }
}

async function discard({ record, request }: Pair): Promise<void> {
  await record.block.discard();
  await request?.block.discard();
}
