import { DEFAULT_SETTINGS, effectiveSettings, type Rule, type SeedSettings } from '../../../shared/api/settings.ts';
import { isWithin } from '../../../shared/scope/rules.ts';
import { carryScope } from '../../../shared/scope/scope.ts';
import type { Archive } from '../../archive/archive.ts';
import { documentKeyOf, idOf, keyOf } from '../identity.ts';
import type { JournalState } from '../tables/journal-state.ts';
import { isWebAddress, levelsOfScope } from './levels.ts';

interface SeedScope {
  /** These are the pages that the seed's address has led to in its crawls. */
  landings: string[];
  /** These are the IDs of the records of its home pages. A landing outside its scope is none. */
  siteIds: string[];
  levels: string[];
  includes: string;
}

/** Knows which seeds' scopes hold an address. It covers every seed that has or had a row, or a capture. */
export class SeedScopes {
  private readonly scopes = new Map<string, SeedScope>();
  /** Each level has its seeds, and for each whether its address names the level. */
  private readonly levels = new Map<string, Map<string, boolean>>();
  /** The seeds of one list often share their rules that include further addresses. */
  private readonly byIncludes = new Map<string, { rules: Rule[]; seeds: Set<string> }>();
  private readonly sites = new Set<string>();
  private read = { basis: '', place: 0, landing: 0 };

  constructor(
    private readonly archive: Archive,
    private readonly state: JournalState,
  ) {}

  /** Takes in the rows and landings that have changed. */
  update(): void {
    const defaults = this.state.get('defaults') ?? '{}';
    const basis = `${this.archive.journal.generation} ${defaults}`;
    if (basis !== this.read.basis) {
      for (const known of [this.scopes, this.levels, this.byIncludes, this.sites]) known.clear();
      this.read = { basis, place: 0, landing: 0 };
    }
    const changed = new Set<string>();
    for (const { row, place } of this.state.seedRowsAfter(this.read.place)) {
      changed.add(row.url);
      this.read.place = place;
    }
    for (const { id, seed, url } of this.archive.holdings.landingsAfter(this.read.landing)) {
      this.scopeOf(seed).landings.push(url);
      changed.add(seed);
      this.read.landing = id;
    }
    for (const seed of [...changed].filter(isWebAddress))
      this.register(seed, effectiveSettings(JSON.parse(defaults), this.state.seedRow(seed)?.row.settings ?? {}));
  }

  /** Returns the most specific seeds at a level: those that name it if there are any, and else those that hold it. */
  seedsAt(level: string): string[] {
    const all = [...(this.levels.get(level) ?? [])];
    const naming = all.filter(([, names]) => names);
    return (naming.length > 0 ? naming : all).map(([seed]) => seed);
  }

  hasSeedsAt(level: string): boolean {
    return this.levels.has(level);
  }

  /** Returns groups of seeds, each with a test of whether their rules include an address. */
  includingRules(): { seeds: string[]; includes: (url: string) => boolean }[] {
    return Array.from(this.byIncludes.values(), ({ rules, seeds }) => {
      const settings = { ...DEFAULT_SETTINGS, rules, maxPathSegments: null };
      return { seeds: [...seeds], includes: (url) => isWithin(settings, [], url) };
    });
  }

  siteIdsOf(seed: string): string[] {
    return this.scopes.get(seed)?.siteIds ?? [];
  }

  isSite(id: string): boolean {
    return this.sites.has(id);
  }

  private scopeOf(seed: string): SeedScope {
    const scope = this.scopes.get(seed) ?? { landings: [], siteIds: [], levels: [], includes: '' };
    this.scopes.set(seed, scope);
    return scope;
  }

  private register(seed: string, { scope: kind, rules }: SeedSettings): void {
    const scope = this.scopeOf(seed);
    for (const level of scope.levels) this.levels.get(level)?.delete(seed);
    this.byIncludes.get(scope.includes)?.seeds.delete(seed);

    const carried = scope.landings.filter(isWebAddress).flatMap((url) => {
      const roots = carryScope({ kind, roots: [seed] }, seed, url)?.roots;
      return roots ? { url, roots } : [];
    });
    const roots = new Set(carried.length > 0 ? carried.flatMap((landing) => landing.roots) : [seed]);
    const keys = [seed, ...carried.map(({ url }) => url)].flatMap((url) => [keyOf(url), documentKeyOf(url)]);
    scope.siteIds = [...new Set(keys)].map(idOf);
    for (const id of scope.siteIds) this.sites.add(id);
    scope.levels = [];
    for (const [level, names] of [...roots].flatMap((root) => [...levelsOfScope(root, kind)])) {
      const seeds = this.levels.get(level) ?? new Map<string, boolean>();
      this.levels.set(level, seeds.set(seed, names || (seeds.get(seed) ?? false)));
      scope.levels.push(level);
    }

    const accepting = rules.filter(({ accept }) => accept);
    scope.includes = JSON.stringify(accepting);
    if (accepting.length === 0) return;
    const group = this.byIncludes.get(scope.includes) ?? { rules: accepting, seeds: new Set<string>() };
    this.byIncludes.set(scope.includes, group);
    group.seeds.add(seed);
  }
}
