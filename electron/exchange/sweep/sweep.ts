// Lists what would leave with likely personal data in it. A person decides what to restrict.
import type { PersonalSign, SweptRecord } from '../../../shared/api/publishing.ts';
import { toTimestamp } from '../../../shared/url/timestamp.ts';
import type { Capture } from '../../archive/capture.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { fileNameOf } from '../../catalog/identity.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import { type Task, withProgress } from '../../task.ts';
import type { Selection } from '../export/selection.ts';
import { listed } from '../publish/pages/records.ts';
import { signsIn } from './signs.ts';

/** Returns one sign of each kind, with the latest version that has it. Menus are passed over, as they are the site's own. */
export function signsInRecord(catalog: Catalog, record: CatalogRecord, versions: Capture[]) {
  const found = new Map<string, PersonalSign & { version: Capture }>();
  const textIds = new Map(catalog.versions.of(record.number).map(({ capture, text }) => [capture, text]));
  for (const [id, version] of new Map(versions.map((one) => [textIds.get(one.id) ?? 0, one]))) {
    const text = catalog.texts.byId(id);
    const name = `${text?.title} ${text?.heading} ${fileNameOf(version.url)}`;
    for (const sign of text ? signsIn(name, text.own) : []) found.set(sign.kind, { ...sign, version });
  }
  const [position, latest] = [record.draft.technical.Position, versions.at(-1)];
  if (position && latest) found.set('position', { kind: 'position', excerpt: position, version: latest });
  return [...found.values()];
}

/** The selection must take every version. */
export async function sweep(selection: Selection, task: Task): Promise<SweptRecord[]> {
  const { catalog } = selection;
  const swept: SweptRecord[] = [];
  for await (const number of withProgress(
    Array.from(selection.records(), (record) => record.number),
    task,
  )) {
    const record = catalog.records.byNumber(number);
    const signs = record ? signsInRecord(catalog, record, selection.versionsOf(record)) : [];
    if (!record || !signs[0]) continue;
    const { url, time } = signs[0].version;
    swept.push({
      ...listed(record),
      url,
      timestamp: toTimestamp(time),
      signs: signs.map(({ kind, excerpt }) => ({ kind, excerpt })),
    });
  }
  return swept.sort((one, other) => other.signs.length - one.signs.length);
}
