import type { SeedRow } from '../../shared/api/seeds.ts';
import type { OwnSettings } from '../../shared/api/settings.ts';
import { closedUntil } from '../../shared/metadata/access.ts';
import { addressesOf } from '../../shared/sheet/addresses.ts';
import { accessOf } from '../../shared/sheet/collections.ts';
import { Collections } from './collections.ts';

/** Holds what the journal's entries on seeds add up to. */
export class SheetState {
  defaults: OwnSettings = {};
  readonly rows = new Map<string, SeedRow>();
  /** Maps each former address to the present one. */
  readonly moves = new Map<string, string>();
  /** Each address that has had a row keeps its place in the sheet, and hands it on to the seed's next address. */
  readonly places = new Map<string, number>();
  readonly collections = new Collections();
  /** Remembers the access of each address that lost its row while it was closed. */
  readonly closedWhenRemoved = new Map<string, string>();

  put(url: string, row: SeedRow | null): void {
    const before = this.rows.get(url);
    const access = before ? accessOf(before, this.collections.of(before)) : '';
    for (const address of before ? addressesOf(before) : []) {
      if (this.moves.get(address) === url) this.moves.delete(address);
      if (closedUntil(access) > 0) this.closedWhenRemoved.set(address, access);
    }
    this.collections.count(before, row);
    if (!row) return void this.rows.delete(url);
    this.rows.set(url, row);
    for (const address of addressesOf(row)) this.closedWhenRemoved.delete(address);
    for (const former of row.formerUrls ?? []) this.moves.set(former, url);
    if (!before) this.places.set(url, this.places.get(row.formerUrls?.[0] ?? url) ?? this.places.size);
  }
}
