// Arranges the sites under their collections, as the rows of the sidebar's tree.
import type { Site } from '../../shared/api/sites.ts';
import { grouped } from '../../shared/grouped.ts';
import { nameOfSite } from '../../shared/url/readable.ts';

/** The sites that are in no collection are grouped under this name, which no collection can have. */
export const UNFILED = '';

export type SiteRow =
  | { kind: 'collection'; collection: string; count: number; isOpen: boolean }
  | { kind: 'site'; site: Site; collection: string | undefined };

const ORDER = new Intl.Collator(undefined, { numeric: true, sensitivity: 'base' });

export function sortSites(sites: Site[]): Site[] {
  const named = sites.map((site) => ({ site, name: nameOfSite(site) }));
  return named.sort((one, other) => ORDER.compare(one.name, other.name)).map(({ site }) => site);
}

export function matchingSites(sites: Site[], typed: string): Site[] {
  const fold = (text: string) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
  const words = fold(typed).split(/\s+/).filter(Boolean);
  if (words.length === 0) return sites;
  return sites.filter((site) => {
    const text = fold([nameOfSite(site), site.url, ...site.collections].join(' '));
    return words.every((word) => text.includes(word));
  });
}

/** The collections in `empty` have no site yet. */
export function siteRows(
  sites: Site[],
  empty: string[],
  isOpen: (collection: string, members: Site[]) => boolean,
): SiteRow[] {
  if (empty.length === 0 && sites.every(({ collections }) => collections.length === 0))
    return sites.map((site) => ({ kind: 'site', site, collection: undefined }));
  const filings = sites.flatMap((site) =>
    (site.collections.length > 0 ? site.collections : [UNFILED]).map((collection) => ({ site, collection })),
  );
  const filled = grouped(filings, ({ collection }) => collection);
  const groups = [...new Set([...filled.keys(), ...empty])]
    .map((name) => [name, filled.get(name) ?? []] as const)
    .sort(([one], [other]) => Number(one === UNFILED) - Number(other === UNFILED) || ORDER.compare(one, other));
  return groups.flatMap(([collection, filed]): SiteRow[] => {
    const members = filed.map(({ site }) => site);
    const heading = {
      kind: 'collection',
      collection,
      count: members.length,
      isOpen: isOpen(collection, members),
    } as const;
    return [heading, ...(heading.isOpen ? members : []).map((site): SiteRow => ({ kind: 'site', site, collection }))];
  });
}
