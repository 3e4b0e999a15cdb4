// Lists the collections and sites that visitors may see. The server, a published site and a finding aid all go by it.
import { hash } from 'node:crypto';
import type { Collection, Institution } from '../../../shared/api/collections.ts';
import { grouped } from '../../../shared/grouped.ts';
import { type ElementTexts, plainElements } from '../../../shared/metadata/elements.ts';
import { collectionKey, collectionsOf } from '../../../shared/sheet/collections.ts';
import { readableUrl } from '../../../shared/url/readable.ts';
import type { Capture } from '../../archive/capture.ts';
import type { Access } from '../../catalog/access/access.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { institutionOf } from '../../seeds/archive-settings.ts';
import type { SeedStore } from '../../seeds/seed-store.ts';
import type { FacetNames } from './pages/results.ts';

/** A scope applies the access rule, and a choice if one was made. */
export interface Scope {
  access: Access;
  allows(capture: Capture): boolean;
  takes(seed: string, crawl: string | null): boolean;
  /** Only these collections are shown, if any are named. */
  collections?: Collection[];
}

export interface PublicSite {
  id: string;
  url: string;
  /** These are its present address and its former ones. */
  addresses: string[];
  title: string;
  /** These are the values of its home page's record. */
  elements: ElementTexts;
  collections: string[];
  /** These are the first and the latest version of its home page. */
  first: Capture;
  latest: Capture;
}

export interface PublicCollection extends Pick<Collection, 'name' | 'record' | 'formerNames'> {
  id: string;
  sites: PublicSite[];
}

export const shortHash = (text: string) => hash('sha256', text).slice(0, 16);
export const siteIdOf = (address: string) => shortHash(address);
export const collectionIdOf = (name: string) => shortHash(collectionKey(name));

/** Returns the scope of all that is open. */
export function openScope({ access, archive }: Catalog): Scope {
  return {
    access,
    allows: (capture) => access.allowsCapture(capture),
    takes: (seed, crawl) => !archive.holdings.isWithdrawn({ crawl: crawl ?? '', seed }),
  };
}

export class Publication {
  readonly institution: Institution;
  private readonly landings: Map<string, { url: string }[]>;
  private known: PublicSite[] | undefined;

  constructor(
    readonly catalog: Catalog,
    readonly store: SeedStore,
    readonly scope: Scope,
  ) {
    const { journal, holdings } = catalog.archive;
    this.institution = institutionOf(journal);
    this.landings = grouped(holdings.landingsAfter(0), ({ seed }) => seed);
  }

  get title(): string {
    return this.institution.name || this.catalog.archive.name;
  }

  get sites(): PublicSite[] {
    this.known ??= this.seeds()
      .flatMap((url) => this.siteAt(url) ?? [])
      .sort((one, other) => one.title.localeCompare(other.title, 'en'));
    return this.known;
  }

  /** Finds a site by the ID of its present or a former address. */
  site(id: string): PublicSite | undefined {
    const seed = this.seeds().find((url) => this.store.addressesOf(url).some((one) => siteIdOf(one) === id));
    return seed === undefined ? undefined : this.siteAt(seed);
  }

  /** A collection is shown only if one of its sites is. */
  get collections(): PublicCollection[] {
    const members = this.sites.flatMap((site) => site.collections.map((name) => ({ name, site })));
    const all = Array.from(
      grouped(members, ({ name }) => name),
      ([name, own]) => {
        const { record = {}, formerNames = [] } = this.store.collections.find(name) ?? {};
        return { id: collectionIdOf(name), name, record, formerNames, sites: own.map(({ site }) => site) };
      },
    );
    return all.sort((one, other) => one.name.localeCompare(other.name, 'en'));
  }

  get facetNames(): FacetNames {
    const sites = this.sites.flatMap(({ addresses, title }) => addresses.map((one): [string, string] => [one, title]));
    return { sites, collections: this.collections.map(({ name }) => name) };
  }

  /** Returns the versions of a site's home page that may be shown, the earliest first, each with its seed. */
  homesOf({ addresses }: PublicSite): { home: Capture; seed: string }[] {
    return this.candidatesFor(addresses).flatMap((home) => {
      const seed = this.seedOf(home, addresses);
      return seed === undefined ? [] : { home, seed };
    });
  }

  /** Returns the address by which a site holds a version of its home page, if that version may be shown. */
  seedOf(home: Capture, addresses: string[]): string | undefined {
    const { scope, catalog } = this;
    const holders = catalog.archive.holdings.holdersOf(home);
    const own = holders.find(
      ({ seed, role }) => role === 'page' && addresses.includes(seed) && scope.takes(seed, home.crawl),
    );
    return own && scope.allows(home) ? own.seed : undefined;
  }

  private seeds(): string[] {
    const captured = [...this.landings.keys()].filter((seed) => seed.startsWith('http'));
    return [...new Set(captured.map((seed) => this.store.resolve(seed)?.url ?? seed))];
  }

  private candidatesFor(addresses: string[]): Capture[] {
    const urls = new Set(addresses.flatMap((address) => this.landings.get(address) ?? []).map(({ url }) => url));
    return [...urls]
      .flatMap((url) => this.catalog.archive.captures.at(url))
      .filter(({ status, requestKey }) => (status ?? 200) < 300 && !requestKey)
      .sort((one, other) => one.time - other.time);
  }

  private siteAt(url: string): PublicSite | undefined {
    const { catalog, store, scope } = this;
    if (!scope.access.allowsSeed(url)) return undefined;
    const addresses = store.addressesOf(url).filter((address) => scope.access.allowsSeed(address));
    const candidates = this.candidatesFor(addresses);
    const isShown = (home: Capture) => this.seedOf(home, addresses) !== undefined;
    const latest = candidates.findLast(isShown);
    if (!latest) return undefined;
    const row = store.find(url);
    const record = catalog.records.byUrl(latest.url);
    const elements = record && scope.access.allowsRecord(record) ? plainElements(record.elements) : {};
    const names = (row ? collectionsOf(row) : []).map((name) => store.collections.find(name)?.name ?? name);
    return {
      id: siteIdOf(url),
      url,
      addresses,
      title: row?.columns.title || elements.title?.[0] || readableUrl(url),
      elements,
      collections: [...new Set(names)].filter((name) => scope.collections?.some((one) => one.name === name) ?? true),
      first: candidates.find(isShown) ?? latest,
      latest,
    };
  }
}
