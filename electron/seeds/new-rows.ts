import type { SeedRow } from '../../shared/api/seeds.ts';
import { type OwnSettings, withoutUnset } from '../../shared/api/settings.ts';
import { collectionsOf, withCollections } from '../../shared/sheet/collections.ts';
import { withoutPassword } from '../../shared/url/address.ts';
import type { SeedStore } from './seed-store.ts';
import { mergeInto } from './sheet/merge.ts';

/**
 * Returns the rows to store for seeds that are added with `settings`, and join `collections`. A seed for e-prints takes
 * little but documents, so a web site that is added as one keeps its kind, schedule and collections, and only has its
 * documents judged from then on.
 */
export function rowsToAdd(
  store: SeedStore,
  given: SeedRow[],
  settings: OwnSettings,
  collections: string[] = [],
): SeedRow[] {
  const staysWebSite = ({ url }: SeedRow) => {
    const known = store.resolve(withoutPassword(url));
    return settings.kind === 'eprints' && known !== undefined && store.settingsOf(known).kind === 'site';
  };
  const rows = given.map((row): SeedRow => {
    const kept = staysWebSite(row) ? { kind: undefined, repeat: undefined, findsPapers: true } : {};
    return { ...row, settings: { ...row.settings, ...withoutUnset({ ...settings, ...kept }) } };
  });
  return mergeInto(store, rows).map((row) =>
    staysWebSite(row) ? row : withCollections(row, [...collectionsOf(row), ...collections]),
  );
}
