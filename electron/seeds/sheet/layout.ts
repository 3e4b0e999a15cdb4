// Finds the row of headings, under any title and above the seeds.
import { masked } from '../../../shared/url/address.ts';
import { addressRank, isComment, looksLikeAddress } from '../../spreadsheet/addresses.ts';
import { knownHeadings } from './clues.ts';
import { type Cell, columnLetters, filledCells, type Row, type Table } from '../../spreadsheet/table.ts';

const HEADER_WITHIN_ROWS = 30;
const MAX_HEADING_LENGTH = 200;

export interface Column {
  /** The index is the column's position in each row's cells. */
  index: number;
  heading: string;
  /** Empty cells are left out. */
  cells: Cell[];
}

export interface Layout {
  header: Row | undefined;
  body: Row[];
  /** A column with no heading and no content is left out. */
  columns: Column[];
}

function hasAddress(row: Row): boolean {
  return row.cells.some(looksLikeAddress);
}

/** A mistyped address in the first row must be reported, not taken for a heading. */
function resemblesAddress({ text }: Cell): boolean {
  return /:\/|^www\b|^https?\b/i.test(text);
}

function findHeader({ rows, isList }: Table, isWanted: boolean): Row | undefined {
  const top = rows.slice(0, HEADER_WITHIN_ROWS);
  const width = Math.max(0, ...top.filter(hasAddress).map((row) => filledCells(row).length));
  // A title may hold an address too, but it does not fill the columns.
  const isSeed = (row: Row) => hasAddress(row) && (width < 3 || filledCells(row).length > 1);
  const firstSeed = top.findIndex(isSeed);
  const above = firstSeed < 0 ? top : top.slice(0, firstSeed);

  const weight = (row: Row) => knownHeadings(row) * 2 + filledCells(row).length;
  const couldBeHeader = (row: Row) => {
    const cells = filledCells(row);
    if (hasAddress(row) || cells.some(resemblesAddress)) return false;
    if (cells.length === 1 && isComment(cells[0]?.text ?? '')) return false;
    if (isList) return addressRank(cells[0]?.text ?? '') > 0;
    return knownHeadings(row) > 0 || cells.length >= Math.min(2, width);
  };
  const [best] = above.filter(couldBeHeader).sort((one, other) => weight(other) - weight(one));
  // Some programs leave a heading that looks like a host, such as “Seed.URL”.
  const named = top
    .slice(0, firstSeed + 1)
    .find((row) => knownHeadings(row) > 1 && !filledCells(row).some(resemblesAddress));
  return best ?? named ?? (isWanted ? rows[0] : undefined);
}

/** `hasHeader` is the user's choice, and overrides the guess. */
export function layOut(table: Table, hasHeader?: boolean): Layout {
  const header = hasHeader === false ? undefined : findHeader(table, hasHeader === true);
  const headings = (row: Row) => JSON.stringify(row.cells.map((cell) => cell?.text));
  const firstHeading = header && filledCells(header)[0]?.text;
  // Lists that were joined repeat their headings.
  const isRepeat = (row: Row) =>
    filledCells(row)[0]?.text === firstHeading && header && headings(row) === headings(header);
  const body = table.rows.filter((row) => row.number > (header?.number ?? 0) && !isRepeat(row));
  const width = table.rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);

  const columns: Column[] = [];
  for (let index = 0; index < width; index++) {
    const given = header?.cells[index]?.text.replace(/\s+/g, ' ');
    const heading = masked(given || `Column ${columnLetters(index)}`).slice(0, MAX_HEADING_LENGTH);
    const cells = body.map((row) => row.cells[index]).filter((cell) => cell !== undefined);
    if (given || cells.length > 0) columns.push({ index, heading, cells });
  }
  return { header, body, columns };
}
