import { effectiveSettings } from '../../../shared/api/settings.ts';
import { siteOf } from '../../../shared/url/near-key.ts';
import type { Archive } from '../../archive/archive.ts';
import { folderOfIndex } from '../hierarchy.ts';
import { keyOf } from '../identity.ts';
import type { IndexQueue } from '../tables/index-queue.ts';
import type { JournalState, KeptRow } from '../tables/journal-state.ts';
import type { Records } from '../tables/records.ts';
import { isWebAddress, levelsOfScope } from './levels.ts';
import { readRules } from './takedowns.ts';

interface Dependencies {
  archive: Archive;
  state: JournalState;
  records: Records;
  queue: IndexQueue;
}

/**
 * Finds the records whose access may have changed, so that the search index and the register follow. A run of changes
 * is collected first, which queues each record once however many seeds' scopes hold it.
 */
export class AccessChanges {
  private readonly seeds = new Set<string>();
  private readonly prefixes = new Set<string>();
  private readonly cases = new Set<string>();
  private isEverywhere = false;

  constructor(private readonly dependencies: Dependencies) {}

  ofRow(before: KeptRow | undefined, now: KeptRow): void {
    const differs = (read: (kept: KeptRow) => unknown) =>
      JSON.stringify(before && read(before)) !== JSON.stringify(read(now));
    if (differs(({ row }) => row.columns.access)) this.seeds.add(now.row.url);
    if (!this.hasRules()) return;
    if (!before || before.isRemoved !== now.isRemoved) this.seeds.add(now.row.url);
    else if (differs(({ row }) => row.settings)) this.isEverywhere = true;
  }

  ofRecord(id: string): void {
    const record = this.dependencies.records.placeById(id);
    // A record that is gone may still have pages below it, and a route closes its document with all below that.
    if (!record || record.key.includes('#')) this.isEverywhere = true;
    else if (record.depth === 0)
      for (const seed of record.seeds.flatMap((one) => this.dependencies.state.addressesOf(one))) this.seeds.add(seed);
    const folder = record && folderOfIndex(record.key);
    if (folder) this.prefixes.add(folder);
  }

  /** `id` names a takedown or an erasure. */
  ofCase(id: string): void {
    this.cases.add(id);
  }

  ofAllScopes(): void {
    this.isEverywhere ||= this.hasRules();
  }

  /** A seed's scope moves along when a crawl finds that its address redirects. */
  followLandings(): void {
    const { archive, state } = this.dependencies;
    const landings = archive.holdings.landingsAfter(Number(state.get('landings') ?? 0));
    if (landings.length === 0) return;
    archive.cache.transaction(() => {
      for (const { seed, url } of this.hasRules() ? landings : []) {
        if (url === seed && state.seedRow(seed)) continue;
        this.addScope(seed, seed);
        this.addScope(seed, url);
      }
      this.queueRecords();
      state.set('landings', String(landings.at(-1)?.id));
    });
  }

  queueRecords(): void {
    const { queue, archive } = this.dependencies;
    const landings = this.seeds.size > 0 ? archive.holdings.landingsAfter(0) : [];
    for (const { seed, url } of landings) if (this.seeds.has(seed)) this.addScope(seed, url);
    for (const seed of this.seeds) this.addScope(seed, seed);
    if (this.cases.size > 0) this.addCases();
    if (this.isEverywhere) queue.addAll();
    else {
      for (const seed of this.seeds) queue.addHeldBy(seed);
      let outer: string | undefined;
      for (const prefix of [...this.prefixes].sort()) {
        if (outer !== undefined && prefix.startsWith(outer)) continue;
        outer = prefix;
        queue.addBelow(prefix);
      }
    }
    this.seeds.clear();
    this.prefixes.clear();
    this.cases.clear();
    this.isEverywhere = false;
  }

  private addCases(): void {
    const { journal, captures } = this.dependencies.archive;
    for (const { url, isPrefix } of readRules(journal).filter(({ id }) => this.cases.has(id))) {
      if (!isWebAddress(url)) this.prefixes.add(keyOf(url));
      // The keys of records spell a folder in many ways, but its site in one.
      else if (isPrefix) this.prefixes.add(`${siteOf(new URL(url))}/`);
      else for (const twin of [{ url }, ...captures.near(url, '')]) this.prefixes.add(keyOf(twin.url));
    }
  }

  private addScope(seed: string, root: string): void {
    const { state } = this.dependencies;
    if (!isWebAddress(root)) return;
    const defaults = JSON.parse(state.get('defaults') ?? '{}');
    const { scope, rules } = effectiveSettings(defaults, state.seedRow(seed)?.row.settings ?? {});
    // The keys of records begin with their host, so no range holds a domain or what a rule includes.
    if (scope === 'domain' || rules.some(({ accept }) => accept)) this.isEverywhere = true;
    for (const level of levelsOfScope(root, scope).keys()) this.prefixes.add(level.replace(/^=|\?.*/gs, ''));
  }

  private hasRules(): boolean {
    const { state } = this.dependencies;
    return state.hasClosedSeeds || state.recordsWithAccess(1).length > 0;
  }
}
