// A journal entry, and the line that stores it.
import { crc32 } from 'node:zlib';
import { z } from 'zod';

/** The schema is strict, or a line whose `sum` lost its name to damage would pass for one that never had any. */
const line = z.strictObject({
  id: z.string(),
  at: z.string(),
  author: z.string(),
  /** This names the kind of thing that changed, such as `seed`. */
  kind: z.string(),
  key: z.string(),
  /** This is null where the thing was removed. */
  value: z.unknown().optional(),
  replaced: z.unknown().optional(),
  /** The changes that one action made share a step, and are undone together. */
  step: z.string().optional(),
  /** All but the last of the lines that were written together have this. */
  more: z.literal(true).optional(),
});
export type JournalLine = z.infer<typeof line>;
export type JournalEntry = Omit<JournalLine, 'more'>;

/** A change from another archive keeps its ID, time and author. */
export type Change = Pick<JournalEntry, 'kind' | 'key' | 'value' | 'replaced'> & Partial<JournalEntry>;

const SUM = /^,"sum":"([0-9a-f]{8})"\}$/;
const SUM_LENGTH = ',"sum":"00000000"}'.length;

export function checksumOf(text: string): string {
  return crc32(text).toString(16).padStart(8, '0');
}

/** The last field, `sum`, is the CRC-32 of all that stands before its comma. */
export function formatLine({ id, at, author, kind, key, value, replaced, step, more }: JournalLine): string {
  const fields = JSON.stringify({ id, at, author, kind, key, value, replaced, step, more }).slice(0, -1);
  return `${fields},"sum":"${checksumOf(fields)}"}\n`;
}

/** Returns undefined for a damaged line. The lines of format 1 have no checksum. */
export function parseLine(text: string): JournalLine | undefined {
  // An editor or a version control system may have changed the line endings.
  const trimmed = text.trim();
  const fields = trimmed.slice(0, -SUM_LENGTH);
  const sum = SUM.exec(trimmed.slice(-SUM_LENGTH))?.[1];
  if (sum !== undefined && sum !== checksumOf(fields)) return undefined;
  try {
    return line.parse(JSON.parse(sum === undefined ? trimmed : `${fields}}`));
  } catch {
    return undefined;
  }
}
