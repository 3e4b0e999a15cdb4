// Describes the data files of a published site, which `folder/` writes and `in-browser/` reads.
import { publishedPath } from '../../../shared/url/access-address.ts';
import type { Capture } from '../../archive/capture.ts';
import type { StoredListing } from '../../search/listings.ts';
import type { VolatileNote } from '../../warc/volatile-values.ts';
import type { VersionFacts } from '../citations/about-version.ts';
import type { Links } from './pages/layout.ts';
import type { FacetNames } from './pages/results.ts';

/** This goes into every data file's name. Raise it when the same input would be written otherwise. */
export const SITE_FORMAT = 1;

/** This file names all others in its folder, which are named by their content and so never change. */
export const MANIFEST = 'data/index.json';

export interface Manifest extends FacetNames {
  /** Each table of the replay index holds the keys from its own on. */
  replay: [firstKey: string, table: string][];
  patches: Record<string, string[]>;
  segments: string[];
  elements: string[];
}

/** A table is `NAME.bin`, with rows sorted by key in gzipped blocks of JSON, and `NAME.head.bin`. */
export type Row<Value = unknown> = [key: string, value: Value];

export interface TableHead<Extra = unknown> {
  /** These are the lowest key and the length of each block. */
  keys: string[];
  lengths: number[];
  extra: Extra;
}

/** A record lies in a WACZ at this place. One that is not gzipped can be read in parts. */
export type Place = [wacz: string, offset: number, length: number, payloadSize: number, isGzipped: boolean];

export type Stated = Pick<Capture, 'id' | 'url' | 'time' | 'status' | 'mime' | 'crawl'>;

export interface PublishedCapture extends Stated, Partial<Omit<Capture, keyof Stated>> {
  place: Place;
  /** A revisit's payload is in this record. */
  payload?: Place;
  about?: VersionFacts;
  /** A request that may change has its text and its notes. */
  text?: string;
  notes?: VolatileNote[];
}

/** The requests that may change are also listed by where they went, and by the page that made them. */
export const changingKey = (origin: string, page: string | null) => `~${origin} ${page ?? ''}`;

/** A segment holds the search index of some records. */
export type SegmentListing = Omit<StoredListing, 'captures' | 'closed' | 'closedUntil'> & { number: number };

/** These facets may have other values in every record. They lie in a row of their own, since every query loads the head. */
export const WIDE_FACETS = ['subject', 'creator'] as const;
export type WideFacets = Record<(typeof WIDE_FACETS)[number], string[]>[];

export interface SegmentHead {
  /** The listings stand column by column, with `number` and `current` as steps, and `texts` less `current`. */
  listings: { [Name in keyof SegmentListing]: SegmentListing[Name][] };
  /** These are the steps between the IDs of its texts, and about how many words each has. */
  texts: number[];
  sizes: number[];
}

/** Steps between numbers compress much better than the numbers do. */
export function toSteps(numbers: number[]): number[] {
  return numbers.map((number, at) => number - (numbers[at - 1] ?? 0));
}

export function fromSteps(steps: number[]): number[] {
  let sum = 0;
  return steps.map((step) => (sum += step));
}

export function toColumns(listings: SegmentListing[]): SegmentHead['listings'] {
  const slim: SegmentListing[] = listings.map((one) => ({
    ...one,
    texts: one.texts.map((id) => id - one.current),
    facets: { ...one.facets, subject: [], creator: [], code: [] },
  }));
  const names = Object.keys(slim[0] ?? {}) as (keyof SegmentListing)[];
  const entries = names.map((name): [string, unknown] => [name, slim.map((one) => one[name])]);
  const columns = Object.fromEntries(entries) as SegmentHead['listings'];
  return { ...columns, number: toSteps(columns.number), current: toSteps(columns.current) };
}

export function fromColumns(stored: SegmentHead['listings']): SegmentListing[] {
  const columns = Object.entries({ ...stored, number: fromSteps(stored.number), current: fromSteps(stored.current) });
  return stored.number.map((_, at) => {
    const one = Object.fromEntries(columns.map(([name, values]) => [name, values[at]])) as SegmentListing;
    return { ...one, texts: one.texts.map((id) => id + one.current) };
  });
}

/** A field is `t` for the texts or `r` for the records, and then a term's prefix. */
export const OWN_TEXT = 't';
/**
 * By field, this says whether the word is common there (1), and then has the steps from ID to ID.
 * In `OWN_TEXT` each comes with its count and its first piece.
 */
export type Postings = Record<string, number[]>;

/** A text is cut into pieces, so that a snippet needs little of it. `starts` has the position of each one's first word. */
export interface TextRow {
  title: string;
  menus: string;
  starts: number[];
}

export interface HitRow {
  id: string;
  title: string;
  isTitleExtracted: boolean;
  description: string[];
  others: string[];
  /** These are the addresses of its versions, or one for all. A record without a file has none. */
  urls: string[];
}

export const SEGMENT_KEYS = {
  postings: (word: string) => `d${word}`,
  /** A common word's positions are parted by the word that follows. The row has steps of IDs, counts and steps of positions. */
  positions: (field: string, word: string, next = '') => `p${field} ${word} ${next}`,
  wideFacets: 'f',
  hit: (number: number) => `h${number}`,
  text: (id: number) => `t${id}`,
  piece: (id: number, piece: number) => `t${id} ${piece}`,
};

export function splitTerm(term: string): { prefix: string; word: string } {
  const end = term.length > 1 && term.startsWith('§') ? term.lastIndexOf('§') + 1 : 0;
  return { prefix: term.slice(0, end), word: term.slice(end) };
}

/** Returns the links of a published page that lies `root` away from the top. */
export function staticLinks(root: string): Links {
  return { root, version: (version) => root + publishedPath(version) };
}
