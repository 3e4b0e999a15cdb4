import type { Applied, Preview } from '../../../shared/api/catalog.ts';
import { grouped } from '../../../shared/grouped.ts';
import { applyBulk, type BulkChange, statedBy } from '../../../shared/metadata/bulk.ts';
import { textsOf } from '../../../shared/metadata/elements.ts';
import { formatCount } from '../../../shared/quantities.ts';
import type { Task } from '../../task.ts';
import type { Catalog } from '../catalog.ts';
import { Projection } from '../projection.ts';
import { changeTo, commit, currentOf, editableOf, type FieldChange } from './editor.ts';
import { MandatoryElements } from './mandatory-elements.ts';
import { plansFor } from './plans.ts';
import { previewOf } from './preview.ts';

interface Plan {
  record?: string;
  change?: FieldChange;
  /** This says why the record is passed over. */
  reason?: string;
}

async function plan(catalog: Catalog, numbers: number[], bulk: BulkChange, task: Task) {
  const projection = new Projection(catalog);
  const mandatory = new MandatoryElements(catalog.templates);
  const plans = await plansFor(catalog, [...new Set(numbers)], task, (number): Plan => {
    const record = catalog.records.byNumber(number);
    if (!record) return {};
    const editable = editableOf(catalog, record, projection);
    const texts = applyBulk(bulk, textsOf(currentOf(editable, bulk.element)));
    const change = changeTo(editable, bulk.element, texts, statedBy(bulk));
    const [refusal] = mandatory.refusals(editable, change ? [change] : []);
    return refusal ? { record: record.id, reason: refusal.reason } : { record: record.id, change };
  });
  const changes = plans.flatMap(({ change }) => change ?? []);
  const reasons = plans.flatMap(({ reason }) => reason ?? []);
  const notes = Array.from(
    grouped(reasons, (reason) => reason),
    ([reason, { length }]) => `${formatCount(length, 'record is', 'records are')} passed over. ${reason}`,
  );
  const chosen = plans.filter(({ record }) => record).length;
  return { changes, preview: { ...previewOf(catalog, changes), chosen, notes } };
}

export async function previewBulk(catalog: Catalog, numbers: number[], bulk: BulkChange, task: Task): Promise<Preview> {
  return (await plan(catalog, numbers, bulk, task)).preview;
}

export async function editInBulk(catalog: Catalog, numbers: number[], bulk: BulkChange, task: Task): Promise<Applied> {
  const { changes, preview } = await plan(catalog, numbers, bulk, task);
  return { ...preview, ...(await commit(catalog, changes)) };
}
