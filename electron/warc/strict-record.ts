import { createHash } from 'node:crypto';
import { TornRecord } from './faults.ts';
import { type Frame, readFrame, readHead } from './framing.ts';
import { GzipMember, InflatedMember } from './gzip-member.ts';
import { STRICT_WARC } from './header.ts';
import { type Fields, type HttpHead, parseHead } from './http-head.ts';
import { buffered, type Readable } from './read-at.ts';
import { holdsHttp } from './record.ts';
import { textAt } from './span.ts';

const MAX_HTTP_HEAD_BYTES = 1 << 20;
const FIRST_READ_BYTES = 1 << 14;
const CHUNK_BYTES = 1 << 18;

export function isGzipped(warc: string): boolean {
  return warc.endsWith('.gz');
}

/** One record of our own files, which is read once from start to end. Any fault in it throws. */
export class StrictRecord {
  /** The uncompressed bytes, in which the record starts at 0. */
  private readonly bytes: Readable;
  private readonly inflated: InflatedMember | undefined;
  private position = 0;

  constructor(file: Readable, warc: string, offset: number) {
    this.inflated = isGzipped(warc) ? new InflatedMember(new GzipMember(file, offset)) : undefined;
    const plain: Readable = { read: (at, length) => file.read(offset + at, length) };
    this.bytes = this.inflated ?? buffered(plain, FIRST_READ_BYTES);
  }

  /** The bytes of the file that have been used so far. In the end this is the record's length. */
  get length(): number {
    return this.inflated?.member.length ?? this.position;
  }

  /** Reads the WARC header and any HTTP head. */
  async readHeaders(): Promise<Headers> {
    const frame = await readFrame(this.bytes, 0, STRICT_WARC);
    if (!frame) throw await this.headerFault();
    const { fields, blockStart, blockEnd } = frame;
    if (blockEnd === Infinity) throw new Error('it does not say how long it is');
    const limit = Math.min(blockEnd - blockStart, MAX_HTTP_HEAD_BYTES);
    const parsed = holdsHttp(fields) ? await readHead(this.bytes, blockStart, limit, parseHead) : undefined;
    return { fields, blockStart, blockEnd, http: parsed?.head, payloadStart: blockStart + (parsed?.length ?? 0) };
  }

  /**
   * Yields the payload, and holds its last chunk back until the whole record has been checked.
   * A gzip member's checksum is always checked, so there the digest is optional.
   */
  async *payload(headers: Headers, checksDigest = !this.inflated): AsyncGenerator<Buffer, void> {
    const { fields, blockStart, payloadStart, blockEnd } = headers;
    const hash = checksDigest ? createHash('sha256') : undefined;
    let last: Buffer | undefined;
    for (this.position = blockStart; this.position < blockEnd; ) {
      const chunk = await this.bytes.read(this.position, Math.min(CHUNK_BYTES, blockEnd - this.position));
      if (chunk.length === 0) throw new TornRecord();
      hash?.update(chunk);
      if (last?.length) yield last;
      last = chunk.subarray(Math.max(0, payloadStart - this.position));
      this.position += chunk.length;
    }
    await this.checkTrailer(blockEnd);
    this.position += STRICT_WARC.trailer.length;
    if (hash && fields.get('warc-block-digest') !== `sha256:${hash.digest('hex')}`) throw digestFault(fields);
    if (last?.length) yield last;
  }

  /** Checks the stated length in advance, where that is cheap. A wrong one would run into other records. */
  async checkLength({ blockEnd }: Frame): Promise<void> {
    if (!this.inflated) await this.checkTrailer(blockEnd);
  }

  async close(): Promise<void> {
    await this.inflated?.close();
  }

  private async checkTrailer(at: number): Promise<void> {
    const { trailer } = STRICT_WARC;
    // A member must end with its record. Reading one byte further reaches its checksum.
    const found = await textAt(this.bytes, at, trailer.length + (this.inflated ? 1 : 0));
    if (found === trailer) return;
    throw trailer.startsWith(found) ? new TornRecord() : new Error('it does not end where it says');
  }

  private async headerFault(): Promise<Error> {
    const opening = await this.bytes.read(0, STRICT_WARC.maxHeaderBytes);
    if (!'WARC/'.startsWith(opening.toString('latin1', 0, 5))) return new Error('no WARC record starts here');
    return opening.length < STRICT_WARC.maxHeaderBytes ? new TornRecord() : new Error('its header has no end');
  }
}

export interface Headers extends Frame {
  http: HttpHead | undefined;
  payloadStart: number;
}

function digestFault(fields: Fields): Error {
  return new Error(`the record of ${fields.get('warc-target-uri') ?? 'the file'} does not match its digest`);
}
