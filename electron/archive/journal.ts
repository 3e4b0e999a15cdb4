import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { userInfo } from 'node:os';
import { z } from 'zod';
import { Problem } from '../../shared/problem.ts';

const entry = z.object({
  id: z.string(),
  at: z.string(),
  author: z.string(),
  /** The kind of thing that changed, such as `seed`. */
  kind: z.string(),
  key: z.string(),
  /** Null where the thing was removed. */
  value: z.unknown(),
  replaced: z.unknown(),
});
export type JournalEntry = z.infer<typeof entry>;
export type Change = Pick<JournalEntry, 'kind' | 'key' | 'value' | 'replaced'>;

/** All that people did to the archive, a line each, only ever added to. */
export class Journal {
  constructor(private readonly path: string) {}

  /** A last line without its newline was never acknowledged, and does not count. */
  read(): JournalEntry[] {
    const lines = existsSync(this.path) ? readFileSync(this.path, 'utf8').split('\n').slice(0, -1) : [];
    return lines.map((line, index) => {
      try {
        return entry.parse(JSON.parse(line));
      } catch {
        throw new Problem(`Line ${index + 1} of ${this.path} is damaged. Restore the file from a backup.`);
      }
    });
  }

  /** Returns once the changes are on the disk. */
  append(changes: Change[]): void {
    const stamp = { at: new Date().toISOString(), author: authorName() };
    const lines = changes.map((change) => `${JSON.stringify({ id: randomUUID(), ...stamp, ...change })}\n`);
    const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
    try {
      appendFileSync(this.path, lines.join(''), { flush: true });
    } catch (error) {
      if (existsSync(this.path)) truncateSync(this.path, size);
      throw error;
    }
  }
}

/** Takes the half line that a crash left off the end of a file of lines. */
export function cutTornLine(path: string): void {
  if (!existsSync(path)) return;
  const bytes = readFileSync(path);
  const end = bytes.lastIndexOf('\n') + 1;
  if (end < bytes.length) truncateSync(path, end);
}

function authorName(): string {
  try {
    return userInfo().username;
  } catch {
    // Containers run as users that the system has no name for.
    return 'unknown';
  }
}
