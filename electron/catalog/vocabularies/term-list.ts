import type { Term } from '../../../shared/metadata/template.ts';
import { Problem } from '../../../shared/problem.ts';
import { filledCells, type Row, type Table } from '../../spreadsheet/table.ts';

const MAX_HEADER_ROW = 5;
/** The patterns are in order of preference. */
const TERM_HEADINGS = [
  /^(?:skos:)?(?:pref(?:erred)?[ _-]?)?(?:term|label)s?$/i,
  /^(?:name|title|value|keyword|heading|subject|topic|competenc[ey]|competencie|category|categorie|concept)s?(?: name)?$/i,
];

function headerOf(rows: Row[]): { at: number; column: number } | undefined {
  for (const pattern of TERM_HEADINGS) {
    const columnIn = ({ cells }: Row) => cells.findIndex((cell) => pattern.test(cell?.text ?? ''));
    const at = rows.slice(0, MAX_HEADER_ROW).findIndex((row) => columnIn(row) >= 0);
    if (rows[at]) return { at, column: columnIn(rows[at]) };
  }
  return undefined;
}

/** Reads a term from each row. The row's other cells become its search words. */
export function readTermList({ rows }: Table, name: string): Term[] {
  const header = headerOf(rows);
  if (!header && rows.some((row) => filledCells(row).length > 1))
    throw new Problem(`${name} has several columns, and none is headed “Term”. Put that heading above the terms.`);
  return rows.slice(header ? header.at + 1 : 0).flatMap((row) => {
    const cell = header ? row.cells[header.column] : filledCells(row)[0];
    const others = filledCells(row).filter((other) => other !== cell);
    return cell ? { label: cell.text, also: others.map(({ text }) => text).join('; ') } : [];
  });
}
