import { pipeline } from 'node:stream';
import { constants, crc32, createInflateRaw, type InflateRaw, inflateRawSync } from 'node:zlib';
import { codeOf } from '../../shared/problem.ts';
import { TornRecord } from './faults.ts';
import type { Readable } from './read-at.ts';

export const GZIP_MAGIC = Buffer.from([0x1f, 0x8b, 8]);
const FLAGS = { checksum: 2, extra: 4, name: 8, comment: 16, reserved: 0xe0 };
const HEADER_BYTES = 10;
const TRAILER_BYTES = 8;
const FIRST_READ_BYTES = 1 << 16;
const MAX_AT_ONCE_BYTES = 1 << 20;
const MAX_READ_BYTES = 1 << 18;
/** This covers the longest table of Huffman codes, and some bytes after it. */
const PEEK_BYTES = 512;

/** Measures the gzip header, into which other programs put a file name or fields of their own. */
function headerLength(opening: Buffer): number {
  if (opening.length < HEADER_BYTES) throw new TornRecord();
  const flags = opening.readUInt8(3);
  if (opening.indexOf(GZIP_MAGIC) !== 0 || flags & FLAGS.reserved) throw new Error('no gzip member starts here');
  let end = HEADER_BYTES;
  if (flags & FLAGS.extra) end += 2 + opening.readUInt16LE(end);
  if (flags & FLAGS.name) end = opening.indexOf(0, end) + 1;
  if (flags & FLAGS.comment) end = opening.indexOf(0, end) + 1;
  return flags & FLAGS.checksum ? end + 2 : end;
}

/** Inflates a small member without the cost of a stream. Returns undefined if the member goes on. */
function inflateAtOnce(deflated: Buffer): { buffer: Buffer; engine: InflateRaw } | undefined {
  const options = { info: true, finishFlush: constants.Z_SYNC_FLUSH, maxOutputLength: MAX_AT_ONCE_BYTES };
  try {
    const result = inflateRawSync(deflated, options) as unknown as { buffer: Buffer; engine: InflateRaw };
    return result.engine.bytesWritten < deflated.length ? result : undefined;
  } catch {
    return undefined;
  }
}

/** Returns the first few bytes of a member, unchecked, or none if no member starts at `offset`. */
export async function peekMember(file: Readable, offset: number): Promise<Buffer> {
  const opening = await file.read(offset, PEEK_BYTES);
  try {
    return inflateRawSync(opening.subarray(headerLength(opening)), { finishFlush: constants.Z_SYNC_FLUSH });
  } catch {
    return Buffer.alloc(0);
  }
}

/** Reads one gzip member. Node's gunzip runs on into the next member, and does not say where each ends. */
export class GzipMember {
  /** The compressed bytes that have been used so far. In the end this is the member's length. */
  length = 0;

  constructor(
    private readonly file: Readable,
    private readonly offset: number,
  ) {}

  async *inflate(): AsyncGenerator<Buffer, void> {
    const opening = await this.file.read(this.offset, FIRST_READ_BYTES);
    const start = headerLength(opening);
    const small = inflateAtOnce(opening.subarray(start));
    const inflater = small?.engine ?? createInflateRaw({ chunkSize: 1 << 16 });
    // A failure arrives as the inflater's own error.
    const chunks = small
      ? [small.buffer]
      : (pipeline(this.deflated(start), inflater, () => {}) as AsyncIterable<Buffer>);
    let checksum = 0;
    try {
      for await (const chunk of chunks) {
        checksum = crc32(chunk, checksum);
        this.length = start + inflater.bytesWritten;
        yield chunk;
      }
    } catch (error) {
      throw codeOf(error) === 'Z_BUF_ERROR' ? new TornRecord() : error;
    }

    const end = start + inflater.bytesWritten;
    this.length = end + TRAILER_BYTES;
    const trailer =
      this.length <= opening.length ? opening.subarray(end) : await this.file.read(this.offset + end, TRAILER_BYTES);
    if (trailer.length < TRAILER_BYTES) throw new TornRecord();
    if (trailer.readUInt32LE() !== checksum) throw new Error('its gzip checksum is wrong');
  }

  private async *deflated(start: number): AsyncGenerator<Buffer, void> {
    let position = this.offset + start;
    for (let size = FIRST_READ_BYTES; ; size = Math.min(size * 2, MAX_READ_BYTES)) {
      const bytes = await this.file.read(position, size);
      if (bytes.length === 0) return;
      position += bytes.length;
      yield bytes;
    }
  }
}

/** The inflated bytes of a member. Each read must start within the previous one, or at its end. */
export class InflatedMember implements Readable {
  private readonly chunks: AsyncGenerator<Buffer, void>;
  private window: Buffer = Buffer.alloc(0);
  private windowStart = 0;
  private isDone = false;

  constructor(readonly member: GzipMember) {
    this.chunks = member.inflate();
  }

  async read(at: number, length: number): Promise<Buffer> {
    const rest = this.window.subarray(at - this.windowStart);
    const parts = rest.length > 0 ? [rest] : [];
    for (let size = rest.length; size < length && !this.isDone; ) {
      const next = await this.chunks.next();
      if (next.done) this.isDone = true;
      else {
        parts.push(next.value);
        size += next.value.length;
      }
    }
    this.window = parts.length > 1 ? Buffer.concat(parts) : (parts[0] ?? rest);
    this.windowStart = at;
    return this.window.subarray(0, length);
  }

  async close(): Promise<void> {
    if (!this.isDone) await this.chunks.return();
  }
}
