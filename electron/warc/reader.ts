// Reads our own WARC files, strictly. lenient/reader.ts reads those of other programs, with the same
// header parser, framing and gzip members, and repairs what this reader refuses.
import { existsSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { basename } from 'node:path';
import { codeOf } from '../../shared/problem.ts';
import { MEMORY_LIMIT } from './block.ts';
import { DamagedRecord, isSystemError } from './faults.ts';
import type { Fields, HttpHead } from './http-head.ts';
import { isImported } from './imported.ts';
import { type Readable, readOnce } from './read-at.ts';
import { indexReadsPayload, type LocatedRecord } from './record.ts';
import { Resync } from './resync.ts';
import { findBlock, readStretches } from './seek.ts';
import { spanOfFile } from './span.ts';
import { type Headers, isGzipped, StrictRecord } from './strict-record.ts';
import { OPEN_SUFFIX } from './writer.ts';

export { DamagedRecord };

/** A block up to this size is read into memory and checked before any of it is handed out. */
export const CHECKED_FIRST_BYTES = 1 << 24;

export interface OpenedRecord {
  fields: Fields;
  http: HttpHead | undefined;
  payload: AsyncIterable<Uint8Array>;
  /** A large record offers its payload from a byte on, unchecked. It gives undefined if it is compressed. */
  payloadFrom?: (start: number) => Promise<AsyncIterable<Uint8Array> | undefined>;
}

/** Tries both names, because a crawl may close and so rename the file at any moment. */
function underEitherName<Result>(path: string, use: (path: string) => Promise<Result>): Promise<Result> {
  return use(existsSync(path) ? path : path + OPEN_SUFFIX).catch((error: unknown) => {
    if (codeOf(error) !== 'ENOENT') throw error;
    return use(path);
  });
}

export function openWarc(path: string): Promise<FileHandle> {
  return underEitherName(path, open);
}

function readableAt(path: string): Readable {
  return { read: (at, length) => underEitherName(path, (name) => readOnce(name, at, length)) };
}

async function* fromMemory(chunks: Buffer[]): AsyncGenerator<Buffer, void> {
  yield* chunks;
}

/**
 * Lends one record to `use`, which may read as much of the payload as it wants. A damaged record
 * throws `DamagedRecord` before `use` is called. If it is larger than `CHECKED_FIRST_BYTES`, its
 * payload throws instead, before the last chunk.
 */
export async function withRecord<Result>(
  path: string,
  offset: number,
  use: (record: OpenedRecord) => Promise<Result>,
): Promise<Result> {
  const record = new StrictRecord(readableAt(path), path, offset);
  const fail = (error: unknown): never => {
    throw isSystemError(error) ? error : new DamagedRecord(basename(path), offset, error);
  };
  async function* stream(chunks: AsyncGenerator<Buffer, void>): AsyncGenerator<Buffer, void> {
    for (;;) {
      const next = await chunks.next().catch(fail);
      if (next.done) return;
      yield next.value;
    }
  }
  let file: FileHandle | undefined;
  async function payloadFrom({ payloadStart, blockEnd }: Headers, start: number) {
    file ??= await openWarc(path);
    const at = payloadStart + start;
    const first = isGzipped(path) ? await findBlock(file, offset, at) : { at: 0, position: offset, length: blockEnd };
    return first && stream(readStretches(file, first, at, blockEnd));
  }
  async function openRecord(): Promise<OpenedRecord> {
    const headers = await record.readHeaders();
    const { fields, http } = headers;
    if (headers.blockEnd - headers.blockStart > CHECKED_FIRST_BYTES) {
      await record.checkLength(headers);
      return {
        fields,
        http,
        payload: stream(record.payload(headers)),
        payloadFrom: (start) => payloadFrom(headers, start),
      };
    }
    const chunks: Buffer[] = [];
    for await (const chunk of record.payload(headers)) chunks.push(chunk);
    return { fields, http, payload: fromMemory(chunks) };
  }
  try {
    return await use(await openRecord().catch(fail));
  } finally {
    await record.close();
    await file?.close();
  }
}

export interface ScanOptions {
  /** Receives each stretch of damage. The scan then goes on at `damage.resumedAt`, if there is one. */
  onDamage?: (damage: DamagedRecord) => void;
}

/** Yields the records from `start` on, each checked against its digest. Without `onDamage`, damage throws. */
export async function* scanWarc(
  path: string,
  warc: string,
  start = 0,
  { onDamage }: ScanOptions = {},
): AsyncGenerator<LocatedRecord> {
  const handle = await openWarc(path);
  try {
    const file = spanOfFile(handle, (await handle.stat()).size);
    const resync = new Resync(file, warc);
    for (let offset = start; offset < file.size; ) {
      let record: LocatedRecord;
      try {
        record = await readThrough(file, warc, offset);
      } catch (error) {
        const damage = await measureDamage(resync, warc, offset, error);
        if (!onDamage) throw damage;
        onDamage(damage);
        offset = damage.resumedAt ?? file.size;
        continue;
      }
      resync.trust(record.fields);
      yield record;
      offset += record.length;
    }
  } finally {
    await handle.close();
  }
}

/** A torn end may be cut off, so bytes that the disk failed to give never count as torn. */
async function measureDamage(resync: Resync, warc: string, offset: number, cause: unknown): Promise<DamagedRecord> {
  try {
    const resumedAt = await resync.after(offset);
    return new DamagedRecord(warc, offset, cause, { resumedAt, torn: !resumedAt && !isSystemError(cause) });
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return new DamagedRecord(warc, offset, cause, { torn: false });
  }
}

/** Reads one record through, and checks it against its digest. */
export async function checkedRecord(file: Readable, warc: string, offset: number): Promise<LocatedRecord> {
  try {
    return await readThrough(file, warc, offset);
  } catch (error) {
    throw new DamagedRecord(warc, offset, error);
  }
}

/** Tells whether the record at `offset` is whole and matches its digest. A missing file has no sound record. */
export function isSound(path: string, warc: string, offset: number): Promise<boolean> {
  return readThrough(readableAt(path), warc, offset).then(
    () => true,
    () => false,
  );
}

async function readThrough(file: Readable, warc: string, offset: number): Promise<LocatedRecord> {
  const record = new StrictRecord(file, warc, offset);
  try {
    const headers = await record.readHeaders();
    const { fields, http } = headers;
    const payloadSize = headers.blockEnd - headers.payloadStart;
    if (payloadSize > MEMORY_LIMIT) await record.checkLength(headers);
    const isKept = indexReadsPayload(fields.get('warc-type')) && !(payloadSize > MEMORY_LIMIT && isImported(fields));
    const kept: Buffer[] | undefined = isKept ? [] : undefined;
    for await (const chunk of record.payload(headers, true)) kept?.push(chunk);
    return { warc, offset, length: record.length, fields, http, payloadSize, payload: kept && Buffer.concat(kept) };
  } finally {
    await record.close();
  }
}
