import { ArrowDown, ArrowUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { ColumnGrip } from './column-grip.tsx';
import { selectAll } from './keys.ts';
import { ROW_HEIGHT, type SheetColumn, type SheetModel } from './model.ts';
import { rangeOf } from './selection.ts';

function classesOf({ isPinned, isReadOnly }: SheetColumn, isActive = false): string {
  return ['cell', isPinned && 'pinned', isReadOnly && 'read-only', isActive && 'active'].filter(Boolean).join(' ');
}

export function HeadingRow({ model }: { model: SheetModel }) {
  const { columns, sorting } = model;
  const Arrow = sorting?.isDescending ? ArrowDown : ArrowUp;
  const direction = sorting?.isDescending ? 'descending' : 'ascending';
  return (
    <div className="sheet-row headings" role="row" aria-rowindex={1}>
      <div
        className="cell gutter"
        role="columnheader"
        aria-label="Row"
        title="Select all"
        onClick={() => selectAll(model)}
      />
      {columns.map((column, at) => (
        <div
          key={at}
          className={classesOf(column)}
          role="columnheader"
          aria-sort={sorting?.column === at ? direction : undefined}
          title={`Sort by ${column.heading}`}
          onClick={() => model.sortBy(at)}
        >
          <span className="clip">{column.heading}</span>
          {sorting?.column === at && <Arrow />}
          <ColumnGrip width={column.width} onResize={(width) => model.resize(at, width)} />
        </div>
      ))}
    </div>
  );
}

interface Props {
  model: SheetModel;
  row: number;
  /** The anchor cell gets this ID, and `editor` while it is edited. */
  activeId: string;
  editor: ReactNode;
}

export function SheetRow({ model, row, activeId, editor }: Props) {
  const { columns, selection, rowCount } = model;
  const range = selection && rangeOf(selection);
  const isTouched = range !== null && row >= range.top && row <= range.bottom;
  const isEdited = editor !== undefined && selection?.anchor.row === row;
  return (
    <div
      className={isEdited ? 'sheet-row edited' : 'sheet-row'}
      role="row"
      aria-rowindex={row + 2}
      aria-selected={isTouched}
      style={{ top: (row + 1) * ROW_HEIGHT }}
    >
      <div className="cell gutter" role="rowheader" data-row={row} data-column={-1}>
        {row < rowCount ? row + 1 : '+'}
      </div>
      {columns.map((definition, column) => {
        const isActive = selection?.anchor.row === row && selection.anchor.column === column;
        const text = model.textAt({ row, column });
        return (
          <div
            key={column}
            id={isActive ? activeId : undefined}
            className={classesOf(definition, isActive)}
            role="gridcell"
            aria-selected={isTouched && column >= range.left && column <= range.right}
            aria-readonly={definition.isReadOnly}
            title={text.length * 7 > definition.width ? text : undefined}
            data-row={row}
            data-column={column}
          >
            {isActive && editor ? editor : model.show({ row, column })}
          </div>
        );
      })}
    </div>
  );
}
