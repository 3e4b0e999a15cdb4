import { parse } from 'csv-parse/sync';
import type { Term } from '../../../shared/metadata/template.ts';
import { Problem } from '../../../shared/problem.ts';
import { cellFromText } from '../../spreadsheet/formulas.ts';
import { filledCells, type Row, type Table, TableBuilder } from '../../spreadsheet/table.ts';

const MAX_HEADER_ROW = 5;
const TERM_HEADING = /^(?:skos:)?(?:pref(?:erred)?[ _-]?)?(?:term|label)s?$/i;
const OTHER_HEADING =
  /^(?:name|title|value|keyword|heading|subject|topic|genre|competenc[ey]|competencie|category|categorie|concept)s?(?: name)?$/i;

const REMARK = /^(?:#|\/\/)/;
const CODE_FENCE = /^```\w*$/;

export interface TermList {
  terms: Term[];
  /** These rows were taken for a heading, or for a title above it. */
  leftOut: string[];
}

function widthOf(row: Row): number {
  return filledCells(row).length;
}

/** A term may be spelt like a heading, so a later row is one only if it is set off from those above, or they are remarks. */
function mayBeHeader(rows: Row[], at: number): boolean {
  const [row, above] = [rows[at], rows[at - 1]];
  if (!row || !above) return true;
  const isAfterGap = row.number > above.number + 1 && rows[at + 1]?.number === row.number + 1;
  const isPreamble = (other: Row) => widthOf(other) < widthOf(row) || REMARK.test(filledCells(other)[0]?.text ?? '');
  return isAfterGap || rows.slice(0, at).every(isPreamble);
}

function headerOf(rows: Row[]): { at: number; column: number } | undefined {
  // A title above several columns may be a single word such as “Subjects”, so a wider row goes first.
  for (const width of [2, 1]) {
    for (const pattern of [TERM_HEADING, OTHER_HEADING]) {
      for (const [at, row] of rows.slice(0, MAX_HEADER_ROW).entries()) {
        const column = row.cells.findIndex((cell) => pattern.test(cell?.text ?? ''));
        if (column >= 0 && widthOf(row) >= width && mayBeHeader(rows, at)) return { at, column };
      }
    }
  }
  return undefined;
}

/** Reads each line as one cell, whatever commas it has. */
export function linesOf(text: string): Table {
  const table = new TableBuilder();
  for (const [at, line] of text.split(/\r\n?|\n/).entries()) {
    const isQuoted = /^\s*"(?:[^"]|"")*"\s*$/.test(line);
    table.put(at + 1, 0, cellFromText(isQuoted ? (parse(line.trim())[0]?.[0] ?? '') : line));
  }
  return table.build();
}

/** Tells whether a text that splits into columns is really one column, whose terms have commas, as “Smith, John” has. */
export function isOneColumn(text: string, { rows }: Table): boolean {
  if (rows.every((row) => widthOf(row) < 2) || text.includes('\t')) return false;
  const header = headerOf(rows);
  const headerRow = header && rows[header.at];
  if (headerRow && widthOf(headerRow) > 1) return false;
  // A program that writes columns puts no space after the separator.
  return headerOf(linesOf(text).rows) !== undefined || !/[,;|](?! )/.test(text.replace(/"[^"]*"/g, ''));
}

/** Reads a term from each row. The row's other cells become its search words. */
export function readTermList(table: Table, name: string): TermList {
  const rows = table.rows.filter(({ cells }) => !CODE_FENCE.test(cells[0]?.text ?? ''));
  const header = headerOf(rows);
  if (!header && rows.some((row) => widthOf(row) > 1))
    throw new Problem(`${name} has several columns, and none is headed “Term”. Put that heading above the terms.`);
  const start = header ? header.at + 1 : 0;
  const terms = rows.slice(start).flatMap((row) => {
    const cell = header ? row.cells[header.column] : filledCells(row)[0];
    const others = filledCells(row).filter((other) => other !== cell);
    return cell ? { label: cell.text, also: others.map(({ text }) => text).join('; ') } : [];
  });
  const textOf = (row: Row) => filledCells(row).map(({ text }) => text);
  return { terms, leftOut: rows.slice(0, start).map((row) => textOf(row).join(', ')) };
}
