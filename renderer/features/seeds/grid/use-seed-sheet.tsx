// Joins the seeds to the sheet control.
import { useMemo, useState } from 'react';
import { type Scope, useApp } from '../../../app/store.ts';
import type { SheetModel } from '../../../ui/sheet/model.ts';
import {
  type CellWrite,
  clamped,
  fillDown,
  type CellPosition,
  rangeOf,
  type Selection,
} from '../../../ui/sheet/selection.ts';
import { arrange, PLAIN_VIEW, rowsOf, type View } from './arrange.ts';
import { ADDRESS_KEY } from './columns.tsx';
import { removeSeeds, writeCells } from './edits.ts';
import { isInScope, useRows } from './rows.ts';
import { resizeColumn, useColumns } from './use-columns.ts';
import { useLiveResults } from './use-live-results.ts';

/** Cycles through ascending, descending and unsorted. */
function nextSorting(sorting: View['sorting'], column: string): View['sorting'] {
  if (sorting?.column !== column) return { column, isDescending: false };
  return sorting.isDescending ? null : { column, isDescending: true };
}

export function useSeedSheet() {
  const slots = useRows((state) => state.slots);
  const scope = useApp((state) => state.scope);
  const withProgress = useLiveResults();
  const rows = useMemo(() => slots.filter((seed) => seed !== undefined), [slots]);
  const all = useMemo(() => rows.filter((seed) => isInScope(seed, scope)), [rows, scope]);
  const { offered, columns } = useColumns(rows);

  // As in a spreadsheet, rows are arranged only on request, and do not jump away as they are edited.
  const [{ view, arrangement }, setArranged] = useState({ view: PLAIN_VIEW, arrangement: arrange([], [], PLAIN_VIEW) });
  const shown = useMemo(
    () => rowsOf(arrangement, slots).filter((seed) => isInScope(seed, scope)),
    [arrangement, slots, scope],
  );
  const [refusals, setRefusals] = useState<string[]>([]);
  // A selection counts rows, so it means nothing in another collection.
  const [made, setMade] = useState<{ selection: Selection | null; scope: Scope }>({ selection: null, scope });
  const wanted = made.scope === scope ? made.selection : null;
  const select = (selection: Selection | null) => setMade({ selection, scope: useApp.getState().scope });
  const last = { row: shown.length, column: columns.length - 1 };
  const selection = wanted && { anchor: clamped(wanted.anchor, last), reach: clamped(wanted.reach, last) };
  const range = selection && rangeOf(selection);
  const [top, end] = range ? [range.top, range.bottom + 1] : [0, 0];
  const selected = useMemo(() => shown.slice(top, end), [shown, top, end]);

  function changeView(change: Partial<View>) {
    const next = { ...view, ...change };
    const asShown = slots.map((seed) => seed && withProgress(seed));
    setArranged({ view: next, arrangement: arrange(asShown, offered, next) });
    setRefusals([]);
    // A sort keeps the cursor in its column.
    const cursor = selection && change.sorting !== undefined && { row: 0, column: selection.anchor.column };
    select(cursor ? { anchor: cursor, reach: cursor } : null);
  }

  function textAt({ row, column }: CellPosition): string {
    const seed = shown[row];
    return (seed && columns[column]?.text(withProgress(seed))) ?? '';
  }

  function show({ row, column: at }: CellPosition) {
    const [seed, column] = [shown[row], columns[at]];
    if (!seed) return column?.key === ADDRESS_KEY && <span className="default">Type or paste addresses here</span>;
    return (column?.show ?? column?.text)?.(withProgress(seed));
  }

  const write = (cells: CellWrite[]) => setRefusals(writeCells(cells, shown, columns));
  const model: SheetModel = {
    columns,
    rowCount: shown.length,
    sorting: view.sorting && { ...view.sorting, column: columns.findIndex(({ key }) => key === view.sorting?.column) },
    selection,
    textAt,
    show,
    select,
    write,
    sortBy: (column) => changeView({ sorting: nextSorting(view.sorting, columns[column]?.key ?? '') }),
    resize: (column, width) => resizeColumn(columns[column]?.key ?? '', width),
    open: ({ row, column }) => shown[row] && columns[column]?.open?.(shown[row]),
    fillDown: () => range && write(fillDown(range, textAt)),
    removeRows() {
      removeSeeds(selected);
      if (range) select({ anchor: { row: top, column: range.left }, reach: { row: top, column: range.left } });
    },
  };
  return {
    model,
    columns,
    offered,
    all,
    selected,
    view,
    changeView,
    refusals,
    dismissRefusals: () => setRefusals([]),
  };
}

export type SeedSheet = ReturnType<typeof useSeedSheet>;
