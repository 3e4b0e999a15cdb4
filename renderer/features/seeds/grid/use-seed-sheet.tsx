// Joins the seeds to the sheet control.
import { useMemo, useState } from 'react';
import { effectiveSettings } from '../../../../shared/api/settings.ts';
import { extraHeadings } from '../../../../shared/sheet/fields.ts';
import type { SheetModel, Sorting } from '../../../ui/sheet/model.ts';
import {
  type CellWrite,
  clamped,
  fillDown,
  type CellPosition,
  rangeOf,
  type Selection,
} from '../../../ui/sheet/selection.ts';
import { arrange, PLAIN_VIEW, rowsOf, type View } from './arrange.ts';
import { ADDRESS, seedColumns } from './columns.tsx';
import { removeSeeds, writeCells } from './edits.ts';
import { useRows } from './rows.ts';
import { useLiveResults } from './use-live-results.ts';

/** Cycles through ascending, descending and unsorted. */
function nextSorting(sorting: Sorting | null, column: number): Sorting | null {
  if (sorting?.column !== column) return { column, isDescending: false };
  return sorting.isDescending ? null : { column, isDescending: true };
}

/** A kept column stays while the screen is open, even if its last cell is emptied. */
function useExtraHeadings(present: string[]): string[] {
  const [headings, setHeadings] = useState(present);
  if (present.some((heading) => !headings.includes(heading))) setHeadings([...new Set([...headings, ...present])]);
  return headings;
}

export function useSeedSheet() {
  const slots = useRows((state) => state.slots);
  const ownDefaults = useRows((state) => state.defaults);
  const withProgress = useLiveResults();
  const defaults = useMemo(() => effectiveSettings(ownDefaults), [ownDefaults]);
  const all = useMemo(() => slots.filter((seed) => seed !== undefined), [slots]);
  const extras = useExtraHeadings(useMemo(() => extraHeadings(all), [all]));
  const hasSignOffs = useMemo(() => all.some(({ signOff }) => signOff), [all]);
  const columns = useMemo(() => seedColumns(defaults, extras, hasSignOffs), [defaults, extras, hasSignOffs]);

  // As in a spreadsheet, rows are arranged only on request, and do not jump away as they are edited.
  const [{ view, arrangement }, setArranged] = useState({ view: PLAIN_VIEW, arrangement: arrange([], [], PLAIN_VIEW) });
  const shown = useMemo(() => rowsOf(arrangement, slots), [arrangement, slots]);
  const [refusals, setRefusals] = useState<string[]>([]);
  const [wanted, select] = useState<Selection | null>(null);
  const last = { row: shown.length, column: columns.length - 1 };
  const selection = wanted && { anchor: clamped(wanted.anchor, last), reach: clamped(wanted.reach, last) };
  const range = selection && rangeOf(selection);
  const [top, end] = range ? [range.top, range.bottom + 1] : [0, 0];
  const selected = useMemo(() => shown.slice(top, end), [shown, top, end]);

  function changeView(change: Partial<View>) {
    const next = { ...view, ...change };
    const asShown = slots.map((seed) => seed && withProgress(seed));
    setArranged({ view: next, arrangement: arrange(asShown, columns, next) });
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
    if (!seed) return column === ADDRESS && <span className="default">Type or paste addresses here</span>;
    return (column?.show ?? column?.text)?.(withProgress(seed));
  }

  const write = (cells: CellWrite[]) => setRefusals(writeCells(cells, shown, columns));
  const model: SheetModel = {
    columns,
    rowCount: shown.length,
    sorting: view.sorting,
    selection,
    textAt,
    show,
    select,
    write,
    sortBy: (column) => changeView({ sorting: nextSorting(view.sorting, column) }),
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
    defaults,
    all,
    selected,
    view,
    changeView,
    refusals,
    dismissRefusals: () => setRefusals([]),
  };
}

export type SeedSheet = ReturnType<typeof useSeedSheet>;
