import { type RefObject, useState } from 'react';
import type { Draft, Exit } from './cell-editor.tsx';
import { nextByTab } from './keys.ts';
import { lastCell, type SheetModel } from './model.ts';
import { type CellPosition, rangeOf, single, writesFor } from './selection.ts';

function cellAfter(exit: Exit, { row, column }: CellPosition, last: CellPosition): CellPosition | undefined {
  const places: Partial<Record<Exit, CellPosition>> = {
    up: { row: row - 1, column },
    down: { row: row + 1, column },
    left: { row, column: column - 1 },
    right: { row, column: column + 1 },
    next: nextByTab({ row, column }, last, false),
    previous: nextByTab({ row, column }, last, true),
  };
  return places[exit];
}

/** Manages the edit of the anchor cell, if there is one. */
export function useEditing(grid: RefObject<HTMLElement | null>, model: SheetModel) {
  const [draft, setDraft] = useState<Draft>();
  const { selection } = model;

  function start(typed?: string) {
    if (!selection || model.columns[selection.anchor.column]?.isReadOnly) return;
    setDraft({ text: typed ?? model.textAt(selection.anchor), isTyped: typed !== undefined });
  }

  function finish(text: string | null, exit: Exit) {
    setDraft(undefined);
    if (exit !== 'away') grid.current?.focus({ preventScroll: true });
    if (text === null || !selection) return;
    model.write(exit === 'all' ? writesFor(rangeOf(selection), () => text) : [{ ...selection.anchor, text }]);
    const next = cellAfter(exit, selection.anchor, lastCell(model));
    if (next) model.select(single(next));
  }

  return { draft, start, finish };
}
