// Hands each published record to the pages, the search and the replay index, and writes the lists of records.
import { createWriteStream } from 'node:fs';
import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { grouped } from '../../../../shared/grouped.ts';
import { publishedPath } from '../../../../shared/url/access-address.ts';
import type { Capture } from '../../../archive/capture.ts';
import { FILE_URN, fileNameOf } from '../../../catalog/identity.ts';
import type { CatalogRecord } from '../../../catalog/tables/records.ts';
import type { StoredListing } from '../../../search/listings.ts';
import { factsOfVersion } from '../../citations/about-version.ts';
import { sitePath } from '../pages/browse.ts';
import { type Keeper, redirectPage } from '../pages/layout.ts';
import { type ListedRecord, listed, listPage, listPath, RECORDS_IN_A_LIST, UNSITED } from '../pages/records.ts';
import { keeperOf } from '../pages/viewer.ts';
import type { Publication, PublicSite } from '../publication.ts';
import type { RecordPages } from './record-pages.ts';
import type { ReplayIndex } from './replay-index.ts';
import type { Segments } from './segments.ts';
import type { SiteFolder } from './site-folder.ts';

/** A host picks a file's type by its name. It runs none of these as a page or a program. */
const SAFE_EXTENSION =
  /^\.(?:pdf|txt|csv|rtf|docx?|xlsx?|pptx?|od[tsp]|epub|zip|jpe?g|png|gif|webp|tiff?|mp[34]|m4a|ogg|wav|webm|mov)$/;

interface Parts {
  publication: Publication;
  folder: SiteFolder;
  pages: RecordPages;
  segments: Segments;
  replay: ReplayIndex;
}

export class RecordWriter {
  private readonly keeper: Keeper;
  private readonly sites: Map<string, PublicSite>;
  private readonly collections: Set<string>;
  private readonly lists: (ListedRecord & { site: string })[] = [];

  constructor(private readonly parts: Parts) {
    const { publication } = parts;
    this.keeper = keeperOf(publication);
    this.sites = new Map(publication.sites.flatMap((site) => site.addresses.map((address) => [address, site])));
    this.collections = new Set(publication.collections.map(({ name }) => name));
  }

  get hasOthers(): boolean {
    return this.lists.some(({ site }) => site === UNSITED);
  }

  /** Returns whether the record is published. */
  async add(record: CatalogRecord): Promise<boolean> {
    const { publication, pages, replay } = this.parts;
    const { catalog, scope } = publication;
    const listing = catalog.index.listingOf(record.number);
    const hasFile = record.capture !== null && record.kind !== 'harvested';
    const stored = hasFile ? (listing?.captures ?? []).flatMap((id) => catalog.archive.captures.byId(id) ?? []) : [];
    const versions = stored.filter((version) => scope.allows(version));
    if (!listing || (hasFile && versions.length === 0)) return false;

    const sites = [...new Set([record.seed, ...record.seeds].flatMap((seed) => this.sites.get(seed) ?? []))];
    for (const site of sites.length > 0 ? sites : [{ id: UNSITED }])
      this.lists.push({ ...listed(record), site: site.id });
    for (const version of versions) {
      if (version.url.startsWith(FILE_URN)) await this.writeFile(version);
      else replay.facts.set(version.id, factsOfVersion(catalog, record, version));
    }
    await this.index(record, listing, versions);
    const site = sites[0] && { title: sites[0].title, path: sitePath(sites[0].id) };
    pages.add({ record, versions, site });
    return true;
  }

  writeLists(): void {
    const { publication, folder } = this.parts;
    const bySite = grouped(this.lists, ({ site }) => site);
    const sites = publication.sites.map(({ id, title }) => ({ id, site: { title, path: sitePath(id) } }));
    for (const { id, site } of [...sites, ...(this.hasOthers ? [{ id: UNSITED, site: undefined }] : [])]) {
      const all = bySite.get(id) ?? [];
      const pages = Math.max(1, Math.ceil(all.length / RECORDS_IN_A_LIST));
      for (let page = 1; page <= pages; page++) {
        const records = all.slice((page - 1) * RECORDS_IN_A_LIST, page * RECORDS_IN_A_LIST);
        folder.put(listPath(id, page), listPage(this.keeper, '../', { id, site, records, page, pages }));
      }
    }
  }

  private index(record: CatalogRecord, listing: StoredListing, versions: Capture[]): Promise<void> {
    const { scope, store } = this.parts.publication;
    const { captures, closed: _closed, closedUntil: _closedUntil, ...rest } = listing;
    const textOf = (version: Capture) =>
      (scope.access.allowsTextOf(version) && listing.texts[captures.indexOf(version.id)]) || 0;
    const inSeconds = (time: number) => Math.floor(time / 1000);
    const facets = {
      ...listing.facets,
      seed: listing.facets.seed.filter((seed) => this.sites.has(seed)),
      collection: listing.facets.collection.filter(
        (name) => this.collections.has(name) || !store.collections.find(name),
      ),
    };
    const times = (versions.length > 0 ? versions : [record]).map(({ time }) => inSeconds(time));
    const texts = versions.length > 0 ? versions.map(textOf) : [listing.current];
    const urls = versions.map(({ url }) => url);
    return this.parts.segments.add(record, { ...rest, number: record.number, facets, times, texts }, urls);
  }

  private async writeFile(file: Capture): Promise<void> {
    const { folder, publication } = this.parts;
    const page = publishedPath(file);
    const extension = extname(fileNameOf(file.url)).toLowerCase();
    const name = page.replace(/\.html$/, SAFE_EXTENSION.test(extension) ? extension : '.bin');
    folder.put(page, redirectPage(`../${name}`));
    if (folder.keep(name)) return;
    await folder.write(name, (draft) =>
      publication.catalog.archive.open(file, ({ payload }) =>
        pipeline(payload, createWriteStream(draft, { flush: true })),
      ),
    );
  }
}
