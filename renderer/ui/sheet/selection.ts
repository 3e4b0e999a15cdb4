export interface CellPosition {
  row: number;
  column: number;
}

/** Typing goes to the anchor. Shift and dragging move the reach. */
export interface Selection {
  anchor: CellPosition;
  reach: CellPosition;
}

/** A range includes all four edges. */
export interface Range {
  top: number;
  left: number;
  bottom: number;
  right: number;
}

export interface CellWrite extends CellPosition {
  text: string;
}

export function single(place: CellPosition): Selection {
  return { anchor: place, reach: place };
}

export function rangeOf({ anchor, reach }: Selection): Range {
  return {
    top: Math.min(anchor.row, reach.row),
    left: Math.min(anchor.column, reach.column),
    bottom: Math.max(anchor.row, reach.row),
    right: Math.max(anchor.column, reach.column),
  };
}

/** `last` is the sheet's bottom right cell. */
export function clamped({ row, column }: CellPosition, last: CellPosition): CellPosition {
  return { row: Math.max(0, Math.min(last.row, row)), column: Math.max(0, Math.min(last.column, column)) };
}

export function cellsIn({ top, left, bottom, right }: Range): CellPosition[][] {
  return Array.from({ length: Math.max(0, bottom - top + 1) }, (_row, down) =>
    Array.from({ length: right - left + 1 }, (_column, across) => ({ row: top + down, column: left + across })),
  );
}

export function writesFor(range: Range, textAt: (place: CellPosition) => string): CellWrite[] {
  return cellsIn(range).flatMap((places) => places.map((place) => ({ ...place, text: textAt(place) })));
}

/** As in Excel, a block repeats across a selection that it divides evenly, and otherwise is pasted once. */
export function pasteArea(block: string[][], range: Range, lastColumn: number): Range {
  const extent = (selected: number, pasted: number) => (selected % pasted === 0 ? selected : pasted);
  const width = block.reduce((most, cells) => Math.max(most, cells.length), 1);
  return {
    ...range,
    bottom: range.top + extent(range.bottom - range.top + 1, block.length) - 1,
    right: Math.min(lastColumn, range.left + extent(range.right - range.left + 1, width) - 1),
  };
}

/** The top row of a range fills the rest. A single row is filled from the one above it. */
export function fillDown(range: Range, textAt: (place: CellPosition) => string): CellWrite[] {
  const source = range.top === range.bottom ? range.top - 1 : range.top;
  if (source < 0) return [];
  return writesFor({ ...range, top: source + 1 }, ({ column }) => textAt({ row: source, column }));
}
