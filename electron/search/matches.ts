// Finds the records that match, and folds the copies of a page, and the pages that share a menu, into one hit.
import type { VersionFilter } from '../../shared/api/search.ts';
import type { Listing } from './listings.ts';
import { latestMatch, type Matcher } from './matcher.ts';
import { OWN } from './phrase-matcher.ts';

const MAX_COPIES_OF_COPIES = 3;

export interface Match {
  listing: Listing;
  /** This is the position of the latest version that matches. */
  at: number;
  text: number;
  /** It matches only if its menus count. */
  needsMenus: boolean;
  /** Matches that fold into one hit have the same group, which is the number of a record. */
  group: number;
  hasCopies: boolean;
  /** A hit stands for so many other matches. */
  copies: number;
  score: number;
}

/** Returns a record as one search may see it, with all or some of its versions, or undefined to pass it over. */
export type View = (listing: Listing) => Listing | undefined;

export function findMatches(
  all: (Listing | undefined)[],
  view: View,
  matcher: Matcher,
  filter: VersionFilter,
): Match[] {
  const matches: Match[] = [];
  const { byOwnText, withMenus } = matcher;
  for (const whole of all) {
    const listing = whole && view(whole);
    if (!listing) continue;
    const own = latestMatch(listing, byOwnText, filter);
    const at = own < 0 && withMenus ? latestMatch(listing, withMenus, filter) : own;
    if (at < 0) continue;
    const text = listing.texts[at] ?? 0;
    matches.push({
      listing,
      at,
      text,
      needsMenus: own < 0,
      group: listing.number,
      hasCopies: false,
      copies: 0,
      score: 0,
    });
  }
  return matches;
}

/** Words in menus count only on a site where no page matches by its own text. */
export function withoutNeedlessMenus(matches: Match[], matcher: Matcher): Match[] {
  if (!matcher.withMenus) return matches;
  const answered = new Set<number>();
  for (const { needsMenus, listing } of matches) if (!needsMenus) answered.add(listing.site);
  return matches.filter(({ needsMenus, listing }) => !needsMenus || !answered.has(listing.site));
}

export function isOnlyInMenus({ needsMenus, listing, text }: Match, { wanted }: Matcher): boolean {
  return needsMenus && !wanted.some((phrase) => phrase.readsText && phrase.placesIn(listing, text) & OWN);
}

/** Gives the same group to a page and its copies, to pages with the very same text, and to those that share a menu. */
export function groupCopies(matches: Match[], all: (Listing | undefined)[], matcher: Matcher): void {
  const byText = new Int32Array(matches.reduce((last, { text }) => Math.max(last, text), 0) + 1);
  const byNumber = new Int32Array(all.length);
  const bySite = new Map<number, number>();
  const copies: Match[] = [];
  for (const match of matches) {
    const { number, site, original, isDistinctive } = match.listing;
    if (isOnlyInMenus(match, matcher)) {
      match.group = bySite.get(site) ?? number;
      bySite.set(site, match.group);
    } else if (original) copies.push(match);
    else if (isDistinctive) match.group = byNumber[number] = byText[match.text] ||= number;
  }
  for (const copy of copies) {
    let { original } = copy.listing;
    for (let step = 0; step < MAX_COPIES_OF_COPIES; step++) original = all[original]?.original || original;
    copy.group = byNumber[original] || original;
  }
  const sizes = new Int32Array(all.length);
  for (const { group } of matches) sizes[group] = (sizes[group] ?? 0) + 1;
  for (const match of matches) match.hasCopies = (sizes[match.group] ?? 0) > 1;
}

function isMoreReal({ listing: one }: Match, { listing: other }: Match): boolean {
  return (Math.sign(one.original) - Math.sign(other.original) || one.remoteness - other.remoteness) < 0;
}

/** Returns one match of each group, the real page if that is among them. */
export function folded(matches: Match[]): Match[] {
  const leaders = new Map<number, Match>();
  for (const match of matches) {
    if (!match.hasCopies) continue;
    const leader = leaders.get(match.group);
    const next = !leader || isMoreReal(match, leader) ? match : leader;
    next.copies = leader ? leader.copies + 1 : 0;
    leaders.set(match.group, next);
  }
  return leaders.size === 0 ? matches : matches.filter((one) => !one.hasCopies || leaders.get(one.group) === one);
}
