// Undoes Content-Encoding as browsers do, which pay no heed to checksums or to what follows a stream.
import type { Transform } from 'node:stream';
import { createBrotliDecompress, createInflateRaw, type Zlib } from 'node:zlib';
import { codeOf } from '../../shared/problem.ts';
import { ByteReader, type Bytes } from './byte-reader.ts';
import { DamagedRecord, isSystemError } from './faults.ts';
import { GZIP_MAGIC } from './gzip-member.ts';
import { type Fields, tokensOf } from './http-head.ts';
import { unzstd } from './zstd.ts';

export type { Bytes };

/** Every request offers these codings. It leaves out zstd, which other replay tools may not decode. */
export const ACCEPTED_CODINGS = 'gzip, deflate, br';

const MAX_CHECKED_BYTES = 50_000_000;
const GZIP = { headerBytes: 10, trailerBytes: 8, hasCrc: 2, hasExtra: 4, hasName: 8, hasComment: 16 };

/** Yields decoded bytes, and returns false if the stream breaks off before its end. */
type Decoding = AsyncGenerator<Uint8Array, boolean>;

export function codingsOf(fields: Fields): string[] {
  return fields
    .all('content-encoding')
    .flatMap(tokensOf)
    .filter((coding) => /^(?:(?:x-)?gzip|deflate|br|zstd)$/.test(coding));
}

/** Decodes one compressed stream, and leaves what follows it in `input`. */
async function* decompress(decoder: Transform & Zlib, input: ByteReader): Decoding {
  let last: Uint8Array = Buffer.alloc(0);
  let fed = 0;
  const feed = async () => {
    while (fed === decoder.bytesWritten && !decoder.destroyed) {
      const chunk = await input.next();
      if (!chunk) return void decoder.end();
      [last, fed] = [chunk, fed + chunk.length];
      await new Promise((resolve) => decoder.write(chunk, resolve));
    }
  };
  feed().catch((error: unknown) => decoder.destroy(error as Error));
  try {
    // An error would discard the output that waits in the decoder, so that is taken out first.
    yield* decoder.iterator({ destroyOnReturn: true }) as AsyncIterable<Uint8Array>;
  } catch (error) {
    if (codeOf(error) !== 'Z_BUF_ERROR') throw error;
    for (let rest = decoder.read() as Buffer | null; rest; rest = decoder.read() as Buffer | null) yield rest;
    return false;
  }
  input.unread(last.subarray(last.length - (fed - decoder.bytesWritten)));
  return true;
}

async function* gunzip(input: ByteReader): Decoding {
  do {
    const [, , , flags = 0] = await input.read(GZIP.headerBytes);
    if (flags & GZIP.hasExtra) {
      const [low = 0, high = 0] = await input.read(2);
      await input.skip(low + high * 256);
    }
    if (flags & GZIP.hasName) await input.skipPast(0);
    if (flags & GZIP.hasComment) await input.skipPast(0);
    if (flags & GZIP.hasCrc) await input.skip(2);
    if (!(yield* decompress(createInflateRaw(), input))) return false;
    await input.skip(GZIP.trailerBytes);
  } while (GZIP_MAGIC.equals(await input.peek(GZIP_MAGIC.length)));
  return true;
}

/** Returns undefined if the body is empty, or plainly not in this coding. */
async function decodingOf(coding: string, input: ByteReader): Promise<Decoding | undefined> {
  const [first] = await input.peek(1);
  if (first === undefined) return undefined;
  if (coding === 'br') return decompress(createBrotliDecompress(), input);
  if (coding === 'zstd') return first === 0x28 || first >> 4 === 5 ? unzstd(input) : undefined;
  if (coding !== 'deflate') return first === GZIP_MAGIC[0] ? gunzip(input) : undefined;
  // Servers send "deflate" with or without its zlib wrapper.
  if ((first & 0x0f) === 8) await input.skip(2);
  return decompress(createInflateRaw(), input);
}

/** Yields what it can of a body that was cut short. */
async function* undo(coding: string, bytes: Bytes): AsyncGenerator<Uint8Array, void> {
  const input = new ByteReader(bytes);
  try {
    const decoding = await decodingOf(coding, input);
    if (decoding) yield* decoding;
    else for (let chunk = await input.next(); chunk; chunk = await input.next()) yield chunk;
  } finally {
    input.close();
  }
}

export function decoded(bytes: Bytes, codings: string[]): Bytes {
  return codings.reduceRight((inner, coding) => undo(coding, inner), bytes);
}

/** Tells whether a compressed stream reaches its end. Returns undefined if it is too large or damaged to tell. */
export async function reachesEnd(bytes: Bytes, coding: string): Promise<boolean | undefined> {
  const input = new ByteReader(bytes);
  const decoding = await decodingOf(coding, input);
  try {
    for (let size = 0; decoding && size < MAX_CHECKED_BYTES; ) {
      const next = await decoding.next();
      if (next.done) return next.value;
      size += next.value.length;
    }
    return undefined;
  } catch {
    return undefined;
  } finally {
    await decoding?.return(false);
    input.close();
  }
}

/** Stops at `limit`, so that a decompression bomb costs no more than a large page. */
export async function collect(bytes: Bytes, limit: number): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= limit) break;
  }
  return Buffer.concat(chunks, Math.min(size, limit));
}

/** A few bytes can unpack to more than a disk holds, so no body may grow by more than this. */
const MAX_GROWTH_BYTES = 200_000_000;

/** Hands a decoded body to `write` as far as it can be decoded, and returns whether that was all. */
export async function pourDecoded(bytes: Bytes, write: (chunk: Uint8Array) => unknown, storedSize: number) {
  let [size, isWriting] = [0, false];
  try {
    for await (const chunk of bytes) {
      if (size > storedSize + MAX_GROWTH_BYTES) return false;
      [size, isWriting] = [size + chunk.length, true];
      await write(chunk);
      isWriting = false;
    }
    return true;
  } catch (error) {
    if (isWriting || error instanceof DamagedRecord || isSystemError(error)) throw error;
    return false;
  }
}
