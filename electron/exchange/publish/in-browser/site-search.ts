// Searches a published site with the app's own searcher.
import { elementFinder } from '../../../search/element-finder.ts';
import type { Matcher } from '../../../search/matcher.ts';
import { isOnlyInMenus, type Match } from '../../../search/matches.ts';
import { ACCESS_FILTER } from '../../../search/query.ts';
import { Searcher } from '../../../search/searcher.ts';
import { quote } from '../../../search/snippet.ts';
import {
  type FacetNames,
  HITS_ON_A_PAGE,
  type ShownHit,
  type ShownResults,
  type VisitorSearch,
} from '../pages/results.ts';
import {
  fromColumns,
  type HitRow,
  OWN_TEXT,
  SEGMENT_KEYS,
  type SegmentHead,
  type TextRow,
  WIDE_FACETS,
  type WideFacets,
} from '../site-format.ts';
import { readManifest, Table } from './data-files.ts';
import { recordLookup, type Segment, textLookup, usesOfRun } from './published-index.ts';

/** Subjects and creators are loaded unasked up to this size. */
const MAX_FACET_BYTES = 150_000;

/** Runs `work` until the segments have all that it asks for. */
async function whenLoaded<Result>(segments: Segment[], work: () => Result): Promise<Result> {
  for (;;) {
    const result = work();
    const loaded = await Promise.all(segments.map((segment) => segment.load()));
    if (!loaded.includes(true)) return result;
  }
}

/** Returns the piece of a text in which a wanted phrase first stands, with the next if the phrase may run into it. */
function passageOf(segment: Segment, id: number, { starts }: TextRow, { wanted }: Matcher): string {
  const runs = wanted.flatMap((phrase) => (phrase.readsText ? phrase.wanted : []));
  const pieces = runs.flatMap((run) => {
    const uses = usesOfRun(segment, { ...run, field: OWN_TEXT }).get(id);
    const { piece, position = 0 } = uses ?? {};
    const pieceAt = (at: number) => piece ?? starts.findLastIndex((start) => start <= at);
    return uses ? [{ first: pieceAt(position), last: pieceAt(position + run.words.length - 1) }] : [];
  });
  const { first = 0, last = 0 } = pieces.sort((one, other) => one.first - other.first)[0] ?? {};
  const texts = [...new Set([first, last])].map((piece) => segment.get<string>(SEGMENT_KEYS.piece(id, piece)) ?? '');
  return (first > 0 ? '…' : '') + texts.join('');
}

function hitOf(segment: Segment | undefined, match: Match, matcher: Matcher): ShownHit | [] {
  const { listing, at, text: id, copies } = match;
  const row = segment?.get<HitRow>(SEGMENT_KEYS.hit(listing.number));
  const text = segment?.get<TextRow>(SEGMENT_KEYS.text(id));
  if (!segment || !row) return [];
  const isCurrent = id === listing.current;
  const own = [...(isCurrent ? row.description : []), text ? passageOf(segment, id, text, matcher) : ''];
  const elsewhere = isOnlyInMenus(match, matcher) ? [text?.menus ?? ''] : [...row.description, ...row.others];
  const url = row.urls[at] ?? row.urls[0];
  return {
    id: row.id,
    title: (!isCurrent && row.isTitleExtracted && text?.title) || row.title,
    version: url === undefined ? undefined : { url, time: listing.times[at] ?? 0 },
    snippet: quote(
      own,
      elsewhere,
      matcher.wanted.flatMap((phrase) => phrase.wanted),
    ),
    copies,
  };
}

export async function searchSite(root: string, search: VisitorSearch): Promise<ShownResults & FacetNames> {
  const { segments: names, elements, sites, collections } = await readManifest(root);
  const segments = await Promise.all(names.map((name) => Table.open<SegmentHead>(root, name)));
  const listings = new Map(segments.map((segment) => [segment, fromColumns(segment.head.extra.listings)]));
  const segmentOf = new Map([...listings].flatMap(([segment, own]) => own.map(({ number }) => [number, segment])));
  const findElement = elementFinder(() => elements);
  // All that is published is open.
  const findPublic = (name: string) => (findElement(name) === ACCESS_FILTER ? undefined : findElement(name));
  const newSearcher = () =>
    new Searcher(recordLookup(segments, [...listings.values()].flat()), textLookup(segments), () => findPublic);

  let searcher = newSearcher();
  const { matches } = await whenLoaded(segments, () => {
    searcher.forget();
    return searcher.find({ text: search.text, facets: [] });
  });
  const matching = [...new Set(matches.flatMap(({ listing }) => segmentOf.get(listing.number) ?? []))];
  const isAsked = search.withAllFacets || search.facets.some(({ name }) => WIDE_FACETS.some((wide) => wide === name));
  const hasAllFacets =
    isAsked || matching.reduce((sum, one) => sum + one.costOf(SEGMENT_KEYS.wideFacets), 0) <= MAX_FACET_BYTES;
  if (hasAllFacets) {
    const rows = await whenLoaded(segments, () => matching.map((one) => one.get<WideFacets>(SEGMENT_KEYS.wideFacets)));
    for (const [index, segment] of matching.entries())
      for (const [at, { facets }] of listings.get(segment)?.entries() ?? []) Object.assign(facets, rows[index]?.[at]);
    searcher = newSearcher();
  }

  const found = searcher.find(search);
  const offset = (search.page - 1) * HITS_ON_A_PAGE;
  const page = await whenLoaded(segments, () => searcher.page(found, 'relevance', offset, HITS_ON_A_PAGE));
  const hitsOf = () => page.flatMap((match) => hitOf(segmentOf.get(match.listing.number), match, found.matcher));
  const hits = await whenLoaded(segments, hitsOf);
  return {
    total: found.hits.length,
    hits,
    facets: searcher.facets(search),
    hasMoreFacets: !hasAllFacets,
    sites,
    collections,
  };
}
