// Writes the frame of every page for visitors. All links are relative, so that the site works at any path.
import type { Institution } from '../../../../shared/api/collections.ts';
import { isoDay, isoSeconds } from '../../../../shared/url/timestamp.ts';
import { type Attributes, type Content, element, type Markup, startTag } from '../../formats/xml.ts';

export interface Version {
  time: number;
  url: string;
}

export interface Links {
  /** This leads from the page to the site's top, and is empty or ends in a slash. */
  root: string;
  version(version: Version): string;
}

/** Every page says whose it is. */
export interface Keeper {
  title: string;
  archive: string;
  institution: Institution;
}

interface Page {
  title: string;
  description?: string;
  head?: Content;
  /** A page has no scripts unless these sources are given. */
  policy?: string[];
  body: Content;
}

const POLICY = ["default-src 'none'", "style-src 'self' 'unsafe-inline'", "img-src 'self' data:", "base-uri 'none'"];
const DAY = new Intl.DateTimeFormat('en-GB', { dateStyle: 'long', timeZone: 'UTC' });
const MAX_DESCRIPTION = 300;

/** Writes an element that has no end tag. */
export function tag(name: string, attributes: Attributes): Markup {
  return { xml: startTag(name, attributes) };
}

export function link(href: string, ...content: Content[]): Markup {
  return element('a', { href }, content);
}

export function day(time: number): Markup {
  return element('time', { datetime: isoDay(time) }, DAY.format(time));
}

export function moment(time: number): Markup {
  const written = isoSeconds(time);
  return element('time', { datetime: written }, `${DAY.format(time)}, ${written.slice(11, 16)} UTC`);
}

export function span(from: number, to: number): Content {
  return isoDay(from) === isoDay(to) ? day(to) : [day(from), ' to ', day(to)];
}

export function shortened(text: string, length = MAX_DESCRIPTION): string {
  return text.length > length ? `${text.slice(0, length).replace(/\s+\S*$/, '')}…` : text;
}

/** Leaves out the terms that have no values. */
export function definitions(terms: [term: string, values: Content[]][]): Content {
  const filled = terms.filter(([, values]) => values.length > 0);
  const entry = (value: Content) => element('dd', { dir: 'auto' }, value);
  return (
    filled.length > 0 &&
    element(
      'dl',
      {},
      filled.map(([term, values]) => [element('dt', {}, term), values.map(entry)]),
    )
  );
}

/** `within` holds the facets that the search is narrowed to. */
export function searchForm(root: string, label: string, text = '', within: [string, string][] = []): Markup {
  return element(
    'form',
    { role: 'search', action: `${root}search.html` },
    tag('input', { type: 'search', name: 'q', value: text, 'aria-label': label, placeholder: label, maxlength: 2000 }),
    within.map(([name, value]) => tag('input', { type: 'hidden', name, value })),
    element('button', {}, 'Search'),
  );
}

export function htmlDocument({ title, description, head, policy = [], body }: Page): string {
  const top = [
    tag('meta', { charset: 'utf-8' }),
    tag('meta', { 'http-equiv': 'Content-Security-Policy', content: [...POLICY, ...policy].join('; ') }),
    tag('meta', { name: 'viewport', content: 'width=device-width, initial-scale=1' }),
    element('title', {}, title),
    description && tag('meta', { name: 'description', content: shortened(description) }),
    tag('link', { rel: 'icon', href: 'data:,' }),
    head,
  ];
  return `<!doctype html>\n${element('html', { lang: 'en' }, element('head', {}, top), element('body', {}, body)).xml}\n`;
}

function footer({ title, institution: { email, contact, address } }: Keeper): Markup {
  const way = email ? link(`mailto:${encodeURIComponent(email).replace('%40', '@')}`, email) : contact || title;
  return element(
    'footer',
    {},
    element('p', {}, [title, address].filter(Boolean).join(', ')),
    element('p', {}, 'These are archived copies. To ask that something be taken down, write to ', way, '.'),
  );
}

export function layout(keeper: Keeper, root: string, page: Page): string {
  const header = element('header', {}, link(`${root}index.html`, keeper.title), link(`${root}search.html`, 'Search'));
  return htmlDocument({
    ...page,
    title: [...new Set([page.title, keeper.title])].join(' – '),
    head: [tag('link', { rel: 'stylesheet', href: `${root}assets/site.css` }), page.head],
    body: [header, element('main', {}, page.body), footer(keeper)],
  });
}

/** A static host cannot redirect, so a former address gets a page that does. */
export function redirectPage(to: string): string {
  const head = [
    tag('meta', { 'http-equiv': 'refresh', content: `0; url=${to}` }),
    tag('link', { rel: 'canonical', href: to }),
  ];
  return htmlDocument({ title: 'Moved', head, body: element('main', {}, link(to, 'This page has moved.')) });
}
