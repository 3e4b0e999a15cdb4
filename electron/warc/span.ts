import { randomUUID } from 'node:crypto';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { buffered, type Readable, readingExactly } from './read-at.ts';

const WINDOW_BYTES = 1 << 18;
const MEMORY_BYTES = 4_000_000;

/** A known number of bytes that can be read in any order. */
export interface Span extends Readable {
  size: number;
}

export function spanOfFile(file: FileHandle, size: number): Span {
  return { size, ...buffered(readingExactly(file), WINDOW_BYTES, size) };
}

export function partOf(span: Span, start: number, end = span.size): Span {
  const size = Math.max(0, end - start);
  return { size, read: (at, length) => span.read(start + at, Math.max(0, Math.min(length, size - at))) };
}

export async function* chunksOf(span: Span): AsyncGenerator<Buffer, void> {
  for (let at = 0; at < span.size; at += WINDOW_BYTES) yield await span.read(at, WINDOW_BYTES);
}

/** Reads bytes as text, with one character for each byte. */
export async function textAt(bytes: Readable, at: number, length: number): Promise<string> {
  return (await bytes.read(at, length)).toString('latin1');
}

/** Gathers unpacked bytes: in memory while they are few, else in a file. */
export class Spool {
  size = 0;
  private readonly chunks: Buffer[] = [];
  private disk: { path: string; file: FileHandle } | undefined;

  constructor(private readonly folder: string) {}

  async append(chunk: Buffer): Promise<void> {
    this.size += chunk.length;
    this.chunks.push(chunk);
    if (this.size <= MEMORY_BYTES) return;
    if (!this.disk) {
      const path = join(this.folder, randomUUID());
      this.disk = { path, file: await open(path, 'ax+') };
    }
    await this.disk.file.appendFile(Buffer.concat(this.chunks.splice(0)));
  }

  span(): Span {
    if (this.disk) return spanOfFile(this.disk.file, this.size);
    const whole = Buffer.concat(this.chunks);
    return { size: this.size, read: async (at, length) => whole.subarray(at, at + length) };
  }

  async discard(): Promise<void> {
    if (!this.disk) return;
    await this.disk.file.close();
    await rm(this.disk.path, { force: true });
  }
}
