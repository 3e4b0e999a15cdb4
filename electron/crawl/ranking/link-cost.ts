// Estimates, from a link alone, how unlikely it is to lead to content. The cheapest address is fetched first.
import type { LinkContext } from '../extract/link-context.ts';
import type { Reference, ReferenceKind } from '../extract/reference.ts';
import type { Discovery } from '../frontier/entry.ts';

/** An entry with this priority is fetched before any that is ranked, and is never left out of a sample. */
export const FIRST = 0;
/** A priority is a cost times this, plus the link's position in its page. */
const POSITIONS = 1024;

const PER_LEVEL = 3;
/** No link that a feed or another part of a page yields is cheaper than this. */
export const PART_COST = 14;
const BY_KIND: Partial<Record<ReferenceKind, number>> = { guessedLink: 6, form: 24 };
const BY_CONTEXT: Record<LinkContext, number> = {
  canonical: 0,
  navigation: 4,
  head: 10,
  feed: PART_COST,
  nofollow: 16,
};

const PAGING = /[?&;](?:page|paged|p|pg|start|offset|from|pagefrom|after|seite)=[^&;]*/i;
/** A link that carries the way back leads to a log-in, or switches something. */
const WAY_BACK = /[?&](?:return|redirect|back|next|continue|destination|came_from|referr?er)\w*=/i;
const ACCOUNT = /(?:log|sign)[-_]?(?:in|on|up)\b|\bregister\b|password/i;
const PICTURE = /\.(?:jpe?g|png|gif|webp|svg|avif)$/i;

function parameterCount(url: string): number {
  return url.includes('?') ? url.split(/[&;]/).length : 0;
}

/** Tells whether the link only adds a parameter to the address of its own page, as another view of it does. */
function isViewOf(url: string, page: string): boolean {
  return url.startsWith(page) && /^[?&;]/.test(url.slice(page.length, page.length + 1));
}

/** An item's link reads as its name, which its address holds. A view's link reads as a plain word, such as "history". */
function namesItem(url: string, label = ''): boolean {
  if (!/\p{L}/u.test(label) || !/\S[ ._-]\S/.test(label)) return false;
  const plain = (text: string) => text.trim().replaceAll('_', ' ');
  const values = new URLSearchParams(url.slice(url.indexOf('?')).replaceAll(';', '&')).values();
  return Array.from(values).some((value) => plain(value.split('/').at(-1) ?? '') === plain(label));
}

function addressCost(address: string, page: string, label: string | undefined): number {
  if (!address.includes('?')) return (PICTURE.test(address) ? 6 : 0) + (ACCOUNT.test(address) ? 4 : 0);
  const url = address.replace(PAGING, (paging) => (paging.startsWith('?') ? '?' : '')).replace(/\?[&;]/, '?');
  if (url.endsWith('?')) return 0;
  const parameters = namesItem(url, label) ? 0 : Math.min(4, parameterCount(url)) * 3 - 2;
  return parameters + (isViewOf(url, page) ? 6 : 0) + (WAY_BACK.test(url) || ACCOUNT.test(url) ? 16 : 0);
}

export function costOfPriority(priority: number): number {
  return Math.floor(priority / POSITIONS);
}

/** Returns the priority of a link that `parent` yields. A link inherits half of what made its page doubtful. */
export function priorityOf(
  found: Discovery,
  { kind, context, label }: Reference,
  parent: Discovery,
  position: number,
): number {
  const ofLevels = found.depth * PER_LEVEL + 1;
  if (kind === 'listed') return (ofLevels + (PICTURE.test(found.url) ? 6 : 0)) * POSITIONS;
  const inherited = Math.max(0, costOfPriority(parent.priority ?? 0) - parent.depth * PER_LEVEL - 1) >> 1;
  const ofPlace = parent.role === 'embed' ? PART_COST : context ? BY_CONTEXT[context] : 0;
  const own = ofPlace + (BY_KIND[kind] ?? 0) + addressCost(found.url, parent.url, label);
  // A parent that comes last of all does not pass that on.
  return (ofLevels + own + Math.min(inherited, 20)) * POSITIONS + Math.min(position, POSITIONS - 1);
}

/** Tells whether a link looks as links to content do. */
export function isPlainLink({ kind, context, url }: Reference): boolean {
  const isMarked = context !== undefined && context !== 'navigation';
  return kind === 'link' && !isMarked && parameterCount(url) <= 1 && !WAY_BACK.test(url);
}
