// A seed belongs to the collections that its row names, and takes settings and closures from them.
import type { Collection } from '../api/collections.ts';
import type { SeedRow } from '../api/seeds.ts';
import { effectiveSettings, type OwnSettings, repetition, type SeedSettings } from '../api/settings.ts';
import { strictestAccess } from '../metadata/access.ts';

/** The cell is kept among a row's own columns, where earlier versions have put a column with this heading. */
export const COLLECTION_HEADING = 'Collection';

/** This is what a collection hands down to its seeds. */
export type CollectionRules = Pick<Collection, 'access' | 'settings'>;

/** Reads names that are parted by semicolons or lines, each once. */
export function collectionNames(cell: string): string[] {
  const names = cell.split(/[;\n]/).map((name) => name.normalize().replace(/\s+/g, ' ').trim());
  return [...new Set(names.filter(Boolean))];
}

/** Names that differ only in case or spacing mean one collection. */
export function collectionKey(name: string): string {
  return collectionNames(name).join(';').toLowerCase();
}

export function collectionsOf({ extra }: Pick<SeedRow, 'extra'>): string[] {
  const cell = extra[COLLECTION_HEADING];
  return cell ? collectionNames(cell) : [];
}

/** Returns the row in these collections. A cell that already says so is left as it was typed. */
export function withCollections(row: SeedRow, names: string[]): SeedRow {
  const cell = [...new Set(names)].join('; ');
  if (cell === collectionsOf(row).join('; ')) return row;
  const extra: SeedRow['extra'] = { ...row.extra, [COLLECTION_HEADING]: cell };
  if (cell === '') delete extra[COLLECTION_HEADING];
  return { ...row, extra };
}

/** Returns the function that finds a row's collections among `all`, in the order of its cell. */
export function collectionFinder(all: Collection[]): (row: Pick<SeedRow, 'extra'>) => Collection[] {
  const byKey = new Map(all.map((one) => [collectionKey(one.name), one]));
  return (row) => collectionsOf(row).flatMap((name) => byKey.get(collectionKey(name)) ?? []);
}

/**
 * Returns the settings that hold where a row says nothing. Where its collections differ, the one that is named first
 * decides. But the seed repeats as often as any of them asks, and is paused if any of them is.
 */
export function inheritedSettings(defaults: OwnSettings, collections: CollectionRules[]): SeedSettings {
  const layers = collections.map(({ settings }) => settings);
  const merged = effectiveSettings(defaults, ...layers.toReversed());
  const repeat = repetition.options.find((one) => one !== 'never' && layers.some((layer) => layer.repeat === one));
  return { ...merged, repeat: repeat ?? merged.repeat, paused: merged.paused || layers.some(({ paused }) => paused) };
}

/** The strictest of a row and its collections holds. Returns an empty text if none of them says anything. */
export function accessOf({ columns }: Pick<SeedRow, 'columns'>, collections: CollectionRules[]): string {
  return strictestAccess([columns.access ?? '', ...collections.map(({ access }) => access)]);
}

/** Returns the values in a field of a collection's record, which people part by semicolons or lines. */
export function valuesIn(text = ''): string[] {
  return text.split(/[;\n]/).flatMap((value) => value.trim() || []);
}
