import { existsSync, readdirSync, readFileSync, renameSync, rmdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { Problem } from '../../../../shared/problem.ts';
import type { Archive } from '../../../archive/archive.ts';
import { readJsonFile } from '../../../archive/json-file.ts';
import { makeFolder } from '../../../archive/whole-file.ts';
import { identifierPrefix } from '../../serving/oai/items.ts';

const MARKER = '.stillweb-site.json';
/** Stillweb removes files only in these folders. Whatever else the user keeps beside them stays. */
const OWN_FOLDERS = ['assets', 'collections', 'data', 'files', 'lists', 'records', 'replay', 'sites', 'thumbnails'];

/** Tells whether the archive has published to this folder before. Throws if another archive has. */
export function isOwnSite(archive: Archive, path: string): boolean {
  const marker = readJsonFile(join(path, MARKER), z.object({ archive: z.string() }));
  if (marker && marker.archive !== identifierPrefix(archive))
    throw new Problem(`${path} holds the published site of another archive. Choose another folder.`);
  return marker !== undefined;
}

/** Brings a folder to the wanted state, and leaves alone each file that is right already. Names have forward slashes. */
export class SiteFolder {
  readonly counts = { written: 0, unchanged: 0, removed: 0 };
  private readonly wanted = new Set<string>();

  constructor(
    readonly path: string,
    archive: Archive,
  ) {
    this.put(MARKER, JSON.stringify({ archive: identifierPrefix(archive) }), { isDurable: true });
  }

  /** Returns whether the file is new or has changed. Set `isDurable` for a file that `keep` will trust. */
  put(name: string, content: string | Uint8Array, { isDurable = false } = {}): boolean {
    const [path, bytes] = [join(this.path, name), Buffer.from(content)];
    if (this.holds(name, bytes)) return !this.keep(name, true);
    const needsDraft = isDurable || this.has(name);
    makeFolder(dirname(path));
    writeFileSync(needsDraft ? `${path}.part` : path, bytes, { flush: isDurable });
    if (needsDraft) renameSync(`${path}.part`, path);
    this.noteWritten(name);
    return true;
  }

  holds(name: string, content: string | Buffer): boolean {
    return (
      this.sizeOf(name) === Buffer.byteLength(content) &&
      readFileSync(join(this.path, name)).equals(Buffer.from(content))
    );
  }

  /** Returns undefined if the file is not there. */
  sizeOf(name: string): number | undefined {
    return statSync(join(this.path, name), { throwIfNoEntry: false })?.size;
  }

  /** Deletes a file that is about to be written again. */
  discard(name: string): void {
    rmSync(join(this.path, name), { force: true });
  }

  /** Has `write` make a file, which gets its name only once it is whole. */
  async write<Result>(name: string, write: (draft: string) => Promise<Result>): Promise<Result> {
    const path = join(this.path, name);
    makeFolder(dirname(path));
    const result = await write(`${path}.part`);
    renameSync(`${path}.part`, path);
    this.noteWritten(name);
    return result;
  }

  /** Keeps a file that is named by its content, and tells whether it is there. */
  keep(name: string, exists = this.has(name)): boolean {
    if (exists && !this.wanted.has(name)) this.counts.unchanged++;
    if (exists) this.wanted.add(name);
    return exists;
  }

  /** Keeps files that are of use only together, if all of them are there. */
  keepAll(names: string[]): boolean {
    return names.every((name) => this.has(name)) && names.every((name) => this.keep(name, true));
  }

  /** Removes all that was neither written nor kept. */
  removeRest(): void {
    for (const folder of OWN_FOLDERS) if (this.has(folder)) this.clear(folder);
  }

  private has(name: string): boolean {
    return existsSync(join(this.path, name));
  }

  private noteWritten(name: string): void {
    this.wanted.add(name);
    this.counts.written++;
  }

  private clear(folder: string): void {
    const path = join(this.path, folder);
    for (const entry of readdirSync(path, { withFileTypes: true })) {
      const name = `${folder}/${entry.name}`;
      if (entry.isDirectory()) this.clear(name);
      else if (!this.wanted.has(name)) {
        rmSync(join(this.path, name));
        this.counts.removed++;
      }
    }
    if (readdirSync(path).length === 0) rmdirSync(path);
  }
}
