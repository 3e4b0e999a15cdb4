// Reads and repairs journal.jsonl.
import { closeSync, fsyncSync, openSync, readSync, truncateSync, writeFileSync, writeSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { renameDurably } from '../../rename.ts';
import { lastLines, readLines, sizeOf } from '../line-file.ts';
import { formatLine, type JournalLine, parseLine } from './entry.ts';

const CHUNK_BYTES = 1 << 20;

/** Continues a CRC-32 over a range of the file. */
export function crcOfRange(path: string, start: number, end: number, before = 0): number {
  if (start === end) return before;
  const descriptor = openSync(path, 'r');
  try {
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - start));
    let crc = before;
    for (let at = start; at < end; at += buffer.length) {
      const length = readSync(descriptor, buffer, 0, Math.min(buffer.length, end - at), at);
      crc = crc32(buffer.subarray(0, length), crc);
    }
    return crc;
  } finally {
    closeSync(descriptor);
  }
}

/** A last line that is whole but for a damaged newline is an entry, and not what a crash left. */
function lostOnlyItsNewline(tail: string): boolean {
  return parseLine(tail.slice(0, -1)) !== undefined;
}

/** Yields the lines from byte `start` on, each with the byte after it. */
export function* readJournal(path: string, start: number): Generator<{ text: string; end: number }> {
  const size = sizeOf(path);
  let end = start;
  for (const line of readLines(path, start)) {
    end = line.end;
    yield line;
  }
  const [tail] = end < size ? lastLines(path) : [];
  if (tail && !tail.isEnded && tail.start === end && lostOnlyItsNewline(tail.text))
    yield { text: tail.text.slice(0, -1), end: size };
}

/** Cuts off what a crash left unfinished. Half of a merge or of a renaming would lose data, so it goes whole. */
export function repairEnd(path: string): void {
  const size = sizeOf(path);
  let end = size;
  for (const { text, start, isEnded } of lastLines(path)) {
    if (!isEnded && lostOnlyItsNewline(text)) return restoreNewline(path, size - 1);
    if (isEnded && !parseLine(text)?.more) break;
    end = start;
  }
  if (end < size) truncateSync(path, end);
}

function restoreNewline(path: string, at: number): void {
  const descriptor = openSync(path, 'r+');
  try {
    writeSync(descriptor, '\n', at);
  } finally {
    closeSync(descriptor);
  }
}

/** Replaces the file by one in which every line has a checksum. Damaged lines stay as they are. */
export function rewriteJournal(path: string, change: (line: JournalLine) => JournalLine | undefined, added = ''): void {
  const descriptor = openSync(`${path}.new`, 'w');
  try {
    for (const { text } of readJournal(path, 0)) {
      const line = parseLine(text);
      const changed = line && change(line);
      if (!line || changed) writeFileSync(descriptor, changed ? formatLine(changed) : `${text}\n`);
    }
    writeFileSync(descriptor, added);
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
  renameDurably(`${path}.new`, path);
}
