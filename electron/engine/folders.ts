import { existsSync, readdirSync, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve, sep } from 'node:path';
import type { FolderListing } from '../../shared/api/archives.ts';
import type { Destination } from '../../shared/api/files.ts';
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

/** Returns a name that every system accepts for a file or folder. */
export function fileNameFor(name: string, fallback = 'File'): string {
  const plain = name.replace(/[<>:"/\\|?*\p{Cc}]/gu, '-').replace(/^[. ]+|[. ]+$/g, '');
  return /^(?:$|(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$))/i.test(plain) ? `${fallback} ${plain}`.trim() : plain;
}

export function folderNameFor(name: string): string {
  return fileNameFor(name, 'Archive');
}

/** Returns `name`, or `name 2` and so on if that is taken. */
export function freeName(parent: string, name: string, extension = ''): string {
  for (let number = 1; ; number++) {
    const tried = (number === 1 ? name : `${name} ${number}`) + extension;
    if (!existsSync(join(parent, tried))) return tried;
  }
}

/** Returns a path that is still free. The extension comes with its dot, and is not added twice. */
export function pathAt({ folder, name }: Destination, extension: string): string {
  const stem = extension && name.toLowerCase().endsWith(extension) ? name.slice(0, -extension.length) : name;
  return join(typedPath(folder), freeName(typedPath(folder), fileNameFor(stem), extension));
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** Windows has no folder above its drives, so the top of each leads to the others. */
function drivesBeside(path: string): FolderListing['folders'] {
  if (sep !== '\\' || dirname(path) !== path) return [];
  return Array.from('CDEFGHIJKLMNOPQRSTUVWXYZ', (letter) => `${letter}:\\`)
    .filter((drive) => drive !== path.toUpperCase() && isFolder(drive))
    .map((drive) => ({ name: `Drive ${drive.slice(0, 2)}`, path: drive, isArchive: isArchive(drive) }));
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
    const parent = dirname(path) === path ? null : dirname(path);
    return { path, parent, isArchive: isArchive(path), folders: [...drivesBeside(path), ...folders] };
  } catch (error) {
    throw new Problem(`The folder ${path} cannot be read (${codeOf(error)}). Choose another.`);
  }
}
