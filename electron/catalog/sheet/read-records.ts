import type { Applied, Preview } from '../../../shared/api/catalog.ts';
import { grouped } from '../../../shared/grouped.ts';
import {
  ACCESS,
  areSame,
  elementName,
  foldedHeading,
  REVIEWED,
  textsOf,
  normalizeValues,
} from '../../../shared/metadata/elements.ts';
import { Problem } from '../../../shared/problem.ts';
import { garbled, openFile } from '../../spreadsheet/open-file.ts';
import { columnLetters, type Row } from '../../spreadsheet/table.ts';
import type { Task } from '../../task.ts';
import type { Catalog } from '../catalog.ts';
import { plansFor } from '../editing/plans.ts';
import { changeTo, commit, currentOf, type Editable, editableOf, type FieldChange } from '../editing/editor.ts';
import { MandatoryElements } from '../editing/mandatory-elements.ts';
import { previewOf } from '../editing/preview.ts';
import { Projection } from '../projection.ts';
import type { HistoryEntry } from '../journal-mirror.ts';
import type { CatalogRecord } from '../tables/records.ts';
import { digestOf, HEADINGS, isRespelled, mayBeOtherDay, readCheck, textsIn } from './cells.ts';

const MAX_HEADER_ROW = 20;
const YES = /^(?:yes|y|x|true|1|reviewed|done|ok|✓|✔)$/i;
const NO = /^(?:no|n|false|0|not reviewed|-)$/i;

const OWN_COLUMNS = new Map([
  ...(['id', 'number', 'url', 'archivedUrl', 'check'] as const).map(
    (name) => [foldedHeading(HEADINGS[name]), `#${name}`] as const,
  ),
  ['url', '#url'],
  [foldedHeading(HEADINGS.reviewed), REVIEWED],
  [foldedHeading(HEADINGS.access), ACCESS],
]);

/** Maps each element, and each of our own `#columns`, to its column indexes. */
type Columns = Map<string, number[]>;

function columnsOf({ templates, records }: Catalog, header: Row, notes: string[]): Columns {
  const known = new Map([
    ...[...templates.templates(), templates.current()].flatMap(({ elements }) =>
      elements.map(({ name, label }) => [foldedHeading(label), name] as const),
    ),
    ...[...records.elementNames(), ...templates.elementNames()].map((name) => [foldedHeading(name), name] as const),
    ...OWN_COLUMNS,
  ]);
  const columns: Columns = new Map();
  for (const [at, cell] of header.cells.entries()) {
    if (!cell) continue;
    const isQualified = cell.text.includes('.') && elementName.safeParse(cell.text).success;
    const element = known.get(foldedHeading(cell.text)) ?? (isQualified ? cell.text : undefined);
    if (element) columns.set(element, [...(columns.get(element) ?? []), at]);
    else notes.push(`Column ${columnLetters(at)}, “${cell.text.slice(0, 60)}”, is no element and was left out.`);
  }
  return columns;
}

/** Finds a row's record. Numbers differ between archives, so one is used only if the row has no ID or address. */
function recordOf({ records }: Catalog, [id, url, number]: (string | undefined)[]): CatalogRecord {
  const byNumber = !id && !url ? records.byNumber(Number(number) || 0) : undefined;
  const record = records.byId(id?.toLowerCase() ?? '') ?? records.byUrl(url ?? '') ?? byNumber;
  const name = url ?? id ?? number;
  if (record) return record;
  throw new Problem(
    name ? `This archive has no record for ${name.slice(0, 200)}.` : 'It has no ID, address or number.',
  );
}

/** Reads the cells' values, and restores a known value that Excel has respelled. */
function textsOfCells(cells: string[], element: string, known: string[], notes: string[]): string[] {
  const typed = normalizeValues(cells.flatMap(textsIn));
  if (element === REVIEWED) return typed.filter(saysYes).map(() => 'yes');
  return typed.map((text) => {
    const meant = known.includes(text) ? text : (known.find((one) => isRespelled(text, one)) ?? text);
    if (mayBeOtherDay(text, meant))
      notes.push(
        `“${text}” was taken for the ${element} ${meant}, which stays. For another day, write year-month-day.`,
      );
    return meant;
  });
}

function saysYes(text: string): boolean {
  if (YES.test(text) || NO.test(text)) return YES.test(text);
  throw new Problem(`“${text.slice(0, 60)}” under ${HEADINGS.reviewed} is neither yes nor no, and was passed over.`);
}

interface RowPlan {
  record?: string;
  /** This is kept only for a row that has changes. */
  editable?: Editable;
  changes: FieldChange[];
  notes: string[];
}

function planOf(catalog: Catalog, projection: Projection, row: Row, columns: Columns): RowPlan {
  const plan: RowPlan = { changes: [], notes: [] };
  const cells = (name: string) => (columns.get(name) ?? []).flatMap((at) => row.cells[at]?.text ?? []);
  const collectProblems = (work: () => void) => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      plan.notes.push(error.message);
    }
  };
  const check = readCheck(cells('#check')[0] ?? '');

  function planField(editable: Editable, history: HistoryEntry[], element: string): void {
    const current = textsOf(currentOf(editable, element));
    const past = history.filter((entry) => entry.element === element).map(({ value }) => textsOf(value));
    const exported = check.get(element) ?? { digest: digestOf([]), isEdited: false };
    const asExported = [textsOf(editable.drafted[element]), ...past].find((one) => digestOf(one) === exported.digest);
    const texts = textsOfCells(cells(element), element, [...(asExported ?? []), ...current], plan.notes);
    // An unchanged cell must not undo edits that were made here since the export.
    const wasHere = !exported.isEdited || past.some((one) => areSame(one, texts));
    if (check.size > 0 && digestOf(texts) === exported.digest && wasHere) return;
    const change = changeTo(editable, element, texts);
    if (!change) return;
    plan.changes.push(change);
    if (check.size > 0 && change.replaced && digestOf(current) !== exported.digest)
      plan.notes.push(`${element} had been changed here since the export. The cell stands, and History has the other.`);
  }

  collectProblems(() => {
    const names = ['#id', '#url', '#number'].map((name) => cells(name)[0]);
    const editable = editableOf(catalog, recordOf(catalog, names), projection);
    plan.record = editable.record.id;
    const history = catalog.mirror.historyOf(plan.record);
    for (const element of columns.keys())
      if (!element.startsWith('#')) collectProblems(() => planField(editable, history, element));
    if (plan.changes.length > 0) plan.editable = editable;
  });
  return plan;
}

/** Returns the changes that the rows of one record make together, and notes in each row what is passed over. */
function changesOfRecord(plans: RowPlan[], mandatory: MandatoryElements): FieldChange[] {
  const changes = new Map<string, FieldChange>();
  for (const plan of plans) {
    for (const change of plan.changes) {
      const earlier = changes.get(change.element);
      if (!earlier) changes.set(change.element, change);
      else if (!areSame(textsOf(earlier.value), textsOf(change.value)))
        plan.notes.push(`An earlier row gives this record another ${change.element}, which stands.`);
    }
  }
  const editable = plans[0]?.editable;
  for (const { change, reason } of editable ? mandatory.refusals(editable, [...changes.values()]) : []) {
    changes.delete(change.element);
    plans.find((plan) => plan.changes.includes(change))?.notes.push(`${reason} That cell is passed over.`);
  }
  return [...changes.values()];
}

/** Finds the cells that differ. A row or cell that cannot be used is noted, and the rest go in. */
async function planSheet(catalog: Catalog, name: string, bytes: Uint8Array, task: Task) {
  const { table, notes, isGarbled } = openFile(name, bytes);
  if (isGarbled) throw garbled(name);
  const namesRecords = (row: Row) =>
    row.cells.some((cell) => /^#(?:id|url|number)/.test(OWN_COLUMNS.get(foldedHeading(cell?.text ?? '')) ?? ''));
  const start = table.rows.slice(0, MAX_HEADER_ROW).findIndex(namesRecords);
  const header = table.rows[start];
  if (!header)
    throw new Problem(`${name} has no column headed ID, Address or Number. Export the records to see the layout.`);

  const columns = columnsOf(catalog, header, notes);
  const rows = table.rows.slice(start + 1);
  const projection = new Projection(catalog);
  const mandatory = new MandatoryElements(catalog.templates);
  const plans = await plansFor(catalog, rows, task, (row) => planOf(catalog, projection, row, columns));
  const byRecord = grouped(
    plans.filter(({ editable }) => editable),
    ({ record }) => record,
  );
  const changes = [...byRecord.values()].flatMap((some) => changesOfRecord(some, mandatory));
  for (const [at, plan] of plans.entries()) notes.push(...plan.notes.map((note) => `Row ${rows[at]?.number}: ${note}`));
  return { changes, preview: { ...previewOf(catalog, changes), chosen: rows.length, notes } };
}

export async function previewRecordSheet(
  catalog: Catalog,
  name: string,
  bytes: Uint8Array,
  task: Task,
): Promise<Preview> {
  return (await planSheet(catalog, name, bytes, task)).preview;
}

/** Applies a spreadsheet's changes as one step. */
export async function importRecordSheet(
  catalog: Catalog,
  name: string,
  bytes: Uint8Array,
  task: Task,
): Promise<Applied> {
  const { changes, preview } = await planSheet(catalog, name, bytes, task);
  return { ...preview, ...(await commit(catalog, changes)) };
}
