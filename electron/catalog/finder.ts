import {
  type Facet,
  type Hit,
  type RecordQuery,
  recordQuery,
  type Search,
  searchSchema,
  type Viewable,
} from '../../shared/api/search.ts';
import { baseOf, plainElements } from '../../shared/metadata/elements.ts';
import { toTimestamp } from '../../shared/url/timestamp.ts';
import { ACCESS_FILTER, type Phrase, parseQuery, wantedPhrases } from '../search/query.ts';
import type { SearchIndex, Selection } from '../search/tables/search-index.ts';
import { snippetOf } from '../search/snippet.ts';
import { FULL_TEXT, matchOf } from '../search/terms.ts';
import type { Access } from './access/access.ts';
import { fileNameOf } from './identity.ts';
import type { CatalogRecord, Records } from './tables/records.ts';

/** Maps other names that people type before a colon to elements. */
const ALIASES = new Map([
  ['author', 'creator'],
  ['code', 'creator.code'],
  ['keyword', 'subject'],
  ['keywords', 'subject'],
  ['url', 'identifier'],
  ['year', 'year'],
  ['seed', 'seed'],
  ['collection', 'collection'],
  [FULL_TEXT, FULL_TEXT],
  ['access', ACCESS_FILTER],
]);

const MAX_RECOUNTED = 200;

interface Parts {
  records: Records;
  index: SearchIndex;
  access: Access;
  /** Returns the templates' elements, which can be searched before any record has them. */
  elementNames: () => string[];
}

export function viewableOf({ id, kind, url, time, mime, elements, draft }: CatalogRecord): Viewable {
  const title = elements.title?.[0]?.text ?? fileNameOf(url);
  return { id, kind, title, url, timestamp: toTimestamp(time), mime, pages: draft.pages };
}

/** Searches the catalog's records. */
export class Finder {
  constructor(private readonly parts: Parts) {}

  /** Set `isOpenOnly` for results that leave the archive. */
  search(request: Search, { isOpenOnly = false } = {}): { total: number; hits: Hit[] } {
    const { index, records, access } = this.parts;
    const search = searchSchema.parse(request);
    const { query, match } = this.read(search);
    const selection = { match, isOpenOnly };
    const phrases = wantedPhrases(query);
    const order = search.order === 'relevance' && phrases.length === 0 ? 'number' : search.order;
    const found = index
      .page(selection, order, search.offset, search.limit)
      .flatMap((number) => records.byNumber(number) ?? []);
    const hits = found
      .filter((record) => !isOpenOnly || access.allowsRecord(record))
      .map((record) => this.hitOf(record, phrases));
    return { total: isOpenOnly ? this.countOpen(selection) : index.count(selection), hits };
  }

  /** Rechecks small counts: the index lags behind a change of access, and could reveal a closed record's rare word. */
  private countOpen(selection: Selection): number {
    const { index, records, access } = this.parts;
    const total = index.count(selection);
    if (total > MAX_RECOUNTED) return total;
    const found = index.all(selection).flatMap((number) => records.byNumber(number) ?? []);
    return found.filter((record) => access.allowsRecord(record)).length;
  }

  /** Returns the numbers of all matching records, in order. */
  numbers(query: Partial<RecordQuery>): number[] {
    return this.parts.index.all({ match: this.read(recordQuery.parse(query)).match, isOpenOnly: false });
  }

  hits(numbers: number[]): Hit[] {
    return numbers
      .flatMap((number) => this.parts.records.byNumber(number) ?? [])
      .map((record) => this.hitOf(record, []));
  }

  facets(query: RecordQuery): Promise<Facet[]> {
    return this.parts.index.facets({ match: this.read(query).match, isOpenOnly: false });
  }

  private read(wanted: RecordQuery) {
    const { records, elementNames } = this.parts;
    let known: string[] | undefined;
    const query = parseQuery(wanted.text, (typed) => {
      const name = typed.toLowerCase().replace(/^dc\./, '');
      known ??= [...records.elementNames(), ...elementNames()].flatMap((one) => [one, baseOf(one)]);
      return known.find((element) => element.toLowerCase() === name) ?? ALIASES.get(name);
    });
    return { query, match: matchOf(query, wanted) };
  }

  private hitOf(record: CatalogRecord, phrases: Phrase[]): Hit {
    const { number, seed, isReviewed } = record;
    const elements = plainElements(record.elements);
    const { description = [], title: _title, ...others } = elements;
    const texts = [...description, this.parts.records.textOf(number)];
    const inText = snippetOf(texts, phrases);
    const isMarked = (snippet: Hit['snippet']) => snippet.some(({ isMatch }) => isMatch);
    const inMetadata = isMarked(inText) ? [] : snippetOf(Object.values(others).flat(), phrases);
    const snippet = isMarked(inMetadata) ? inMetadata : inText;
    return {
      ...viewableOf(record),
      number,
      seed,
      elements,
      isReviewed,
      isRestricted: !this.parts.access.allowsRecord(record),
      snippet,
    };
  }
}
