import type { SeedRow } from '../../shared/api/seeds.ts';
import { type OwnSettings, withoutUnset } from '../../shared/api/settings.ts';
import { withoutPassword } from '../../shared/url/address.ts';
import type { SeedStore } from './seed-store.ts';
import { mergeInto } from './sheet/merge.ts';

/**
 * Returns the rows to store for seeds that are added with `settings`. A seed for e-prints takes little but documents,
 * so a web site that is added as one keeps its kind and its schedule, and only has its documents judged from then on.
 */
export function rowsToAdd(store: SeedStore, given: SeedRow[], settings: OwnSettings): SeedRow[] {
  const rows = given.map((row): SeedRow => {
    const known = store.resolve(withoutPassword(row.url));
    const isWebSite = known !== undefined && store.settingsOf(known).kind === 'site';
    const kept =
      settings.kind === 'eprints' && isWebSite ? { kind: undefined, repeat: undefined, findsPapers: true } : {};
    return { ...row, settings: { ...row.settings, ...withoutUnset({ ...settings, ...kept }) } };
  });
  return mergeInto(store, rows);
}
