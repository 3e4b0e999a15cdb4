import { type MouseEvent, type RefObject, useRef } from 'react';
import type { SheetModel } from './model.ts';
import { type CellPosition, single } from './selection.ts';

/** A row's number has the column -1. */
function cellOf({ target }: MouseEvent): CellPosition | undefined {
  if (!(target instanceof Element) || target.closest('.cell-editor')) return undefined;
  const data = target.closest<HTMLElement>('[data-row]')?.dataset;
  return data && { row: Number(data.row), column: Number(data.column) };
}

/** Handles click, Shift+click and drag, over cells or over the rows' numbers. */
export function usePointer(grid: RefObject<HTMLElement | null>, model: SheetModel, edit: () => void) {
  const dragged = useRef<'cells' | 'rows'>(undefined);

  function stretch(anchor: CellPosition, reach: CellPosition) {
    if (dragged.current === 'cells') model.select({ anchor, reach });
    else model.select({ anchor: { ...anchor, column: 0 }, reach: { ...reach, column: Infinity } });
  }

  return {
    onMouseDown(event: MouseEvent) {
      const place = cellOf(event);
      dragged.current = undefined;
      if (!place || event.button !== 0) return;
      // Taking the focus first lets an open edit end in its own cell.
      event.preventDefault();
      grid.current?.focus({ preventScroll: true });
      dragged.current = place.column < 0 ? 'rows' : 'cells';
      const { anchor } = event.shiftKey && model.selection ? model.selection : single(place);
      stretch(anchor, place);
    },
    onMouseMove(event: MouseEvent) {
      if (event.buttons !== 1) dragged.current = undefined;
      const place = cellOf(event);
      if (!dragged.current || !place || !model.selection) return;
      const { anchor, reach } = model.selection;
      if (place.row !== reach.row || place.column !== reach.column) stretch(anchor, place);
    },
    onDoubleClick(event: MouseEvent) {
      if (cellOf(event)) edit();
    },
  };
}
