// Defines the three hierarchies of sets. Selecting a set selects all below it.
import { collectionNames } from '../../../../shared/sheet/collections.ts';
import type { Catalog } from '../../../catalog/catalog.ts';
import { idOf } from '../../../catalog/identity.ts';
import type { Registration, SetColumn } from '../../../catalog/tables/registrations.ts';

export interface OaiSet {
  spec: string;
  name: string;
  seed?: string;
  collection?: string;
}

function slug(text: string): string {
  return text.replace(/[^\w.-]/g, '_');
}

/** A seed's address is hashed, since a deleted record still names its sets. */
function seedSets(seeds: string): OaiSet[][] {
  return (JSON.parse(seeds) as string[]).map((seed) => [
    { spec: 'seed', name: 'By seed' },
    { spec: `seed:${idOf(seed)}`, name: seed, seed },
  ]);
}

function mimeSets(mime: string): OaiSet[][] {
  const [, type, subtype] = mime.match(/^([^/]+)\/(.+)$/) ?? [];
  if (!type || !subtype) return [];
  const path = [
    { spec: 'mime', name: 'By media type' },
    { spec: `mime:${slug(type)}`, name: type },
    { spec: `mime:${slug(type)}:${slug(subtype)}`, name: mime },
  ];
  return [path];
}

function collectionSets(names: string): OaiSet[][] {
  return collectionNames(names).map((name) => {
    const spec = /^[\w. -]+$/.test(name) ? slug(name.toLowerCase()) : idOf(name);
    return [
      { spec: 'collection', name: 'By collection' },
      { spec: `collection:${spec}`, name, collection: name },
    ];
  });
}

/** `pathsOf` maps a value in the register's column to the path of each set that it puts a record in. */
export const HIERARCHIES: { top: string; column: SetColumn; pathsOf: (value: string) => OaiSet[][] }[] = [
  { top: 'collection', column: 'collection', pathsOf: collectionSets },
  { top: 'mime', column: 'mime', pathsOf: mimeSets },
  { top: 'seed', column: 'seeds', pathsOf: seedSets },
];

/** A header names only the lowest sets. */
export function setSpecsOf(catalog: Catalog, entry: Pick<Registration, SetColumn>): string[] {
  const sets = HIERARCHIES.flatMap(({ column, pathsOf }) => {
    const value = entry[column];
    return value ? pathsOf(value).flatMap((path) => path.at(-1) ?? []) : [];
  });
  return sets.filter((set) => mayBeNamed(catalog, set)).map(({ spec }) => spec);
}

/** The spec of a collection spells its name, which stays in while the collection is closed. */
export function mayBeNamed({ access }: Catalog, { collection }: OaiSet): boolean {
  return collection === undefined || access.allowsCollection(collection);
}
