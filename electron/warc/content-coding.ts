import { pipeline, type Transform } from 'node:stream';
import { constants, createBrotliDecompress, createInflateRaw, createUnzip } from 'node:zlib';
import { codeOf } from '../../shared/problem.ts';
import type { Fields } from './http-head.ts';

/** Every request offers these codings, since they can be decoded for link extraction and replay. */
export const ACCEPTED_CODINGS = 'gzip, deflate, br';

const MAX_CHECKED_BYTES = 50_000_000;

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export function codingsOf(fields: Fields): string[] {
  return fields
    .all('content-encoding')
    .flatMap((value) =>
      value
        .toLowerCase()
        .split(',')
        .map((one) => one.trim()),
    )
    .filter((coding) => /^(?:(?:x-)?gzip|deflate|br)$/.test(coding));
}

/** Returns a decoder that yields what it can of a body that was cut short. */
function decoderFor(coding: string, first: number): Transform | undefined {
  if (coding === 'br') return createBrotliDecompress({ finishFlush: constants.BROTLI_OPERATION_FLUSH });
  const lenient = { finishFlush: constants.Z_SYNC_FLUSH };
  // Servers send "deflate" with or without its zlib wrapper.
  if (coding === 'deflate' && (first & 0x0f) !== 8) return createInflateRaw(lenient);
  return coding === 'deflate' || first === 0x1f ? createUnzip(lenient) : undefined;
}

async function* undo(coding: string, bytes: Bytes): AsyncGenerator<Uint8Array, void> {
  const chunks = (async function* () {
    for await (const chunk of bytes) if (chunk.length > 0) yield chunk;
  })();
  const first = await chunks.next();
  if (first.done) return;
  const all = (async function* () {
    yield first.value;
    yield* chunks;
  })();
  const decoder = decoderFor(coding, first.value[0] ?? 0);
  yield* decoder ? (pipeline(all, decoder, () => {}) as AsyncIterable<Uint8Array>) : all;
}

export function decoded(bytes: Bytes, codings: string[]): Bytes {
  return codings.reduceRight((inner, coding) => undo(coding, inner), bytes);
}

/** Tells whether a gzip or brotli stream breaks off before its end. */
export async function endsEarly(bytes: Bytes, coding: string | undefined): Promise<boolean> {
  if (coding !== 'gzip' && coding !== 'br') return false;
  try {
    await collect(
      pipeline(bytes, coding === 'br' ? createBrotliDecompress() : createUnzip(), () => {}),
      MAX_CHECKED_BYTES,
    );
    return false;
  } catch (error) {
    return codeOf(error) === 'Z_BUF_ERROR';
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
