import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { capturesOf } from '../../catalog/drafting/objects.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import { Frontier } from '../../crawl/tables/frontier.ts';
import { eprintTables } from '../../eprints/tables/tables.ts';
import { isKept } from '../../replay/lookup.ts';

export interface KnownDocuments {
  /** These are the versions that the crawls relied on. */
  documents: Capture[];
  /** These lead to them from the addresses that the pages link to. */
  redirects: Capture[];
  /** These addresses were passed over as known, and their documents have been withdrawn or erased since. */
  lacking: string[];
}

/** A repeated crawl for e-prints does not fetch what an earlier one has. This finds those documents, for each seed's crawls. */
export function knownDocuments(archive: Archive, crawlsBySeed: [string, Set<string>][]): KnownDocuments {
  const { files } = eprintTables(archive.cache);
  const [documents, redirects] = [new Map<number, Capture>(), new Map<number, Capture>()];
  const lacking = new Set<string>();
  const taken = new Map(crawlsBySeed);
  for (const crawl of new Set(crawlsBySeed.flatMap(([, crawls]) => [...crawls]))) {
    const { seeds, startedAt } = new CrawlFolder(archive, crawl).settings;
    const isEarlier = ({ time }: Capture) => time <= Date.parse(startedAt);
    for (const { url, seed } of Frontier.of(archive, crawl).inStates(['known'])) {
      if (!taken.get(seeds[seed]?.url ?? '')?.has(crawl)) continue;
      const versions = capturesOf(archive, files.fetchedAs(url) ?? url);
      const document = versions.find(isEarlier) ?? versions.at(-1);
      if (!document) lacking.add(url);
      else documents.set(document.id, document);
      const ways = document && document.url !== url ? archive.captures.allInCrawl(document.crawl, url) : [];
      for (const redirect of ways.filter(isKept)) redirects.set(redirect.id, redirect);
    }
  }
  return { documents: [...documents.values()], redirects: [...redirects.values()], lacking: [...lacking] };
}
