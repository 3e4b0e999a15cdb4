// Holds a file's cells before their meaning is known, and limits their number.
import { MAX_SEEDS } from '../../shared/api/seeds.ts';
import { Problem } from '../../shared/problem.ts';

const MAX_COLUMNS = 256;
/** The limit leaves room for headings and comments. */
const MAX_ROWS = MAX_SEEDS + 1000;
const MAX_CHARACTERS = 50_000_000;

export interface Cell {
  text: string;
  /** The target, if the cell is a hyperlink. */
  link?: string;
}

export interface Row {
  /** The row's number as the user's spreadsheet or editor shows it. */
  number: number;
  cells: (Cell | undefined)[];
}

export interface Table {
  /** The rows that are not empty. */
  rows: Row[];
  /** Whether the file is a plain list, with one cell a line. */
  isList: boolean;
}

/** Gathers cells, and refuses a file as soon as it has too many. */
export class TableBuilder {
  private readonly rows = new Map<number, Row>();
  private characters = 0;

  put(number: number, column: number, cell: Cell): void {
    const text = cell.text.trim();
    if (text === '' && !cell.link) return;
    if (column >= MAX_COLUMNS)
      throw new Problem(`Row ${number} has more than ${MAX_COLUMNS} columns. Delete those that you do not need.`);
    const row = this.rows.get(number) ?? { number, cells: [] };
    row.cells[column] = { ...cell, text };
    this.rows.set(number, row);
    this.characters += text.length + (cell.link?.length ?? 0);
    if (this.rows.size > MAX_ROWS)
      throw new Problem(`The file has more than ${MAX_SEEDS.toLocaleString('en')} rows. Split the file.`);
    if (this.characters > MAX_CHARACTERS)
      throw new Problem(`The cells hold more than ${MAX_CHARACTERS / 1e6} million characters. Split the file.`);
  }

  get(number: number, column: number): Cell | undefined {
    return this.rows.get(number)?.cells[column];
  }

  build(isList = false): Table {
    return { rows: [...this.rows.values()].sort((one, other) => one.number - other.number), isList };
  }
}

export function filledCells({ cells }: Row): Cell[] {
  return cells.filter((cell) => cell !== undefined);
}

/** Returns a column's letters: 0 is A, and 26 is AA. */
export function columnLetters(column: number): string {
  const last = String.fromCharCode(65 + (column % 26));
  return column < 26 ? last : columnLetters(Math.floor(column / 26) - 1) + last;
}
