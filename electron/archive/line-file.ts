// Reads and writes files of lines that are only ever added to.
import { appendFileSync, closeSync, existsSync, openSync, readSync, statSync, truncateSync } from 'node:fs';

const CHUNK_BYTES = 1 << 20;
const NEWLINE = 10;

export function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** Yields the lines from byte `start` on, each with the byte after it. A last one without its newline does not count. */
export function* readLines(path: string, start = 0): Generator<{ text: string; end: number }> {
  if (!existsSync(path)) return;
  const descriptor = openSync(path, 'r');
  try {
    let begun: Buffer[] = [];
    for (let position = start; ; ) {
      const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
      const chunk = buffer.subarray(0, readSync(descriptor, buffer, 0, CHUNK_BYTES, position));
      if (chunk.length === 0) return;
      let from = 0;
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, from)) {
        const line = begun.length > 0 ? Buffer.concat([...begun, chunk.subarray(from, at)]) : undefined;
        yield { text: line?.toString() ?? chunk.toString('utf8', from, at), end: position + at + 1 };
        [begun, from] = [[], at + 1];
      }
      begun.push(chunk.subarray(from));
      position += chunk.length;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Returns once the text is on the disk. If the write fails, none of it is left there. */
export function appendText(path: string, text: string): void {
  const size = sizeOf(path);
  try {
    appendFileSync(path, text, { flush: true });
  } catch (error) {
    if (existsSync(path)) truncateSync(path, size);
    throw error;
  }
}

export function appendLines(path: string, values: unknown[]): void {
  appendText(path, values.map((value) => `${JSON.stringify(value)}\n`).join(''));
}

/** Returns the byte after the last newline before `before`. */
function lineEndBefore(descriptor: number, before: number): number {
  const buffer = Buffer.alloc(4096);
  let end = before;
  for (let at = -1; at < 0 && end > 0; ) {
    const start = Math.max(0, end - buffer.length);
    at = buffer.subarray(0, readSync(descriptor, buffer, 0, end - start, start)).lastIndexOf(NEWLINE);
    end = start + at + 1;
  }
  return end;
}

/** Yields the lines from the last one back. Only the last can lack its newline. */
export function* lastLines(path: string): Generator<{ text: string; start: number; isEnded: boolean }> {
  let end = sizeOf(path);
  if (end === 0) return;
  const descriptor = openSync(path, 'r');
  try {
    while (end > 0) {
      const start = lineEndBefore(descriptor, end - 1);
      const line = Buffer.alloc(end - start);
      readSync(descriptor, line, 0, line.length, start);
      const isEnded = line.at(-1) === NEWLINE;
      yield { text: line.toString('utf8', 0, line.length - Number(isEnded)), start, isEnded };
      end = start;
    }
  } finally {
    closeSync(descriptor);
  }
}

/** Takes the half line that a crash left off the end. */
export function cutTornLine(path: string): void {
  const [last] = lastLines(path);
  if (last && !last.isEnded) truncateSync(path, last.start);
}
