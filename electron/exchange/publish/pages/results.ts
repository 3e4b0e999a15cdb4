// Reads a visitor's search, and writes its results. The server does that itself, and a published site in the browser.
import type { Facet, FacetName, RecordQuery, Snippet } from '../../../../shared/api/search.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { type Content, element, type Markup } from '../../formats/xml.ts';
import { day, type Links, link, searchForm, type Version } from './layout.ts';

export const HITS_ON_A_PAGE = 10;
const VALUES_SHOWN = 8;
const MAX_CHOSEN = 50;
const FACET_LABELS: [FacetName, string][] = [
  ['collection', 'Collection'],
  ['seed', 'Site'],
  ['year', 'Year'],
  ['format', 'Format'],
  ['subject', 'Subject'],
  ['creator', 'Creator'],
];

export const recordPath = (id: string) => `records/${id.slice(0, 2)}/${id}.html`;

export interface VisitorSearch extends Pick<RecordQuery, 'text' | 'facets'> {
  page: number;
  /** The visitor has asked for the facets that take long to load. */
  withAllFacets?: boolean;
}

export interface ShownHit {
  id: string;
  title: string;
  /** A record without a file has no version. */
  version: Version | undefined;
  snippet: Snippet;
  copies: number;
}

export interface ShownResults {
  total: number;
  hits: ShownHit[];
  facets: Facet[];
  hasMoreFacets?: boolean;
}

/** Only these sites and collections may be named. A site is found by any of its addresses. */
export interface FacetNames {
  sites: [address: string, title: string][];
  collections: string[];
}

/** Returns undefined if nothing has been asked yet. */
export function readSearch(parameters: URLSearchParams): VisitorSearch | undefined {
  const facets = FACET_LABELS.flatMap(([name]) => parameters.getAll(name).map((value) => ({ name, value })));
  const page = Number(parameters.get('page')?.match(/^[1-9]\d{0,5}$/)?.[0] ?? 1);
  const text = parameters.get('q');
  return text === null
    ? undefined
    : { text, facets: facets.slice(0, MAX_CHOSEN), page, withAllFacets: parameters.has('more') };
}

function addressOf({ text, facets, page, withAllFacets }: VisitorSearch): string {
  const parameters = new URLSearchParams([['q', text], ...facets.map(({ name, value }) => [name, value])]);
  if (page > 1) parameters.set('page', String(page));
  if (withAllFacets) parameters.set('more', '1');
  return `search.html?${parameters}`;
}

export function pager(page: number, pages: number, to: (page: number) => string): Content {
  if (pages < 2) return undefined;
  const steps = [
    page > 1 && element('a', { href: to(page - 1), rel: 'prev' }, 'Previous'),
    element('span', {}, `Page ${page} of ${pages}`),
    page < pages && element('a', { href: to(page + 1), rel: 'next' }, 'Next'),
  ];
  return element('nav', { class: 'pager', 'aria-label': 'Pages' }, steps);
}

function hitEntry({ id, title, version, snippet, copies }: ShownHit, links: Links): Markup {
  const record = links.root + recordPath(id);
  const facts = [
    version?.url.startsWith('http') && [readableUrl(version.url), ' · '],
    version && [day(version.time), ' · '],
    copies > 0 && `${formatCount(copies, 'more copy', 'more copies')} · `,
    element('a', { href: record, 'aria-label': `Record of ${title}` }, 'Record'),
  ];
  return element(
    'li',
    {},
    element('h3', { dir: 'auto' }, link(version ? links.version(version) : record, title)),
    element(
      'p',
      { dir: 'auto' },
      snippet.map(({ text, isMatch }) => (isMatch ? element('mark', {}, text) : text)),
    ),
    element('p', { class: 'muted' }, facts),
  );
}

function facetLists(search: VisitorSearch, facets: Facet[], names: FacetNames): Content[] {
  const labels: Partial<Record<FacetName, Map<string, string>>> = {
    seed: new Map(names.sites),
    collection: new Map(names.collections.map((name) => [name, name])),
  };
  return FACET_LABELS.flatMap(([name, heading]) => {
    const labelOf = (value: string) => (labels[name] ? labels[name].get(value) : value);
    const chosen = search.facets.filter((one) => one.name === name).map(({ value }) => value);
    const counted = facets.find((facet) => facet.name === name)?.values ?? [];
    const offered = counted.filter(({ value }) => labelOf(value) && !chosen.includes(value)).slice(0, VALUES_SHOWN);
    const to = (narrowed: VisitorSearch['facets']) => addressOf({ ...search, facets: narrowed, page: 1 });
    const items = [
      ...chosen.map((value) => {
        const href = to(search.facets.filter((one) => one.name !== name || one.value !== value));
        const label = labelOf(value) ?? value;
        return element('a', { href, class: 'chosen', 'aria-label': `Remove ${label}` }, label, ' ×');
      }),
      ...offered.map(({ value, count }) => [
        link(to([...search.facets, { name, value }]), labelOf(value)),
        element('span', { class: 'muted' }, ` ${count.toLocaleString('en')}`),
      ]),
    ];
    const list = element(
      'ul',
      {},
      items.map((item) => element('li', { dir: 'auto' }, item)),
    );
    return items.length > 0 ? element('section', {}, element('h3', {}, heading), list) : [];
  });
}

/** `outcome` is the results, or a sentence that says why there are none. */
export function searchBody(links: Links, search?: VisitorSearch, outcome?: (ShownResults & FacetNames) | string) {
  const within = search?.facets.map(({ name, value }): [string, string] => [name, value]);
  const top = [element('h1', {}, 'Search'), searchForm(links.root, 'Words to find', search?.text, within)];
  if (typeof outcome === 'string') return [top, element('p', { role: 'alert', class: 'problem' }, outcome)];
  const help =
    'Every version of every page is searched. Try "a phrase", -without, word*, one OR other, title:word or creator:name.';
  if (!search || !outcome) return [top, element('p', { class: 'muted' }, help)];

  const { total, hits, facets } = outcome;
  const lists = facetLists(search, facets, outcome);
  if (outcome.hasMoreFacets)
    lists.push(element('p', {}, link(addressOf({ ...search, withAllFacets: true }), 'By subject or creator')));
  const found = element(
    'div',
    {},
    element('h2', { id: 'found' }, total > 0 ? formatCount(total, 'result') : 'Nothing was found'),
    total > 0
      ? element(
          'ol',
          { class: 'entries' },
          hits.map((hit) => hitEntry(hit, links)),
        )
      : element('p', { class: 'muted' }, help),
    pager(search.page, Math.ceil(total / HITS_ON_A_PAGE), (page) => addressOf({ ...search, page })),
  );
  const narrowing = lists.length > 0 && element('div', { class: 'facets' }, element('h2', {}, 'Narrow'), lists);
  return [top, element('div', { class: 'results' }, found, narrowing)];
}
