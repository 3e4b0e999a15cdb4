// Finds a place in a large record without reading what lies before it. What is read this way is not checked.
import { readSync } from 'node:fs';
import type { FileHandle } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import { readRange } from './read-at.ts';

const GZIP_HEADER_BYTES = 10;
const BLOCK_HEADER_BYTES = 5;
const BLOCKS_IN_A_TURN = 2000;

/** The record's bytes from `at` on begin at `position` in the file, where `length` of them lie together. */
export interface Stretch {
  at: number;
  position: number;
  length: number;
}

/** Returns undefined if the deflate block at `header` is compressed. Recordings and zip files are stored without that. */
function storedBlock(file: FileHandle, header: number, at: number): Stretch | undefined {
  const bytes = Buffer.alloc(BLOCK_HEADER_BYTES);
  readSync(file.fd, bytes, 0, bytes.length, header);
  const length = bytes.readUInt16LE(1);
  const isStored = bytes.readUInt8(0) <= 1 && (length ^ bytes.readUInt16LE(3)) === 0xffff;
  return isStored ? { at, position: header + BLOCK_HEADER_BYTES, length } : undefined;
}

function nextBlock(file: FileHandle, { at, position, length }: Stretch): Stretch | undefined {
  return storedBlock(file, position + length, at + length);
}

/** Goes from header to header of the gzip member at `offset`, up to the block that holds the record's byte `wanted`. */
export async function findBlock(file: FileHandle, offset: number, wanted: number): Promise<Stretch | undefined> {
  let block = storedBlock(file, offset + GZIP_HEADER_BYTES, 0);
  for (let count = 1; block && block.at + block.length <= wanted; count++) {
    block = nextBlock(file, block);
    if (count % BLOCKS_IN_A_TURN === 0) await setImmediate();
  }
  return block;
}

/** Yields the record's bytes from `start`, which lies in `first`, up to `end`. */
export async function* readStretches(file: FileHandle, first: Stretch, start: number, end: number) {
  for (let stretch: Stretch | undefined = first; stretch; stretch = nextBlock(file, stretch)) {
    const { at, position, length } = stretch;
    yield* readRange(file, position + Math.max(0, start - at), position + Math.min(length, end - at));
    if (at + length >= end) return;
  }
  throw new Error('a block of it is damaged');
}
