// Writes the home page, and the pages of collections and sites.
import { creatorsIn, textsUnder } from '../../../../shared/metadata/elements.ts';
import { formatCount } from '../../../../shared/quantities.ts';
import { readableUrl } from '../../../../shared/url/readable.ts';
import { type Content, element, type Markup } from '../../formats/xml.ts';
import type { PublicCapture } from '../capture-history.ts';
import { collectionIdOf, type PublicCollection, type PublicSite } from '../publication.ts';
import {
  definitions,
  type Keeper,
  layout,
  type Links,
  link,
  moment,
  searchForm,
  shortened,
  span,
  tag,
} from './layout.ts';
import { listPath, UNSITED } from './records.ts';

export interface BrowseLinks extends Links {
  /** Returns the path of a site's picture from the top, if it has one. */
  thumbnail(site: PublicSite): string | undefined;
}

export const sitePath = (id: string) => `sites/${id}.html`;
export const collectionPath = (id: string) => `collections/${id}.html`;

const CARD_TEXT = 160;
const COLLECTION_TERMS = {
  creator: 'Creator',
  subject: 'Subjects',
  coverage: 'Coverage',
  language: 'Language',
  rights: 'Rights',
  identifier: 'Identifier',
} as const;

const descriptionOf = ({ elements }: PublicSite) => textsUnder(elements, 'description')[0];
const paragraphs = (text = '') => text.split(/\n+/).map((line) => line && element('p', { dir: 'auto' }, line));

function picture(site: PublicSite | undefined, links: BrowseLinks): Markup {
  const path = site && links.thumbnail(site);
  return element('div', { class: 'picture' }, path && tag('img', { src: links.root + path, alt: '', loading: 'lazy' }));
}

function datesOf(sites: PublicSite[]): Content {
  const from = sites.reduce((time, { first }) => Math.min(time, first.time), Infinity);
  const to = sites.reduce((time, { latest }) => Math.max(time, latest.time), 0);
  return span(from, to);
}

function card(image: Markup, title: Markup, description: string | undefined, facts: Content[]): Markup {
  const about = description && element('p', { dir: 'auto' }, shortened(description, CARD_TEXT));
  const lines = facts.map((fact) => element('p', { class: 'muted' }, fact));
  return element('li', {}, image, element('h3', { dir: 'auto' }, title), about, lines);
}

function siteCards(sites: PublicSite[], links: BrowseLinks): Markup {
  const cards = sites.map((site) => {
    const title = link(links.root + sitePath(site.id), site.title);
    return card(picture(site, links), title, descriptionOf(site), [readableUrl(site.url), datesOf([site])]);
  });
  return element('ul', { class: 'cards' }, cards);
}

function collectionCards(collections: PublicCollection[], links: BrowseLinks): Markup {
  const cards = collections.map(({ id, name, record, sites }) => {
    const facts = [formatCount(sites.length, 'site'), datesOf(sites)];
    return card(picture(sites[0], links), link(links.root + collectionPath(id), name), record.description, facts);
  });
  return element('ul', { class: 'cards' }, cards);
}

interface Home {
  collections: PublicCollection[];
  sites: PublicSite[];
  /** There are records that belong to no site on show. */
  hasOthers: boolean;
  head?: Content;
  more?: Content;
}

export function homePage(keeper: Keeper, links: BrowseLinks, { collections, sites, hasOthers, head, more }: Home) {
  const holdings =
    sites.length > 0 ? `${formatCount(sites.length, 'web site')}, as captured.` : 'No site is open here yet.';
  const description = keeper.title === keeper.archive ? holdings : `${keeper.archive}. ${holdings}`;
  const body = [
    element('h1', { dir: 'auto' }, keeper.title),
    element('p', { class: 'lead' }, description),
    searchForm(links.root, 'Search the archive'),
    collections.length > 0 && [element('h2', {}, 'Collections'), collectionCards(collections, links)],
    sites.length > 0 && [element('h2', {}, 'Sites'), siteCards(sites, links)],
    hasOthers && element('p', {}, link(links.root + listPath(UNSITED, 1), 'Other records')),
    more,
  ];
  return layout(keeper, links.root, { title: keeper.title, description, head, body });
}

export function collectionPage(keeper: Keeper, links: BrowseLinks, { name, record, sites }: PublicCollection): string {
  const terms = Object.entries(COLLECTION_TERMS).map(([key, term]): [string, string[]] => {
    const value = record[key as keyof typeof COLLECTION_TERMS];
    return [term, value ? [value] : []];
  });
  const body = [
    element('h1', { dir: 'auto' }, name),
    paragraphs(record.description),
    definitions([['Captured', [datesOf(sites)]], ...terms]),
    searchForm(links.root, 'Search this collection', '', [['collection', name]]),
    element('h2', {}, formatCount(sites.length, 'site')),
    siteCards(sites, links),
  ];
  return layout(keeper, links.root, { title: name, description: record.description, body });
}

function captureList(captures: PublicCapture[], links: Links): Markup {
  const items = captures.map(({ home, pages, gaps }) =>
    element(
      'li',
      {},
      link(links.version(home), moment(home.time)),
      pages !== undefined && ` · ${formatCount(pages, 'page')}`,
      element('p', { class: 'muted' }, gaps.length > 0 ? `Known gaps: ${gaps.join(' ')}` : 'No known gaps.'),
    ),
  );
  return element('ol', { class: 'entries' }, items);
}

export function sitePage(keeper: Keeper, links: BrowseLinks, site: PublicSite, captures: PublicCapture[]): string {
  const { id, title, elements, addresses, collections, latest } = site;
  const { root } = links;
  const facts = definitions([
    ['Address', [site.url]],
    ['Formerly', addresses.filter((address) => address !== site.url)],
    ['Collection', collections.map((name) => link(root + collectionPath(collectionIdOf(name)), name))],
    ['Creator', creatorsIn(elements)],
    ['Subjects', textsUnder(elements, 'subject')],
    ['Rights', textsUnder(elements, 'rights')],
  ]);
  const view = element(
    'p',
    {},
    element('a', { class: 'button', href: links.version(latest) }, 'View the latest capture'),
  );
  const about = element('div', {}, paragraphs(descriptionOf(site)), facts, view);
  const body = [
    element('h1', { dir: 'auto' }, title),
    element('div', { class: 'beside' }, picture(site, links), about),
    searchForm(
      root,
      'Search this site',
      '',
      addresses.map((address) => ['seed', address]),
    ),
    element('p', {}, link(root + listPath(id, 1), 'All its pages and files')),
    element('h2', {}, formatCount(captures.length, 'capture')),
    captureList(captures, links),
  ];
  return layout(keeper, root, { title, description: descriptionOf(site), body });
}
