import { getDomain } from 'tldts';
import type { ScopeKind } from '../api/settings.ts';
import { withoutFragment } from '../url/address.ts';
import { nearKey, siteOf } from '../url/near-key.ts';

/** A scope says which pages belong to a seed. `roots` are the seed and the addresses that it has moved to. */
export interface Scope {
  kind: ScopeKind;
  roots: string[];
}

export function folderOf(url: URL): string {
  return url.pathname.slice(0, url.pathname.lastIndexOf('/') + 1);
}

export function domainOf(url: URL): string {
  return getDomain(url.hostname, { allowPrivateDomains: true }) ?? url.hostname;
}

const RULES: Record<ScopeKind, (root: URL, url: URL) => boolean> = {
  page: (root, url) => nearKey(root.href) === nearKey(url.href),
  prefix: (root, url) => siteOf(root) === siteOf(url) && `${url.pathname}/`.startsWith(folderOf(root)),
  host: (root, url) => siteOf(root) === siteOf(url),
  domain: (root, url) => domainOf(root) === domainOf(url),
};

export function inScope(scope: Scope, address: string): boolean {
  const url = new URL(address);
  return scope.roots.some((root) => RULES[scope.kind](new URL(root), url));
}

/**
 * Returns the scope of a seed that redirects to `landing`. Returns undefined if the redirect leads
 * to a foreign site, or up out of the seed's folder, as a removed section does to the home page.
 */
export function carryScope(scope: Scope, seed: string, landing: string): Scope | undefined {
  const from = new URL(seed);
  const to = new URL(withoutFragment(landing));
  const upgraded = from.protocol === 'http:' && to.protocol === 'https:';
  const name = (url: URL) => siteOf(url).replace(/:\d+$/, '');
  const isTwin = siteOf(from) === siteOf(to) || (upgraded && name(from) === name(to));
  if (!isTwin) return inScope(scope, landing) ? scope : undefined;

  // `/news` turned out to be the folder `/news/`.
  if (to.pathname === `${from.pathname}/`) return { ...scope, roots: [to.href] };
  const twin = new URL(to.origin + from.pathname + from.search);
  const carried = { ...scope, roots: [...new Set([...scope.roots, twin.href])] };
  if (inScope(carried, to.href)) return carried;
  if (scope.kind === 'prefix' && folderOf(from).startsWith(folderOf(to))) return undefined;
  return { ...scope, roots: [...carried.roots, to.href] };
}
