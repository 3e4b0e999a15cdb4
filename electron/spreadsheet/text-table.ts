// Reads CSV, TSV and plain lists.
import { CsvError, type Info, parse } from 'csv-parse/sync';
import { Problem } from '../../shared/problem.ts';
import { addressRank, isComment, looksLikeAddress } from './addresses.ts';
import { cellFromText } from './formulas.ts';
import { type Table, TableBuilder } from './table.ts';

const SEPARATORS = ['\t', ';', '|', ','];
const SAMPLE_CHARACTERS = 100_000;

function csvOptions(delimiter: string) {
  return {
    delimiter,
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_quotes: true,
    relax_column_count: true,
    ltrim: delimiter !== '\t',
  };
}

function isRemark(line: string): boolean {
  return line === '' || /^#.|^[+-]\S/.test(line);
}

/** Scores a separator: above 1 if it reveals a row of headings, and above 0.5 if most rows agree. */
function fit(sample: string, separator: string): number {
  const records: string[][] = parse(sample, { ...csvOptions(separator), skip_records_with_error: true, to: 200 });
  const rows = records.filter((cells) => cells.some((cell) => cell.trim()) && !isRemark(cells[0]?.trim() || '.'));
  const widths = new Map<number, number>();
  for (const { length } of rows) if (length > 1) widths.set(length, (widths.get(length) ?? 0) + 1);
  const isHeader = (cells: string[]) =>
    cells.length > 1 &&
    cells.some((cell) => addressRank(cell) === 2 || (addressRank(cell) === 1 && widths.get(cells.length) !== 1)) &&
    !cells.some((text) => looksLikeAddress({ text }));
  return Math.max(0, ...widths.values()) / Math.max(1, rows.length) + Number(rows.slice(0, 10).some(isHeader));
}

/** Returns undefined for a plain list, whose addresses may have commas in them. */
function separatorOf(text: string, name: string): string | undefined {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const usual = /\.csv$/i.test(name) ? ',' : /\.(?:tsv|tab)$/i.test(name) ? '\t' : undefined;
  const lines = sample.split(/[\r\n]+/).map((line) => line.trim());
  const first = lines.find((line) => !isRemark(line)) ?? '';
  const hasTabs = lines.some((line) => !isRemark(line) && /\t\s*[^#\s]/.test(line));
  if (!usual && !hasTabs && /^https?:\/\/\S+(?:\s+#.*)?$/i.test(first)) return undefined;

  const fits = SEPARATORS.map((separator) => fit(sample, separator));
  const best = Math.max(...fits);
  if (best > 0.5) return SEPARATORS[fits.indexOf(best)];
  return hasTabs ? '\t' : usual;
}

function readList(text: string): Table {
  const table = new TableBuilder();
  let number = 0;
  for (const [, line = ''] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    const entry = line.split(/\s#/)[0]?.trim() ?? '';
    number++;
    if (!isComment(entry)) table.put(number, 0, cellFromText(entry.replace(/^"(.*)"$/, '$1')));
  }
  return table.build(true);
}

function readSeparated(text: string, separator: string): Table {
  const table = new TableBuilder();
  const take = (cells: string[], { records, empty_lines }: Info) => {
    const number = records + empty_lines;
    for (const [column, cell] of cells.entries()) table.put(number, column, cellFromText(cell));
    return null;
  };
  try {
    parse(text, { ...csvOptions(separator), skip_empty_lines: true, on_record: take });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The library's own message quotes the row, which may hold a password.
    const faulty = Number(error.records) + Number(error.empty_lines) + 1;
    throw new Problem(`Row ${faulty} has a quotation mark that is not closed properly. Mend or remove it.`);
  }
  return table.build();
}

export function readText(text: string, name: string): Table {
  const [hint = '', named] = text.match(/^"?sep=(.)"?(?:\r\n?|\n)/i) ?? [];
  const body = text.slice(hint.length);
  const separator = named ?? separatorOf(body, name);
  return separator ? readSeparated(body, separator) : readList(body);
}
