import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Problem } from '../../shared/problem.ts';
import { readJsonFile, writeJsonFile } from './json-file.ts';
import { makeFolder } from './whole-file.ts';

export const FORMAT = 2;
const FILE = 'stillweb.json';
/** Desktops leave these files in a folder that looks empty, and so does a creation that was cut short. */
const LITTER = /^(?:\.DS_Store|Thumbs\.db|desktop\.ini|lost\+found|stillweb\.json\.new)$/i;

const manifest = z.object({ format: z.int().min(1), name: z.string().default('Archive') });
export type Manifest = z.infer<typeof manifest>;

export function isArchive(folder: string): boolean {
  return existsSync(join(folder, FILE));
}

export function readManifest(folder: string): Manifest {
  const found = readJsonFile(join(folder, FILE), manifest);
  if (!found) throw new Problem(`There is no Stillweb archive at ${folder}. Choose a folder that holds ${FILE}.`);
  if (found.format > FORMAT) {
    throw new Problem(
      `${folder} was written by a newer Stillweb (format ${found.format}; this one reads ${FORMAT}). Update Stillweb to open it.`,
    );
  }
  return found;
}

export function createManifest(folder: string, name: string): void {
  makeFolder(folder);
  if (readdirSync(folder).some((entry) => !LITTER.test(entry))) {
    throw new Problem(`${folder} already holds other files. Choose a new or empty folder for the archive.`);
  }
  writeManifest(folder, name);
}

/** Marks the archive as one of the present format. */
export function writeManifest(folder: string, name: string): void {
  writeJsonFile(join(folder, FILE), { format: FORMAT, name } satisfies Manifest);
}
