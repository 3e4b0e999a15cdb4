// A seed belongs to the collections that its row names.
import type { SeedRow } from '../api/seeds.ts';

/** The cell is kept among a row's own columns, where earlier versions have put a column with this heading. */
export const COLLECTION_HEADING = 'Collection';

/** Reads names that are parted by semicolons or lines, each once. */
export function collectionNames(cell: string): string[] {
  const names = cell.split(/[;\n]/).map((name) => name.normalize().replace(/\s+/g, ' ').trim());
  return [...new Set(names.filter(Boolean))];
}

export function collectionsOf({ extra }: Pick<SeedRow, 'extra'>): string[] {
  return collectionNames(extra[COLLECTION_HEADING] ?? '');
}

export function allCollections(rows: SeedRow[]): string[] {
  return [...new Set(rows.flatMap(collectionsOf))].sort((one, other) => one.localeCompare(other, 'en'));
}
