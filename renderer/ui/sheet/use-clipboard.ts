import { type RefObject, useEffect } from 'react';
import { parseClipboard, toClipboard } from '../../../shared/sheet/clipboard.ts';
import { clear } from './keys.ts';
import type { SheetModel } from './model.ts';
import { pasteArea, cellsIn, type Range, rangeOf, writesFor } from './selection.ts';

const EVENTS = ['copy', 'cut', 'paste'] as const;

function paste(model: SheetModel, range: Range, text: string): void {
  const block = parseClipboard(text);
  const area = pasteArea(block, range, model.columns.length - 1);
  const width = block.reduce((most, cells) => Math.max(most, cells.length), 1);
  model.write(
    writesFor(area, ({ row, column }) => block[(row - area.top) % block.length]?.[(column - area.left) % width] ?? ''),
  );
  model.select({ anchor: { row: area.top, column: area.left }, reach: { row: area.bottom, column: area.right } });
}

/** Listens on the document, since a browser aims these events at selected text rather than at the focus. */
export function useClipboard(grid: RefObject<HTMLElement | null>, model: SheetModel): void {
  useEffect(() => {
    function handle(event: ClipboardEvent) {
      const { selection } = model;
      if (document.activeElement !== grid.current || !selection || !event.clipboardData) return;
      event.preventDefault();
      const range = rangeOf(selection);
      if (event.type === 'paste') {
        const text = event.clipboardData.getData('text/plain');
        if (text !== '') paste(model, range, text);
        return;
      }
      event.clipboardData.setData('text/plain', toClipboard(cellsIn(range).map((row) => row.map(model.textAt))));
      if (event.type === 'cut') clear(model, selection);
    }
    for (const name of EVENTS) document.addEventListener(name, handle);
    return () => {
      for (const name of EVENTS) document.removeEventListener(name, handle);
    };
  }, [grid, model]);
}
