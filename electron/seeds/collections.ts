import { type Collection, collection } from '../../shared/api/collections.ts';
import type { SeedRow } from '../../shared/api/seeds.ts';
import { collectionKey, collectionsOf } from '../../shared/sheet/collections.ts';

/** Knows an archive's collections: those that have a record, and those that only a row's cell names. */
export class Collections {
  /** The keys are those of `collectionKey`. */
  readonly described = new Map<string, Collection>();
  /** Each has its first spelling, and the number of rows that name it. */
  private readonly named = new Map<string, { name: string; rows: number }>();

  /** Follows the change of a row. */
  count(before: SeedRow | undefined, now: SeedRow | null): void {
    for (const name of before ? collectionsOf(before) : []) {
      const known = this.named.get(collectionKey(name));
      if (known && --known.rows === 0) this.named.delete(collectionKey(name));
    }
    for (const name of now ? collectionsOf(now) : []) {
      const known = this.named.get(collectionKey(name)) ?? { name, rows: 0 };
      this.named.set(collectionKey(name), { ...known, rows: known.rows + 1 });
    }
  }

  find(name: string): Collection | undefined {
    const key = collectionKey(name);
    const named = this.named.get(key);
    return this.described.get(key) ?? (named && collection.parse({ name: named.name }));
  }

  list(): Collection[] {
    const keys = new Set([...this.described.keys(), ...this.named.keys()]);
    return [...keys]
      .flatMap((key) => this.find(key) ?? [])
      .sort((one, other) => one.name.localeCompare(other.name, 'en'));
  }

  /** Returns the row's collections that have something to hand down. */
  of(row: SeedRow): Collection[] {
    if (this.described.size === 0) return [];
    return collectionsOf(row).flatMap((name) => this.described.get(collectionKey(name)) ?? []);
  }

  /** Returns what a collection that was renamed is called now. A name that is in use stands for itself. */
  presentName(name: string): string {
    const key = collectionKey(name);
    if (this.described.has(key) || this.named.has(key)) return name;
    const hadName = ({ formerNames }: Collection) => formerNames.some((former) => collectionKey(former) === key);
    return [...this.described.values()].find(hadName)?.name ?? name;
  }
}
