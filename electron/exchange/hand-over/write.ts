import { writeFile } from 'node:fs/promises';
import type { FieldHistory, SentChanges } from '../../../shared/api/hand-over.ts';
import { accessUntil } from '../../../shared/metadata/access.ts';
import type { EditedValue, Value } from '../../../shared/metadata/elements.ts';
import { Problem } from '../../../shared/problem.ts';
import { writeWhole } from '../../archive/whole-file.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { historiesOf } from '../../catalog/editing/merge-history.ts';
import { permittedEdit, permittedValues } from '../../catalog/fixed-values.ts';
import type { Access } from '../../catalog/access/access.ts';
import type { ReceivedRecord } from '../../catalog/journal-mirror.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import type { Task } from '../../task.ts';
import type { Selection } from '../export/selection.ts';
import { writeWacz } from '../export/wacz.ts';
import { type ChangesFile, FORMAT, type HandOverManifest, MANIFEST_ENTRY, MAX_MANIFEST_BYTES } from './manifest.ts';
import { originsIn } from './origin.ts';

/** Drops the address of the page that a value came from, if that page may not leave. */
function withoutClosedSources<Values extends Value[] | null>(access: Access, all: Record<string, Values>) {
  const hidden = (value: Value) =>
    value.from && !access.allowsUrl(value.from) ? { ...value, from: undefined } : value;
  return Object.fromEntries(
    Object.entries(all).map(([name, values]) => [name, (values?.map(hidden) ?? null) as Values]),
  );
}

/** Returns a record's history. Of the values that its reviews fixed, only those go that it may still show. */
function fieldsOf(catalog: Catalog, id: string, access?: Access): FieldHistory[] {
  const record = catalog.records.byId(id);
  const asSent = (value: EditedValue): EditedValue => {
    const fixed = value.fixed && record && permittedValues(catalog.access, record, value.fixed);
    const elements = fixed && access ? withoutClosedSources(access, fixed.elements) : fixed?.elements;
    const from = value.from && access?.allowsUrl(value.from) === false ? undefined : value.from;
    return { ...value, from, fixed: fixed && elements && { ...fixed, elements } };
  };
  const allAsSent = (values: EditedValue[] | null) => {
    const permitted = values && record ? permittedEdit(catalog.access, record, values) : values;
    return permitted?.map(asSent) ?? null;
  };
  return historiesOf(catalog, id).map((field) => ({
    ...field,
    entries: field.entries.map((entry) => ({
      ...entry,
      value: allAsSent(entry.value),
      replaced: allAsSent(entry.replaced),
    })),
  }));
}

function asReceived({ catalog, access }: Selection, record: CatalogRecord): ReceivedRecord {
  const { fromAbove, parent } = catalog.indexer.valuesOf(record);
  const { number, kind, url, mime, time, seed, draft } = record;
  return {
    number,
    parent: parent?.id ?? null,
    inherited: withoutClosedSources(access, fromAbove),
    classified: catalog.records.classOf(record.id)?.elements ?? catalog.mirror.received(record.id)?.classified,
    access: accessUntil(catalog.access.closedUntil(record)),
    standIn:
      kind === 'leftOut' || kind === 'harvested' ? { key: record.key, kind, url, mime, time, seed, draft } : undefined,
  };
}

/** Returns the records, other than the chosen ones, whose objects are among the captures that leave. */
function recordsAlong({ catalog, archive, access }: Selection, chosen: CatalogRecord[], captures: Set<number>) {
  const met = new Set(chosen.map(({ id }) => id));
  return [...captures].flatMap((capture) => {
    const record = catalog.records.byUrl(archive.captures.byId(capture)?.url ?? '');
    if (!record || met.has(record.id)) return [];
    met.add(record.id);
    return access.allowsRecord(record) ? record : [];
  });
}

function manifestOf(selection: Selection, records: CatalogRecord[], along: CatalogRecord[]): string {
  const { catalog, access } = selection;
  const { templates, mirror } = catalog;
  const { id, ...template } = templates.current();
  const used = template.elements.map(({ vocabulary }) => vocabulary);
  const lists = templates.vocabularies().filter((list) => used.includes(list.id));
  const described = (some: CatalogRecord[]) =>
    Object.fromEntries(some.map((record) => [record.id, asReceived(selection, record)]));
  const manifest: HandOverManifest = {
    format: FORMAT,
    archive: selection.archive.name,
    writtenAt: new Date().toISOString(),
    records: described(records),
    along: described(along),
    fields: [...records, ...along].flatMap((record) => fieldsOf(catalog, record.id, access)),
    seeds: [...new Set(records.map(({ seed }) => seed))]
      .filter((seed) => access.allowsSeed(seed))
      .flatMap((seed) => mirror.seedRow(seed) ?? [])
      .map(({ url, columns, extra }) => ({ url, columns, extra })),
    settings: { ...templates.settings, template: id },
    templates: { [id]: template },
    vocabularies: Object.fromEntries(lists.map((list) => [list.id, list])),
  };
  const json = JSON.stringify(manifest);
  if (Buffer.byteLength(json) > MAX_MANIFEST_BYTES)
    throw new Problem('That is too many records for one hand-over. Choose fewer.');
  return json;
}

export async function writeHandOver(selection: Selection, path: string, task: Task): Promise<void> {
  const { fault } = selection.catalog.templates.inUse();
  if (fault) throw new Problem(fault);
  const records = [...selection.records()];
  if (records.length === 0) return;
  await writeWacz(selection, path, task, (captures) => ({
    [MANIFEST_ENTRY]: manifestOf(selection, records, recordsAlong(selection, records, captures)),
  }));
}

/** Writes the changes to the records that came with a hand-over, or all changes if the archive has received none. */
export async function writeChanges(catalog: Catalog, path: string): Promise<SentChanges> {
  const { mirror, records, access, archive } = catalog;
  if (access.problem) throw access.problem;
  const originOf = originsIn(catalog);
  const all = mirror.editedIds();
  const edited = mirror.handedOverIds().size === 0 ? all : all.filter((id) => originOf(id) !== 'own');
  // Changes to a handed-over record may return to its sender, whatever its access.
  const mayLeave = edited.filter((id) => {
    const record = records.byId(id);
    return originOf(id) === 'handOver' || (record && access.allowsRecord(record));
  });
  if (mayLeave.length === 0) throw new Problem('There are no changes to send back. Edit some records first.');
  const file: ChangesFile = {
    format: FORMAT,
    archive: archive.name,
    fields: mayLeave.flatMap((id) => fieldsOf(catalog, id)),
  };
  await writeWhole(path, (draft) => writeFile(draft, JSON.stringify(file), { flush: true }));
  return { records: mayLeave.length, withheld: edited.length - mayLeave.length, own: all.length - edited.length };
}
