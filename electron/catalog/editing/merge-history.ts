// Merges another archive's changes, field by field. Its entries keep their IDs, so none is merged twice.
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { Conflict, FieldHistory, Resolution, Merged } from '../../../shared/api/hand-over.ts';
import { grouped } from '../../../shared/grouped.ts';
import { closedUntil } from '../../../shared/metadata/access.ts';
import {
  ACCESS,
  areSame,
  type EditedValue,
  MAX_VALUES,
  REVIEWED,
  textsOf,
  normalizeValues,
  type Value,
} from '../../../shared/metadata/elements.ts';
import { isSameSet, mergeValues, outcomeOf } from '../../../shared/metadata/merge.ts';
import { holdsList, type Template } from '../../../shared/metadata/template.ts';
import type { Change } from '../../archive/journal/journal.ts';
import type { Task } from '../../task.ts';
import type { Catalog } from '../catalog.ts';
import { viewableOf } from '../finder.ts';
import type { CatalogRecord } from '../tables/records.ts';
import { plansFor } from './plans.ts';
import { currentOf, type Editable, editableOf, entryOf } from './editor.ts';
import { CHOICE_PREFIX, entryOfMerge, withoutUndoneMerges } from './merge-steps.ts';
import { fixingsOfReviews } from './reviews.ts';

/** Returns the history of each of a record's fields, as other archives are told it. */
export function historiesOf({ mirror, archive }: Catalog, record: string): FieldHistory[] {
  const fields = grouped(mirror.historyOf(record), ({ element }) => element);
  return [...fields].flatMap(([element, all]) => {
    const standing = withoutUndoneMerges(archive.journal, all);
    const entries = standing.map(({ id, at, author, value, replaced }) => ({ id, at, author, value, replaced }));
    return entries.length > 0 ? { record, element, entries } : [];
  });
}

type Entry = FieldHistory['entries'][number];
type Outcome = { conflict: Conflict } | { changes: Change[]; isChanged: boolean };
type Incoming = { field: FieldHistory; keep?: Resolution };

function missingFrom(other: Entry[], entries: Entry[]): Entry[] {
  const ids = new Set(other.map(({ id }) => id));
  return entries.filter(({ id }) => !ids.has(id));
}

/** Their review fixes the values that they saw. It gives way to one that they did not know of, or if it fixes none. */
function mergedReview({ edits }: Editable, theirs: EditedValue[] | null, haveSeenMine: boolean) {
  const mine = edits[REVIEWED];
  const isTheirs = theirs?.[0]?.fixed ? haveSeenMine || !mine?.[0]?.fixed : !mine;
  return (isTheirs ? theirs : mine) ?? null;
}

function mergeField(catalog: Catalog, template: Template, record: CatalogRecord, { field, keep }: Incoming): Outcome {
  const { element, entries } = field;
  const past = catalog.mirror.historyOf(record.id).filter((entry) => entry.element === element);
  const own = withoutUndoneMerges(catalog.archive.journal, past);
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
  const merged = unseen.length === 0 ? theirs : mergeValues(holdsList(template, element), base, mine, theirs);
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
  const chosen = areSame(texts, theirs) ? theirEdit : areSame(texts, mine) ? myEdit : valuesOf(texts);
  const isReview = element === REVIEWED && texts.length > 0;
  const value = isReview ? mergedReview(editable, theirEdit, unseen.length === 0) : chosen;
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
  const template = catalog.templates.current();
  const conflicts: Conflict[] = [];
  const [touched, changed, unknown] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (const round of inRounds(fields)) {
    const changes: Change[] = [];
    const plans = await plansFor(catalog, round, task, (incoming) => {
      const record = catalog.records.byId(incoming.field.record);
      return { record: incoming.field.record, outcome: record && mergeField(catalog, template, record, incoming) };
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
    if (changes.length > 0) catalog.archive.journal.append([...changes, entryOfMerge(step)]);
  }
  // A review from an earlier Stillweb fixes no values. It was given to those that the merged edits above it hand down.
  const unfixed = catalog.mirror.unfixedReviews().filter((id) => touched.has(id));
  const fixings = await fixingsOfReviews(catalog, unfixed, task);
  catalog.archive.journal.append(fixings.map((change) => ({ ...entryOf(change), step })));
  await catalog.indexNow([...touched]);
  // A choice can be undone even if it kept the values as they were.
  const isUndoable = changed.size > 0 || fields.some(({ keep }) => keep);
  return { step: isUndoable ? step : null, records: changed.size, conflicts, unknown: unknown.size };
}
