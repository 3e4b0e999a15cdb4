import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** Returns the one spelling of a place that links, or Windows and macOS with their loose case, know by many. */
export function realPath(path: string): string {
  try {
    if (existsSync(path)) return realpathSync.native(path);
  } catch {
    // Some of Windows' virtual drives cannot tell.
    return path;
  }
  return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path));
}
