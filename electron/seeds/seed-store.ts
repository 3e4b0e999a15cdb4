import { MAX_SEEDS, type Seed, type SeedRow, seedRow } from '../../shared/api/seeds.ts';
import { effectiveSettings, type OwnSettings, ownSettings } from '../../shared/api/settings.ts';
import { Problem } from '../../shared/problem.ts';
import { allCollections, collectionNames, collectionsOf } from '../../shared/sheet/collections.ts';
import type { Change, Feed, Journal, PlacedEntry } from '../archive/journal/journal.ts';
import { closedUntil } from '../../shared/metadata/access.ts';

const COLLECTIONS_NAMED = 20;

/** Holds the archive's seed spreadsheet and its default settings, as its journal has them. */
export class SeedStore {
  private readonly feed: Feed;
  private readonly state = { defaults: {} as OwnSettings, rows: new Map<string, SeedRow>() };
  /** Remembers the access of each row that was removed while it was closed. */
  private readonly closedWhenRemoved = new Map<string, string>();

  constructor(private readonly journal: Journal) {
    this.feed = journal.feed({
      kinds: ['seed', 'defaults'],
      reset: () => {
        this.state.defaults = {};
        this.state.rows.clear();
        this.closedWhenRemoved.clear();
      },
      apply: (entry) => this.apply(entry),
    });
  }

  get defaults(): OwnSettings {
    this.feed.deliver();
    return this.state.defaults;
  }

  private get rows(): Map<string, SeedRow> {
    this.feed.deliver();
    return this.state.rows;
  }

  list(): SeedRow[] {
    return [...this.rows.values()];
  }

  find(url: string): SeedRow | undefined {
    return this.rows.get(url);
  }

  /** Finds a collection by its name in any case. */
  collection(typed: string): { name: string; seeds: string[] } {
    const rows = this.list();
    const isMeant = (name: string) => name.toLowerCase() === collectionNames(typed).join(';').toLowerCase();
    const names = allCollections(rows);
    const name = names.find(isMeant);
    if (name) return { name, seeds: rows.filter((row) => collectionsOf(row).some(isMeant)).map(({ url }) => url) };
    const known = new Intl.ListFormat('en').format(names.slice(0, COLLECTIONS_NAMED));
    const remedy = known ? `It has ${known}.` : 'Name one in the seed spreadsheet’s column Collection.';
    throw new Problem(`This archive has no collection “${typed.slice(0, 200)}”. ${remedy}`);
  }

  /** Returns the seed as it would be captured now. */
  get(url: string): Seed {
    const row = this.rows.get(url);
    if (!row) throw new Problem(`${url} is not a seed of this archive. Add it first.`);
    return { url, settings: { ...effectiveSettings(this.defaults, row.settings), gzip: this.defaults.gzip ?? true } };
  }

  /** Returns each seed once, however often it is named. */
  getAll(urls: Iterable<string>): Seed[] {
    return Array.from(new Set(urls), (url) => this.get(url));
  }

  /** Removes, then puts whole rows, and returns those as stored. `Workspace.changeSeeds` has checked their addresses. */
  change(remove: string[], given: SeedRow[]): SeedRow[] {
    const put = given.map((row) => this.withEarlierAccess(row));
    const values = new Map<string, SeedRow | null>([
      ...remove.map((url) => [url, null] as const),
      ...put.map((row) => [row.url, row] as const),
    ]);
    const changes = Array.from(values, ([key, value]) => ({
      kind: 'seed',
      key,
      value,
      replaced: this.rows.get(key) ?? null,
    }));
    const growth = changes.filter(({ value }) => value).length - changes.filter(({ replaced }) => replaced).length;
    if (this.rows.size + growth > MAX_SEEDS)
      throw new Problem(`An archive holds at most ${MAX_SEEDS} seeds. Start another one.`);
    this.record(changes);
    return put;
  }

  setDefaults(value: OwnSettings): void {
    this.record([{ kind: 'defaults', key: 'settings', value, replaced: this.defaults }]);
  }

  private record(all: Change[]): void {
    const changes = all.filter(({ value, replaced }) => JSON.stringify(value) !== JSON.stringify(replaced));
    this.journal.append(changes);
  }

  /** Pasting the address of a closed seed again must not open its old captures. Only setting its access does that. */
  private withEarlierAccess(row: SeedRow): SeedRow {
    const access = this.rows.has(row.url) || row.columns.access ? undefined : this.closedWhenRemoved.get(row.url);
    return access ? { ...row, columns: { ...row.columns, access } } : row;
  }

  private apply(entry: PlacedEntry): void {
    const { state } = this;
    if (entry.kind === 'defaults') {
      state.defaults = this.journal.read(entry, ownSettings) ?? state.defaults;
      return;
    }
    const row = this.journal.read(entry, seedRow.nullable());
    if (row) {
      state.rows.set(entry.key, row);
      this.closedWhenRemoved.delete(entry.key);
    } else if (row === null) {
      const access = state.rows.get(entry.key)?.columns.access;
      if (access && closedUntil(access) > 0) this.closedWhenRemoved.set(entry.key, access);
      state.rows.delete(entry.key);
    }
  }
}
