// Imports files of any kind: web archives are read, and other files are catalogued.
import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Finding, ImportSummary } from '../../../shared/api/imports.ts';
import { codeOf, Problem } from '../../../shared/problem.ts';
import { DiskTrouble } from '../../archive/disk-problem.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { addObject } from '../../catalog/local-files.ts';
import { stepOf, type Task } from '../../task.ts';
import { importArchives } from './import-archives.ts';
import { ARCHIVE_NAME, isArchiveFile } from '../../warc/lenient/reader.ts';
import { isWacz } from './wacz.ts';

async function isWebArchive(path: string): Promise<boolean> {
  try {
    return (await stat(path)).isFile() && ((await isArchiveFile(path)) || (await isWacz(path)));
  } catch (error) {
    throw new Problem(`It cannot be read (${codeOf(error)}). Check its name and permissions.`);
  }
}

/** Expands a folder, such as a bag or a crawler's job, into the web archives in it. */
async function filesOf(path: string): Promise<string[]> {
  const names = await readdir(path, { recursive: true }).catch(() => []);
  const found = names.filter(
    (name) => (ARCHIVE_NAME.test(name) || /\.wacz$/i.test(name)) && !basename(name).startsWith('.'),
  );
  return found.length > 0 ? found.sort().map((name) => join(path, name)) : [path];
}

/** A file that cannot be imported is reported, and does not stop the others. */
export async function importFiles(catalog: Catalog, given: string[], task: Task): Promise<ImportSummary> {
  const paths = (await Promise.all(given.map(filesOf))).flat();
  const refused: Finding[] = [];
  /** Reports a fault in the file. Any other failure ends the import. */
  const refuse = (path: string, error: unknown) => {
    if (!(error instanceof Problem) || error instanceof DiskTrouble || task.signal.aborted) throw error;
    refused.push({ kind: 'error', file: basename(path), offset: null, message: error.message });
  };
  const archives: string[] = [];
  const others: string[] = [];
  for (const path of paths) {
    try {
      if (await isWebArchive(path)) archives.push(path);
      else others.push(path);
    } catch (error) {
      refuse(path, error);
    }
  }

  const share = archives.length / paths.length;
  const summary = await importArchives(catalog.archive, archives, stepOf(task, 0, share));
  for (const [at, path] of others.entries()) {
    const step = stepOf(task, share + at / paths.length, share + (at + 1) / paths.length);
    try {
      const { isNew } = await addObject({ catalog }, path, step);
      summary.files++;
      summary[isNew ? 'objects' : 'known']++;
    } catch (error) {
      refuse(path, error);
    }
  }
  return { ...summary, errors: summary.errors + refused.length, findings: [...summary.findings, ...refused] };
}
