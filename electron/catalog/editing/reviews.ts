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

/** Fixes the values that records show whose review dates from before reviews did so, ahead of any new capture. */
export async function fixEarlierReviews(catalog: Catalog, task: Task): Promise<void> {
  const ids = catalog.mirror.unfixedReviews();
  if (ids.length === 0 || catalog.access.problem) return;
  await catalog.catchUp(task);
  const projection = new Projection(catalog);
  const plans = await plansFor(catalog, ids, task, (id): Partial<FieldChange> => {
    const record = catalog.records.byId(id);
    if (!record) return {};
    const { latest, edits } = projection.valuesOf(record);
    return { record: id, element: REVIEWED, value: [reviewMark(record, latest)], replaced: edits[REVIEWED] ?? null };
  });
  await commit(
    catalog,
    plans.filter((plan): plan is FieldChange => plan.record !== undefined),
  );
}
