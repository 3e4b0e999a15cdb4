import { closeSync, openSync, readSync } from 'node:fs';
import { type FileHandle, open } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';

const CHUNK_BYTES = 1 << 18;
/** Up to this size, three trips to the thread pool cost more than the reading. */
const SMALL_BYTES = 1 << 16;
/** A run of small reads may block the event loop for this long. */
const TURN_MS = 15;

/** Bytes that can be read in any order. */
export interface Readable {
  /** Returns fewer bytes than `length` at the end. */
  read(at: number, length: number): Promise<Buffer>;
}

/** Returns fewer bytes than `size` where the file ends. */
export async function readAt(file: FileHandle, position: number, size: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(size), 0, size, position);
  return buffer.subarray(0, bytesRead);
}

export async function* readRange(file: FileHandle, start: number, end: number): AsyncGenerator<Buffer, void> {
  for (let at = start; at < end; at += CHUNK_BYTES) yield await readAt(file, at, Math.min(CHUNK_BYTES, end - at));
}

export function readingExactly(file: FileHandle): Readable {
  return { read: (at, length) => readAt(file, at, length) };
}

/** Reads at least `windowBytes` at a time, and serves later reads from them. It stops at `size`. */
export function buffered(source: Readable, windowBytes: number, size = Infinity): Readable {
  let window = { at: 0, bytes: Buffer.alloc(0) as Buffer };
  return {
    async read(at, length) {
      const end = Math.min(at + length, size);
      if (end <= at) return Buffer.alloc(0);
      if (at < window.at || end > window.at + window.bytes.length) {
        window = { at, bytes: await source.read(at, Math.max(length, windowBytes)) };
      }
      return window.bytes.subarray(at - window.at, end - window.at);
    },
  };
}

let turnEnds = 0;

/** Opens a file for one read, and closes it again. */
export async function readOnce(path: string, at: number, length: number): Promise<Buffer> {
  if (length > SMALL_BYTES) {
    const file = await open(path);
    return readAt(file, at, length).finally(() => file.close());
  }
  if (performance.now() > turnEnds) {
    await setImmediate();
    turnEnds = performance.now() + TURN_MS;
  }
  const descriptor = openSync(path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(descriptor, buffer, 0, length, at));
  } finally {
    closeSync(descriptor);
  }
}
