import type { Stats } from 'node:fs';

export const MISSING = 'missing';

/** Returns a text that changes whenever the file is written or replaced. */
export function identityOf(found: Stats | undefined): string {
  return found ? `${found.ino} ${found.size} ${found.mtimeMs} ${found.ctimeMs}` : MISSING;
}
