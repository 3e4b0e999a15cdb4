import QuickLRU from 'quick-lru';
import { closedUntil } from '../../../shared/metadata/access.ts';
import { indexKeysOf } from '../hierarchy.ts';
import { documentKeyOf, idOf, keyOf } from '../identity.ts';
import type { JournalState } from '../tables/journal-state.ts';
import { foldersOf, isWebAddress, levelsOf } from './levels.ts';
import type { SeedScopes } from './seed-scopes.ts';

export interface AddressRule {
  /** This is the seed's address, or the ID of a folder's index page. */
  source: string;
  /** This is 0 for a rule that opens. */
  closedUntil: number;
}

const REMEMBERED = 50_000;

function strictest(rules: (AddressRule | undefined)[]): AddressRule | undefined {
  return rules.reduce((most, rule) => (rule && rule.closedUntil > (most?.closedUntil ?? -1) ? rule : most), undefined);
}

/**
 * These are the journal's rules on access at one moment. They hold for addresses, and so need neither a capture nor a
 * record: a lost WARC or the order of a crawl cannot change what they say.
 */
export class AddressRules {
  readonly hasRecordRules: boolean;
  readonly isEmpty: boolean;
  private readonly bySeed = new Map<string, number | undefined>();
  /** Tells by the ID of a document's record until when one of its routes is closed. */
  private readonly byRoutes = new Map<string, number>();
  private readonly byLevel = new Map<string, AddressRule | undefined>();
  private readonly byFolder = new QuickLRU<string, AddressRule | null>({ maxSize: REMEMBERED });
  private readonly byUrl = new QuickLRU<string, AddressRule | null>({ maxSize: REMEMBERED });
  private readonly including: { rule: AddressRule; includes: (url: string) => boolean }[] = [];

  /** The seeds in `named` count as open. */
  constructor(
    private readonly state: JournalState,
    private readonly scopes: SeedScopes,
    private readonly named: Set<string>,
    routeUrls: () => string[],
  ) {
    this.hasRecordRules = state.recordsWithAccess(1).length > 0;
    this.isEmpty = !this.hasRecordRules && !state.hasClosedSeeds;
    if (this.isEmpty) return;
    for (const url of this.hasRecordRules ? routeUrls() : []) {
      const id = idOf(documentKeyOf(url));
      const until = this.ofRecord(idOf(keyOf(url))) ?? 0;
      if (until > (this.byRoutes.get(id) ?? 0)) this.byRoutes.set(id, until);
    }
    scopes.update();
    for (const { seeds, includes } of scopes.includingRules()) {
      const rule = this.strictestOf(seeds);
      if (rule?.closedUntil) this.including.push({ rule, includes });
    }
  }

  /**
   * Returns undefined where nobody has set an access on the record. What was closed where it came from stays so.
   * A document can show any of its routes, so it is closed as long as one of them is.
   */
  ofRecord(id: string): number | undefined {
    if (!this.hasRecordRules) return undefined;
    const access = this.state.accessOf(id);
    const own = access === undefined ? this.state.received(id)?.closedUntil || undefined : closedUntil(access);
    const ofRoutes = this.byRoutes.get(id);
    return ofRoutes === undefined ? own : Math.max(own ?? 0, ofRoutes);
  }

  /** Returns undefined where neither the seed's row nor the record of its site says anything. */
  ofSeed(seed: string): number | undefined {
    if (this.named.has(seed)) return 0;
    if (this.isEmpty) return undefined;
    if (!this.bySeed.has(seed)) this.bySeed.set(seed, this.ofSite(seed) ?? this.ofRow(seed));
    return this.bySeed.get(seed);
  }

  /** Returns the most specific rule for an address. A seed that says nothing leaves it to the seeds around it. */
  at(url: string): AddressRule | undefined {
    if (this.isEmpty) return undefined;
    if (!this.byUrl.has(url)) this.byUrl.set(url, (isWebAddress(url) && this.find(url)) || null);
    return this.byUrl.get(url) ?? undefined;
  }

  private find(url: string): AddressRule | undefined {
    const { exact, folders, domain } = levelsOf(url);
    const recordFolders = this.hasRecordRules ? foldersOf(documentKeyOf(url)) : [];
    let rule = this.atLevel(exact);
    for (const [depth, folder] of folders.entries())
      rule ??= strictest([this.atLevel(folder), this.ofFolder(recordFolders[depth])]);
    return (
      rule ?? this.atLevel(domain) ?? strictest(this.including.map((one) => (one.includes(url) ? one.rule : undefined)))
    );
  }

  private atLevel(level: string): AddressRule | undefined {
    if (!this.scopes.hasSeedsAt(level)) return undefined;
    if (!this.byLevel.has(level)) this.byLevel.set(level, this.strictestOf(this.scopes.seedsAt(level)));
    return this.byLevel.get(level);
  }

  private strictestOf(seeds: string[]): AddressRule | undefined {
    return strictest(
      seeds.map((source) => {
        const until = this.ofSeed(source);
        return until === undefined ? undefined : { source, closedUntil: until };
      }),
    );
  }

  /** A closed index page closes its folder. The record of a site speaks through its seed's scope instead. */
  private ofFolder(folder: string | undefined): AddressRule | undefined {
    if (folder === undefined) return undefined;
    if (!this.byFolder.has(folder)) {
      const ids = indexKeysOf(folder).map(idOf);
      const rules = ids.map((source) => ({ source, closedUntil: this.ofRecord(source) ?? 0 }));
      const closing = rules.filter((rule) => rule.closedUntil > 0 && !this.scopes.isSite(rule.source));
      this.byFolder.set(folder, strictest(closing) ?? null);
    }
    return this.byFolder.get(folder) ?? undefined;
  }

  private ofSite(seed: string): number | undefined {
    if (!this.hasRecordRules) return undefined;
    const setAt = (address: string) => this.scopes.siteIdsOf(address).flatMap((id) => this.ofRecord(id) ?? []);
    const own = setAt(seed);
    if (own.length > 0) return Math.max(...own);
    // A site that was closed by its record is closed at its other addresses too.
    const elsewhere = Math.max(0, ...this.state.addressesOf(seed).flatMap(setAt));
    return elsewhere > 0 ? Math.max(elsewhere, this.ofRow(seed) ?? 0) : undefined;
  }

  /** A row that was removed can keep its captures closed, and opens nothing. */
  private ofRow(seed: string): number | undefined {
    const kept = this.state.seedRow(seed);
    const access = kept?.row.columns.access;
    if (!access) return undefined;
    return kept.isRemoved ? closedUntil(access) || undefined : closedUntil(access);
  }
}
