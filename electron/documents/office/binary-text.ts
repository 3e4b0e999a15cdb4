// Extracts the text of Word, PowerPoint and Excel 97 to 2003. Each function says whether it could read the file.
import type { TextBuffer } from '../reading.ts';
import { inCodePage } from './code-pages.ts';

export type Streams = (name: string) => Buffer | undefined;
type Outcome = 'read' | 'encrypted' | 'too old';

const textIn = (bytes: Buffer, isWide: boolean) => (isWide ? bytes.toString('utf16le') : inCodePage(bytes, 1252));

/** Removes field instructions, and the control characters that end paragraphs and cells. */
function withoutControls(text: string): string {
  return text
    .replace(/\x13[^\x13-\x15]*/g, '')
    .replace(/[\r\x07\f]/g, '\n')
    .replace(/\v/g, ' ')
    .replace(/\x1e/g, '-')
    .replace(/[\0-\b\x0e-\x1f]/g, '');
}

/** [MS-DOC]: the header points to a table of the pieces that the text is made of. */
export function addWordText(buffer: TextBuffer, document: Buffer, streams: Streams): Outcome {
  const flags = document.readUInt16LE(0x0a);
  if (flags & 0x100) return 'encrypted';
  const table = streams(flags & 0x200 ? '1Table' : '0Table');
  if (!table) return 'too old';
  let at = document.readUInt32LE(0x1a2);
  while (table[at] === 1) at += 3 + table.readUInt16LE(at + 1);
  const pieces = table.subarray(at + 5);
  const count = Math.floor((table.readUInt32LE(at + 1) - 4) / 12);
  for (let index = 0; index < count && !buffer.isFull; index++) {
    const length = pieces.readUInt32LE(index * 4 + 4) - pieces.readUInt32LE(index * 4);
    const place = pieces.readUInt32LE((count + 1) * 4 + index * 8 + 2);
    const isWide = !(place & 0x40000000);
    const start = isWide ? place : (place & 0x3fffffff) >>> 1;
    buffer.add(textIn(document.subarray(start, start + length * (isWide ? 2 : 1)), isWide));
  }
  buffer.text = withoutControls(buffer.text);
  return 'read';
}

const SLIDES = { master: 0x3f8, handout: 0xfc9, wideText: 0xfa0, text: 0xfa8 };

/** [MS-PPT]: records nest, and two kinds hold text. Each quick save repeats some. */
export function addPowerPointText(buffer: TextBuffer, document: Buffer, streams: Streams): Outcome {
  const ENCRYPTED_TOKEN = 0xf3d1c4df;
  if (streams('Current User')?.readUInt32LE(12) === ENCRYPTED_TOKEN) return 'encrypted';
  const seen = new Set(['*']);
  for (let at = 0; at + 8 <= document.length && !buffer.isFull; ) {
    const isContainer = (document.readUInt8(at) & 0xf) === 0xf;
    const type = document.readUInt16LE(at + 2);
    const length = document.readUInt32LE(at + 4);
    at += 8;
    if (type === SLIDES.text || type === SLIDES.wideText) {
      const text = textIn(document.subarray(at, at + length), type === SLIDES.wideText);
      if (!seen.has(text)) buffer.add(`${withoutControls(text)}\n`);
      seen.add(text);
    }
    if (!isContainer || type === SLIDES.master || type === SLIDES.handout) at += length;
  }
  return 'read';
}

const SHEETS = { password: 0x2f, strings: 0xfc, continued: 0x3c };

/** Adds a table's strings. One that runs over into the next record restates its character width there. */
function addStrings(buffer: TextBuffer, records: Buffer[]): void {
  const all = Buffer.concat(records);
  let end = 0;
  let at = 8;
  const remaining = records.values();
  while (at + 3 <= all.length && !buffer.isFull) {
    let left = all.readUInt16LE(at);
    const flags = all.readUInt8(at + 2);
    at += 3;
    // Runs of formatting and a phonetic guide follow the text. Their sizes come before it.
    const formatting = flags & 8 ? all.readUInt16LE(at) * 4 : 0;
    if (flags & 8) at += 2;
    const phonetics = flags & 4 ? all.readUInt32LE(at) : 0;
    if (flags & 4) at += 4;
    let width = (flags & 1) + 1;
    while (left > 0) {
      while (end < at) end += remaining.next().value?.length ?? Infinity;
      if (at === end) width = (all.readUInt8(at++) & 1) + 1;
      const count = Math.min(left, Math.ceil((end - at) / width));
      if (count <= 0) continue;
      buffer.add(all.toString(width === 2 ? 'utf16le' : 'latin1', at, at + count * width));
      at += count * width;
      left -= count;
    }
    at += formatting + phonetics;
    buffer.add('\n');
  }
}

/** [MS-XLS]: all the words of a workbook are in one table of strings. Numbers are not read. */
export function addExcelText(buffer: TextBuffer, workbook: Buffer): Outcome {
  const records: Buffer[] = [];
  for (let at = 0; at + 4 <= workbook.length; ) {
    const type = workbook.readUInt16LE(at);
    const end = at + 4 + workbook.readUInt16LE(at + 2);
    if (type === SHEETS.password) return 'encrypted';
    if (type === (records.length === 0 ? SHEETS.strings : SHEETS.continued))
      records.push(workbook.subarray(at + 4, end));
    else if (records.length > 0) break;
    at = end;
  }
  addStrings(buffer, records);
  return records.length > 0 ? 'read' : 'too old';
}
