// Handles the keys of a sheet while no cell is being edited.
import type { KeyboardEvent } from 'react';
import { lastCell, type SheetModel } from './model.ts';
import { clamped, type CellPosition, rangeOf, type Selection, single, writesFor } from './selection.ts';

export interface KeyContext {
  model: SheetModel;
  selection: Selection;
  rowsInView: number;
  /** Starts editing with this text, or else with the cell's own. */
  edit: (text?: string) => void;
}

/** Returns undefined past either end, where Tab leaves the sheet. */
export function nextByTab(
  { row, column }: CellPosition,
  last: CellPosition,
  isBack: boolean,
): CellPosition | undefined {
  const width = last.column + 1;
  const next = row * width + column + (isBack ? -1 : 1);
  if (next < 0 || next > last.row * width + last.column) return undefined;
  return { row: Math.floor(next / width), column: next % width };
}

function destination(
  key: string,
  from: CellPosition,
  isFar: boolean,
  { model, rowsInView }: KeyContext,
): CellPosition | undefined {
  const bottom = Math.max(from.row, model.rowCount - 1);
  const places: Record<string, Partial<CellPosition>> = {
    ArrowUp: { row: isFar ? 0 : from.row - 1 },
    ArrowDown: { row: isFar ? bottom : from.row + 1 },
    ArrowLeft: { column: isFar ? 0 : from.column - 1 },
    ArrowRight: { column: isFar ? Infinity : from.column + 1 },
    PageUp: { row: from.row - rowsInView },
    PageDown: { row: from.row + rowsInView },
    Home: { column: 0, row: isFar ? 0 : from.row },
    End: { column: Infinity, row: isFar ? bottom : from.row },
  };
  return places[key] && clamped({ ...from, ...places[key] }, lastCell(model));
}

export function selectAll(model: SheetModel): void {
  const reach = { row: Math.max(0, model.rowCount - 1), column: model.columns.length - 1 };
  model.select({ anchor: { row: 0, column: 0 }, reach });
}

/** Removes the rows if whole rows are selected, and otherwise empties the cells. */
export function clear(model: SheetModel, selection: Selection): void {
  const range = rangeOf(selection);
  if (range.left === 0 && range.right === model.columns.length - 1) model.removeRows();
  else model.write(writesFor(range, () => ''));
}

function shortcut(key: string, isShifted: boolean, { model, selection }: KeyContext): (() => void) | undefined {
  const { anchor, reach } = selection;
  const shortcuts: Record<string, () => void> = {
    a: () => selectAll(model),
    d: model.fillDown,
    delete: model.removeRows,
    backspace: model.removeRows,
    ' ': () => model.select({ anchor: { ...anchor, row: 0 }, reach: { ...reach, row: model.rowCount - 1 } }),
    s: () => isShifted && model.sortBy(anchor.column),
  };
  return shortcuts[key.toLowerCase()];
}

/** Returns the key's action, or undefined if the sheet does not handle the key. */
export function actionFor(event: KeyboardEvent, context: KeyContext): (() => void) | undefined {
  const { key, shiftKey } = event;
  const { model, selection, edit } = context;
  const { anchor, reach } = selection;
  // On Windows, AltGr types letters as Ctrl+Alt.
  const isCommand = (event.ctrlKey && !event.altKey) || event.metaKey;

  const target = destination(key, shiftKey ? reach : anchor, isCommand, context);
  if (target) return () => model.select(shiftKey ? { anchor, reach: target } : single(target));
  if (isCommand) return shortcut(key, shiftKey, context);
  if (key === 'Tab') {
    const next = nextByTab(anchor, lastCell(model), shiftKey);
    return next && (() => model.select(single(next)));
  }
  if (key === ' ' && shiftKey)
    return () => model.select({ anchor: { ...anchor, column: 0 }, reach: { ...reach, column: Infinity } });
  if (key === 'Escape') return () => model.select(null);
  if (key === 'Delete' || key === 'Backspace') return () => clear(model, selection);
  if (key === 'Enter' && model.columns[anchor.column]?.isReadOnly) return () => model.open(anchor);
  if (key === 'Enter' || key === 'F2') return () => edit();
  return undefined;
}

/** Returns true for a character, or for the start of a composed one. */
export function startsTyping({ key, ctrlKey, altKey, metaKey }: KeyboardEvent): boolean {
  if ((ctrlKey && !altKey) || metaKey) return false;
  return /^.$/u.test(key) || key === 'Dead' || key === 'Process';
}
