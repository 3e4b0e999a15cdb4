import { writeFile } from 'node:fs/promises';
import type { SentChanges } from '../../../shared/api/hand-over.ts';
import { accessUntil } from '../../../shared/metadata/access.ts';
import { Problem } from '../../../shared/problem.ts';
import { writeWhole } from '../../archive/whole-file.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { historiesOf } from '../../catalog/editing/merge-history.ts';
import type { ReceivedRecord } from '../../catalog/journal-mirror.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import type { Task } from '../../task.ts';
import type { Selection } from '../export/selection.ts';
import { writeWacz } from '../export/wacz.ts';
import { type ChangesFile, FORMAT, type HandOverManifest, MANIFEST_ENTRY, MAX_MANIFEST_BYTES } from './manifest.ts';
import { originsIn } from './origin.ts';

function asReceived({ catalog, access }: Selection, record: CatalogRecord): ReceivedRecord {
  const { fromAbove, parent } = catalog.indexer.valuesOf(record);
  const withoutClosedSource = Object.entries(fromAbove).map(([element, values]) => [
    element,
    values.map((value) => (value.from && !access.allowsUrl(value.from) ? { ...value, from: undefined } : value)),
  ]);
  const { number, kind, url, mime, time, seed, draft } = record;
  return {
    number,
    parent: parent?.id ?? null,
    inherited: Object.fromEntries(withoutClosedSource),
    access: accessUntil(catalog.access.closedUntil(record)),
    standIn:
      kind === 'leftOut' || kind === 'harvested' ? { key: record.key, kind, url, mime, time, seed, draft } : undefined,
  };
}

export async function writeHandOver(selection: Selection, path: string, task: Task): Promise<void> {
  const { catalog } = selection;
  const { templates, mirror } = catalog;
  const records = [...selection.records()];
  if (records.length === 0) return;
  const { id, ...template } = templates.current();
  const used = template.elements.map(({ vocabulary }) => vocabulary);
  const lists = templates.vocabularies().filter((list) => used.includes(list.id));
  const manifest: HandOverManifest = {
    format: FORMAT,
    archive: selection.archive.name,
    records: Object.fromEntries(records.map((record) => [record.id, asReceived(selection, record)])),
    fields: records.flatMap((record) => historiesOf(catalog, record.id)),
    seeds: [...new Set(records.map(({ seed }) => seed))]
      .filter((seed) => selection.access.allowsSeed(seed))
      .flatMap((seed) => mirror.seedRow(seed) ?? []),
    settings: { ...templates.settings, template: id },
    templates: { [id]: template },
    vocabularies: Object.fromEntries(lists.map((list) => [list.id, list])),
  };
  const json = JSON.stringify(manifest);
  if (Buffer.byteLength(json) > MAX_MANIFEST_BYTES)
    throw new Problem('That is too many records for one hand-over. Choose fewer.');
  await writeWacz(selection, path, task, { [MANIFEST_ENTRY]: json });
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
    fields: mayLeave.flatMap((id) => historiesOf(catalog, id)),
  };
  await writeWhole(path, (draft) => writeFile(draft, JSON.stringify(file), { flush: true }));
  return { records: mayLeave.length, withheld: edited.length - mayLeave.length, own: all.length - edited.length };
}
