import { useMemo } from 'react';
import type { Site } from '../../shared/api/sites.ts';
import { addressesOf } from '../../shared/sheet/addresses.ts';
import { nameOfSite } from '../../shared/url/readable.ts';
import { useEngine } from './queries.ts';
import { useApp } from './store.ts';

/** Finds the site that has or had an address. */
function findSite(sites: Site[] | undefined, url: string): Site | undefined {
  return sites?.find((site) => addressesOf(site).includes(url));
}

/** The sidebar keeps this list loaded, so a screen has it at once. */
export function useSites(): Site[] | undefined {
  return useEngine('sites.list', undefined, { isShared: true }).value;
}

/** Returns every address that the chosen collection's or site's seeds have had, or undefined for the whole archive. */
export function useScopeSeeds(): Set<string> | undefined {
  const { collection, site } = useApp((state) => state.scope);
  const sites = useSites();
  return useMemo(() => {
    if (site !== null) return new Set(addressesOf(findSite(sites, site) ?? { url: site }));
    if (collection === null) return undefined;
    return new Set(sites?.filter(({ collections }) => collections.includes(collection)).flatMap(addressesOf));
  }, [collection, site, sites]);
}

/** Returns the name of the chosen collection or site. */
export function useScopeName(): string | undefined {
  const { collection, site } = useApp((state) => state.scope);
  const found = findSite(useSites(), site ?? '');
  return site === null ? (collection ?? undefined) : nameOfSite(found ?? { name: '', url: site });
}

/** Returns a function that names a seed's site. */
export function useSiteNames(): (seed: string) => string {
  const sites = useSites();
  return useMemo(() => {
    const names = new Map(sites?.flatMap((site) => addressesOf(site).map((address) => [address, site.name])));
    return (url) => nameOfSite({ url, name: names.get(url) ?? '' });
  }, [sites]);
}
