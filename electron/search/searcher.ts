import type { Facet, Period, RecordQuery, SearchOrder } from '../../shared/api/search.ts';
import type { RecordLookup, TextLookup } from './indexes.ts';
import { Listings } from './listings.ts';
import { Matcher } from './matcher.ts';
import { findMatches, folded, groupCopies, type Match, type View, withoutNeedlessMenus } from './matches.ts';
import type { Indexes } from './phrase-matcher.ts';
import { type ElementFinder, parseQuery } from './query.ts';
import { bestOf } from './ranking.ts';
import { filterOf } from './terms.ts';
import { timelineOf } from './timeline.ts';

const EVERYTHING: View = (listing) => listing;
const NOTHING: View = () => undefined;

export interface Found {
  matcher: Matcher;
  /** These records match, before copies are folded. They come by number, and so do the hits. */
  matches: Match[];
  hits: Match[];
  /** So many matching records are no hit of their own. */
  folded: number;
}

interface Matching {
  matcher: Matcher;
  all: Match[];
  /** These are left once the menus that need not count are gone. */
  kept: Match[];
}

/** Answers queries from the two indexes and the listings. It knows nothing of access but the view that it is given. */
export class Searcher {
  private readonly indexes: Indexes;
  /** The window asks for the hits, the facets and the chart of one query in turn. */
  private last: { key: string; matcher: Matcher; filters?: string; matching?: Matching } | undefined;

  constructor(
    records: RecordLookup,
    texts: TextLookup,
    private readonly elementFinder: () => ElementFinder,
  ) {
    this.indexes = { records, texts, listings: new Listings(records) };
  }

  prepare(signal: AbortSignal): Promise<void> {
    return this.indexes.listings.updateInTurns(signal);
  }

  /** Refuses a query whose words take longer than `limitMs` to look up. */
  find(query: RecordQuery, view = EVERYTHING, limitMs?: number): Found {
    const { matcher, all, kept } = this.match(query, view, limitMs);
    const missesOf = this.indexes.listings.facetValues.missesOf(query.facets);
    const narrowed = (some: Match[]) =>
      query.facets.length > 0 ? some.filter(({ listing }) => missesOf(listing.facets) === 0) : some;
    const matches = narrowed(kept);
    const hits = folded(matches);
    return { matcher, matches, hits, folded: narrowed(all).length - hits.length };
  }

  /** Makes the next search look its words up again, as when more of an index has been loaded. */
  forget(): void {
    this.last = undefined;
  }

  facets(query: RecordQuery, view = EVERYTHING): Facet[] {
    const { kept } = this.match(query, view);
    return this.indexes.listings.facetValues.count(kept, query.facets);
  }

  timeline(query: RecordQuery): Period[] {
    const { hits, matcher } = this.find(query);
    return timelineOf(hits, matcher, query.versions ?? {});
  }

  page({ hits, matcher }: Found, order: SearchOrder, offset: number, limit: number): Match[] {
    const end = offset + limit;
    if (limit === 0) return [];
    if (order === 'relevance' && matcher.wanted.length > 0) return bestOf(hits, matcher, this.indexes, offset, end);
    if (order === 'newest') {
      const timeOf = ({ listing, at }: Match) => listing.times[at] ?? 0;
      return hits.toSorted((one, other) => timeOf(other) - timeOf(one)).slice(offset, end);
    }
    if (order !== 'title') return hits.slice(offset, end);
    const byNumber = new Map(hits.map((hit) => [hit.listing.number, hit]));
    const numbers = this.indexes.records.numbersByTitle().filter((number) => byNumber.has(number));
    return numbers.slice(offset, end).flatMap((number) => byNumber.get(number) ?? []);
  }

  private match(query: RecordQuery, view: View, limitMs?: number): Matching {
    const { listings } = this.indexes;
    listings.update();
    const parsed = parseQuery(query.text, this.elementFinder());
    // An embargo ends with a day, and with no change to the index.
    const key = JSON.stringify([parsed, listings.revision, new Date().getUTCDate()]);
    if (this.last?.key !== key) this.last = { key, matcher: new Matcher(parsed, this.indexes, limitMs) };
    const { last } = this;
    const { matcher } = last;
    const filters = JSON.stringify([query.text, filterOf(query), query.versions, query.isUnfolded]);
    if (view === EVERYTHING && last.matching && last.filters === filters) return last.matching;
    // Punctuation alone finds nothing, but * finds all.
    const isMeaningless = !parsed && /[^\s*]/.test(query.text);
    const visible = isMeaningless ? NOTHING : this.filtered(query, view);
    const all = findMatches(listings.byNumber, visible, matcher, query.versions ?? {});
    const kept = query.isUnfolded ? all : withoutNeedlessMenus(all, matcher);
    if (!query.isUnfolded) groupCopies(kept, listings.byNumber, matcher);
    const matching = { matcher, all, kept };
    if (view === EVERYTHING) Object.assign(last, { filters, matching });
    return matching;
  }

  private filtered(query: RecordQuery, view: View): View {
    const filter = filterOf(query);
    if (!filter) return view;
    const passes = new Uint8Array(this.indexes.listings.byNumber.length);
    for (const number of this.indexes.records.matching(filter)) passes[number] = 1;
    return (listing) => (passes[listing.number] ? view(listing) : undefined);
  }
}
