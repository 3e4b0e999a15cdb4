import { GUTTER_WIDTH, ROW_HEIGHT, type SheetColumn } from './model.ts';
import type { CellPosition } from './selection.ts';

export function widthOf(columns: SheetColumn[]): number {
  return columns.reduce((sum, { width }) => sum + width, 0);
}

export function revealRow(grid: HTMLElement, { row }: CellPosition): void {
  const top = row * ROW_HEIGHT;
  // The headings take one row of the view.
  const least = top + 2 * ROW_HEIGHT - grid.clientHeight;
  grid.scrollTop = Math.min(top, Math.max(least, grid.scrollTop));
}

export function revealColumn(grid: HTMLElement, { column }: CellPosition, columns: SheetColumn[]): void {
  const before = columns.slice(0, column);
  const covered = widthOf(before.filter(({ isPinned }) => isPinned));
  const least = GUTTER_WIDTH + widthOf(columns.slice(0, column + 1)) - grid.clientWidth;
  grid.scrollLeft = Math.min(widthOf(before) - covered, Math.max(least, grid.scrollLeft));
}
