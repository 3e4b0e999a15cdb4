// Finds where records begin and end. The strict and the lenient reader both frame records here.
import type { Format, Marker } from './header.ts';
import type { Fields } from './http-head.ts';
import type { Readable } from './read-at.ts';
import { type Span, textAt } from './span.ts';

const USUAL_HEAD_BYTES = 4096;
export const SEARCH_BYTES = 1 << 16;

/** A record's header, and the place of its block according to that header. */
export interface Frame {
  fields: Fields;
  blockStart: number;
  /** This is `Infinity` if the header states no valid length. */
  blockEnd: number;
}

/** Parses a head of unknown length. It reads more, up to `limit`, only while `parse` finds none. */
export async function readHead<Head>(
  bytes: Readable,
  at: number,
  limit: number,
  parse: (opening: Buffer) => Head | undefined,
): Promise<Head | undefined> {
  for (let size = USUAL_HEAD_BYTES; ; size *= 16) {
    const opening = await bytes.read(at, Math.min(size, limit));
    const head = parse(opening);
    if (head || opening.length < size || size >= limit) return head;
  }
}

/** Reads the header of the record at `offset`. Returns undefined if no whole header is there. */
export async function readFrame(bytes: Readable, offset: number, format: Format): Promise<Frame | undefined> {
  const header = await readHead(bytes, offset, format.maxHeaderBytes, format.parse);
  if (!header) return undefined;
  const { fields } = header;
  const blockStart = offset + header.length;
  const length = fields.get('content-length') ?? '';
  return { fields, blockStart, blockEnd: /^\d{1,15}$/.test(length) ? blockStart + Number(length) : Infinity };
}

/** Yields each offset from `from` on at which the marker matches. */
export async function* findAll(span: Span, from: number, marker: Marker): AsyncGenerator<number, void> {
  for (let at = from; at < span.size; at += SEARCH_BYTES) {
    const text = await textAt(span, at, SEARCH_BYTES + marker.maxBytes);
    for (const { index } of text.matchAll(marker.pattern)) {
      if (index > SEARCH_BYTES) break;
      // A match on the border belongs to the earlier window, where a pattern can look behind it.
      if (index > 0 || at === from) yield at + index;
    }
  }
}
