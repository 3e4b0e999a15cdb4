import {
  type Facet,
  type History,
  type Hit,
  type Period,
  type RecordQuery,
  type Results,
  recordQuery,
  type Search,
  searchSchema,
  type Viewable,
} from '../../shared/api/search.ts';
import { plainElements } from '../../shared/metadata/elements.ts';
import { toTimestamp } from '../../shared/url/timestamp.ts';
import type { Archive } from '../archive/archive.ts';
import { elementFinder } from '../search/element-finder.ts';
import { type Listing, withVersions } from '../search/listings.ts';
import { historyOf, type Matcher } from '../search/matcher.ts';
import { isOnlyInMenus, type Match, type View } from '../search/matches.ts';
import { Searcher } from '../search/searcher.ts';
import { quote, type Wanted } from '../search/snippet.ts';
import type { SearchIndex } from '../search/tables/search-index.ts';
import type { TextIndex } from '../search/tables/text-index.ts';
import { type VersionText } from '../search/terms.ts';
import type { Access } from './access/access.ts';
import { fileNameOf } from './identity.ts';
import type { CatalogRecord, Records } from './tables/records.ts';
import type { Versions } from './tables/versions.ts';

/** Up to this number all matches are checked, since a count could reveal a closed version's rare word. */
const MAX_RECOUNTED = 200;
const MAX_SEARCHES_AGAIN = 3;
/** Every other request waits while a visitor's words are looked up. */
const VISITOR_LIMIT_MS = 1000;

interface Parts {
  archive: Archive;
  records: Records;
  versions: Versions;
  index: SearchIndex;
  texts: TextIndex;
  access: Access;
  /** Returns the templates' elements, which can be searched before any record has them. */
  elementNames: () => string[];
}

export function viewableOf({ id, kind, url, time, mime, elements, draft }: CatalogRecord): Viewable {
  const title = elements.title?.[0]?.text ?? fileNameOf(url);
  return { id, kind, title, url, timestamp: toTimestamp(time), mime, pages: draft.pages };
}

const CURRENT_VERSIONS: View = (listing) =>
  listing.texts.every((text) => text === listing.current)
    ? listing
    : withVersions(listing, (at) => listing.texts[at] === listing.current);

/** Goes by what the index knows, which lags behind a change of access. */
function openVersions(listing: Listing, now: number): Listing | undefined {
  if (listing.closedUntil > now) return undefined;
  const { closed, captures } = listing;
  return closed.length === 0 ? listing : withVersions(listing, (at) => !closed.includes(captures[at] ?? 0));
}

function historyFor({ listing, needsMenus }: Match, matcher: Matcher, record: CatalogRecord): History {
  const { matches, removedAt } = historyOf(listing, (needsMenus && matcher.withMenus) || matcher.byOwnText);
  const times = listing.times.filter((_, at) => matches[at]);
  return {
    versions: matches.length,
    matching: times.length,
    first: toTimestamp(times[0] ?? 0),
    last: toTimestamp(times.at(-1) ?? 0),
    removed: removedAt === undefined ? undefined : toTimestamp(removedAt),
    current: toTimestamp(record.time),
  };
}

/** Searches the catalog's records, and all versions of their objects. */
export class Finder {
  private readonly searcher: Searcher;

  constructor(private readonly parts: Parts) {
    const names = () => [...parts.records.elementNames(), ...parts.elementNames()];
    this.searcher = new Searcher(parts.index, parts.texts, () => elementFinder(names));
  }

  /** Loads what searches need without stalling the engine. A search that comes sooner loads the rest by itself. */
  prepare(signal: AbortSignal): Promise<void> {
    return this.searcher.prepare(signal);
  }

  /**
   * Set `isOpenOnly` for results that leave the archive. The index lags behind withdrawals and changes of access, so
   * the hits are checked, and the search is made again without the versions that fail.
   */
  search(request: Search, { isOpenOnly = false } = {}): Results {
    const search = searchSchema.parse(request);
    const now = Date.now();
    const corrected = new Map<number, Listing | undefined>();
    const view: View = (listing) => {
      if (corrected.size > 0 && corrected.has(listing.number)) return corrected.get(listing.number);
      return isOpenOnly ? openVersions(listing, now) : listing;
    };
    for (let round = 0; ; round++) {
      const found = this.searcher.find(
        search,
        isOpenOnly || round > 0 ? view : undefined,
        isOpenOnly ? VISITOR_LIMIT_MS : undefined,
      );
      const page = this.searcher.page(found, search.order, search.offset, search.limit);
      const checked = isOpenOnly && found.matches.length <= MAX_RECOUNTED ? found.matches : page;
      const failed = new Set(checked.filter(({ listing, at }) => !this.mayShow(listing, at, isOpenOnly)));
      if (failed.size === 0 || round === MAX_SEARCHES_AGAIN) {
        const hits = page.filter((match) => !failed.has(match)).flatMap((match) => this.hitAt(match, found.matcher));
        return { total: Math.max(0, found.hits.length - failed.size), folded: isOpenOnly ? 0 : found.folded, hits };
      }
      for (const { listing } of failed)
        corrected.set(
          listing.number,
          withVersions(listing, (at) => this.mayShow(listing, at, isOpenOnly)),
        );
    }
  }

  /** Returns the numbers of all matching records, in order and with their copies. A bulk edit must not go by menus. */
  numbers(given: Partial<RecordQuery>): number[] {
    const query = recordQuery.parse(given);
    const { matches } = this.searcher.find(query, query.versions ? undefined : CURRENT_VERSIONS);
    return matches.filter(({ needsMenus }) => !needsMenus || query.isUnfolded).map(({ listing }) => listing.number);
  }

  hits(numbers: number[]): Hit[] {
    const { records, versions, texts } = this.parts;
    return numbers
      .flatMap((number) => records.byNumber(number) ?? [])
      .map((record) => {
        const described = versions.of(record.number).find(({ capture }) => capture === record.capture);
        return this.hitOf(record, texts.byId(described?.text ?? 0), []);
      });
  }

  facets(query: RecordQuery): Facet[] {
    return this.searcher.facets(query);
  }

  /** Counts what may leave. The counts are not checked, so call this only while the catalog is up to date. */
  openFacets(query: RecordQuery): Facet[] {
    const now = Date.now();
    return this.searcher.facets(query, (listing) => openVersions(listing, now));
  }

  timeline(query: RecordQuery): Period[] {
    return this.searcher.timeline(query);
  }

  private mayShow({ number, captures }: Listing, at: number, isOpenOnly: boolean): boolean {
    const { archive, records, access } = this.parts;
    const record = isOpenOnly ? records.byNumber(number) : undefined;
    if (isOpenOnly && !(record && access.allowsRecord(record))) return false;
    // A file that was left out has a record and no capture.
    if (!captures[at]) return true;
    const version = archive.captures.byId(captures[at]);
    if (!version || version.withdrawn) return false;
    if (!record) return true;
    return (version.id === record.capture || access.allowsCapture(version)) && access.allowsTextOf(version);
  }

  private hitAt(match: Match, matcher: Matcher): Hit | [] {
    const { archive, records, texts, access } = this.parts;
    const { listing, at, copies } = match;
    const record = records.byNumber(listing.number);
    if (!record) return [];
    const text = texts.byId(match.text);
    const isCurrent = match.text === listing.current;
    const isInMenus = isOnlyInMenus(match, matcher);
    const wanted = matcher.wanted.flatMap((phrase) => phrase.wanted);
    const hit = this.hitOf(record, text, wanted, { isCurrent, isInMenus });
    const facts = { history: historyFor(match, matcher, record), copies, isInMenus };
    const version =
      listing.captures[at] === record.capture ? undefined : archive.captures.byId(listing.captures[at] ?? 0);
    if (!version) return { ...hit, ...facts };
    const hasOwnTitle = !isCurrent && record.elements.title?.[0]?.origin === 'extracted';
    return {
      ...hit,
      ...facts,
      url: version.url,
      timestamp: toTimestamp(version.time),
      title: (hasOwnTitle && text?.title) || hit.title,
      isRestricted: !access.allowsCapture(version),
    };
  }

  private hitOf(
    record: CatalogRecord,
    text: VersionText | undefined,
    wanted: Wanted[],
    { isCurrent = true, isInMenus = false } = {},
  ): Hit {
    const { number, seed, isReviewed } = record;
    const elements = plainElements(record.elements);
    const { description = [], title: _title, identifier: _identifier, ...others } = elements;
    const own = [...(isCurrent ? description : []), text?.own ?? ''];
    const elsewhere = isInMenus ? [text?.menus ?? ''] : [...description, ...Object.values(others).flat()];
    return {
      ...viewableOf(record),
      number,
      seed,
      elements,
      isReviewed,
      isRestricted: !this.parts.access.allowsRecord(record),
      snippet: quote(own, elsewhere, wanted),
      copies: 0,
      isInMenus: false,
      isOcr: text?.isOcr ?? false,
    };
  }
}
