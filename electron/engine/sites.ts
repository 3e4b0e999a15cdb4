// Gathers what the spreadsheet, the crawls, the reviews and the deposits know of each site.
import type { CrawlSummary, SeedResult } from '../../shared/api/crawls.ts';
import { isDeposit } from '../../shared/api/export-log.ts';
import type { ListedSeed, SeedRow } from '../../shared/api/seeds.ts';
import type { Site, SiteCrawl, SiteDetails } from '../../shared/api/sites.ts';
import { grouped } from '../../shared/grouped.ts';
import { addressesOf } from '../../shared/sheet/addresses.ts';
import { collectionsOf } from '../../shared/sheet/collections.ts';
import { blankRow } from '../../shared/sheet/fields.ts';
import { statusOf } from '../../shared/sheet/status.ts';
import { toTimestamp } from '../../shared/url/timestamp.ts';
import type { Archive } from '../archive/archive.ts';
import type { StoredPage } from '../archive/tables/page-index.ts';
import { type ExportFile, loggedExports } from '../exchange/export-log/export-log.ts';
import { dueTimes } from './schedule.ts';
import type { Workspace } from './workspace.ts';

/** Returns a function that finds the latest version of the page that any of a seed's addresses has led to. */
function homeFinder({ holdings, pages }: Archive): (seed: SeedRow) => StoredPage | undefined {
  const landings = grouped(holdings.landingsAfter(0), ({ seed }) => seed);
  return (seed) => {
    const own = addressesOf(seed).flatMap((address) => landings.get(address) ?? []);
    return own.flatMap(({ url }) => pages.latestAt(url) ?? []).sort((one, other) => other.time - one.time)[0];
  };
}

/** Returns a function that makes a site of a row. `pageTitle` names one that has no title of its own. */
function siteMaker(workspace: Workspace): (seed: ListedSeed, pageTitle: string) => Site {
  const due = new Map(dueTimes(workspace).map(({ url, dueAt }) => [url, dueAt]));
  const { collections } = workspace.seeds;
  return (seed, pageTitle) => ({
    url: seed.url,
    name: seed.columns.title || pageTitle,
    collections: [...new Set(collectionsOf(seed).map((name) => collections.find(name)?.name ?? name))],
    formerUrls: seed.formerUrls ?? [],
    status: statusOf(seed),
    passedOver: seed.passedOver ?? null,
    dueAt: due.get(seed.url) ?? null,
    lastCapture: seed.lastCapture,
  });
}

/** Lists the sites in the order of the sheet, and then those that only a crawl names. */
export function listSites(workspace: Workspace): Site[] {
  const { archive, seeds } = workspace;
  const [homeOf, asSite] = [homeFinder(archive), siteMaker(workspace)];
  const crawled = new Set(workspace.summaries().flatMap((crawl) => crawl.seeds.map(({ url }) => url)));
  const rows = [...seeds.list(), ...[...crawled].filter((url) => !seeds.resolve(url)).map(blankRow)];
  const titled = workspace.listSeeds(rows).map((seed) => ({ seed, title: homeOf(seed)?.title ?? '' }));
  const byTitle = grouped(titled, ({ title }) => title);
  // Many home pages are called "Home" or "Welcome".
  return titled.map(({ seed, title }) => asSite(seed, byTitle.get(title)?.length === 1 ? title : ''));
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
  return parts
    .filter(({ crawl }) => crawl.kind !== 'patch')
    .map(({ crawl: { id, kind, startedAt }, result }): SiteCrawl => {
      const patches = parts.filter(({ crawl }) => crawl.patchOf === id);
      const imported = kind === 'import' ? archive.holdings.spanOf(id, seed) : undefined;
      return {
        id,
        seed,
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
}

export function describeSite(workspace: Workspace, url: string): SiteDetails | null {
  const { archive, seeds, catalog } = workspace;
  const row = seeds.resolve(url);
  const [seed] = workspace.listSeeds([row ?? blankRow(url)]);
  const crawls = seeds.addressesOf(url).flatMap((address) => crawlsOfSite(workspace, address));
  if (!seed || (!row && crawls.length === 0)) return null;
  const home = homeFinder(archive)(seed);
  return {
    ...siteMaker(workspace)(seed, home?.title ?? ''),
    settings: row && seeds.get(url).settings,
    home: home && { id: home.id, url: home.url, timestamp: toTimestamp(home.time), mime: home.mime },
    record: home && catalog.records.byUrl(home.url)?.number,
    crawls: crawls.sort((one, other) => other.captured.from - one.captured.from),
  };
}
