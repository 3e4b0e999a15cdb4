import { isDeposit, type Undeposited } from '../../../shared/api/export-log.ts';
import type { Archive } from '../../archive/archive.ts';
import type { SeedCrawl } from '../../archive/tables/holding-index.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { keyOfSeedCrawl } from '../../crawl/holdings/withdrawals.ts';
import { Reviews } from '../../quality/review/reviews.ts';
import { loggedExports } from './export-log.ts';

/** Returns the seeds' crawls that no deposit holds, or that have been resumed or patched since. The latest comes first. */
export function undepositedCrawls(archive: Archive): Undeposited[] {
  const { holdings } = archive;
  const deposited = new Map<string, number>();
  for (const held of loggedExports(archive)
    .filter(isDeposit)
    .flatMap(({ seedCrawls }) => seedCrawls)) {
    const key = keyOfSeedCrawl(held);
    deposited.set(key, Math.max(held.captures, deposited.get(key) ?? 0));
  }
  const hasNews = (seedCrawl: SeedCrawl) =>
    !holdings.isWithdrawn(seedCrawl) &&
    holdings.countHeldBy(seedCrawl) > (deposited.get(keyOfSeedCrawl(seedCrawl)) ?? 0);

  const folders = CrawlFolder.all(archive);
  const withNews = new Set<string>();
  for (const { id, settings } of folders) {
    for (const { url: seed } of settings.seeds)
      if (hasNews({ crawl: id, seed })) withNews.add(keyOfSeedCrawl({ crawl: settings.patchOf ?? id, seed }));
  }
  const reviews = new Reviews(archive.journal);
  const lasting = folders.filter(({ settings }) => settings.kind !== 'test' || settings.isKept);
  return lasting.flatMap(({ id: crawl, settings }) =>
    settings.seeds
      .filter(({ url: seed }) => withNews.has(keyOfSeedCrawl({ crawl, seed })))
      .map(({ url: seed }) => {
        const isAccepted = reviews.signOffOf(crawl, seed) !== undefined;
        return { crawl, seed, startedAt: Date.parse(settings.startedAt), isAccepted };
      }),
  );
}
