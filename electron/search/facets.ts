import { type Facet, type FacetName, facetName, type RecordQuery } from '../../shared/api/search.ts';

const VALUES_SHOWN = 50;

interface Counted {
  listing: { facets: number[] };
  /** Copies of one page share a group, and count once. */
  group: number;
  hasCopies: boolean;
}

/** Numbers the values of all facets, and narrows and counts by them. */
export class FacetValues {
  private readonly values: { name: FacetName; value: string }[] = [];
  /** Each facet has a bit of its own, which is noted here for each of its values. */
  private readonly bits: number[] = [];
  private readonly ids = new Map(facetName.options.map((name) => [name, new Map<string, number>()]));

  idOf(name: FacetName, value: string): number {
    const known = this.ids.get(name)?.get(value);
    if (known !== undefined) return known;
    this.ids.get(name)?.set(value, this.values.length);
    this.bits.push(bitOf(name));
    return this.values.push({ name, value }) - 1;
  }

  idsOf(facets: Record<FacetName, string[]>): number[] {
    const ids = facetName.options.flatMap((name) => facets[name].map((value) => this.idOf(name, value)));
    // Copying the array frees its spare capacity.
    return [...new Set(ids)].slice();
  }

  /** Returns a function that gives the bits of the facets in which a record has none of the chosen values. */
  missesOf(chosen: RecordQuery['facets']): (facets: number[]) => number {
    if (chosen.length === 0) return () => 0;
    const asked = chosen.reduce((bits, { name }) => bits | bitOf(name), 0);
    const ids = new Set(chosen.map(({ name, value }) => this.ids.get(name)?.get(value)));
    return (facets) => facets.reduce((missed, id) => (ids.has(id) ? missed & ~(this.bits[id] ?? 0) : missed), asked);
  }

  /** Each facet is counted without its own choices, so that a second value can be added to the first. */
  count(matches: Counted[], chosen: RecordQuery['facets']): Facet[] {
    const missesOf = this.missesOf(chosen);
    const counts = new Uint32Array(this.values.length);
    const counted = new Set<string>();
    for (const { listing, group, hasCopies } of matches) {
      const missed = missesOf(listing.facets);
      for (const id of listing.facets) {
        if (missed !== 0 && missed !== this.bits[id]) continue;
        if (hasCopies && counted.size === counted.add(`${group} ${id}`).size) continue;
        counts[id] = (counts[id] ?? 0) + 1;
      }
    }
    const facets = new Map(facetName.options.map((name): [FacetName, Facet['values']] => [name, []]));
    for (const [id, { name, value }] of this.values.entries()) {
      const count = counts[id];
      if (count) keepCommonest(facets.get(name) ?? [], { value, count });
    }
    return Array.from(facets, ([name, values]) => ({ name, values }));
  }
}

/** Equal counts go by their values, so that the same ones are shown after a rebuild. */
function byCount(one: Facet['values'][number], other: Facet['values'][number]): number {
  return other.count - one.count || (one.value < other.value ? -1 : 1);
}

/** A facet may have a value for each record, and sorting them all would take longer than the search. */
function keepCommonest(shown: Facet['values'], next: Facet['values'][number]): void {
  const last = shown[VALUES_SHOWN - 1];
  if (last && byCount(next, last) > 0) return;
  shown.splice(shown.findLastIndex((one) => byCount(one, next) < 0) + 1, 0, next);
  shown.splice(VALUES_SHOWN);
}

function bitOf(name: FacetName): number {
  return 1 << facetName.options.indexOf(name);
}
