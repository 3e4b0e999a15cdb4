// visits/ has a file for each seed, with the last visit of each of its pages. Losing one costs only time.
import { hash } from 'node:crypto';
import { appendFileSync, closeSync, existsSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import type { Archive } from '../../archive/archive.ts';
import { cutTornLine, readLines, sizeOf } from '../../archive/line-file.ts';
import { makeOwnFolder } from '../../archive/own-folder.ts';
import { renamePatiently } from '../../rename.ts';
import { UNWATCHED, withProgress } from '../../task.ts';
import { type KeptVisit, keptVisit } from './kept-visit.ts';

const NAME_LENGTH = 32;
const MAX_VISIT_BYTES = 50_000_000;

function nameOf(url: string): string {
  return hash('sha256', url).slice(0, NAME_LENGTH);
}

function pathOf(archive: Archive, seed: string): string {
  return join(archive.paths.visits, `${nameOf(seed)}.txt`);
}

/** Returns the seed's file if it has one, and the draft that a kill may have left. */
export function visitFilesOf(archive: Archive, seed: string): string[] {
  const path = pathOf(archive, seed);
  return [path, `${path}.new`].filter((file) => existsSync(file));
}

/** A line has the hash of a page's address, and its visit as gzipped JSON in base64. A page's last line counts. */
export class VisitFile {
  private readonly places = new Map<string, { start: number; end: number }>();
  private lines = 0;

  private constructor(
    private readonly archive: Archive,
    private readonly path: string,
  ) {}

  static async open(archive: Archive, seed: string): Promise<VisitFile> {
    const file = new VisitFile(archive, pathOf(archive, seed));
    cutTornLine(file.path);
    let start = 0;
    for await (const { text, end } of withProgress(readLines(file.path), UNWATCHED)) {
      // A slice would keep its whole line in memory.
      file.note(Buffer.from(text.slice(0, NAME_LENGTH)).toString(), start, end);
      start = end;
    }
    return file;
  }

  /** A line that is damaged, or that another version wrote in its own form, counts as none. */
  find(url: string): KeptVisit | undefined {
    const place = this.places.get(nameOf(url));
    try {
      const packed = place && Buffer.from(this.read(place).toString('latin1', NAME_LENGTH + 1), 'base64');
      return packed && keptVisit.parse(JSON.parse(gunzipSync(packed, { maxOutputLength: MAX_VISIT_BYTES }).toString()));
    } catch {
      return undefined;
    }
  }

  put(url: string, visit: KeptVisit): void {
    const line = `${nameOf(url)} ${gzipSync(JSON.stringify(visit)).toString('base64')}\n`;
    makeOwnFolder(this.archive.paths.visits);
    const start = sizeOf(this.path);
    appendFileSync(this.path, line);
    this.note(nameOf(url), start, start + line.length);
  }

  /** Drops the lines that later ones have replaced, once they are as many as the rest. Call it last. */
  async compact(): Promise<void> {
    if (this.lines === 0 || this.lines < this.places.size * 2 || !existsSync(this.path)) return;
    const draft = `${this.path}.new`;
    writeFileSync(draft, '');
    for await (const place of withProgress(this.places.values(), UNWATCHED)) appendFileSync(draft, this.read(place));
    renamePatiently(draft, this.path);
  }

  private note(name: string, start: number, end: number): void {
    this.places.set(name, { start, end });
    this.lines++;
  }

  private read({ start, end }: { start: number; end: number }): Buffer {
    const line = Buffer.alloc(end - start);
    const descriptor = openSync(this.path, 'r');
    try {
      return line.subarray(0, readSync(descriptor, line, 0, line.length, start));
    } finally {
      closeSync(descriptor);
    }
  }
}
