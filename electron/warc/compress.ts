import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { promisify } from 'node:util';
import { createGzip, deflateRawSync, gzip, gzipSync, type ZlibOptions } from 'node:zlib';
import { mimeOf, parseHead } from './http-head.ts';
import type { NewRecord } from './record.ts';

export type Write = (bytes: Uint8Array) => void | Promise<void>;

const TRAILER = Buffer.from('\r\n\r\n');
const SAMPLE_BYTES = 16_384;
const WORTH_SAMPLING_BYTES = SAMPLE_BYTES * 4;
const LEVEL = 2;
const TINY_BYTES = 2048;
/** Players and viewers ask for ranges of large files, and a range can be found at once only in what is not compressed. */
const SEEKABLE_BYTES = 32_000_000;
const TEXT_TYPE = /^text\/|[/+](?:json|xml|javascript|postscript)$/;

/** Chooses no compression for video and zip files, which gain nothing and are much faster without it. */
function levelFor(payload: Uint8Array): number {
  const sample = payload.subarray(-SAMPLE_BYTES);
  return deflateRawSync(sample, { level: 1 }).length < sample.length * 0.95 ? LEVEL : 0;
}

/** Setting up zlib's default tables takes longer than compressing a request or a metadata record. */
function optionsFor(length: number): ZlibOptions {
  const chunkSize = length + 128;
  return length <= TINY_BYTES ? { level: LEVEL, chunkSize, windowBits: 11, memLevel: 4 } : { level: LEVEL, chunkSize };
}

function isText({ fields, block }: NewRecord): boolean {
  const ofPayload = parseHead(block.head)?.head.fields ?? fields;
  return TEXT_TYPE.test(mimeOf(ofPayload.get('content-type')) ?? '');
}

function openingOf({ fields, block }: NewRecord): Buffer {
  return Buffer.concat([Buffer.from(`WARC/1.1\r\n${fields.toString()}\r\n`), block.head]);
}

export async function writePlainRecord(record: NewRecord, write: Write): Promise<void> {
  await write(openingOf(record));
  for await (const chunk of record.block.payload()) await write(chunk);
  await write(TRAILER);
}

/** Hands the record to `write` as one gzip member, so that it can be read without those before it. */
export async function compressRecord({ fields, block }: NewRecord, write: Write): Promise<void> {
  const opening = openingOf({ fields, block });
  const payload = block.inMemory();
  if (payload) {
    const whole = Buffer.concat([opening, payload, TRAILER]);
    // For a small record, the trip to the thread pool costs more than the work.
    if (payload.length < SAMPLE_BYTES) return write(gzipSync(whole, optionsFor(whole.length)));
    const level = payload.length < WORTH_SAMPLING_BYTES ? LEVEL : levelFor(payload);
    return write(await promisify(gzip)(whole, { level, chunkSize: Math.min(whole.length, 1 << 18) }));
  }

  const chunks = block.payload();
  const first = (await chunks.next()).value as Uint8Array;
  const isSeekable = block.payloadSize > SEEKABLE_BYTES && !isText({ fields, block });
  const level = isSeekable ? 0 : levelFor(first);
  async function* parts() {
    yield* [opening, first];
    yield* chunks;
    yield TRAILER;
  }
  await pipeline(Readable.from(parts()), createGzip({ level, chunkSize: 1 << 18 }), async (packed) => {
    for await (const bytes of packed) await write(bytes as Buffer);
  });
}
