import type { ReactNode } from 'react';
import type { CellWrite, Place, Selection } from './selection.ts';

export const ROW_HEIGHT = 28;
export const GUTTER_WIDTH = 52;

export interface SheetColumn {
  heading: string;
  width: number;
  isReadOnly?: boolean;
  /** Stays in view as the sheet scrolls sideways. One column at most. */
  isPinned?: boolean;
  /** Offered while a cell is edited. */
  choices?: string[];
}

export interface Sorting {
  column: number;
  isDescending: boolean;
}

/** What a sheet shows, and whom it tells. An empty row follows the last, and writing to it adds one. */
export interface SheetModel {
  columns: SheetColumn[];
  rowCount: number;
  sorting: Sorting | null;
  selection: Selection | null;
  /** What is edited and copied. */
  textAt: (place: Place) => string;
  show: (place: Place) => ReactNode;
  select: (selection: Selection | null) => void;
  sortBy: (column: number) => void;
  /** One step for undo. */
  write: (cells: CellWrite[]) => void;
  /** Enter on a cell that cannot be edited. */
  open: (place: Place) => void;
  fillDown: () => void;
  removeRows: () => void;
}

export function lastPlace({ rowCount, columns }: SheetModel): Place {
  return { row: rowCount, column: columns.length - 1 };
}

export function pinnedColumn({ columns }: SheetModel): number {
  return Math.max(
    0,
    columns.findIndex(({ isPinned }) => isPinned),
  );
}
