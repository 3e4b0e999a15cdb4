// English comes with Stillweb. The user adds Tesseract's files for other languages, and the archive keeps them.
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { copyFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Problem } from '../../../shared/problem.ts';
import { formatBytes } from '../../../shared/quantities.ts';
import type { Archive } from '../../archive/archive.ts';
import { writeWhole } from '../../archive/whole-file.ts';
import { Recognizer } from '../../documents/ocr/recognizer.ts';
import type { LanguageFiles } from '../../documents/ocr/tesseract.ts';
import { installedFile } from '../../installation.ts';

export const BUILT_IN = 'eng';
const FILE_NAME = /^([a-z]\w{1,30})\.traineddata(?:\.gz)?$/i;
const MAX_BYTES = 100_000_000;

const folderOf = ({ paths }: Archive) => join(paths.ocr, 'languages');

export function languageFiles(archive: Archive): LanguageFiles {
  const folder = folderOf(archive);
  const added = (existsSync(folder) ? readdirSync(folder) : []).sort().flatMap((name) => {
    const code = FILE_NAME.exec(name)?.[1];
    return code ? [[code, join(folder, name)]] : [];
  });
  return { [BUILT_IN]: installedFile('dist', `${BUILT_IN}.traineddata.gz`), ...Object.fromEntries(added) };
}

/** Returns the language's code, once Tesseract has shown that it can load the file. */
export async function addLanguageFile(archive: Archive, path: string): Promise<string> {
  const name = basename(path);
  const remedy = 'Choose a file such as fra.traineddata from Tesseract’s tessdata_fast collection.';
  const code = FILE_NAME.exec(name)?.[1];
  if (!code) throw new Problem(`${name} is not named like a language of Tesseract. ${remedy}`);
  if (code === BUILT_IN) throw new Problem('English comes with Stillweb, and need not be added.');
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) throw new Problem(`There is no file at ${path}. Check its name.`);
  if (found.size > MAX_BYTES) throw new Problem(`${name} is larger than ${formatBytes(MAX_BYTES)}. ${remedy}`);
  const recognizer = new Recognizer({ [code]: path });
  const fault = await recognizer.fault().finally(() => recognizer.cancel());
  if (fault) throw new Problem(`${name} is damaged, or is not for Tesseract 4 or later. ${remedy}`);
  const earlier = languageFiles(archive)[code];
  const target = join(folderOf(archive), name);
  await writeWhole(target, (draft) => copyFile(path, draft));
  if (earlier && earlier !== target) rmSync(earlier, { force: true });
  return code;
}

export function removeLanguageFile(archive: Archive, code: string): void {
  const path = new Map(Object.entries(languageFiles(archive))).get(code);
  if (!path || code === BUILT_IN) throw new Problem(`No language “${code}” has been added to this archive.`);
  rmSync(path, { force: true });
}
