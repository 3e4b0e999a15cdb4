import type { FileHandle } from 'node:fs/promises';
import { pipeline } from 'node:stream';
import { crc32, createInflateRaw } from 'node:zlib';
import { codeOf } from '../../shared/problem.ts';

const MAGIC = Buffer.from([0x1f, 0x8b, 8, 0]);
const HEADER_BYTES = 10;
const TRAILER_BYTES = 8;
const MAX_READ_BYTES = 1 << 18;

/** The file ends inside the member, as it does after a crash. */
export class TornMember extends Error {}

/** One gzip member of a WARC. Node's gunzip runs on into the next, and tells neither where each ends. */
export class GzipMember {
  /** The compressed length, known once all has been read. */
  length = 0;

  constructor(
    private readonly file: FileHandle,
    private readonly offset: number,
  ) {}

  async *inflate(): AsyncGenerator<Buffer, void> {
    const header = await this.readExactly(this.offset, HEADER_BYTES);
    if (!header.subarray(0, MAGIC.length).equals(MAGIC)) throw new Error('no gzip member starts here');

    const inflater = createInflateRaw({ chunkSize: 1 << 16 });
    let checksum = 0;
    try {
      // A failure arrives as the inflater's own error.
      for await (const chunk of pipeline(this.deflated(), inflater, () => {}) as AsyncIterable<Buffer>) {
        checksum = crc32(chunk, checksum);
        yield chunk;
      }
    } catch (error) {
      throw codeOf(error) === 'Z_BUF_ERROR' ? new TornMember('the file ends inside the record') : error;
    }

    const end = HEADER_BYTES + inflater.bytesWritten;
    const trailer = await this.readExactly(this.offset + end, TRAILER_BYTES);
    if (trailer.readUInt32LE() !== checksum) throw new Error('its gzip checksum is wrong');
    this.length = end + TRAILER_BYTES;
  }

  /** Most records are small, so reads start small and grow. */
  private async *deflated(): AsyncGenerator<Buffer, void> {
    let position = this.offset + HEADER_BYTES;
    for (let size = 1 << 14; ; size = Math.min(size * 2, MAX_READ_BYTES)) {
      const bytes = await this.read(position, size);
      if (bytes.length === 0) return;
      position += bytes.length;
      yield bytes;
    }
  }

  private async read(position: number, size: number): Promise<Buffer> {
    const { buffer, bytesRead } = await this.file.read(Buffer.allocUnsafe(size), 0, size, position);
    return buffer.subarray(0, bytesRead);
  }

  private async readExactly(position: number, size: number): Promise<Buffer> {
    const bytes = await this.read(position, size);
    if (bytes.length < size) throw new TornMember('the file ends inside the record');
    return bytes;
  }
}
