// Finds a record's higher page. Addresses take priority over links, which depend on the order of the crawl.
import type { CatalogRecord, Records } from './tables/records.ts';

const INDEX_NAMES = [
  '',
  ...['index', 'default'].flatMap((name) =>
    ['html', 'htm', 'shtml', 'php', 'asp', 'aspx'].map((type) => `${name}.${type}`),
  ),
];

/** Returns the folder of which this is the index page, if it is one. */
export function folderOfIndex(key: string): string | undefined {
  const end = key.lastIndexOf('/') + 1;
  return end > 0 && !/[?#]/.test(key) && INDEX_NAMES.includes(key.slice(end)) ? key.slice(0, end) : undefined;
}

export function indexKeysOf(folder: string): string[] {
  return INDEX_NAMES.map((name) => folder + name);
}

/** Returns the folders above a key, the nearest first. */
function foldersAbove(key: string): string[] {
  const path = key.replace(/[?#].*/s, '');
  const folders = [...path.matchAll(/\//g)].map(({ index }) => path.slice(0, index + 1)).reverse();
  return folderOfIndex(key) ? folders.slice(1) : folders;
}

/** Caches the higher pages that neighbouring records share. */
export class PagesAbove {
  private readonly pages = new Map<string, CatalogRecord | undefined>();
  private readonly indexes = new Map<string, CatalogRecord[]>();

  constructor(readonly records: Records) {}

  at(key: string | null | undefined): CatalogRecord | undefined {
    if (!key) return undefined;
    if (!this.pages.has(key)) this.pages.set(key, this.records.byKey(key));
    return this.pages.get(key);
  }

  indexesOf(folder: string): CatalogRecord[] {
    const found = this.indexes.get(folder) ?? this.records.withKeys(indexKeysOf(folder));
    this.indexes.set(folder, found);
    return found;
  }

  /** Drops a record from the cache after it has changed. */
  forget(key: string): void {
    this.pages.delete(key);
    this.indexes.delete(folderOfIndex(key) ?? '');
  }
}

/**
 * Returns the page that shows an embedded object or a route. For anything else it returns the index page of the nearest
 * folder, unless a page in that folder and nearer to the seed links to it. An index page's parent depends on
 * folders alone, which prevents cycles.
 */
export function higherPageOf(above: PagesAbove, record: CatalogRecord): CatalogRecord | undefined {
  if (record.kind === 'site' || record.key.startsWith('urn:')) return undefined;
  const mayBeParent = (other: CatalogRecord | undefined): other is CatalogRecord =>
    (other?.kind === 'page' || other?.kind === 'site') &&
    other.number !== record.number &&
    other.seeds.some((seed) => record.seeds.includes(seed));

  // `news/index.html` is nearly always `news/` again, and must not stay open when that is restricted.
  const twin = above.at(folderOfIndex(record.key));
  if (mayBeParent(twin)) return twin;

  const via = above.at(record.viaKey);
  if (record.key.includes('#') && mayBeParent(via)) return via;
  const isFrameInFrame = record.kind === 'page' && via?.isEmbedded === 1;
  if (record.isEmbedded && mayBeParent(via) && !isFrameInFrame && !folderOfIndex(record.key)) return via;
  const linking = mayBeParent(via) && via.depth < record.depth && !folderOfIndex(record.key) ? via : undefined;
  for (const folder of foldersAbove(record.key)) {
    const index = above.indexesOf(folder).find(mayBeParent);
    if (index) return linking && (linking.key.startsWith(folder) || index.kind === 'site') ? linking : index;
  }
  const site = linking ?? above.records.siteOf(record.seed);
  return mayBeParent(site) ? site : undefined;
}
