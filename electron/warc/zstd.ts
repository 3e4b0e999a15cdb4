// Decodes Zstandard, which Node has only from version 22.
import type { ByteReader } from './byte-reader.ts';

const FRAME_MAGIC = 0xfd2fb528;
const SKIPPABLE_MAGIC = 0x184d2a5;
/** RFC 9659 allows no larger window in HTTP, and Chromium refuses one. */
const MAX_WINDOW_BYTES = 8_388_608;
const MAX_BLOCK_BYTES = 131_072;
const RUN_BLOCK = 1;
/** The decoder moves its whole window for each block, so endless small blocks would hold up the process. */
const MAX_MOVED_BYTES = 20_000_000_000;

/** Returns a frame's header without its magic number, or undefined if the input ends in it. */
async function readFrameHeader(input: ByteReader) {
  const [flags] = await input.read(1);
  if (flags === undefined) return undefined;
  const isSingleSegment = (flags & 0x20) !== 0;
  const sizeBytes = [isSingleSegment ? 1 : 0, 2, 4, 8][flags >> 6] ?? 0;
  const length = (isSingleSegment ? 0 : 1) + ([0, 1, 2, 4][flags & 3] ?? 0) + sizeBytes;
  const rest = await input.read(length);
  if (rest.length < length) return undefined;
  const [descriptor = 0] = rest;
  const size = rest.subarray(length - sizeBytes).reduceRight((sum, byte) => sum * 256 + byte, 0);
  const window = isSingleSegment ? size : 2 ** (10 + (descriptor >> 3)) * (1 + (descriptor & 7) / 8);
  if (window > MAX_WINDOW_BYTES) throw new Error('The zstd stream needs more memory than HTTP allows.');
  return { bytes: Buffer.concat([Buffer.of(flags), rest]), window, checksumBytes: flags & 4 };
}

/** Yields a block at a time, so that a bomb can be given up on. Returns false if the stream breaks off. */
export async function* unzstd(input: ByteReader): AsyncGenerator<Uint8Array, boolean> {
  const { Decompress } = await import('fzstd');
  let moved = 0;
  for (let frames = 0; ; frames++) {
    const magic = await input.read(4);
    const number = magic.length === 4 ? magic.readUInt32LE() : 0;
    if (number >>> 4 === SKIPPABLE_MAGIC) {
      const size = await input.read(4);
      if (size.length < 4 || !(await input.skip(size.readUInt32LE()))) return false;
      continue;
    }
    if (number !== FRAME_MAGIC && frames === 0 && magic.length === 4) throw new Error('This is no zstd stream.');
    if (number !== FRAME_MAGIC) return frames > 0;
    const header = await readFrameHeader(input);
    if (!header) return false;

    const output: Uint8Array[] = [];
    const decoder = new Decompress((bytes) => output.push(bytes));
    decoder.push(Buffer.concat([magic, header.bytes]));
    for (let isLast = false; !isLast; ) {
      const blockHeader = await input.read(3);
      if (blockHeader.length < 3) return false;
      const bits = blockHeader.readUIntLE(0, 3);
      moved += header.window;
      if (bits >> 3 > MAX_BLOCK_BYTES || moved > MAX_MOVED_BYTES) throw new Error('The zstd stream is too costly.');
      const size = ((bits >> 1) & 3) === RUN_BLOCK ? 1 : bits >> 3;
      const block = await input.read(size);
      if (block.length < size) return false;
      isLast = (bits & 1) === 1;
      // The checksum is not verified, so a stream that lacks it loses nothing.
      decoder.push(Buffer.concat([blockHeader, block, Buffer.alloc(isLast ? header.checksumBytes : 0)]), isLast);
      yield* output.splice(0);
    }
    await input.skip(header.checksumBytes);
  }
}
