// Unpacks a foreign file, whose gzip members may hold a record each, the whole file, or arbitrary pieces.
import type { FileHandle } from 'node:fs/promises';
import { messageOf } from '../../../shared/problem.ts';
import { isSystemError, TornRecord } from '../faults.ts';
import { findAll, SEARCH_BYTES } from '../framing.ts';
import { GZIP_MAGIC, GzipMember } from '../gzip-member.ts';
import { detectFormat, type Marker } from '../header.ts';
import type { Readable } from '../read-at.ts';
import { type Span, Spool, spanOfFile } from '../span.ts';
import { Bomb, isBomb, type Source } from './source.ts';

const ANY_MEMBER: Marker = { pattern: new RegExp(GZIP_MAGIC.toString('latin1'), 'g'), maxBytes: GZIP_MAGIC.length };
/** The most tries within `SEARCH_BYTES`. Chance gives a false start in 16 MB, and each costs an inflater. */
const MAX_FALSE_STARTS = 20;

/** The unpacked bytes from one member that begins with a record up to the next that does. */
interface MemberRun {
  offset: number;
  end: number;
  span: Span;
  /** The reason why the bytes stop short, if they do. */
  damage?: string;
}

function beginsRecord(chunk: Buffer): boolean {
  return /^\S/.test(chunk.toString('latin1', 0, 1)) && detectFormat(chunk) !== undefined;
}

/** Returns a member's first chunk, which is empty if no member can be read there. */
export async function firstChunkAt(file: Readable, offset: number): Promise<Buffer> {
  try {
    for await (const chunk of new GzipMember(file, offset).inflate()) return chunk;
  } catch {
    // The caller only probes for a member.
  }
  return Buffer.alloc(0);
}

/** Returns the offset of the next member that begins with a record, or the file's size. */
async function nextMember(packed: Span, from: number, source: Source): Promise<number> {
  const stoppable: Span = {
    size: packed.size,
    read(at, length) {
      source.signal.throwIfAborted();
      return packed.read(at, length);
    },
  };
  let window = { index: 0, tries: 0 };
  for await (const offset of findAll(stoppable, from, ANY_MEMBER)) {
    const index = Math.floor((offset - from) / SEARCH_BYTES);
    if (index > window.index) window = { index, tries: 0 };
    if (window.tries++ >= MAX_FALSE_STARTS) continue;
    const opening = await firstChunkAt(packed, offset);
    if (beginsRecord(opening)) return offset;
    source.unpacked(opening.length + SEARCH_BYTES);
  }
  return packed.size;
}

/** Yields the member's bytes. If they stop short, the reason comes last. */
async function* unpack(member: GzipMember): AsyncGenerator<Buffer | string, void> {
  let size = 0;
  // A chunk is passed on once the next is read, so that a small member has been checked by then.
  let held: Buffer[] = [];
  try {
    for await (const chunk of member.inflate()) {
      size += chunk.length;
      if (isBomb(member.length, size)) return yield new Bomb().message;
      yield* held;
      held = [chunk];
    }
    yield* held;
  } catch (error) {
    if (isSystemError(error)) throw error;
    // Garbled bytes would pass for the rest of the member before.
    yield* held.filter((chunk) => error instanceof TornRecord || size > chunk.length || beginsRecord(chunk));
    yield error instanceof TornRecord
      ? 'The file ends inside the record. Get it again.'
      : `Its compressed bytes are damaged (${messageOf(error)}). Get the file again.`;
  }
}

export async function* memberRunsOf(file: FileHandle, size: number, source: Source): AsyncGenerator<MemberRun, void> {
  const packed = spanOfFile(file, size);
  let spool = new Spool(source.scratch);
  let offset = 0;
  async function* close(end: number, damage?: string) {
    if (spool.size > 0 || damage) yield { offset, end, span: spool.span(), damage };
    await spool.discard();
    [spool, offset] = [new Spool(source.scratch), end];
  }
  try {
    for (let at = 0; at < size; ) {
      const member = new GzipMember(packed, at);
      let damage: string | undefined;
      let isFirst = true;
      for await (const chunk of unpack(member)) {
        source.signal.throwIfAborted();
        if (isFirst && (typeof chunk === 'string' || beginsRecord(chunk))) yield* close(at);
        isFirst = false;
        if (typeof chunk === 'string') {
          damage = chunk;
          break;
        }
        source.unpacked(chunk.length);
        await spool.append(chunk);
      }
      at = damage ? await nextMember(packed, at + 1, source) : at + member.length;
      if (damage) yield* close(at, damage);
    }
    yield* close(size);
  } finally {
    await spool.discard();
  }
}
