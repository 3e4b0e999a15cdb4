// Applies people's edits. An edited element keeps exactly what the person entered, whatever is captured later.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Edited } from '../../../shared/api/catalog.ts';
import { parseAccess } from '../../../shared/metadata/access.ts';
import {
  ACCESS,
  areSame,
  type EditedValue,
  type Edits,
  type Elements,
  MAX_VALUE_LENGTH,
  MAX_VALUES,
  REVIEWED,
  textsOf,
  normalizeValues,
  type Value,
} from '../../../shared/metadata/elements.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Change } from '../../archive/journal/journal.ts';
import type { Catalog } from '../catalog.ts';
import { reviewMark } from '../fixed-values.ts';
import { Projection } from '../projection.ts';
import type { CatalogRecord } from '../tables/records.ts';
import { MandatoryElements } from './mandatory-elements.ts';
import { reversalOfMerge } from './merge-steps.ts';

/** Holds a record with its drafted values and its edits. */
export interface Editable {
  record: CatalogRecord;
  /** The record would have these values if nobody had edited it. A review has fixed them. */
  drafted: Elements;
  /** It would have these if it were not reviewed either. */
  latest: Elements;
  edits: Edits;
}

export interface FieldChange {
  record: string;
  element: string;
  value: EditedValue[] | null;
  replaced: EditedValue[] | null;
}

/** Work on many records shares one projection. */
export function editableOf(catalog: Catalog, record: CatalogRecord, projection = new Projection(catalog)): Editable {
  const { drafted, latest, edits, isReviewed } = projection.valuesOf(record);
  // A review of a version that has since been closed no longer counts.
  if (!isReviewed) delete edits[REVIEWED];
  return { record, drafted, latest, edits };
}

export function currentOf({ drafted, edits }: Editable, element: string): Value[] {
  return edits[element] ?? drafted[element] ?? [];
}

function validateValues(element: string, typed: string[]): string[] {
  const texts = normalizeValues(typed);
  if (element === ACCESS) return texts.slice(0, 1).map(parseAccess);
  if (element === REVIEWED) return texts.length > 0 ? ['yes'] : [];
  if (texts.length > MAX_VALUES || texts.some((text) => text.length > MAX_VALUE_LENGTH)) {
    const limit = `${MAX_VALUES} values of ${MAX_VALUE_LENGTH.toLocaleString('en')} characters`;
    throw new Problem(`An element holds at most ${limit}. Shorten ${element}.`);
  }
  return texts;
}

/**
 * Returns undefined if the element has those values already. A value that stays keeps its origin, unless it is among
 * the `stated` ones, which count as entered.
 */
export function changeTo(
  editable: Editable,
  element: string,
  typed: string[] | null,
  stated: string[] = [],
): FieldChange | undefined {
  const { record, drafted, latest, edits } = editable;
  const field = { record: record.id, element, replaced: edits[element] ?? null };
  if (typed === null) return field.replaced ? { ...field, value: null } : undefined;
  const texts = validateValues(element, typed);
  const current = currentOf(editable, element);
  const keepsOrigin = ({ text, origin }: Value) => origin === 'entered' || !stated.includes(text);
  if (areSame(texts, textsOf(current)) && current.every(keepsOrigin)) return undefined;
  if (texts.length === 0 && (element === ACCESS || element === REVIEWED)) return { ...field, value: null };
  if (element === REVIEWED) return { ...field, value: [reviewMark(record, latest)] };
  const known = [...current, ...(drafted[element] ?? [])].filter(keepsOrigin);
  return {
    ...field,
    value: texts.map((text) => known.find((one) => one.text === text) ?? { text, origin: 'entered' }),
  };
}

export function entryOf({ record, element, ...values }: FieldChange): Change {
  return { kind: 'element', key: `${record} ${element}`, ...values };
}

/** Resolves once the changes are on the disk and can be found. `about` gives entries on the step itself. */
export async function commit(
  catalog: Catalog,
  changes: FieldChange[],
  about: (step: string) => Change[] = () => [],
): Promise<Edited> {
  if (changes.length === 0) return { step: null, records: 0 };
  const step = randomUUID();
  const ids = new Set(changes.map(({ record }) => record));
  catalog.archive.journal.append([...changes.map((change) => ({ ...entryOf(change), step })), ...about(step)]);
  await catalog.indexNow([...ids]);
  return { step, records: ids.size };
}

export async function editRecord(
  catalog: Catalog,
  record: CatalogRecord,
  values: Record<string, string[] | null>,
): Promise<Edited> {
  const editable = editableOf(catalog, record);
  const changes = Object.entries(values).flatMap(([element, texts]) => changeTo(editable, element, texts) ?? []);
  const [refusal] = new MandatoryElements(catalog.templates).refusals(editable, changes);
  if (refusal) throw new Problem(`No. ${record.number} is not saved. ${refusal.reason}`);
  return commit(catalog, changes);
}

/** Reverts a step. Undoing the step that it returns redoes the original. */
export async function undo(catalog: Catalog, step: string): Promise<Edited & { kept: number }> {
  const { mirror } = catalog;
  // A merge writes several entries for a field, and the values that they replaced were another archive's.
  const lastEntries = new Map(mirror.changesIn(step).map((entry) => [`${entry.record} ${entry.element}`, entry]));
  const inverse = [...lastEntries.values()].flatMap(({ record, element, value }) => {
    if (!isDeepStrictEqual(mirror.editsOf(record)[element] ?? null, value)) return [];
    const past = mirror.historyOf(record).filter((entry) => entry.element === element);
    const before = past[past.findIndex((entry) => entry.step === step) - 1]?.value ?? null;
    return { record, element, value: before, replaced: value };
  });
  const edited = await commit(catalog, inverse, (own) => reversalOfMerge(catalog.archive.journal, step, own));
  return { ...edited, kept: lastEntries.size - inverse.length };
}
