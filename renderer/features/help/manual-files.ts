// The build takes docs/ into the app, so that Help needs no network. A path is relative to that folder.
const ROOT = '../../../docs/';
const pages = import.meta.glob<string>('../../../docs/**/*.md', { query: '?raw', import: 'default' });
const pictures = import.meta.glob<string>('../../../docs/**/*.png', { query: '?url', import: 'default', eager: true });

export const FIRST_PAGE = 'manual/README.md';

export interface Place {
  page: string;
  heading?: string;
}

/** Returns where a link on `page` leads, or undefined if that lies outside docs/. */
function resolve(href: string, page: string): Place | undefined {
  const base = 'file:///docs/';
  const { href: whole, hash } = new URL(href, base + page);
  return whole.startsWith(base)
    ? { page: whole.slice(base.length).replace(hash, ''), heading: hash.slice(1) }
    : undefined;
}

export function placeOf(href: string, page: string): Place | undefined {
  const place = resolve(href, page);
  return place && ROOT + place.page in pages ? place : undefined;
}

export function pictureAt(src: string, page: string): string | undefined {
  return pictures[ROOT + resolve(src, page)?.page];
}

export async function loadPage(page: string): Promise<string> {
  return (await pages[ROOT + page]?.()) ?? '';
}

/** Headings get the IDs that the links in docs/ use. */
export function headingId(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/[^\p{L}\p{N}\s_-]/gu, '')
    .replace(/\s/g, '-');
}
