// Serves the pages of a published site from the live archive, under the same addresses.
import { readFile } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname } from 'node:path';
import QuickLRU from 'quick-lru';
import { Problem } from '../../../shared/problem.ts';
import { fromTimestamp } from '../../../shared/url/timestamp.ts';
import { element } from '../formats/xml.ts';
import { ASSETS } from '../publish/assets.ts';
import { CaptureHistory } from '../publish/capture-history.ts';
import { type BrowseLinks, collectionPage, homePage, sitePage, sitePath } from '../publish/pages/browse.ts';
import { layout, link, tag } from '../publish/pages/layout.ts';
import { listed, listPage, RECORDS_IN_A_LIST, recordPage, UNSITED } from '../publish/pages/records.ts';
import { HITS_ON_A_PAGE, readSearch, searchBody, type VisitorSearch } from '../publish/pages/results.ts';
import { keeperOf } from '../publish/pages/viewer.ts';
import { collectionIdOf, type Publication, siteIdOf } from '../publish/publication.ts';
import { DESCRIPTION_TYPE } from './opensearch/feed.ts';
import { type Route, replayUrl, type Site, sendMissing, sendPage } from './site.ts';

const ASSET_TYPES: Record<string, string> = { '.css': 'text/css', '.js': 'text/javascript', '.txt': 'text/plain' };
/** Pictures are named by all that they show, so one that is kept here never outlasts a closure. */
const thumbnails = new QuickLRU<string, Promise<Uint8Array | undefined>>({ maxSize: 1000 });

/** Returns the file's name in the request's path, without its extension. */
const nameIn = ({ url }: IncomingMessage) => url?.match(/([\w-]+)\.\w+(?:\?.*)?$/s)?.[1] ?? '';

function linksOf({ base }: Site, root: string): BrowseLinks {
  return { root, version: (version) => replayUrl(base, version), thumbnail: ({ id }) => `thumbnails/${id}.jpg` };
}

function* numbersOfOthers({ catalog, sites }: Publication): Generator<number> {
  const shown = new Set(sites.flatMap(({ addresses }) => addresses));
  const isOther = (seed: string) => !shown.has(seed) && (seed === '' || catalog.access.allowsSeed(seed));
  for (const { numbers } of catalog.records.numbersBySeed().filter(({ seed }) => isOther(seed))) {
    for (const number of numbers) {
      const record = catalog.records.byNumber(number);
      if (record && catalog.access.allowsRecord(record)) yield number;
    }
  }
}

export const sendHome: Route = (site, _request, response) => {
  const { archive, base, proxy } = site;
  const publication = site.publication();
  const { sites, collections } = publication;
  const more = [
    proxy && element('p', {}, link(`${base}/proxy`, 'Browse it exactly, through a proxy')),
    element('h2', {}, 'For other systems'),
    element('p', {}, 'OAI-PMH: ', link(`${base}/oai?verb=Identify`, `${base}/oai`)),
    element('p', {}, 'OpenSearch: ', link(`${base}/opensearch`, `${base}/opensearch`)),
    element('p', {}, `Memento: ${base}/timegate/URL and ${base}/timemap/link/URL`),
  ];
  const head = tag('link', { rel: 'search', type: DESCRIPTION_TYPE, href: `${base}/opensearch`, title: archive.name });
  const home = { sites, collections, hasOthers: !numbersOfOthers(publication).next().done, head, more };
  sendPage(response, homePage(keeperOf(publication), linksOf(site, ''), home));
};

export const sendCollection: Route = (site, request, response) => {
  const [publication, id] = [site.publication(), nameIn(request)];
  const { collections } = publication;
  const found =
    collections.find((one) => one.id === id) ??
    collections.find((one) => one.formerNames.map(collectionIdOf).includes(id));
  if (!found) return sendMissing(site, response);
  sendPage(response, collectionPage(keeperOf(publication), linksOf(site, '../'), found));
};

export const sendSite: Route = (site, request, response) => {
  const publication = site.publication();
  const found = publication.site(nameIn(request));
  if (!found) return sendMissing(site, response);
  const captures = new CaptureHistory(publication).of(found);
  sendPage(response, sitePage(keeperOf(publication), linksOf(site, '../'), found, captures));
};

export const sendList: Route = (site, request, response) => {
  const { records, access } = site.catalog;
  const publication = site.publication();
  const [, id = '', place] = nameIn(request).match(/^(\w+)-([1-9]\d*)$/) ?? [];
  const found = publication.site(id);
  const ofSite = found?.addresses.flatMap((address) => records.numbersOfSeed(address));
  const numbers = [...new Set(id === UNSITED ? numbersOfOthers(publication) : ofSite)].sort(
    (one, other) => one - other,
  );
  const [page, pages] = [Number(place), Math.ceil(numbers.length / RECORDS_IN_A_LIST)];
  if (!(page <= pages)) return sendMissing(site, response);
  const shown = numbers
    .slice((page - 1) * RECORDS_IN_A_LIST, page * RECORDS_IN_A_LIST)
    .flatMap((number) => records.byNumber(number) ?? [])
    .filter((record) => access.allowsRecord(record));
  const above = found && { title: found.title, path: sitePath(found.id) };
  sendPage(
    response,
    listPage(keeperOf(publication), '../', { id, site: above, records: shown.map(listed), page, pages }),
  );
};

export const sendRecord: Route = (site, request, response) => {
  const { archive, catalog } = site;
  const record = catalog.records.byId(nameIn(request));
  if (!record || !catalog.access.allowsRecord(record)) return sendMissing(site, response);
  const publication = site.publication();
  const stored = record.kind === 'harvested' ? [] : catalog.versions.of(record.number).filter(({ source }) => source);
  const versions = stored
    .flatMap(({ capture }) => archive.captures.byId(capture) ?? [])
    .filter((version) => catalog.access.allowsCapture(version));
  const found = [record.seed, ...record.seeds].map((seed) => publication.site(siteIdOf(seed))).find(Boolean);
  const shown = { record, versions, site: found && { title: found.title, path: sitePath(found.id) } };
  sendPage(response, recordPage(keeperOf(publication), linksOf(site, '../../'), catalog.templates.current(), shown));
};

export const sendThumbnail: Route = async (site, request, response) => {
  const publication = site.publication();
  const found = publication.site(nameIn(request));
  const picture = found && site.pictures.of(publication, found);
  if (!picture) return sendMissing(site, response);
  const making = thumbnails.get(picture.name) ?? picture.make().catch(() => void thumbnails.delete(picture.name));
  thumbnails.set(picture.name, making);
  const jpeg = await making;
  if (!jpeg) return sendMissing(site, response);
  response.writeHead(200, { 'Content-Type': 'image/jpeg' }).end(jpeg);
};

function resultsOf(publication: Publication, search: VisitorSearch) {
  const { catalog } = publication;
  const paging = { offset: (search.page - 1) * HITS_ON_A_PAGE, limit: HITS_ON_A_PAGE };
  try {
    const { total, hits } = catalog.finder.search({ ...search, ...paging }, { isOpenOnly: true });
    const shown = hits.map((hit) => {
      const hasFile = hit.kind !== 'harvested' && hit.kind !== 'leftOut';
      return { ...hit, version: hasFile ? { url: hit.url, time: fromTimestamp(hit.timestamp) } : undefined };
    });
    const facets = catalog.isBehind ? [] : catalog.finder.openFacets(search);
    return { total, hits: shown, facets, ...publication.facetNames };
  } catch (error) {
    if (error instanceof Problem) return error.message;
    throw error;
  }
}

export const sendSearch: Route = (site, request, response) => {
  const publication = site.publication();
  const search = readSearch(new URLSearchParams(request.url?.match(/\?(.*)/s)?.[1]));
  const body = searchBody(linksOf(site, ''), search, search && resultsOf(publication, search));
  sendPage(response, layout(keeperOf(publication), '', { title: 'Search', body }));
};

export async function sendAsset(site: Site, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const name = request.url?.slice('/assets/'.length) ?? '';
  const path = Object.hasOwn(ASSETS, name) ? ASSETS[name] : undefined;
  if (!path) return sendMissing(site, response);
  const headers = { 'Content-Type': `${ASSET_TYPES[extname(name)]}; charset=utf-8`, 'Cache-Control': 'max-age=600' };
  response.writeHead(200, headers).end(await readFile(path));
}
