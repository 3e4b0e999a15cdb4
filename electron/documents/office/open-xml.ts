// Reads Word, PowerPoint and Excel files from 2007 on.
import type { Package } from '../../office-zip/package.ts';
import { type Reading, TextBuffer } from '../reading.ts';
import { Tags } from '../tags/tags.ts';
import { addProperties, officeReading } from './office-reading.ts';

const RENAMED = new Map([
  ['creator', 'author'],
  ['description', 'comments'],
]);
const BREAKS = new Map([
  ['p', '\n'],
  ['br', ' '],
  ['cr', ' '],
  ['tab', ' '],
  ['nobreakhyphen', '-'],
]);
/** These elements repeat text: a drawing's copy for older programs, Japanese ruby, and moved text. */
const REPEATS = new Set(['fallback', 'rph', 'movefrom']);

/** Passes the text of `t` elements to `add`, and the name of every closed element to `close`. */
function readRuns(zip: Package, part: string, add: (text: string) => void, close?: (name: string) => void): void {
  let isText = false;
  let repeats = 0;
  zip.walk(part, {
    open(name) {
      isText = name === 't';
      if (REPEATS.has(name)) repeats++;
    },
    close(name) {
      isText = false;
      if (REPEATS.has(name)) repeats--;
      add(BREAKS.get(name) ?? '');
      close?.(name);
    },
    text: (text) => isText && repeats === 0 && add(text),
  });
}

function addWorkbook(zip: Package, buffer: TextBuffer): void {
  zip.walk('xl/workbook.xml', { open: (name, sheet) => name === 'sheet' && buffer.add(`${sheet.name ?? ''}\n`) });
  const shared = [''];
  const extend = (text: string) => (shared[shared.length - 1] += text);
  readRuns(zip, 'xl/sharedStrings.xml', extend, (name) => name === 'si' && shared.push(''));

  for (const sheet of zip.names(/^xl\/worksheets\//)) {
    if (buffer.isFull) return;
    let isShared = false;
    let isValue = false;
    zip.walk(sheet, {
      open(name, attributes) {
        if (name === 'c') isShared = attributes.t === 's';
        isValue = name === 'v' || name === 't';
      },
      close(name) {
        if (isValue) buffer.add(' ');
        if (name === 'row') buffer.add('\n');
        isValue = false;
      },
      text: (text) => isValue && buffer.add(isShared ? (shared[Number(text)] ?? '') : text),
    });
  }
}

function kindOf(zip: Package): string | undefined {
  if (zip.names(/^word\//).length > 0) return 'wordprocessingml.document';
  if (zip.names(/^ppt\//).length > 0) return 'presentationml.presentation';
  return zip.names(/^xl\//).length > 0 ? 'spreadsheetml.sheet' : undefined;
}

export const OPEN_XML_PARTS =
  /^(?:docProps\/(?:core|app)|word\/(?:document|footnotes|endnotes|header|footer)\d*|ppt\/(?:presentation|slides\/\w+|notesSlides\/\w+)|xl\/(?:workbook|sharedStrings|worksheets\/\w+))\.xml$/;

/** Returns undefined for a ZIP file of another kind. */
export function readOpenXml(zip: Package): Reading | undefined {
  const kind = kindOf(zip);
  if (!kind) return undefined;
  const tags = new Tags();
  for (const part of zip.names(/^docProps\//)) addProperties(tags, zip, part, RENAMED);
  const buffer = new TextBuffer();
  const slides = zip.names(/^ppt\/slides\//);
  const isSheet = kind.startsWith('spreadsheet');
  if (isSheet) addWorkbook(zip, buffer);
  for (const part of [...zip.names(/^word\/document/), ...slides, ...zip.names(/^word\/[fhe]|^ppt\/notes/)]) {
    if (!buffer.isFull) readRuns(zip, part, (text) => buffer.add(text));
  }
  const mime = `application/vnd.openxmlformats-officedocument.${kind}`;
  return { mime, ...officeReading(tags, buffer, { isSheet, pages: slides.length }) };
}
