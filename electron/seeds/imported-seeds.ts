import type { CrawlSummary } from '../../shared/api/crawls.ts';
import type { SeedRow } from '../../shared/api/seeds.ts';
import { collectionNames, withCollections } from '../../shared/sheet/collections.ts';
import { blankRow } from '../../shared/sheet/fields.ts';
import { isWebUrl, withoutPassword } from '../../shared/url/address.ts';
import type { Archive } from '../archive/archive.ts';
import type { SeedStore } from './seed-store.ts';

interface Sources {
  archive: Archive;
  seeds: SeedStore;
  summaries(): CrawlSummary[];
}

/** An imported file can name anything as its seed. */
function canBeSeed(url: string): boolean {
  return URL.canParse(url) && isWebUrl(new URL(url)) && withoutPassword(new URL(url).href) === url;
}

/** Returns the seeds of imports that have pages, in the order of their import. One whose row was removed stays out. */
export function importedSeeds(sources: Sources): string[] {
  const { archive, seeds: store } = sources;
  const imports = sources.summaries().filter(({ kind }) => kind === 'import');
  const named = imports.toReversed().flatMap(({ seeds }) => seeds.map(({ url }) => url));
  const lacking = [...new Set(named)].filter((url) => !store.hasEverHad(url) && canBeSeed(url));
  const withPages = new Set(lacking.length > 0 ? archive.holdings.seedsWithPages() : []);
  return lacking.filter((url) => withPages.has(url));
}

export function rowsForImported(sources: Sources, collection: string): SeedRow[] {
  return importedSeeds(sources).map((url) => withCollections(blankRow(url), collectionNames(collection)));
}
