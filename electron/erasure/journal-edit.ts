// Takes out of the journal what its entries hold of erased content. Restrictions stay in force.
import { seedRow } from '../../shared/api/seeds.ts';
import { collectionsOf, withCollections } from '../../shared/sheet/collections.ts';
import { blankRow } from '../../shared/sheet/fields.ts';
import { ACCESS, type EditedValue, type Value } from '../../shared/metadata/elements.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { sourceOf } from '../archive/document-source.ts';
import type { JournalLine } from '../archive/journal/entry.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { withoutValues } from '../catalog/fixed-values.ts';
import { idOf, keyOf } from '../catalog/identity.ts';
import { editedValues, receivedRecord } from '../catalog/journal-mirror.ts';
import { keyOfSeedCrawl } from '../crawl/holdings/withdrawals.ts';
import { keyOfPageNote } from '../quality/review/reviews.ts';
import { type Task, withProgress } from '../task.ts';
import type { Selection } from './selection.ts';

/** The keys of these kinds begin with a crawl and a seed. */
const OF_A_SEED_CRAWL = ['signOff', 'trash', 'knownGap'];

/** An object loses some of its versions, or all. */
export interface TouchedObject {
  url: string;
  erased: Capture[];
  kept: Capture[];
  /** The record goes if no version is kept, unless another crawl has left the same file out. */
  isGone: boolean;
}

/** Returns the objects that lose a version, by the IDs of their records. */
export function touchedObjects(
  { captures }: Archive,
  selection: Selection,
  isLeftOutElsewhere: (url: string) => boolean,
) {
  const touched = new Map<string, TouchedObject>();
  const urls = new Set([...[...selection.versions.values()].map(({ url }) => url), ...selection.leftOut]);
  for (const url of urls) {
    const key = keyOf(url);
    const stored = url.startsWith('http') ? captures.near(url, '') : captures.below(key);
    const versions = stored.filter((one) => keyOf(one.url) === key && (one.status ?? 200) < 300);
    const kept = versions.filter((one) => !selection.takes(one));
    const erased = versions.filter((one) => selection.takes(one));
    touched.set(idOf(key), { url, erased, kept, isGone: kept.length === 0 && !isLeftOutElsewhere(url) });
  }
  return touched;
}

export class JournalEdit {
  /** These are the IDs of the records whose entries `apply` has changed. */
  readonly changedRecords = new Set<string>();
  /** A record that loses a version with other content has the texts that it may still hold. */
  private readonly permitted = new Map<string, Set<string>>();
  private readonly seedCrawls: string[];
  private readonly wholeCrawls: string[];
  private readonly pageNotes: Set<string>;

  private constructor(
    private readonly selection: Selection,
    private readonly touched: Map<string, TouchedObject>,
  ) {
    const losses = [...selection.crawls.values()];
    this.wholeCrawls = losses.filter(({ isWhole }) => isWhole).map(({ folder }) => folder.id);
    this.pageNotes = new Set([...selection.versions.values()].map(keyOfPageNote));
    this.seedCrawls = losses.flatMap(({ folder, seed }) =>
      seed ? keyOfSeedCrawl({ crawl: folder.id, seed: seed.url }) : [],
    );
  }

  static async prepare(catalog: Catalog, selection: Selection, touched: Map<string, TouchedObject>, task: Task) {
    const edit = new JournalEdit(selection, touched);
    const cited = citedRecords(catalog);
    for await (const [id, object] of withProgress(touched, task)) {
      const losesContent = object.erased.some(({ digest }) => !object.kept.some((one) => one.digest === digest));
      if (!object.isGone && losesContent && cited.has(id)) edit.permitted.set(id, await textsOf(catalog, id, object));
    }
    return edit;
  }

  /** Returns the line as it stays, or undefined if it goes. */
  apply(line: JournalLine): JournalLine | undefined {
    const { kind, key } = line;
    if (kind === 'element' || kind === 'received') {
      const kept =
        kind === 'element' ? this.applyToEdit(line) : mapped(line, (value) => this.receivedRemains(key, value));
      if (kept?.value !== line.value) this.changedRecords.add(key.split(' ')[0] ?? '');
      return kept;
    }
    const { row, formerUrls } = this.selection;
    if (kind === 'seed' && (key === row || formerUrls.includes(key))) return mapped(line, restrictionOfRow);
    if (kind === 'pageNote') return this.pageNotes.has(key) ? undefined : line;
    if (!OF_A_SEED_CRAWL.includes(kind)) return line;
    const isErased = [...this.wholeCrawls, ...this.seedCrawls].some((start) => `${key} `.startsWith(`${start} `));
    return isErased ? undefined : line;
  }

  private applyToEdit(line: JournalLine): JournalLine | undefined {
    const [id = '', element] = line.key.split(' ');
    // The pages below a page that is gone still inherit its access.
    if (element === ACCESS) return line;
    if (this.touched.get(id)?.isGone) return undefined;
    return mapped(line, (value) => {
      const values = editedValues.safeParse(value).data;
      const [mark] = values ?? [];
      if (mark?.fixed && fixedIn(mark).some((one) => this.isErased(id, one)))
        return [{ ...mark, fixed: withoutValues(mark.fixed, (one) => this.isErased(id, one)) }];
      const kept = values?.filter((one) => !this.isErased(id, one));
      if (!kept || kept.length === values?.length) return value;
      // An empty list would say that a person removed the values. Null gives the element back to the draft.
      return kept.length > 0 ? kept : null;
    });
  }

  private receivedRemains(id: string, value: unknown): unknown {
    const received = receivedRecord.safeParse(value).data;
    if (!received) return value;
    const { standIn, classified, ...rest } = received;
    if (this.touched.get(id)?.isGone || (standIn && this.selection.covers?.(standIn.url)))
      return { ...rest, inherited: {} };
    const lists = Object.entries(received.inherited);
    const losesClass = classified !== undefined && this.touched.has(id);
    if (!losesClass && !lists.some(([, values]) => values.some((one) => this.isErased(id, one)))) return value;
    const kept = lists.map(([name, values]) => [name, values.filter((one) => !this.isErased(id, one))] as const);
    const inherited = Object.fromEntries(kept.filter(([, values]) => values.length > 0));
    return { ...received, inherited, classified: losesClass ? undefined : classified };
  }

  /** Tells whether a value of a record that stays was drafted from erased content, its own or a higher page's. */
  private isErased(id: string, { origin, from, text }: Value): boolean {
    const source = origin === 'extracted' ? id : from && idOf(keyOf(from));
    if (!source) return false;
    return Boolean(this.touched.get(source)?.isGone) || this.permitted.get(source)?.has(text) === false;
  }
}

function fixedIn({ fixed }: EditedValue): Value[] {
  return Object.values(fixed?.elements ?? {}).flatMap((values) => values ?? []);
}

function mapped(line: JournalLine, change: (value: unknown) => unknown): JournalLine {
  return { ...line, value: change(line.value), replaced: change(line.replaced) };
}

/** Keeps what says which addresses a row closes. */
function restrictionOfRow(value: unknown): unknown {
  const row = seedRow.safeParse(value).data;
  if (!row) return value;
  const { access } = row.columns;
  const { scope, rules } = row.settings;
  const { url, formerUrls } = row;
  const kept = withCollections(blankRow(url), collectionsOf(row));
  return { url, formerUrls, columns: access ? { access } : {}, extra: kept.extra, settings: { scope, rules } };
}

/** Returns the IDs of the records from which the journal holds drafted values. */
function citedRecords({ archive, mirror }: Catalog): Set<string> {
  const edited = mirror.editedIds();
  const inEdits = edited.flatMap((id) =>
    mirror.historyOf(id).flatMap(({ value, replaced }) => [...(value ?? []), ...(replaced ?? [])]),
  );
  const inReceived = archive.journal.entries
    .withKeyPrefix('received', '')
    .flatMap(({ value }) => Object.values(receivedRecord.safeParse(value).data?.inherited ?? {}).flat());
  const higher = [...inEdits, ...inEdits.flatMap(fixedIn), ...inReceived].flatMap(({ from }) =>
    from ? idOf(keyOf(from)) : [],
  );
  return new Set([...edited, ...higher]);
}

/** Returns the texts that people entered for an object, or that the versions which stay say of it. */
async function textsOf(catalog: Catalog, id: string, { url, kept }: TouchedObject): Promise<Set<string>> {
  const { archive, records, mirror } = catalog;
  const entered = mirror.historyOf(id).flatMap(({ value }) => value?.filter((one) => one.origin === 'entered') ?? []);
  const texts = [url, ...entered.map(({ text }) => text)];
  const record = records.byId(id);
  if (record && kept.some((one) => one.id === record.capture))
    texts.push(...Object.values(record.draft.elements).flat());
  for (const version of new Map(kept.map((one) => [one.digest, one])).values()) {
    // A version that cannot be read vouches for no text.
    const description = await sourceOf(archive, version)
      .then((source) => catalog.describer.describe(source))
      .catch(() => undefined);
    texts.push(version.url, archive.pages.find(version.url, version.crawl)?.title ?? '');
    texts.push(...Object.values(description?.elements ?? {}).flat());
  }
  return new Set(texts);
}
