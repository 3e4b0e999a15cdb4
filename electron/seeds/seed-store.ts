import { type Collection, collection, type ListedCollection } from '../../shared/api/collections.ts';
import { MAX_SEEDS, type PassedOver, type Seed, type SeedRow, seedRow } from '../../shared/api/seeds.ts';
import { effectiveSettings, type OwnSettings, ownSettings, type SeedSettings } from '../../shared/api/settings.ts';
import { closedUntil } from '../../shared/metadata/access.ts';
import { Problem } from '../../shared/problem.ts';
import { addressesOf, describeFormer } from '../../shared/sheet/addresses.ts';
import {
  accessOf,
  collectionFinder,
  collectionKey,
  collectionsOf,
  inheritedSettings,
  withCollections,
} from '../../shared/sheet/collections.ts';
import { passedOverFor } from '../../shared/sheet/permission.ts';
import type { Change, Feed, Journal, PlacedEntry } from '../archive/journal/journal.ts';
import type { Collections } from './collections.ts';
import { SheetState } from './sheet-state.ts';

export const SHEET_KINDS = ['seed', 'defaults', 'collection'];
const COLLECTIONS_NAMED = 20;

/** A change of rows may come with these. */
export interface ChangeOptions {
  /** One collection gives way to another in the same step. Either may be absent. */
  collection?: { before?: Collection; after?: Collection };
  /** An undo may open a seed again, since it puts back how the seed stood. */
  isUndo?: boolean;
}

/** Holds the archive's seed spreadsheet, its collections and its default settings, as its journal has them. */
export class SeedStore {
  private readonly feed: Feed;
  private known = new SheetState();

  constructor(private readonly journal: Journal) {
    this.feed = journal.feed({
      kinds: SHEET_KINDS,
      reset: () => void (this.known = new SheetState()),
      apply: (entry) => this.apply(entry),
    });
  }

  private get state(): SheetState {
    this.feed.deliver();
    return this.known;
  }

  get defaults(): OwnSettings {
    return this.state.defaults;
  }

  get collections(): Pick<Collections, 'find' | 'list' | 'of' | 'presentName'> {
    return this.state.collections;
  }

  list(): SeedRow[] {
    const { rows, places } = this.state;
    const placeOf = ({ url }: SeedRow) => places.get(url) ?? 0;
    return [...rows.values()].sort((one, other) => placeOf(one) - placeOf(other));
  }

  /** Finds a row by its present address. */
  find(url: string): SeedRow | undefined {
    return this.state.rows.get(url);
  }

  /** Finds the row that has or had an address. */
  resolve(url: string): SeedRow | undefined {
    const { rows, moves } = this.state;
    return rows.get(url) ?? rows.get(moves.get(url) ?? '');
  }

  /** Returns all addresses of the seed that has or had this one. An address without a row stands alone. */
  addressesOf(url: string): string[] {
    return addressesOf(this.resolve(url) ?? { url });
  }

  hasEverHad(url: string): boolean {
    return this.state.places.has(url) || this.state.moves.has(url);
  }

  listCollections(): ListedCollection[] {
    const listed = new Map(
      this.collections.list().map((one) => [collectionKey(one.name), { ...one, seeds: new Array<string>() }]),
    );
    for (const row of this.list())
      for (const key of new Set(collectionsOf(row).map(collectionKey))) listed.get(key)?.seeds.push(row.url);
    return [...listed.values()];
  }

  /** Finds a collection by its name in any case. Its seeds are listed under every address that they have had. */
  collection(typed: string): ListedCollection {
    const all = this.listCollections();
    const found = all.find(({ name }) => collectionKey(name) === collectionKey(typed));
    if (found) return { ...found, seeds: found.seeds.flatMap((url) => this.addressesOf(url)) };
    const known = new Intl.ListFormat('en').format(all.slice(0, COLLECTIONS_NAMED).map(({ name }) => name));
    const remedy = known ? `It has ${known}.` : 'Name one in the seed spreadsheet’s column Collection.';
    throw new Problem(`This archive has no collection “${typed.slice(0, 200)}”. ${remedy}`);
  }

  settingsOf(row: SeedRow): SeedSettings {
    const { defaults, collections } = this.state;
    const inherited = inheritedSettings(defaults, collections.of(row));
    return { ...effectiveSettings(inherited, row.settings), gzip: defaults.gzip ?? true };
  }

  /** Returns the seed as it would be captured now, at its present address. */
  get(url: string): Seed {
    const row = this.resolve(url);
    if (!row) throw new Problem(`${url} is not a seed of this archive. Add it first.`);
    return { url: row.url, settings: this.settingsOf(row) };
  }

  /** Returns each seed once, however often it is named. */
  getAll(urls: Iterable<string>): Seed[] {
    const seeds = Array.from(urls, (url) => this.get(url));
    return [...new Map(seeds.map((seed) => [seed.url, seed])).values()];
  }

  /** Tells why nothing may be fetched for the seed that has or had this address, if that is so. */
  passedOver(url: string): PassedOver | undefined {
    const row = this.resolve(url);
    if (!row) return undefined;
    return passedOverFor(row, row.settings.paused ?? this.collections.of(row).some(({ settings }) => settings.paused));
  }

  /** Removes, then puts whole rows, and returns those as stored. `Workspace.changeSeeds` has checked their addresses. */
  change(remove: string[], given: SeedRow[], options: ChangeOptions = {}): SeedRow[] {
    const { rows } = this.state;
    this.checkAddresses(remove, given);
    const put = this.withKeptClosures(this.withUsualSpellings(given, options), options);
    const values = new Map<string, SeedRow | null>([
      ...remove.map((url) => [url, null] as const),
      ...put.map((row) => [row.url, row] as const),
    ]);
    const changes = Array.from(values, ([key, value]) => ({
      kind: 'seed',
      key,
      value,
      replaced: rows.get(key) ?? null,
    }));
    const growth = changes.filter(({ value }) => value).length - changes.filter(({ replaced }) => replaced).length;
    if (rows.size + growth > MAX_SEEDS)
      throw new Problem(`An archive holds at most ${MAX_SEEDS} seeds. Start another one.`);

    const { before, after } = options.collection ?? {};
    const isGone = before && collectionKey(before.name) !== collectionKey(after?.name ?? '');
    this.record([
      ...(after ? [this.collectionChange(after.name, after)] : []),
      ...changes,
      ...(isGone ? [this.collectionChange(before.name, null)] : []),
    ]);
    return put;
  }

  setDefaults(value: OwnSettings): void {
    this.record([{ kind: 'defaults', key: 'settings', value, replaced: this.defaults }]);
  }

  private collectionChange(name: string, value: Collection | null): Change {
    const key = collectionKey(name);
    return { kind: 'collection', key, value, replaced: this.state.collections.described.get(key) ?? null };
  }

  private record(all: Change[]): void {
    const changes = all.filter(({ value, replaced }) => JSON.stringify(value) !== JSON.stringify(replaced));
    this.journal.append(changes);
  }

  /** An address tells whose captures are whose, so no two rows may claim one. */
  private checkAddresses(remove: string[], put: SeedRow[]): void {
    const replaced = new Set([...remove, ...put.map(({ url }) => url)]);
    for (const address of put.flatMap(addressesOf)) {
      const owner = this.resolve(address)?.url;
      if (owner === undefined || replaced.has(owner)) continue;
      throw new Problem(owner === address ? `${address} is in the sheet already.` : describeFormer(address, owner));
    }
  }

  /** Spells each collection as the archive has it, so that it is one facet and one set. */
  private withUsualSpellings(rows: SeedRow[], { collection: changed }: ChangeOptions): SeedRow[] {
    const spellings = new Map(changed?.after ? [[collectionKey(changed.after.name), changed.after.name]] : []);
    const spell = (name: string) => {
      const usual = spellings.get(collectionKey(name)) ?? this.collections.find(name)?.name ?? name;
      spellings.set(collectionKey(name), usual);
      return usual;
    };
    return rows.map((row) => withCollections(row, collectionsOf(row).map(spell)));
  }

  /**
   * Only setting an access opens a seed. Pasting its address again after a removal must not, and neither must taking
   * it out of a closed collection, so the closure goes into the row's own cell.
   */
  private withKeptClosures(rows: SeedRow[], { collection: changed, isUndo }: ChangeOptions): SeedRow[] {
    const { collections, closedWhenRemoved } = this.state;
    const others = [...collections.described.values()].filter(({ name }) => name !== changed?.before?.name);
    const collectionsAfter = collectionFinder([...others, ...(changed?.after ? [changed.after] : [])]);
    const keptBy = (row: SeedRow): string | undefined => {
      const before = this.resolve(row.url) ?? this.resolve(row.formerUrls?.[0] ?? '');
      if (!before) return row.columns.access ? undefined : closedWhenRemoved.get(row.url);
      if (isUndo || before.columns.access !== row.columns.access) return undefined;
      const stays = new Set(collectionsOf(row).map(collectionKey));
      const isRenamed = (name: string) =>
        name === changed?.before?.name && stays.has(collectionKey(changed.after?.name ?? ''));
      const left = collections.of(before).filter(({ name }) => !stays.has(collectionKey(name)) && !isRenamed(name));
      const access = accessOf(row, left);
      return closedUntil(access) > Math.max(Date.now(), closedUntil(accessOf(row, collectionsAfter(row))))
        ? access
        : undefined;
    };
    return rows.map((row) => {
      const access = keptBy(row);
      return access ? { ...row, columns: { ...row.columns, access } } : row;
    });
  }

  private apply(entry: PlacedEntry): void {
    const { known, journal } = this;
    if (entry.kind === 'defaults') known.defaults = journal.read(entry, ownSettings) ?? known.defaults;
    else if (entry.kind === 'collection') {
      const value = journal.read(entry, collection.nullable());
      if (value) known.collections.described.set(entry.key, value);
      else if (value === null) known.collections.described.delete(entry.key);
    } else {
      const row = journal.read(entry, seedRow.nullable());
      if (row !== undefined) known.put(entry.key, row);
    }
  }
}
