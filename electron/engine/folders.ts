import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import type { FolderListing } from '../../shared/api/archives.ts';
import { codeOf, Problem } from '../../shared/problem.ts';
import { isArchive } from '../archive/manifest.ts';

export function defaultFolder(): string {
  const documents = join(homedir(), 'Documents');
  return join(existsSync(documents) ? documents : homedir(), 'Stillweb');
}

export function typedPath(typed: string): string {
  return resolve(
    homedir(),
    typed
      .trim()
      .replace(/^"(.*)"$/, '$1')
      .replace(/^~(?=$|[/\\])/, '.'),
  );
}

/** A name that every system takes for a folder, so that the archive can be copied to any. */
export function folderNameFor(name: string): string {
  const plain = name.replace(/[<>:"/\\|?*\p{Cc}]/gu, '-').replace(/^[. ]+|[. ]+$/g, '');
  return /^(?:|con|prn|aux|nul|com\d|lpt\d)$/i.test(plain) ? `Archive ${plain}`.trim() : plain;
}

/** `name`, or `name 2` and so on if that is taken. */
export function freeName(parent: string, name: string): string {
  for (let number = 1; ; number++) {
    const tried = number === 1 ? name : `${name} ${number}`;
    if (!existsSync(join(parent, tried))) return tried;
  }
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Lists the nearest folder that exists. */
export function listFolder(typed: string): FolderListing {
  let path = typedPath(typed);
  while (!isFolder(path) && dirname(path) !== path) path = dirname(path);
  try {
    const folders = readdirSync(path)
      .filter((name) => !name.startsWith('.') && isFolder(join(path, name)))
      .sort((one, other) => one.localeCompare(other, undefined, { numeric: true }))
      .map((name) => ({ name, path: join(path, name), isArchive: isArchive(join(path, name)) }));
    return { path, parent: dirname(path) === path ? null : dirname(path), isArchive: isArchive(path), folders };
  } catch (error) {
    throw new Problem(`The folder ${path} cannot be read (${codeOf(error)}). Choose another.`);
  }
}
