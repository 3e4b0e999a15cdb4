import './sheet.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { type CSSProperties, type KeyboardEvent, useEffectEvent, useId, useLayoutEffect, useRef } from 'react';
import { flushSync } from 'react-dom';
import { CellEditor } from './cell-editor.tsx';
import { actionFor, startsTyping } from './keys.ts';
import { GUTTER_WIDTH, keyColumn, ROW_HEIGHT, type SheetModel } from './model.ts';
import { revealColumn, revealRow, widthOf } from './reveal.ts';
import { rangeOf, single } from './selection.ts';
import { HeadingRow, SheetRow } from './sheet-rows.tsx';
import { useClipboard } from './use-clipboard.ts';
import { useEditing } from './use-editing.ts';
import { usePointer } from './use-pointer.ts';

const rowHeight = () => ROW_HEIGHT;

/** Shows a spreadsheet of any length, of which only the rows in view are drawn. */
export function Sheet({ label, model }: { label: string; model: SheetModel }) {
  const { columns, rowCount, selection } = model;
  const grid = useRef<HTMLDivElement>(null);
  const activeId = useId();
  const editing = useEditing(grid, model);
  const pointer = usePointer(grid, model, () => editing.start());
  useClipboard(grid, model);
  // oxlint-disable-next-line react/incompatible-library -- the React compiler is not used
  const virtual = useVirtualizer({
    count: rowCount + 1,
    getScrollElement: () => grid.current,
    estimateSize: rowHeight,
    overscan: 4,
  });
  // The anchor's row is always drawn, so that an edit survives scrolling.
  const drawn = new Set(virtual.getVirtualItems().map(({ index }) => index));
  if (selection) drawn.add(selection.anchor.row);

  const reveal = useEffectEvent(() => {
    if (!grid.current || !selection) return;
    const { top, left, bottom, right } = rangeOf(selection);
    const place = editing.draft ? selection.anchor : selection.reach;
    const isAllAcross = left === 0 && right === columns.length - 1;
    // Selecting whole rows, or everything, does not scroll to the selection's end.
    if (!isAllAcross) revealColumn(grid.current, place, columns);
    if (!isAllAcross || top > 0 || bottom < rowCount - 1) revealRow(grid.current, place);
  });
  useLayoutEffect(() => reveal(), [selection?.reach.row, selection?.reach.column, editing.draft]);

  const enter = () => model.select(single({ row: 0, column: keyColumn(model) }));

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    if (event.target !== event.currentTarget) return;
    if (!selection && event.key.startsWith('Arrow')) return enter();
    if (!selection && event.key === 'Tab') return;
    const rowsInView = Math.max(1, Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT) - 2);
    const action = actionFor(event, {
      model,
      selection: selection ?? single({ row: rowCount, column: keyColumn(model) }),
      rowsInView,
      edit: editing.start,
    });
    if (action) {
      event.preventDefault();
      action();
    } else if (startsTyping(event)) {
      // The editor takes the focus at once, so that the browser types this very key into it.
      flushSync(() => editing.start(''));
    }
  }

  const column = selection && columns[selection.anchor.column];
  const editor = editing.draft && column && (
    <CellEditor column={column} draft={editing.draft} onDone={editing.finish} />
  );
  const sizes = {
    width: GUTTER_WIDTH + widthOf(columns),
    height: (rowCount + 2) * ROW_HEIGHT,
    '--row': `${ROW_HEIGHT}px`,
    '--gutter': `${GUTTER_WIDTH}px`,
    '--columns': columns.map(({ width }) => `${width}px`).join(' '),
  } as CSSProperties;

  return (
    <div
      ref={grid}
      className="sheet"
      role="grid"
      tabIndex={0}
      aria-label={label}
      aria-rowcount={rowCount + 2}
      aria-multiselectable
      aria-activedescendant={selection ? activeId : undefined}
      onKeyDown={onKeyDown}
      onKeyUp={(event) => event.key === 'Tab' && !selection && enter()}
      {...pointer}
    >
      <div style={sizes}>
        <HeadingRow model={model} />
        {[...drawn]
          .sort((one, other) => one - other)
          .map((row) => (
            <SheetRow key={row} model={model} row={row} activeId={activeId} editor={editor ?? undefined} />
          ))}
      </div>
    </div>
  );
}
