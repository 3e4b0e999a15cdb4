// Keeps for each address that has had a row how that row stands, with all that its collections hand down to it.
import type { Collection } from '../../shared/api/collections.ts';
import { type SeedRow, seedRow } from '../../shared/api/seeds.ts';
import { closedUntil } from '../../shared/metadata/access.ts';
import { addressesOf } from '../../shared/sheet/addresses.ts';
import { accessOf, collectionKey, collectionsOf } from '../../shared/sheet/collections.ts';
import type { AccessChanges } from './access/access-changes.ts';
import type { IndexQueue } from './tables/index-queue.ts';
import type { JournalState, KeptRow } from './tables/journal-state.ts';

interface Dependencies {
  state: JournalState;
  queue: IndexQueue;
  accessChanges: AccessChanges;
}

/** Of a row's settings, only those that say which addresses it closes are kept. */
function scopeOf({ scope, rules }: SeedRow['settings']): SeedRow['settings'] {
  return { scope, rules };
}

export class SeedRules {
  constructor(private readonly dependencies: Dependencies) {}

  /** A row speaks for each of its former addresses too. One that it no longer has stays as it last stood. */
  putRow(url: string, given: SeedRow | null, place: number): void {
    const { state } = this.dependencies;
    const before = state.seedRow(url);
    const addresses = given ? addressesOf(given) : [];
    for (const address of before?.own?.url === url ? addressesOf(before.own) : []) {
      const kept = state.seedRow(address);
      if (kept?.own?.url === url && !addresses.includes(address)) this.keep({ row: kept.row, isRemoved: true, place });
    }
    if (!given) return;
    const { formerUrls, columns, extra, settings } = given;
    this.keepOwn({ ...seedRow.parse({ url, columns, extra, settings: scopeOf(settings) }), formerUrls }, place);
  }

  putCollection(key: string, given: Collection | null, place: number): void {
    const { state } = this.dependencies;
    const rules = given && { access: given.access, settings: scopeOf(given.settings) };
    if (JSON.stringify(rules) === JSON.stringify(state.collectionRules(key) ?? null)) return;
    state.setCollectionRules(key, rules);
    for (const own of state.rowsInCollections())
      if (collectionsOf(own).some((name) => collectionKey(name) === key)) this.keepOwn(own, place);
  }

  private keepOwn(own: SeedRow, place: number): void {
    const { state } = this.dependencies;
    const collections = collectionsOf(own).flatMap((name) => state.collectionRules(collectionKey(name)) ?? []);
    const access = accessOf(own, collections);
    // As in a capture, the row goes before its collections and the first of those before the rest.
    const layers = [own, ...collections].map(({ settings }) => settings);
    const rules = layers.toReversed().flatMap((layer) => layer.rules ?? []);
    const settings = { scope: layers.find(({ scope }) => scope)?.scope, rules: rules.length > 0 ? rules : undefined };
    const { formerUrls: _former, ...cells } = own;
    const columns = access ? { ...own.columns, access } : own.columns;
    for (const url of addressesOf(own))
      this.keep({ row: { ...cells, url, columns, settings }, own, isRemoved: false, place });
  }

  private keep(now: KeptRow): void {
    const { state, queue, accessChanges } = this.dependencies;
    const { url, columns } = now.row;
    const before = state.seedRow(url);
    const differs = (read: (kept: KeptRow) => unknown) =>
      JSON.stringify(before && read(before)) !== JSON.stringify(read(now));
    state.putSeedRow(now, closedUntil(columns.access ?? ''));
    const collections = (kept?: KeptRow) => (kept && !kept.isRemoved ? collectionsOf(kept.row).join(';') : '');
    if (collections(before) !== collections(now)) queue.addHeldBy(url);
    if (differs(({ row }) => [row.columns, row.extra])) queue.addHeirsOf(url);
    accessChanges.ofRow(before, now);
  }
}
