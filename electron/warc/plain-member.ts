import type { FileHandle } from 'node:fs/promises';
import { TornMember } from './gzip-member.ts';
import { parseHead } from './http-head.ts';

const MAX_HEADER_BYTES = 65_536;
const READ_BYTES = 1 << 18;
const TRAILER = '\r\n\r\n';

/** One record of a WARC that is not compressed. It is read like a gzip member. */
export class PlainMember {
  length = 0;

  constructor(
    private readonly file: FileHandle,
    private readonly offset: number,
  ) {}

  async *inflate(): AsyncGenerator<Buffer, void> {
    const opening = await this.read(0, MAX_HEADER_BYTES);
    if (!'WARC/'.startsWith(opening.toString('latin1', 0, 5))) throw new Error('no record starts here');
    const header = parseHead(opening);
    if (!header)
      throw opening.length < MAX_HEADER_BYTES
        ? new TornMember('the file ends inside the record')
        : new Error('its header has no end');
    const end = header.length + Number(header.head.fields.get('content-length'));
    if (!Number.isSafeInteger(end)) throw new Error('it does not say how long it is');

    for (let at = 0; at < end; ) {
      const bytes = at === 0 ? opening.subarray(0, end) : await this.read(at, Math.min(READ_BYTES, end - at));
      if (bytes.length === 0) throw new TornMember('the file ends inside the record');
      at += bytes.length;
      yield bytes;
    }
    const trailer = (await this.read(end, TRAILER.length)).toString('latin1');
    if (!TRAILER.startsWith(trailer)) throw new Error('it does not end where it says');
    if (trailer !== TRAILER) throw new TornMember('the file ends inside the record');
    this.length = end + TRAILER.length;
  }

  private async read(at: number, size: number): Promise<Buffer> {
    const { buffer, bytesRead } = await this.file.read(Buffer.allocUnsafe(size), 0, size, this.offset + at);
    return buffer.subarray(0, bytesRead);
  }
}
