import { setImmediate } from 'node:timers/promises';
import type { Restriction } from '../../../shared/api/exports.ts';
import { accessUntil, RESTRICTED } from '../../../shared/metadata/access.ts';
import { viewableOf } from '../../catalog/finder.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import type { Selection } from './selection.ts';

const BATCH = 500;

/** Lists what the user can include by name. A record that only follows its seed is covered by that seed. */
export async function restrictionsOf(selection: Selection): Promise<Restriction[]> {
  const { access, wholeSeeds, catalog, store } = selection;
  const seeds = new Map<string, string>();
  for (const seed of wholeSeeds) {
    const site = catalog.records.siteOf(seed);
    // A seed is included with all its addresses, and so is listed once.
    if (!access.allowsSeed(seed) && !access.isSeedTakenDown(seed))
      seeds.set(store.resolve(seed)?.url ?? seed, site ? accessUntil(access.closedUntil(site)) : RESTRICTED);
  }
  const closed: CatalogRecord[] = [];
  for (const record of selection.chosenRecords()) {
    if (!access.allowsRecord(record) && !access.isTakenDown(record)) closed.push(record);
    if (record.number % BATCH === 0) await setImmediate();
  }
  for (const { isSignedIn, seed } of closed) {
    if (isSignedIn && wholeSeeds.has(seed) && !seeds.has(seed)) seeds.set(seed, 'Captured signed in');
  }
  const withSeeds = access.including([...seeds.keys()].flatMap((seed) => store.addressesOf(seed)));
  return [
    ...Array.from(seeds, ([name, words]): Restriction => ({ kind: 'seed', name, title: name, access: words })),
    ...closed
      .filter((record) => !withSeeds.allowsRecord(record))
      .map((record): Restriction => {
        const words = record.isSignedIn ? 'Captured signed in' : accessUntil(access.closedUntil(record));
        return { kind: 'record', name: record.id, title: viewableOf(record).title, access: words };
      }),
  ];
}
