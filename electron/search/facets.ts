import { type Facet, type FacetName, facetName } from '../../shared/api/search.ts';

const VALUES_SHOWN = 50;

/** Keeps every record's facet values in memory, since SQL takes ten times as long to count them over many hits. */
export class FacetCounter {
  private readonly terms: { name: FacetName; value: string }[] = [];
  private readonly termIds = new Map(facetName.options.map((name) => [name, new Map<string, number>()]));
  private readonly ofRecord: (number[] | undefined)[] = [];

  put(record: number, facets: Record<FacetName, string[]>): void {
    const ids: number[] = [];
    for (const [name, known] of this.termIds) {
      for (const value of facets[name]) {
        if (!known.has(value)) known.set(value, this.terms.push({ name, value }) - 1);
        ids.push(known.get(value) as number);
      }
    }
    // Copying the array frees its spare capacity.
    this.ofRecord[record] = ids.slice();
  }

  count(records: number[]): Facet[] {
    const counts = new Uint32Array(this.terms.length);
    for (const record of records) for (const id of this.ofRecord[record] ?? []) counts[id] = (counts[id] ?? 0) + 1;
    const facets = new Map(facetName.options.map((name): [FacetName, Facet['values']] => [name, []]));
    for (const [id, { name, value }] of this.terms.entries()) {
      const count = counts[id];
      if (count) facets.get(name)?.push({ value, count });
    }
    return Array.from(facets, ([name, values]) => ({
      name,
      values: values.sort((one, other) => other.count - one.count).slice(0, VALUES_SHOWN),
    }));
  }
}
