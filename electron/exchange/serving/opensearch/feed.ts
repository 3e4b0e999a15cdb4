import type { Hit } from '../../../../shared/api/search.ts';
import { creatorsIn } from '../../../../shared/metadata/elements.ts';
import { fromTimestamp, isoSeconds } from '../../../../shared/url/timestamp.ts';
import type { CatalogRecord } from '../../../catalog/tables/records.ts';
import { archivedUrlOf, collectionOf } from '../../access-address.ts';
import { describeRecord } from '../../formats/describe-record.ts';
import { strictUri } from '../../formats/uri.ts';
import { element, type Markup } from '../../formats/xml.ts';
import type { Site } from '../site.ts';

export const OPENSEARCH = 'http://a9.com/-/spec/opensearch/1.1/';
export const ATOM_TYPE = 'application/atom+xml';
export const DESCRIPTION_TYPE = 'application/opensearchdescription+xml';

interface FeedRequest {
  q: string;
  collection?: string;
  /** The first result has the index 1. */
  start: number;
  count: number;
}

function entryOf(
  { catalog, base }: Site,
  { title, snippet, timestamp, url: address }: Hit,
  record: CatalogRecord,
): Markup {
  const { id, url, capturedAt, datestamp, elements } = describeRecord(catalog, record);
  const version = { url: address, time: fromTimestamp(timestamp), collection: collectionOf(catalog, record) };
  const copy = url && capturedAt !== undefined ? archivedUrlOf(catalog.archive, version, base) : undefined;
  const found = snippet.map(({ text }) => text).join('');
  return element(
    'entry',
    {},
    element('id', {}, `urn:stillweb:record:${id}`),
    element('title', {}, title),
    element('updated', {}, isoSeconds(datestamp)),
    creatorsIn(elements).map((name) => element('author', {}, element('name', {}, name))),
    url && element('link', { rel: 'alternate', href: copy ?? strictUri(url) }),
    url && copy && element('link', { rel: 'via', href: strictUri(url) }),
    ...record.collections
      .filter((name) => catalog.access.allowsCollection(name))
      .map((term) => element('category', { term })),
    element('summary', {}, elements.description?.[0] ?? found),
    element('content', {}, found),
    elements['date.created']?.map((date) => element('dc:date', {}, date)),
    elements.identifier?.map((identifier) => element('dc:identifier', {}, identifier)),
  );
}

export function feedOf(site: Site, { q, collection, start, count }: FeedRequest): Markup {
  const { archive, catalog, base } = site;
  const facets = collection ? [{ name: 'collection' as const, value: collection }] : [];
  const { total, hits } = catalog.finder.search(
    { text: q, facets, offset: start - 1, limit: count },
    { isOpenOnly: true },
  );
  const addressFrom = (first: number) => {
    const query = new URLSearchParams({
      q,
      start: String(first),
      count: String(count),
      ...(collection && { collection }),
    });
    return `${base}/opensearch?${query}`;
  };
  const link = (rel: string, first: number) => element('link', { rel, type: ATOM_TYPE, href: addressFrom(first) });
  return element(
    'feed',
    {
      xmlns: 'http://www.w3.org/2005/Atom',
      'xmlns:opensearch': OPENSEARCH,
      'xmlns:dc': 'http://purl.org/dc/elements/1.1/',
    },
    element('id', {}, addressFrom(start)),
    element('title', {}, `${archive.name}: ${q}`),
    element('updated', {}, isoSeconds(Date.now())),
    element('author', {}, element('name', {}, archive.name)),
    element('opensearch:totalResults', {}, total),
    element('opensearch:startIndex', {}, start),
    element('opensearch:itemsPerPage', {}, count),
    element('opensearch:Query', { role: 'request', searchTerms: q, startIndex: start, count }),
    element('link', { rel: 'search', type: DESCRIPTION_TYPE, href: `${base}/opensearch` }),
    link('self', start),
    link('first', 1),
    start > 1 && link('previous', Math.max(1, start - count)),
    count > 0 && start + count <= total && link('next', start + count),
    hits.map((hit) => {
      const record = catalog.records.byId(hit.id);
      return record && entryOf(site, hit, record);
    }),
  );
}
