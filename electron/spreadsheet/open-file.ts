import { legacyHookDecode } from '@exodus/bytes/encoding.js';
import { checkFileSize } from '../../shared/sheet/file-size.ts';
import { Problem } from '../../shared/problem.ts';
import { looksLikeAddress } from './addresses.ts';
import type { Table } from './table.ts';
import { readText } from './text-table.ts';
import { readWorkbook } from './xlsx/workbook.ts';

export interface OpenFile {
  table: Table;
  /** The names of a workbook's tabs. `sheet` is the one that was read. */
  sheets: string[];
  sheet: string;
  notes: string[];
  /** This is true if the file is not UTF-8, so that some letters are lost. */
  isGarbled?: boolean;
}

function addressesIn({ rows }: Table): number {
  return rows.filter(({ cells }) => cells.some(looksLikeAddress)).length;
}

function openWorkbook(bytes: Uint8Array, wanted: string | undefined): OpenFile {
  const all = readWorkbook(bytes);
  const sheets = all.map(({ name }) => name);
  let best: { table: Table; sheet: string; addresses: number } | undefined;
  for (const sheet of all.filter(({ name }) => wanted === undefined || name === wanted)) {
    const table = sheet.read();
    const addresses = addressesIn(table);
    if (!best || addresses > best.addresses) best = { table, sheet: sheet.name, addresses };
    // A cover sheet may name one address; a list has more.
    if (addresses > 1) break;
  }
  if (!best) throw new Problem(`The workbook has no sheet “${wanted}”. Choose one of: ${sheets.join(', ')}.`);
  const notes = sheets.length > 1 ? [`Of the workbook’s ${sheets.length} sheets, only “${best.sheet}” is read.`] : [];
  return { table: best.table, sheets, sheet: best.sheet, notes };
}

export function garbled(name: string): Problem {
  return new Problem(`${name} is not UTF-8, so some of its letters cannot be read. Save it as “CSV UTF-8” or .xlsx.`);
}

/** Opens a table. The content decides the format, as a file's name often lies. */
export function openFile(name: string, bytes: Uint8Array, sheet?: string): OpenFile {
  checkFileSize(name, bytes.length);
  const signature = Buffer.from(bytes.subarray(0, 4)).toString('hex');
  if (signature === '504b0304') return openWorkbook(bytes, sheet);
  if (signature === 'd0cf11e0')
    throw new Problem(`${name} is an old or password-protected workbook. Save it as .xlsx, without a password.`);

  const text = legacyHookDecode(bytes, 'utf-8');
  if (/\0|^%PDF-|^\s*<(?:\?xml|!doctype|html)/i.test(text))
    throw new Problem(`${name} is not a table that Stillweb can read. Save it as .xlsx or as “CSV UTF-8”.`);
  const isGarbled = text.includes('\ufffd');
  const notes = isGarbled
    ? ['Some letters cannot be read and show as �, as the file is not UTF-8. Save it as “CSV UTF-8” or .xlsx.']
    : [];
  return { table: readText(text, name), sheets: [], sheet: '', notes, isGarbled };
}
