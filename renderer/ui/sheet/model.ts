import type { ReactNode } from 'react';
import type { CellWrite, CellPosition, Selection } from './selection.ts';

export const ROW_HEIGHT = 28;
export const GUTTER_WIDTH = 52;
export const COLUMN_WIDTHS = { min: 48, max: 600 };

export interface SheetColumn {
  heading: string;
  width: number;
  isReadOnly?: boolean;
  /** A pinned column stays in view as the sheet scrolls sideways. At most one is pinned. */
  isPinned?: boolean;
  /** The cursor starts in this column, which is the one that adds a row. */
  isKey?: boolean;
  /** The choices are offered while a cell is edited. */
  choices?: string[];
  /** If this is set, the beginning of a choice is a value of its own, and is not completed. */
  takesAnyText?: boolean;
}

export interface Sorting {
  column: number;
  isDescending: boolean;
}

/** Supplies a sheet's content and receives its actions. An empty row follows the last, and writing to it adds one. */
export interface SheetModel {
  columns: SheetColumn[];
  rowCount: number;
  sorting: Sorting | null;
  selection: Selection | null;
  /** Returns the text that is edited and copied. */
  textAt: (place: CellPosition) => string;
  show: (place: CellPosition) => ReactNode;
  select: (selection: Selection | null) => void;
  sortBy: (column: number) => void;
  /** Without a width, the column goes back to its usual one. */
  resize: (column: number, width?: number) => void;
  /** Writes the cells as one step for undo. */
  write: (cells: CellWrite[]) => void;
  /** Handles the key enter on a cell that cannot be edited. */
  open: (place: CellPosition) => void;
  fillDown: () => void;
  removeRows: () => void;
}

export function lastCell({ rowCount, columns }: SheetModel): CellPosition {
  return { row: rowCount, column: columns.length - 1 };
}

export function keyColumn({ columns }: SheetModel): number {
  return Math.max(
    0,
    columns.findIndex(({ isKey }) => isKey),
  );
}
