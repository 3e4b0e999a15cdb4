// Keeps the letters in which permission was given or refused. A letter never changes, and is named by its SHA-256.
import { hash } from 'node:crypto';
import { readFile, stat, writeFile } from 'node:fs/promises';
import { basename, extname, join } from 'node:path';
import type { Letter } from '../../shared/api/seeds.ts';
import { codeOf, Problem } from '../../shared/problem.ts';
import type { Archive } from '../archive/archive.ts';
import { makeOwnFolder } from '../archive/own-folder.ts';
import { writeWhole } from '../archive/whole-file.ts';

const MAX_BYTES = 50_000_000;
/** A backup takes a file with one of the excepted endings for unfinished. */
const KEPT_EXTENSION = /^\.(?!(?:open|new|part)$)[a-z\d]{1,8}$/;

export async function keepLetter({ paths }: Archive, path: string): Promise<Letter> {
  const name = basename(path);
  const { size } = await stat(path);
  if (size === 0) throw new Problem(`${name} is empty. Choose a file with the letter in it.`);
  if (size > MAX_BYTES)
    throw new Problem(`${name} is larger than ${MAX_BYTES / 1e6} MB, the most for a letter. Choose a smaller copy.`);
  const bytes = await readFile(path);
  const extension = extname(name).toLowerCase();
  const file = hash('sha256', bytes) + (KEPT_EXTENSION.test(extension) ? extension : '');
  makeOwnFolder(paths.permissions);
  await writeWhole(join(paths.permissions, file), (draft) => writeFile(draft, bytes, { flush: true }));
  return { name, file };
}

export async function readLetter({ paths }: Archive, { name, file }: Letter): Promise<Buffer> {
  const path = join(paths.permissions, file);
  const remedy = `Restore ${path} from a backup, or attach it again.`;
  const bytes = await readFile(path).catch((error: unknown) => {
    throw new Problem(`The letter ${name} cannot be read (${codeOf(error)}). ${remedy}`);
  });
  if (!file.startsWith(hash('sha256', bytes))) throw new Problem(`The letter ${name} is damaged. ${remedy}`);
  return bytes;
}
