// Cuts uncompressed bytes into records, repairs wrong lengths, and resumes after unreadable bytes.
import { matchesDigest } from '../digest.ts';
import { type Frame, findAll, readFrame } from '../framing.ts';
import { ARC, type Format } from '../header.ts';
import type { Fields } from '../http-head.ts';
import { chunksOf, partOf, type Span, textAt } from '../span.ts';
import type { Source } from './source.ts';

/** Up to this many stray bytes count as a faulty trailer, and not as a lost record. */
const STRAY_BYTES = 16;

type Report = Pick<Source, 'warn' | 'lose' | 'advance' | 'unpacked'>;

/** A record of another program's file. Its block is valid until the next record is read. */
export interface ForeignRecord {
  fields: Fields;
  block: Span;
  /** Whether the block ended elsewhere than its header said. */
  isRepaired: boolean;
  warn: (message: string) => void;
  lose: (message: string) => void;
}

/** Returns where the next record begins, or the span's size. */
async function nextStart(span: Span, from: number, format: Format): Promise<number> {
  for await (const offset of findAll(span, from, format.start)) return offset;
  return span.size;
}

async function blankAt(span: Span, at: number): Promise<string> {
  return (await textAt(span, at, STRAY_BYTES)).match(/^[\r\n]*/)?.[0] ?? '';
}

/** Finds where the block really ends, and its fault. Returns undefined if the span ends inside it. */
async function findBlockEnd(span: Span, frame: Frame, format: Format, report: Report) {
  const { fields, blockStart: start, blockEnd: stated } = frame;
  const length = fields.get('content-length') ?? '';
  if (stated <= span.size) {
    const blank = await blankAt(span, stated);
    const after = stated + blank.length;
    const isFollowed = after === span.size || (await readFrame(span, after, format)) !== undefined;
    if (isFollowed && (blank === format.trailer || format === ARC)) return { end: stated };
    report.unpacked(stated - start);
    const isRight = await matchesDigest(chunksOf(partOf(span, start, stated)), fields.get('warc-block-digest'));
    if (isRight ?? (isFollowed || (blank === format.trailer && format !== ARC))) {
      return { end: stated, fault: blank === format.trailer ? undefined : 'Its trailer is faulty.' };
    }
  }
  const next = await nextStart(span, Math.max(0, start - 1), format);
  const { length: trailerBytes } = format.trailer;
  const hasTrailer =
    next - trailerBytes >= start && (await textAt(span, next - trailerBytes, trailerBytes)) === format.trailer;
  if (next === span.size && stated > span.size && !hasTrailer) return undefined;
  const end = hasTrailer ? next - trailerBytes : next;
  return {
    end,
    isRepaired: true,
    fault: `Its length is ${end - start} bytes, not the ${length || 'none'} that it states.`,
  };
}

/** Yields a span's records. With `damage`, the span stops short and its last record is left out. */
export async function* recordsIn(
  span: Span,
  format: Format,
  report: Report,
  damage?: string,
): AsyncGenerator<ForeignRecord, void> {
  let at = 0;
  while (at < span.size) {
    const offset = at + (await blankAt(span, at)).length;
    if (offset === span.size) break;
    report.advance(offset / span.size);
    const frame = await readFrame(span, offset, format);
    if (!frame) {
      report.unpacked(format.maxHeaderBytes);
      at = await nextStart(span, offset + 1, format);
      if (damage && at === span.size) return report.lose(offset, damage);
      if (at - offset > STRAY_BYTES)
        report.lose(offset, `The next ${at - offset} bytes are no record that can be read. Get the file again.`);
      continue;
    }
    const { fields } = frame;
    const name =
      fields.get('warc-target-uri')?.replace(/^<|>$/g, '').slice(0, 200) ??
      `A ${fields.get('warc-type')?.slice(0, 20) ?? 'WARC'} record`;
    const warn = (message: string) => report.warn(offset, `${name}: ${message}`);
    const lose = (message: string) => report.lose(offset, `${name}: ${message}`);
    const found = await findBlockEnd(span, frame, format, report);
    if (!found || (damage && span.size - found.end < STRAY_BYTES))
      return lose(damage ?? 'The file ends inside the record. Get it again.');
    if (found.fault) warn(found.fault);
    yield {
      fields,
      block: partOf(span, frame.blockStart, found.end),
      isRepaired: found.isRepaired ?? false,
      warn,
      lose,
    };
    at = found.end;
  }
  if (damage) report.lose(at, damage);
}
