import type { Edited } from '../../../shared/api/catalog.ts';
import { REVIEWED } from '../../../shared/metadata/elements.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Task } from '../../task.ts';
import type { Catalog } from '../catalog.ts';
import { reviewMark } from '../fixed-values.ts';
import { Projection } from '../projection.ts';
import type { CatalogRecord } from '../tables/records.ts';
import { commit, currentOf, editableOf, type FieldChange } from './editor.ts';
import { MandatoryElements } from './mandatory-elements.ts';
import { plansFor } from './plans.ts';

/** Takes or declines the suggestions for some elements. Either way History has the decision, and they are not made again. */
export async function answerSuggestions(
  catalog: Catalog,
  record: CatalogRecord,
  elements: string[],
  isTaken: boolean,
): Promise<Edited> {
  const projection = new Projection(catalog);
  const editable = editableOf(catalog, record, projection);
  const { edits } = editable;
  const answered = Object.entries(projection.valuesOf(record).suggestions).filter(([name]) => elements.includes(name));
  const mark = edits[REVIEWED]?.[0];
  if (!mark?.fixed || answered.length === 0) return { step: null, records: 0 };

  const changes = answered.map(([element, suggested]): FieldChange => {
    const value = isTaken ? suggested : currentOf(editable, element);
    return { record: record.id, element, value, replaced: edits[element] ?? null };
  });
  const [refusal] = isTaken ? new MandatoryElements(catalog.templates).refusals(editable, changes) : [];
  if (refusal) throw new Problem(refusal.reason);
  const seen = Object.entries({ ...mark.fixed.elements, ...Object.fromEntries(answered) });
  const fixed = {
    elements: Object.fromEntries(seen.filter(([, values]) => values?.length !== 0)),
    time: mark.fixed.time,
    isSignedIn: mark.fixed.isSignedIn || record.isSignedIn === 1,
  };
  const review = { record: record.id, element: REVIEWED, value: [{ ...mark, fixed }], replaced: [mark] };
  return commit(catalog, [...changes, review]);
}

/** Returns the changes that fix the values which these reviewed records show now. */
export async function fixingsOfReviews(catalog: Catalog, ids: string[], task: Task): Promise<FieldChange[]> {
  const projection = new Projection(catalog);
  const plans = await plansFor(catalog, ids, task, (id): { record: string; change?: FieldChange } => {
    const record = catalog.records.byId(id);
    if (!record) return { record: id };
    const { latest, edits } = projection.valuesOf(record);
    const replaced = edits[REVIEWED];
    return {
      record: id,
      change: replaced && { record: id, element: REVIEWED, value: [reviewMark(record, latest)], replaced },
    };
  });
  return plans.flatMap(({ change }) => change ?? []);
}

/** Fixes the values of the reviews that date from before reviews did so, ahead of any new capture. */
export async function fixEarlierReviews(catalog: Catalog, task: Task): Promise<void> {
  const ids = catalog.mirror.unfixedReviews();
  if (ids.length === 0 || catalog.access.problem) return;
  await catalog.catchUp(task);
  await commit(catalog, await fixingsOfReviews(catalog, ids, task));
}
