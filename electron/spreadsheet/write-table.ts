import { stringify } from 'csv-stringify/sync';
import writeXlsxFile from 'write-excel-file/node';
import type { ExportFormat } from '../../shared/api/sheet.ts';
import { CSV_FOR_SPREADSHEETS } from './formulas.ts';

/** A date stands for a whole day, in UTC. */
export type Value = string | number | Date | undefined;

function toCsv(rows: Value[][]): Buffer {
  return Buffer.from(
    stringify(rows, {
      ...CSV_FOR_SPREADSHEETS,
      cast: { ...CSV_FOR_SPREADSHEETS.cast, date: (day) => day.toISOString().slice(0, 10) },
    }),
  );
}

/** Escapes, as Excel does, characters that XML cannot hold and text that looks like such an escape. */
function escaped(text: string): string {
  const code = (character: string) => character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return text.replace(/_(?=x[\da-f]{4})|[^\P{Cc}\t\n]|[\ufffd-\uffff]/giu, (character) => `_x${code(character)}_`);
}

function sheetOf(sheet: string, rows: Value[][]) {
  const data = rows.map((row, at) =>
    row.map((value) => {
      if (value instanceof Date) return { value, type: Date, format: 'yyyy-mm-dd' };
      if (typeof value !== 'string') return value;
      if (value === '') return undefined;
      // The text format keeps zeros and a leading = when the cell is edited, too.
      return { value: escaped(value), type: String, format: '@', fontWeight: at === 0 ? ('bold' as const) : undefined };
    }),
  );
  const columns = rows[0]?.map((_heading, at) => ({ width: at < 2 ? 44 : 20 }));
  return { data, sheet, stickyRowsCount: 1, columns };
}

/** The keys name the sheets. The first row of each holds the headings. */
export function writeWorkbook(sheets: Record<string, Value[][]>): Promise<Buffer> {
  return writeXlsxFile(Object.entries(sheets).map(([name, rows]) => sheetOf(name, rows))).toBuffer();
}

/** The first row holds the headings. */
export async function writeTable(rows: Value[][], format: ExportFormat, sheet: string): Promise<Buffer> {
  return format === 'csv' ? toCsv(rows) : writeWorkbook({ [sheet]: rows });
}
