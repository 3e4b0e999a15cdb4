import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { HAND_OVER_NAME } from '../../shared/api/hand-over.ts';
import { WEB_ARCHIVE } from '../../shared/api/imports.ts';
import { Problem } from '../../shared/problem.ts';

/** Holds the files that the system has asked Stillweb to open. The window learns their names, but no path. */
export class OpenedFiles {
  private readonly paths = new Map<string, string>();
  private readonly waiting: { id: string; name: string }[] = [];

  constructor(private readonly announce: () => void) {}

  add(paths: string[]): void {
    for (const path of paths) {
      const id = randomUUID();
      this.paths.set(id, path);
      this.waiting.push({ id, name: basename(path) });
    }
    this.announce();
  }

  collect(): { id: string; name: string }[] {
    return this.waiting.splice(0);
  }

  /** Accepts only the kinds of file whose readers neither change nor move them. */
  pathOf(id: string): string {
    const path = this.paths.get(id) ?? '';
    if (!WEB_ARCHIVE.test(path) && !HAND_OVER_NAME.test(path))
      throw new Problem(`${basename(path) || 'That'} is no web archive or hand-over. Drop it on the window instead.`);
    if (!existsSync(path)) throw new Problem(`There is no file at ${path}. Check that its drive is plugged in.`);
    return path;
  }
}
