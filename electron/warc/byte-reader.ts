export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

/** Reads from a sequence of chunks, whatever their sizes, and takes back what was read too far. */
export class ByteReader {
  private readonly chunks: AsyncGenerator<Uint8Array, void>;
  private readonly returned: Uint8Array[] = [];

  constructor(bytes: Bytes) {
    this.chunks = (async function* () {
      for await (const chunk of bytes) if (chunk.length > 0) yield chunk;
    })();
  }

  /** Returns the next chunk, or undefined at the end. */
  async next(): Promise<Uint8Array | undefined> {
    return this.returned.pop() ?? (await this.chunks.next()).value ?? undefined;
  }

  unread(bytes: Uint8Array): void {
    if (bytes.length > 0) this.returned.push(bytes);
  }

  /** Returns fewer than `count` bytes only at the end. */
  async read(count: number): Promise<Buffer> {
    const pieces: Uint8Array[] = [];
    await this.skip(count, (piece) => pieces.push(piece));
    return Buffer.concat(pieces);
  }

  async peek(count: number): Promise<Buffer> {
    const bytes = await this.read(count);
    this.unread(bytes);
    return bytes;
  }

  /** Returns false if fewer than `count` bytes were left. */
  async skip(count: number, onPiece?: (piece: Uint8Array) => void): Promise<boolean> {
    for (let left = count; left > 0; ) {
      const chunk = await this.next();
      if (!chunk) return false;
      onPiece?.(chunk.subarray(0, left));
      this.unread(chunk.subarray(left));
      left -= chunk.length;
    }
    return true;
  }

  /** Skips to just after the next byte of this value. */
  async skipPast(byte: number): Promise<void> {
    for (let chunk = await this.next(); chunk; chunk = await this.next()) {
      const at = chunk.indexOf(byte);
      if (at >= 0) return this.unread(chunk.subarray(at + 1));
    }
  }

  /** Closes the source. It does not wait, since a chunk may still be on its way. */
  close(): void {
    this.chunks.return().catch(() => {});
  }
}
