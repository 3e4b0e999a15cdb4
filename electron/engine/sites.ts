// Gathers what the spreadsheet, the crawls, the reviews and the deposits know of each site.
import type { CrawlSummary, SeedResult } from '../../shared/api/crawls.ts';
import { isDeposit } from '../../shared/api/export-log.ts';
import type { Site, SiteCrawl, SiteDetails } from '../../shared/api/sites.ts';
import { grouped } from '../../shared/grouped.ts';
import { collectionsOf } from '../../shared/sheet/collections.ts';
import { toTimestamp } from '../../shared/url/timestamp.ts';
import type { Archive } from '../archive/archive.ts';
import type { StoredPage } from '../archive/tables/page-index.ts';
import { type ExportFile, loggedExports } from '../exchange/export-log/export-log.ts';
import type { Workspace } from './workspace.ts';

/** Returns a function that finds the latest version of the page that a seed's address has led to. */
function homeFinder({ holdings, pages }: Archive): (seed: string) => StoredPage | undefined {
  const landings = grouped(holdings.landingsAfter(0), ({ seed }) => seed);
  return (seed) => {
    const found = (landings.get(seed) ?? []).flatMap(({ url }) => pages.latestAt(url) ?? []);
    return found.sort((one, other) => other.time - one.time)[0];
  };
}

export function listSites(workspace: Workspace): Site[] {
  const homeOf = homeFinder(workspace.archive);
  const rows = new Map(workspace.seeds.list().map((row) => [row.url, row]));
  const crawled = workspace.summaries().flatMap(({ seeds }) => seeds.map(({ url }) => url));
  const titled = [...new Set([...rows.keys(), ...crawled])].map((url) => ({ url, title: homeOf(url)?.title ?? '' }));
  const byTitle = grouped(titled, ({ title }) => title);
  return titled.map(({ url, title }) => {
    const row = rows.get(url);
    // Many home pages are called "Home" or "Welcome".
    const pageTitle = byTitle.get(title)?.length === 1 ? title : '';
    return { url, name: row?.columns.title || pageTitle, collections: row ? collectionsOf(row) : [] };
  });
}

/** `crawls` are a crawl and then its patches. */
function depositOf(
  { holdings }: Archive,
  deposits: ExportFile[],
  seed: string,
  crawls: string[],
): SiteCrawl['deposit'] {
  const heldIn = ({ seedCrawls }: ExportFile, crawl?: string) =>
    seedCrawls.find((held) => held.crawl === crawl && held.seed === seed)?.captures ?? 0;
  const latest = deposits.find((deposit) => heldIn(deposit, crawls[0]) > 0);
  if (!latest) return undefined;
  const isOutdated = crawls.some((crawl) => {
    const count = holdings.countHeldBy({ crawl, seed });
    return count > 0 && deposits.every((deposit) => heldIn(deposit, crawl) < count);
  });
  return { at: latest.at, identifier: latest.identifier, isOutdated };
}

function countPages({ pages }: Archive, crawl: string, seed: string): number {
  return pages.list({ crawl, seeds: [seed], filter: '', order: 'listed', offset: 0, limit: 1 }).total;
}

function crawlsOfSite(workspace: Workspace, seed: string): SiteCrawl[] {
  const { archive, reviews } = workspace;
  const deposits = loggedExports(archive).filter(isDeposit);
  const parts = workspace.summaries().flatMap((crawl): { crawl: CrawlSummary; result: SeedResult }[] => {
    const result = crawl.seeds.find(({ url }) => url === seed);
    return result ? [{ crawl, result }] : [];
  });
  const crawls = parts
    .filter(({ crawl }) => crawl.kind !== 'patch')
    .map(({ crawl: { id, kind, startedAt }, result }): SiteCrawl => {
      const patches = parts.filter(({ crawl }) => crawl.patchOf === id);
      const imported = kind === 'import' ? archive.holdings.spanOf(id, seed) : undefined;
      return {
        id,
        kind,
        captured: imported ?? { from: startedAt, to: startedAt },
        status: result.status,
        // A patch may fetch a page again, which must not count twice.
        pages: patches.length > 0 ? countPages(archive, id, seed) : result.counts.pages,
        bytes: patches.reduce((sum, patch) => sum + patch.result.bytes, result.bytes),
        isWithdrawn: archive.holdings.isWithdrawn({ crawl: id, seed }),
        signOff: reviews.signOffOf(id, seed),
        deposit: depositOf(archive, deposits, seed, [id, ...patches.map(({ crawl }) => crawl.id)]),
      };
    });
  return crawls.sort((one, other) => other.captured.from - one.captured.from);
}

export function describeSite(workspace: Workspace, url: string): SiteDetails | null {
  const { archive, seeds, catalog } = workspace;
  const row = seeds.find(url);
  const crawls = crawlsOfSite(workspace, url);
  if (!row && crawls.length === 0) return null;
  const home = homeFinder(archive)(url);
  return {
    url,
    name: row?.columns.title || (home?.title ?? ''),
    collections: row ? collectionsOf(row) : [],
    settings: row && seeds.get(url).settings,
    home: home && { id: home.id, url: home.url, timestamp: toTimestamp(home.time), mime: home.mime },
    record: home && catalog.records.byUrl(home.url)?.number,
    crawls,
  };
}
