// Reads a WARC or ARC file of any producer, whatever it is called and however it is compressed.
import { type FileHandle, open } from 'node:fs/promises';
import { GZIP_MAGIC } from '../gzip-member.ts';
import { ARC, detectFormat, type Format, LENIENT_WARC, OPENING_BYTES } from '../header.ts';
import { readAt, readingExactly } from '../read-at.ts';
import { spanOfFile } from '../span.ts';
import { firstChunkAt, memberRunsOf } from './members.ts';
import { type ForeignRecord, recordsIn } from './records.ts';
import type { Source } from './source.ts';

export const ARCHIVE_NAME = /\.w?arc(?:\.gz)?(?:\.open|\.invalid)?$/i;

async function sniff(file: FileHandle, name: string): Promise<{ isGzipped: boolean; format: Format | undefined }> {
  const raw = await readAt(file, 0, OPENING_BYTES);
  const plain = detectFormat(raw);
  if (plain) return { isGzipped: false, format: plain };
  // The name counts where the first record is damaged.
  const named = ARCHIVE_NAME.test(name) ? (/\.arc\b/i.test(name) ? ARC : LENIENT_WARC) : undefined;
  const isGzipped = raw.indexOf(GZIP_MAGIC) === 0 || /\.gz\b/i.test(name);
  return {
    isGzipped,
    format: detectFormat(await firstChunkAt(readingExactly(file), 0)) ?? named,
  };
}

export async function isArchiveFile(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    return (await sniff(file, path)).format !== undefined;
  } finally {
    await file.close();
  }
}

/** Yields every record that can be read or repaired, and reports faults to `source`. */
export async function* recordsOf(path: string, source: Source): AsyncGenerator<ForeignRecord, void> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const { isGzipped, format = LENIENT_WARC } = await sniff(file, source.name);
    if (!isGzipped) return yield* recordsIn(spanOfFile(file, size), format, source);

    for await (const { offset, end, span, damage } of memberRunsOf(file, size, source)) {
      const within = (at: number | null) => (at ? ` (At byte ${at} of what unpacks from there.)` : '');
      const report = {
        ...source,
        advance: (share: number) => source.advance((offset + share * (end - offset)) / size),
        warn: (at: number | null, message: string) => source.warn(offset, message + within(at)),
        lose: (at: number | null, message: string) => source.lose(offset, message + within(at)),
      };
      const own = detectFormat(await span.read(0, 8));
      yield* recordsIn(span, own ?? format, report, damage);
    }
  } finally {
    await file.close();
  }
}
