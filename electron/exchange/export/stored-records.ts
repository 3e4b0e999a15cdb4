import type { FileHandle } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { Problem } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import { LOSS_REMEDY } from '../../crawl/damage/losses.ts';
import type { Write } from '../../warc/compress.ts';
import { readingExactly, readRange } from '../../warc/read-at.ts';
import { checkedRecord, DamagedRecord, openWarc } from '../../warc/reader.ts';
import type { LocatedRecord } from '../../warc/record.ts';

const MAX_OPEN = 8;

/** Reads the archive's WARCs for an export. Each record is checked before any of it leaves. */
export class StoredRecords {
  private readonly files = new Map<string, FileHandle>();

  constructor(private readonly archive: Archive) {}

  /** Returns undefined for a record that is known to be lost. The export's plan has dealt with that loss. */
  async readUnlessLost(warc: string, offset: number | null): Promise<LocatedRecord | undefined> {
    return offset === null || this.archive.damage.isLost({ warc, offset }) ? undefined : this.read(warc, offset);
  }

  async read(warc: string, offset: number): Promise<LocatedRecord> {
    try {
      return await checkedRecord(readingExactly(await this.open(warc)), warc, offset);
    } catch (error) {
      if (!(error instanceof DamagedRecord))
        throw new Problem(`${warc} cannot be read. Restore the file from a backup, and export again.`, {
          cause: error,
        });
      this.archive.damage.noteDamage(warc, error);
      throw new Problem(`${error.message}. ${LOSS_REMEDY}`, { cause: error });
    }
  }

  /** Copies a record as one gzip member, and byte for byte where it is stored as one. */
  async copy({ warc, offset, length }: LocatedRecord, write: Write): Promise<void> {
    const bytes = readRange(await this.open(warc), offset, offset + length);
    const pass = async (chunks: AsyncIterable<Buffer>) => {
      for await (const chunk of chunks) await write(chunk);
    };
    await (warc.endsWith('.gz') ? pass(bytes) : pipeline(bytes, createGzip({ level: 2 }), pass));
  }

  async close(): Promise<void> {
    for (const file of this.files.values()) await file.close();
    this.files.clear();
  }

  private async open(warc: string): Promise<FileHandle> {
    const known = this.files.get(warc);
    if (known) return known;
    if (this.files.size === MAX_OPEN) await this.close();
    const file = await openWarc(join(this.archive.paths.warcs, warc));
    this.files.set(warc, file);
    return file;
  }
}
