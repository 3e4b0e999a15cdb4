// Evaluates a query for one version of a record at a time. A version must meet the whole query by itself.
import type { VersionFilter } from '../../shared/api/search.ts';
import { Problem } from '../../shared/problem.ts';
import type { Listing } from './listings.ts';
import { IN_MENUS, type Indexes, OWN, PhraseMatcher } from './phrase-matcher.ts';
import { type Phrase, type Query, wantedPhrases } from './query.ts';

export type Test = (listing: Listing, text: number) => boolean;

export class Matcher {
  /** This test goes by a page's own text and its record. */
  readonly byOwnText: Test;
  /** This test also counts a page's menus, and is missing if no menu has a wanted phrase. */
  readonly withMenus: Test | undefined;
  /** These are the phrases that are not negated. */
  readonly wanted: PhraseMatcher[];
  private readonly phrases = new Map<string, PhraseMatcher>();
  private readonly deadline: number;

  constructor(
    query: Query | undefined,
    private readonly indexes: Indexes,
    limitMs = Infinity,
  ) {
    this.deadline = performance.now() + limitMs;
    this.wanted = [...new Set(wantedPhrases(query).map((phrase) => this.matcherOf(phrase)))];
    this.byOwnText = query ? this.compile(query, OWN) : () => true;
    const isInAnyMenu = this.wanted.some((phrase) => phrase.isInAnyMenu);
    this.withMenus = query && isInAnyMenu ? this.compile(query, OWN | IN_MENUS) : undefined;
  }

  private matcherOf(phrase: Phrase): PhraseMatcher {
    const key = JSON.stringify(phrase);
    const known = this.phrases.get(key);
    if (known) return known;
    if (performance.now() > this.deadline)
      throw new Problem('This search would take too long. Use fewer words, or more letters before each *.');
    const matcher = new PhraseMatcher(phrase, this.indexes);
    this.phrases.set(key, matcher);
    return matcher;
  }

  private compile(query: Query, places: number): Test {
    if (query.type === 'phrase') {
      const matcher = this.matcherOf(query);
      return (listing, text) => (matcher.placesIn(listing, text) & places) !== 0;
    }
    if (query.type === 'not') {
      // A word in the menus would otherwise rule out a whole site.
      const part = this.compile(query.part, OWN);
      return (listing, text) => !part(listing, text);
    }
    const parts = query.parts.map((part) => this.compile(part, places));
    const decisive = query.type === 'any';
    return (listing, text) => {
      for (const part of parts) if (part(listing, text) === decisive) return decisive;
      return !decisive;
    };
  }
}

/** Tells which versions pass a test, and when a page first failed it for good, if it has. */
export function historyOf(listing: Listing, test: Test): { matches: boolean[]; removedAt: number | undefined } {
  const matches = listing.texts.map((text) => test(listing, text));
  return { matches, removedAt: listing.times[matches.lastIndexOf(true) + 1] ?? (listing.goneAt || undefined) };
}

function hasChanged(listing: Listing, test: Test, { removedSince, addedSince }: VersionFilter): boolean {
  if (removedSince === undefined && addedSince === undefined) return true;
  const { matches, removedAt } = historyOf(listing, test);
  if (removedSince !== undefined && (removedAt === undefined || removedAt < removedSince)) return false;
  return (
    addedSince === undefined || listing.times.some((time, at) => time >= addedSince && matches[at] && !matches[at - 1])
  );
}

/** Returns the position of the latest version that passes the test and the filter, or -1. */
export function latestMatch(listing: Listing, test: Test, filter: VersionFilter): number {
  const { times, texts } = listing;
  const { from = -Infinity, to = Infinity } = filter;
  const hasPeriod = from > -Infinity || to < Infinity;
  let failed = -1;
  for (let at = texts.length - 1; at >= 0; at--) {
    const text = texts[at] ?? 0;
    if (text === failed || (hasPeriod && ((times[at] ?? 0) < from || (times[at] ?? 0) > to))) continue;
    if (test(listing, text)) return hasChanged(listing, test, filter) ? at : -1;
    failed = text;
  }
  return -1;
}
