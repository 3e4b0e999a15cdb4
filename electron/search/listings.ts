// Keeps in memory what a search must know of every record, since SQL takes ten times as long over many hits.
import { setImmediate } from 'node:timers/promises';
import type { FacetName } from '../../shared/api/search.ts';
import { slowHeapGrowth } from '../heap.ts';
import { FacetValues } from './facets.ts';
import type { RecordLookup } from './indexes.ts';

/** A record's versions lie side by side in three arrays, the earliest first. One without a text has 0 for it. */
export interface Versions {
  times: number[];
  texts: number[];
  captures: number[];
}

export interface StoredListing extends Versions {
  facets: Record<FacetName, string[]>;
  closedUntil: number;
  /** The versions with these captures may not leave, even if the record may. */
  closed: number[];
  /** This is the text of the version that the record describes. */
  current: number;
  /** The server first said at this time that the page is gone. It is 0 while the page is there. */
  goneAt: number;
  language: string;
  titleWords: number;
  /** This is lower for a page that is nearer to its seed, and has a shorter address. */
  remoteness: number;
  /** This is the number of the record that it is a copy of, or 0. */
  original: number;
  /** The text is long enough that another page with the very same one is a copy. */
  isDistinctive: boolean;
}

export interface Listing extends Omit<StoredListing, 'facets'> {
  number: number;
  /** These are the IDs of its facets' values. */
  facets: number[];
  /** The records of one seed have the same. */
  site: number;
}

export const LISTINGS_AT_ONCE = 2000;
const MANY = 20_000;
const NONE: number[] = [];

/** Returns the listing with only some of its versions, or undefined if none is left. */
export function withVersions(listing: Listing, keeps: (at: number) => boolean): Listing | undefined {
  const kept = listing.times.map((_, at) => keeps(at));
  const pick = (values: number[]) => values.filter((_, at) => kept[at]);
  if (!kept.includes(true)) return undefined;
  return { ...listing, times: pick(listing.times), texts: pick(listing.texts), captures: pick(listing.captures) };
}

export class Listings {
  readonly byNumber: (Listing | undefined)[] = [];
  readonly facetValues = new FacetValues();
  readonly languages = new Set<string>();
  revision = 0;

  constructor(private readonly index: RecordLookup) {}

  /** Loads what has changed since the last call, whichever process changed it. */
  update(): void {
    while (this.loadBatch() > 0);
  }

  /**
   * Lets other work go on during the first loading, which takes a second in a large archive. It ends with the first
   * batch that is not full, since a catalog that is being indexed has some more after every turn.
   */
  async updateInTurns(signal: AbortSignal): Promise<void> {
    while (this.loadBatch() >= LISTINGS_AT_ONCE) await setImmediate(undefined, { signal });
  }

  /** Returns how many listings it has loaded. */
  private loadBatch(): number {
    const rows = this.index.changedAfter(this.revision);
    for (const { number, revision, listing } of rows) {
      // An array with holes far apart would become a slow dictionary.
      while (this.byNumber.length < number) this.byNumber.push(undefined);
      this.byNumber[number] = listing === null ? undefined : this.listingOf(number, JSON.parse(listing));
      this.revision = revision;
    }
    if (rows.length > 0 && this.byNumber.length > MANY) slowHeapGrowth();
    return rows.length;
  }

  private listingOf(number: number, stored: StoredListing): Listing {
    this.languages.add(stored.language);
    return {
      number,
      site: this.facetValues.idOf('seed', stored.facets.seed[0] ?? ''),
      facets: this.facetValues.idsOf(stored.facets),
      times: stored.times,
      texts: stored.texts,
      captures: stored.captures,
      closedUntil: stored.closedUntil,
      closed: stored.closed.length > 0 ? stored.closed : NONE,
      current: stored.current,
      goneAt: stored.goneAt,
      language: stored.language,
      titleWords: stored.titleWords,
      remoteness: stored.remoteness,
      original: stored.original,
      isDistinctive: stored.isDistinctive,
    };
  }
}
