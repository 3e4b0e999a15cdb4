// Merges another archive's changes, field by field. Its entries keep their IDs, so none is merged twice.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Conflict, FieldHistory, Resolution, Merged } from '../../../shared/api/hand-over.ts';
import { closedUntil } from '../../../shared/metadata/access.ts';
import {
  ACCESS,
  areSame,
  MAX_VALUES,
  textsOf,
  normalizeValues,
  type Value,
} from '../../../shared/metadata/elements.ts';
import { isSameSet, mergeValues, outcomeOf } from '../../../shared/metadata/merge.ts';
import type { Change } from '../../archive/journal/journal.ts';
import type { Task } from '../../task.ts';
import type { Catalog } from '../catalog.ts';
import { viewableOf } from '../finder.ts';
import type { CatalogRecord } from '../tables/records.ts';
import { plansFor } from './plans.ts';
import { currentOf, editableOf, entryOf } from './editor.ts';

export function historiesOf({ mirror }: Catalog, record: string): FieldHistory[] {
  const fields = new Map<string, FieldHistory>();
  for (const { element, id, at, author, value, replaced } of mirror.historyOf(record)) {
    const field = fields.get(element) ?? { record, element, entries: [] };
    field.entries.push({ id, at, author, value, replaced });
    fields.set(element, field);
  }
  return [...fields.values()];
}

/** This prefix marks the ID of an entry that resolved a conflict. */
const CHOICE_PREFIX = 'choice-';

type Entry = FieldHistory['entries'][number];
type Outcome = { conflict: Conflict } | { changes: Change[]; isChanged: boolean };
type Incoming = { field: FieldHistory; keep?: Resolution };

function missingFrom(other: Entry[], entries: Entry[]): Entry[] {
  const ids = new Set(other.map(({ id }) => id));
  return entries.filter(({ id }) => !ids.has(id));
}

function mergeField(catalog: Catalog, record: CatalogRecord, { field, keep }: Incoming): Outcome {
  const { element, entries } = field;
  const own = catalog.mirror.historyOf(record.id).filter((entry) => entry.element === element);
  const [newEntries, unseen] = [missingFrom(own, entries), missingFrom(entries, own)];
  if (newEntries.length === 0) return { changes: [], isChanged: false };

  const editable = editableOf(catalog, record);
  const orDrafted = (values: Value[] | null) => values ?? editable.drafted[element] ?? [];
  const textsIn = (values: Value[] | null) => textsOf(orDrafted(values));
  const resultOf = (run: Entry[]) =>
    outcomeOf(
      textsIn(null),
      run.map(({ replaced, value }) => ({ before: textsIn(replaced), after: textsIn(value) })),
    );
  const [myEdit, theirEdit] = [editable.edits[element] ?? null, entries.at(-1)?.value ?? null];
  const [mine, theirs] = [textsOf(currentOf(editable, element)), textsIn(theirEdit)];
  // If both sides sent changes at the same time, no single entry holds their common base, so it is computed.
  const base = resultOf(missingFrom(unseen, own));
  const merged = unseen.length === 0 ? theirs : mergeValues(element, base, mine, theirs);
  const haveBothChosen = [newEntries, unseen].every((run) => run.some(({ id }) => id.startsWith(CHOICE_PREFIX)));
  // A merge never opens a closed record without the user's choice.
  const opensRecord = element === ACCESS && closedUntil(merged?.[0] ?? '') < catalog.access.closedUntil(record);
  const needsChoice = (haveBothChosen && !isSameSet(mine, theirs)) || (opensRecord && !areSame(merged ?? [], mine));
  const choices = { mine, theirs, both: normalizeValues([...mine, ...theirs]) };
  const automatic = needsChoice ? undefined : merged;
  const texts = keep ? choices[keep] : automatic;
  if (!texts || texts.length > MAX_VALUES)
    return { conflict: { field, number: record.number, title: viewableOf(record).title, base, mine, theirs } };

  const offered = [...orDrafted(myEdit), ...orDrafted(theirEdit)];
  const valuesOf = (all: string[]) =>
    all.map((text): Value => offered.find((value) => value.text === text) ?? { text, origin: 'entered' });
  const value = areSame(texts, theirs) ? theirEdit : areSame(texts, mine) ? myEdit : valuesOf(texts);
  const place = { record: record.id, element };
  const changes: Change[] = newEntries.map((entry) => ({
    ...entry,
    ...entryOf({ ...place, value: entry.value, replaced: entry.replaced }),
  }));
  // The last entry sets the values, so a final entry leads from the result of all others to the merged values.
  const left = resultOf([...own, ...newEntries]).slice(0, MAX_VALUES);
  const endsWithValue = isDeepStrictEqual(value, newEntries.at(-1)?.value);
  const hasDiverged = unseen.length > 0 && !isSameSet(left, texts);
  if (keep || !endsWithValue || hasDiverged)
    changes.push({
      id: (keep ? CHOICE_PREFIX : '') + randomUUID(),
      ...entryOf({ ...place, value, replaced: valuesOf(left) }),
    });
  return { changes, isChanged: !areSame(texts, mine) };
}

/** Splits the fields into rounds, so that a field that comes twice is merged with the result of its first merge. */
function inRounds(fields: Incoming[]): Incoming[][] {
  const times = new Map<string, number>();
  const rounds: Incoming[][] = [];
  for (const incoming of fields) {
    const key = `${incoming.field.record} ${incoming.field.element}`;
    const round = times.get(key) ?? 0;
    times.set(key, round + 1);
    (rounds[round] ??= []).push(incoming);
  }
  return rounds;
}

/** Merges the incoming fields as one step. `keep` resolves a field that was in conflict. */
export async function mergeHistories(catalog: Catalog, fields: Incoming[], task: Task): Promise<Merged> {
  const step = randomUUID();
  const conflicts: Conflict[] = [];
  const [touched, changed, unknown] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const round of inRounds(fields)) {
    const changes: Change[] = [];
    const plans = await plansFor(catalog, round, task, (incoming) => {
      const record = catalog.records.byId(incoming.field.record);
      return { record: incoming.field.record, outcome: record && mergeField(catalog, record, incoming) };
    });
    for (const { record, outcome } of plans) {
      if (!outcome) unknown.add(record);
      else if ('conflict' in outcome) conflicts.push(outcome.conflict);
      else {
        for (const change of outcome.changes) changes.push({ ...change, step });
        touched.add(record);
        if (outcome.isChanged) changed.add(record);
      }
    }
    if (changes.length > 0) catalog.archive.journal.append(changes);
  }
  await catalog.indexNow([...touched]);
  return { step: changed.size > 0 ? step : null, records: changed.size, conflicts, unknown: unknown.size };
}
