import type { Site } from '../../shared/api/sites.ts';
import { addressesOf } from '../../shared/sheet/addresses.ts';
import type { SiteCapture } from './site-captures.ts';

export interface SiteHistory extends Pick<Site, 'url' | 'name' | 'collections'> {
  /** The latest capture comes first. */
  captures: SiteCapture[];
}

/** Gives each site its captures, under whichever address. */
export function siteHistories(sites: Site[], captures: SiteCapture[], collection: string | null): SiteHistory[] {
  const byAddress = new Map<string, SiteHistory>();
  for (const site of sites) {
    const history = { url: site.url, name: site.name, collections: site.collections, captures: [] };
    for (const address of addressesOf(site))
      if (address === site.url || !byAddress.has(address)) byAddress.set(address, history);
  }
  for (const capture of captures) byAddress.get(capture.seed)?.captures.push(capture);
  return [...new Set(byAddress.values())].filter(({ collections }) => !collection || collections.includes(collection));
}
