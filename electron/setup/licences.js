// Collects the licence notices of the packages that the bundlers put into the app.
import { existsSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { ROOT } from './checkout.js';

const NOTICE_FILE = /^(?:licen[cs]e|copying|notice|third-?party-?notices)/i;

/** Names what a package has compiled into itself and does not declare. @type {Record<string, string>} */
const CONTAINS = {
  unpdf: 'Contains PDF.js, by the Mozilla Foundation, under the Apache License 2.0.',
  '@hyzyla/pdfium':
    'Contains PDFium, by the PDFium Authors, under the BSD 3-Clause licence and the Apache License 2.0, with the libraries that it is built with. ' +
    'Their notices are among those of Chromium, in LICENSES.chromium.html of the desktop app.',
  'tesseract.js-core':
    'Contains Tesseract, under the Apache License 2.0, and Leptonica, under the BSD 2-Clause licence, with the picture libraries that it is built with.',
  '@tesseract.js-data/eng': 'Contains the English data of Tesseract, under the Apache License 2.0.',
  'snowball-stemmers': 'Contains the Snowball stemmers, by Martin Porter and others, under the BSD 3-Clause licence.',
  '@photostructure/sqlite': 'Contains SQLite, which is in the public domain.',
};

/** @param {string} folder @returns {{ name: string, version: string, license?: unknown, dependencies?: object }} */
function manifestOf(folder) {
  return JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
}

/** Finds a package as Node does. @param {string} name @param {string} from @returns {string} */
function folderOf(name, from) {
  const folder = join(from, 'node_modules', name);
  if (existsSync(folder)) return realpathSync(folder);
  if (dirname(from) === from) throw new Error(`${name} is not installed`);
  return folderOf(name, dirname(from));
}

/** @param {string} folder */
function noticeOf(folder) {
  const { name, version, license } = manifestOf(folder);
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), 'utf8').trim());
  if (texts.length === 0) texts.push('The package names its licence, and comes without the text.');
  const heading = `${name} ${version}${typeof license === 'string' ? ` (${license})` : ''}`;
  return [heading, CONTAINS[name], ...texts].filter(Boolean).join('\n\n');
}

/**
 * @param {string[]} bundled the source files that went into a bundle
 * @param {string[]} whole the packages that ship as they are, with all that they depend on
 */
export function thirdPartyLicences(bundled, whole) {
  const folders = new Set(whole.map((name) => folderOf(name, ROOT)));
  for (const folder of folders) {
    for (const name of Object.keys(manifestOf(folder).dependencies ?? {}))
      if (!name.startsWith('@types/')) folders.add(folderOf(name, folder));
  }
  for (const file of bundled) {
    const [, folder] = file.replaceAll('\\', '/').match(/^\0?((?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+)\//) ?? [];
    // esbuild gives this prefix to files that a package's browser field has switched off.
    if (folder && !folder.startsWith('(disabled)')) folders.add(resolve(ROOT, folder));
  }
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  return `${['Stillweb contains the following software by others. The source of each is the npm package of that name and version.', ...notices].join(`\n\n${'-'.repeat(72)}\n`)}\n`;
}
