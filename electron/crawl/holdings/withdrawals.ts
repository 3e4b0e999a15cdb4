// A seed's crawl is withdrawn while it is rejected or in the trash. So is every capture that no other seed holds.
import { z } from 'zod';
import { verdict } from '../../../shared/api/sign-off.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Feed, Journal } from '../../archive/journal/journal.ts';
import type { SeedCrawl } from '../../archive/tables/holding-index.ts';
import { CrawlFolder } from '../folder/crawl-folder.ts';
import { Frontier } from '../tables/frontier.ts';

const KINDS = ['signOff', 'trash'];
const signOffVerdict = z.object({ verdict }).nullable();

/** Both kinds of entry have this key. */
export function keyOfSeedCrawl({ crawl, seed }: SeedCrawl): string {
  return `${crawl} ${seed}`;
}

function seedCrawlOf(key: string): SeedCrawl {
  const space = key.indexOf(' ');
  return { crawl: key.slice(0, space), seed: key.slice(space + 1) };
}

function isWithdrawn(journal: Journal, key: string): boolean {
  const signOff = journal.entries.latest('signOff', key);
  const isRejected = signOff !== undefined && journal.read(signOff, signOffVerdict)?.verdict === 'rejected';
  return isRejected || Boolean(journal.entries.latest('trash', key)?.value);
}

/** Makes the index agree with the journal about one crawl. A patch is withdrawn with the crawl that it mends. */
export function applyWithdrawals(archive: Archive, { id: crawl, settings }: CrawlFolder): void {
  const { cache, journal, holdings, captures, indexer } = archive;
  const judged = settings.patchOf ?? crawl;
  const keys = KINDS.flatMap((kind) => journal.entries.withKeyPrefix(kind, `${judged} `)).map(({ key }) => key);
  const seeds = new Set(
    [...new Set(keys)].filter((key) => isWithdrawn(journal, key)).map((key) => seedCrawlOf(key).seed),
  );
  if (seeds.size === 0 && !holdings.hasWithdrawalsIn(crawl)) return;
  cache.transaction(() => {
    for (const { url: seed } of settings.seeds) {
      if (holdings.isWithdrawn({ crawl, seed }) === seeds.has(seed)) continue;
      holdings.setWithdrawn({ crawl, seed }, seeds.has(seed));
      // A capture that another seed keeps still changes its record, which names its seeds.
      for (const id of holdings.heldBy({ crawl, seed })) archive.changes.add(captures.byId(id)?.url ?? '');
    }
    for (const { url } of Frontier.of(archive, crawl).inStates(['leftOut'])) archive.changes.add(url);
    indexer.correctWithdrawals(holdings.staleWithdrawals(crawl));
  });
}

export function followWithdrawals(archive: Archive): Feed {
  const { journal, holdings } = archive;
  const changed = new Set<string>();
  return journal.feed({
    name: 'withdrawals',
    kinds: KINDS,
    reset() {
      for (const { crawl } of holdings.withdrawals()) changed.add(crawl);
    },
    apply({ key }) {
      const seedCrawl = seedCrawlOf(key);
      if (isWithdrawn(journal, key) !== holdings.isWithdrawn(seedCrawl)) changed.add(seedCrawl.crawl);
    },
    finish() {
      for (const folder of changed.size > 0 ? CrawlFolder.all(archive) : [])
        if (changed.has(folder.id) || changed.has(folder.settings.patchOf ?? '')) applyWithdrawals(archive, folder);
      changed.clear();
    },
  });
}
