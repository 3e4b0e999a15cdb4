import type { SignOff } from '../../../shared/api/sign-off.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { Reviews } from '../../quality/review/reviews.ts';
import { grouped } from '../../../shared/grouped.ts';
import { keyOfSeedCrawl } from '../../crawl/holdings/withdrawals.ts';
import { undepositedCrawls } from '../export-log/deposits.ts';
import type { ExportChoice } from '../../../shared/api/exports.ts';
import { Problem } from '../../../shared/problem.ts';

/** Returns the sign-offs that stand, of the captures that the archive still has. */
export function signOffsIn(archive: Archive): SignOff[] {
  const ids = new Set(CrawlFolder.ids(archive));
  return new Reviews(archive.journal).all().filter(({ capture }) => ids.has(capture));
}

/** Returns, by seed, the crawls in which it was accepted, with the patches that mend them. */
export function acceptedCrawls(
  catalog: Catalog,
  { capture: only, undeposited }: NonNullable<ExportChoice['accepted']>,
): Map<string, Set<string>> {
  const { archive } = catalog;
  const patchesOf = grouped(CrawlFolder.all(archive), ({ settings }) => settings.patchOf);
  const wanted = undeposited ? new Set(undepositedCrawls(catalog).map(keyOfSeedCrawl)) : undefined;
  const bySeed = new Map<string, Set<string>>();
  for (const { capture, seed, verdict } of signOffsIn(archive)) {
    if (verdict === 'rejected' || capture !== (only ?? capture)) continue;
    if (wanted && !wanted.has(keyOfSeedCrawl({ crawl: capture, seed }))) continue;
    const patches = patchesOf.get(capture)?.map(({ id }) => id) ?? [];
    bySeed.set(seed, new Set([...(bySeed.get(seed) ?? []), capture, ...patches]));
  }
  if (undeposited && bySeed.size === 0) throw new Problem('Every accepted capture has been deposited already.');
  return bySeed;
}
