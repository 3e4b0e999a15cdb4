import { createHash, type Hash, hash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { type FileHandle, open, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { readRange } from './read-at.ts';

export const MEMORY_LIMIT = 2_000_000;
const SMALL_BYTES = 32_768;

function digestOf(content: Hash | Buffer): string {
  return `sha256:${Buffer.isBuffer(content) ? hash('sha256', content) : content.copy().digest('hex')}`;
}

/**
 * Holds the content of one record, hashed as it arrives. A WARC header needs the length and digests
 * first, and downloads run side by side, so each is gathered: in memory while small, else in a file.
 */
export class Block {
  payloadSize = 0;
  private chunks: Uint8Array[] = [];
  private spool: { path: string; file: FileHandle } | undefined;
  /** A small block is hashed in one call when it is whole, which costs less than a running hash. */
  private hashes: { block: Hash; payload: Hash } | undefined;

  constructor(
    readonly head: Buffer,
    private readonly spoolFolder?: string,
  ) {}

  static of(payload: Uint8Array, head = Buffer.alloc(0) as Buffer): Block {
    const block = new Block(head);
    block.take(payload);
    return block;
  }

  async append(chunk: Uint8Array): Promise<void> {
    this.take(chunk);
    if (this.payloadSize <= MEMORY_LIMIT || !this.spoolFolder) return;
    if (!this.spool) {
      // The cache that holds this folder may be deleted at any time. No folder above that is made.
      for (const folder of [dirname(this.spoolFolder), this.spoolFolder]) if (!existsSync(folder)) mkdirSync(folder);
      const path = join(this.spoolFolder, randomUUID());
      this.spool = { path, file: await open(path, 'wx+') };
    }
    for (const waiting of this.chunks.splice(0)) await this.spool.file.appendFile(waiting);
  }

  private take(chunk: Uint8Array): void {
    this.payloadSize += chunk.length;
    this.chunks.push(chunk);
    if (this.payloadSize <= SMALL_BYTES) return;
    const unhashed = this.hashes ? [chunk] : this.chunks;
    this.hashes ??= { block: createHash('sha256').update(this.head), payload: createHash('sha256') };
    for (const bytes of unhashed) {
      this.hashes.block.update(bytes);
      this.hashes.payload.update(bytes);
    }
  }

  get size(): number {
    return this.head.length + this.payloadSize;
  }

  get blockDigest(): string {
    return digestOf(this.hashes?.block ?? Buffer.concat([this.head, ...this.chunks]));
  }

  get payloadDigest(): string {
    return digestOf(this.hashes?.payload ?? this.inMemory() ?? Buffer.alloc(0));
  }

  /** Returns the payload, or undefined if it outgrew memory. */
  inMemory(): Buffer | undefined {
    if (this.spool) return undefined;
    const [first] = this.chunks;
    const whole = this.chunks.length === 1 && Buffer.isBuffer(first) ? first : Buffer.concat(this.chunks);
    this.chunks = [whole];
    return whole;
  }

  async *payload(): AsyncGenerator<Uint8Array> {
    yield* this.spool ? readRange(this.spool.file, 0, this.payloadSize) : this.chunks;
  }

  async discard(): Promise<void> {
    if (!this.spool) return;
    await this.spool.file.close();
    await rm(this.spool.path, { force: true });
  }
}
