// Gathers what the spreadsheet, the crawls, the reviews and the deposits know of each site.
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
import { siteCaptures } from '../overview/site-captures.ts';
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
function siteMaker(workspace: Workspace, addresses?: string[]): (seed: ListedSeed, pageTitle: string) => Site {
  const due = new Map(dueTimes(workspace, addresses).map(({ url, dueAt }) => [url, dueAt]));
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
  const sites = workspace.listSeeds(rows).map((seed) => asSite(seed, homeOf(seed)?.title ?? ''));
  const byName = grouped(sites, ({ name }) => name);
  // Many home pages are called "Home" or "Welcome", and then only the address tells them apart.
  return sites.map((site) => (byName.get(site.name)?.length === 1 ? site : { ...site, name: '' }));
}

function crawlsOfSite(workspace: Workspace, addresses: string[]): SiteCrawl[] {
  return siteCaptures(workspace, workspace.summaries(), addresses).map((capture) => {
    const { id, seed, kind, startedAt } = capture;
    const imported = kind === 'import' ? workspace.archive.holdings.spanOf(id, seed) : undefined;
    return { ...capture, captured: imported ?? { from: startedAt, to: startedAt } };
  });
}

export function describeSite(workspace: Workspace, url: string): SiteDetails | null {
  const { archive, seeds, catalog } = workspace;
  const row = seeds.resolve(url);
  const [seed] = workspace.listSeeds([row ?? blankRow(url)]);
  const crawls = crawlsOfSite(workspace, seeds.addressesOf(url));
  if (!seed || (!row && crawls.length === 0)) return null;
  const home = homeFinder(archive)(seed);
  return {
    ...siteMaker(workspace, addressesOf(seed))(seed, home?.title ?? ''),
    settings: row && seeds.get(url).settings,
    home: home && { id: home.id, url: home.url, timestamp: toTimestamp(home.time), mime: home.mime },
    record: home && catalog.records.byUrl(home.url)?.number,
    crawls: crawls.sort((one, other) => other.captured.from - one.captured.from),
  };
}
