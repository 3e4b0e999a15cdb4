// Tells which captures the deposits hold as they are now.
import { isDeposit, type Undeposited } from '../../../shared/api/export-log.ts';
import type { SiteCrawl } from '../../../shared/api/sites.ts';
import { grouped } from '../../../shared/grouped.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { keyOfSeedCrawl } from '../../crawl/holdings/withdrawals.ts';
import { Reviews } from '../../quality/review/reviews.ts';
import { type ExportFile, loggedExports } from './export-log.ts';

/** A crawl has news for the repository once it has grown, or once something that was withheld may leave. */
function isCurrent(
  { archive, access }: Catalog,
  { crawl, captures, withheld }: ExportFile['seedCrawls'][number],
  count: number,
): boolean {
  if (captures < count) return false;
  return !withheld || !archive.captures.withRecordIdsIn(crawl, withheld).some((one) => access.allowsCapture(one));
}

/** Returns a function that finds the latest deposit of a seed's crawl, given that crawl and then its patches. */
export function depositFinder(catalog: Catalog): (seed: string, crawls: string[]) => SiteCrawl['deposit'] {
  const { archive } = catalog;
  const deposited = loggedExports(archive)
    .filter(isDeposit)
    .flatMap(({ at, identifier, seedCrawls }) => seedCrawls.map((held) => ({ ...held, at, identifier })));
  const byKey = grouped(deposited, keyOfSeedCrawl);
  return (seed, crawls) => {
    const depositsOf = (crawl = '') => byKey.get(keyOfSeedCrawl({ crawl, seed })) ?? [];
    const latest = depositsOf(crawls[0]).find(({ captures }) => captures > 0);
    if (!latest) return undefined;
    const isOutdated = crawls.some((crawl) => {
      const count = archive.holdings.countHeldBy({ crawl, seed });
      return count > 0 && !depositsOf(crawl).some((held) => isCurrent(catalog, held, count));
    });
    return { at: latest.at, identifier: latest.identifier, isOutdated };
  };
}

/** Returns the seeds' crawls that no deposit holds as they are now. The latest comes first. */
export function undepositedCrawls(catalog: Catalog): Undeposited[] {
  const { archive } = catalog;
  const { holdings } = archive;
  const folders = CrawlFolder.all(archive);
  const patchesOf = grouped(folders, ({ settings }) => settings.patchOf);
  const depositOf = depositFinder(catalog);
  const isWaiting = (id: string, seed: string) => {
    const crawls = [id, ...(patchesOf.get(id) ?? []).map((patch) => patch.id)];
    const holdsAny = crawls.some((crawl) => holdings.countHeldBy({ crawl, seed }) > 0);
    return holdsAny && !holdings.isWithdrawn({ crawl: id, seed }) && depositOf(seed, crawls)?.isOutdated !== false;
  };
  const reviews = new Reviews(archive.journal);
  const lasting = folders.filter(({ settings }) => !settings.patchOf && (settings.kind !== 'test' || settings.isKept));
  return lasting.flatMap(({ id: crawl, settings }) =>
    settings.seeds
      .filter(({ url: seed }) => isWaiting(crawl, seed))
      .map(({ url: seed }) => {
        const isAccepted = reviews.signOffOf(crawl, seed) !== undefined;
        return { crawl, seed, startedAt: Date.parse(settings.startedAt), isAccepted };
      }),
  );
}
