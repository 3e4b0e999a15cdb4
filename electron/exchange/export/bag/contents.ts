// Finds whose captures a bag holds, and so which collection describes it.
import type { Collection } from '../../../../shared/api/collections.ts';
import type { SeedRow } from '../../../../shared/api/seeds.ts';
import { collectionKey, collectionsOf } from '../../../../shared/sheet/collections.ts';
import { type Task, withProgress } from '../../../task.ts';
import type { Selection } from '../selection.ts';
import type { WarcSet } from '../warc-set.ts';

export interface BagContents {
  /** Each WARC has the rows of the chosen seeds that hold something in it. */
  rowsByWarc: Map<string, SeedRow[]>;
  /** The bag is described by the collection that was chosen, or else by the only one that all its sites are in. */
  collection: Collection | undefined;
  /** Where no collection describes the bag, it is a part of these. */
  partOf: string[];
}

export async function contentsOf(selection: Selection, { files }: WarcSet, task: Task): Promise<BagContents> {
  const { archive, store, access } = selection;
  const concerned = selection.seedsConcerned();
  const rowsByWarc = new Map<string, SeedRow[]>();
  const sites = new Map<string, SeedRow | undefined>();
  for (const { name, captures } of files) {
    const holders = new Set<string>();
    for await (const id of withProgress(captures, task))
      for (const { seed, withdrawn } of archive.holdings.holdersOf({ id })) if (!withdrawn) holders.add(seed);
    // A closed seed may share a file with an open one, and must not be named for that.
    const seeds = [...holders].filter((seed) => concerned.has(seed) && access.allowsSeed(seed));
    for (const seed of seeds) sites.set(store.resolve(seed)?.url ?? seed, store.resolve(seed));
    rowsByWarc.set(name, [...new Set(seeds.flatMap((seed) => store.resolve(seed) ?? []))]);
  }
  const [first = [], ...others] = Array.from(sites.values(), (row) => (row ? collectionsOf(row) : []));
  const common = first.filter((name) =>
    others.every((names) => names.map(collectionKey).includes(collectionKey(name))),
  );
  const isOneCollection = sites.size > 1 && common.length === 1;
  const collection = selection.collection ?? (isOneCollection ? store.collections.find(common[0] ?? '') : undefined);
  return { rowsByWarc, collection, partOf: collection ? [] : common };
}
