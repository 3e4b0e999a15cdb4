// Makes, changes, renames and removes a collection, together with the cells that name it.
import { type Collection, MAX_COLLECTION_NAME } from '../../shared/api/collections.ts';
import type { SeedRow } from '../../shared/api/seeds.ts';
import { closedUntil, parseAccess } from '../../shared/metadata/access.ts';
import { Problem } from '../../shared/problem.ts';
import { collectionKey, collectionNames, collectionsOf, withCollections } from '../../shared/sheet/collections.ts';
import type { SeedStore } from './seed-store.ts';

interface CollectionEdit extends Omit<Collection, 'formerNames'> {
  replaces?: string;
  join: string[];
  leave: string[];
}

function parseName(typed: string): string {
  const [name] = collectionNames(typed);
  if (!name) throw new Problem('A collection needs a name.');
  if (/[;\n]/.test(typed)) throw new Problem('A semicolon parts the collections of a seed, so a name cannot hold one.');
  if (name.length > MAX_COLLECTION_NAME)
    throw new Problem(`A collection’s name has at most ${MAX_COLLECTION_NAME} characters. Shorten it.`);
  return name;
}

function existing(seeds: SeedStore, name: string): Collection {
  const { seeds: _members, ...found } = seeds.collection(name);
  return found;
}

/** Returns the rows that change when `rename` is applied to each row's names. */
function renamedRows(seeds: SeedStore, rename: (names: string[], row: SeedRow) => string[]): SeedRow[] {
  return seeds.list().flatMap((row) => {
    const changed = withCollections(row, rename(collectionsOf(row), row));
    return changed === row ? [] : changed;
  });
}

/** Returns the name as it is stored. */
export function saveCollection(seeds: SeedStore, { replaces, join, leave, ...edit }: CollectionEdit): string {
  const name = parseName(edit.name);
  const before = replaces === undefined ? undefined : existing(seeds, replaces);
  const oldKey = collectionKey(before?.name ?? name);
  const namesake = seeds.collections.find(name);
  if (namesake && namesake.name !== before?.name)
    throw new Problem(`There already is a collection “${namesake.name}”. Choose another name.`);

  const access = parseAccess(edit.access);
  const earlierNames = before ? [before.name, ...before.formerNames] : [];
  const after: Collection = {
    name,
    record: Object.fromEntries(
      Object.entries(edit.record).flatMap(([element, text]) => (text.trim() ? [[element, text.trim()]] : [])),
    ),
    access: closedUntil(access) > 0 ? access : '',
    settings: edit.settings,
    formerNames: earlierNames.filter((former) => collectionKey(former) !== collectionKey(name)),
  };
  const [joining, leaving] = [new Set(join), new Set(leave)];
  const rows = renamedRows(seeds, (names, { url }) => {
    const renamed = names.map((one) => (collectionKey(one) === oldKey ? name : one));
    if (leaving.has(url)) return renamed.filter((one) => one !== name);
    return joining.has(url) ? [...renamed, name] : renamed;
  });
  seeds.change([], rows, { collection: { before, after } });
  return name;
}

export function removeCollection(seeds: SeedStore, name: string): void {
  const before = existing(seeds, name);
  const rows = renamedRows(seeds, (names) => names.filter((one) => collectionKey(one) !== collectionKey(name)));
  seeds.change([], rows, { collection: { before } });
}
