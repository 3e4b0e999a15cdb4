// This is the one rule for all that leaves the archive. No route out has a filter of its own.
import { closedUntil, FOREVER } from '../../../shared/metadata/access.ts';
import type { Problem } from '../../../shared/problem.ts';
import { collectionKey } from '../../../shared/sheet/collections.ts';
import type { Archive } from '../../archive/archive.ts';
import { type Capture, isRendering, pageUrlOf } from '../../archive/capture.ts';
import { renderingOf, snapshotTextsOf } from '../../archive/rendering.ts';
import type { Holder } from '../../archive/tables/holding-index.ts';
import { isDescribable } from '../drafting/objects.ts';
import { documentKeyOf, HARVESTED_URN, idOf, keyOf } from '../identity.ts';
import type { Mention, Provenance } from '../provenance.ts';
import type { JournalState } from '../tables/journal-state.ts';
import type { CatalogRecord, RecordPlace, Records } from '../tables/records.ts';
import { AddressRules } from './address-rules.ts';
import { CoveredParts } from './covered-parts.ts';
import type { SeedScopes } from './seed-scopes.ts';
import { TakedownRules } from './takedowns.ts';
import { doubtfulSeeds, journalProblem } from './uncertainty.ts';

interface Dependencies {
  archive: Archive;
  state: JournalState;
  records: Records;
  provenance: Provenance;
  scopes: SeedScopes;
  /** Returns the seeds of the crawls that have lost records. */
  incompleteSeeds: () => Set<string>;
  /** Brings `state` and the withdrawals up to the journal. */
  followJournal: () => void;
}

/** This is all that stays the same until the journal changes, or a seed lands somewhere new. */
interface Snapshot {
  revision: string;
  rules: AddressRules;
  takedowns: TakedownRules;
  coveredParts: CoveredParts;
  problem: Problem | undefined;
  doubtful: Set<string>;
}

/**
 * A version stays in if it is withdrawn, was captured while signed in, lies at an address that a rule closes, or inherits
 * a closure. A record inherits from its higher page, or else the strictest access of its seeds. What has no record, such
 * as a style sheet, follows the pages that loaded it. Only an Open that a person set on a record lifts a closure.
 * What a takedown covers stays in whatever is opened or named.
 */
export class Access {
  private snapshot: Snapshot | undefined;

  constructor(
    private readonly dependencies: Dependencies,
    private readonly named = new Set<string>(),
    private readonly takesWithdrawn = false,
  ) {}

  /** Returns the same rule, but letting out these: seeds by address, and records by ID, number or address. */
  including(names: string[]): Access {
    return new Access(this.dependencies, new Set([...this.named, ...names, ...names.map(keyOf)]));
  }

  /** Returns the same rule for the report of one crawl, which a reviewer may save after rejecting that crawl. */
  withWithdrawn(): Access {
    return new Access(this.dependencies, this.named, true);
  }

  /** While this is set, nothing at all may leave. */
  get problem(): Problem | undefined {
    return this.now().problem;
  }

  get doubtfulSeeds(): Set<string> {
    return this.now().doubtful;
  }

  /** Which seeds are in doubt depends on which records exist, so the catalog calls this when it has drafted some. */
  reconsiderDoubts(): void {
    if (this.snapshot?.doubtful.size) this.snapshot = undefined;
  }

  allowsRecord(record: CatalogRecord): boolean {
    const now = this.now();
    if (now.problem || now.takedowns.covers(record)) return false;
    if (record.isSignedIn && !this.isIncluded(record)) return false;
    // The record describes this capture until it has been drafted again.
    if (!this.takesWithdrawn && this.dependencies.archive.captures.isWithdrawn(record.capture ?? 0)) return false;
    if (now.rules.isEmpty) return true;
    if (!record.isIndexed && now.rules.hasRecordRules) return false;
    return this.closure(record, now) <= Date.now();
  }

  allowsSeed(seed: string): boolean {
    const { problem, rules, takedowns } = this.now();
    return (
      !problem && !takedowns.coversSeed(seed) && (rules.ofSeed(seed) ?? rules.at(seed)?.closedUntil ?? 0) <= Date.now()
    );
  }

  /** Tells whether a collection's name may leave. */
  allowsCollection(name: string): boolean {
    if (this.now().problem) return false;
    return closedUntil(this.dependencies.state.collectionRules(collectionKey(name))?.access ?? '') <= Date.now();
  }

  allowsCapture(capture: Capture): boolean {
    const now = this.now();
    const url = pageUrlOf(capture);
    const version = isRendering(capture) ? this.dependencies.provenance.pageIn(capture.crawl, url) : capture;
    if (now.problem || this.hides(capture) || !version) return false;
    if (now.takedowns.covers(version) || (version !== capture && now.coveredParts.mayShow(capture, version)))
      return false;
    if (capture.restricted && !this.isIncludedCapture(version)) return false;
    if (now.rules.isEmpty) return true;
    return this.allowsVersion(version, now, new Set()) && (version === capture || this.allowsAllOn(url, now));
  }

  /** Judges an address that is only named, as in a log. One that was never captured goes by where it was found. */
  allowsUrl(url: string): boolean {
    const { archive, records, provenance } = this.dependencies;
    const captures = archive.captures.at(url);
    if (captures.length > 0) return captures.some((capture) => this.allowsCapture(capture));
    if (this.now().takedowns.coversAddress(url)) return false;
    const record = records.byUrl(url);
    if (record) return this.allowsRecord(record);
    const mentions = provenance.mentionsOf(url);
    const isOpen = ({ seed, via, isWithdrawn }: Mention) =>
      (!isWithdrawn || this.takesWithdrawn) &&
      (via && archive.captures.has(via) ? this.allowsUrl(via) : this.allowsSeed(seed));
    return this.allowsSeed(url) && (mentions.length === 0 || mentions.some(isOpen));
  }

  /** Returns when the record may leave by what people have set, whether or not it was captured while signed in. */
  closedUntil(record: RecordPlace & Pick<CatalogRecord, 'time'>): number {
    const now = this.now();
    if (now.takedowns.covers(record)) return FOREVER;
    return now.rules.isEmpty ? 0 : this.closure(record, now);
  }

  /** Tells whether a takedown covers a version, or the version that a record describes. */
  isTakenDown(version: { url: string; time: number }): boolean {
    return this.now().takedowns.covers(version);
  }

  /** Tells whether a version is withdrawn, and no version that is kept has the same content. */
  isContentWithdrawn({ url, time }: { url: string; time: number }): boolean {
    const versions = this.dependencies.archive.captures.at(url);
    const own = versions.find((version) => version.time === time);
    return own !== undefined && versions.every((version) => version.digest !== own.digest || version.withdrawn);
  }

  get hasTakedowns(): boolean {
    return !this.now().takedowns.isEmpty;
  }

  /** Tells whether a takedown covers a version, or a part that a script may have written into its text. */
  isTextTakenDown(version: Capture): boolean {
    const { archive } = this.dependencies;
    const { takedowns, coveredParts } = this.now();
    if (takedowns.isEmpty) return false;
    const renderings = [renderingOf(archive, version, 'text'), ...snapshotTextsOf(archive, version)];
    return takedowns.covers(version) || renderings.some((text) => text && coveredParts.mayShow(text, version));
  }

  /** A version's rendered text also has the words of its frames. Call this for a version that may leave. */
  allowsTextOf(version: Capture): boolean {
    const { archive, records } = this.dependencies;
    const now = this.now();
    if (this.isTextTakenDown(version)) return false;
    if (now.rules.isEmpty || !renderingOf(archive, version, 'text')) return true;
    const frames = records.embeddedIn(documentKeyOf(version.url)).filter(({ kind }) => kind === 'page');
    return frames.every((frame) => this.closure(frame, now) <= Date.now());
  }

  isSeedTakenDown(seed: string): boolean {
    return this.now().takedowns.coversSeed(seed);
  }

  private hides({ withdrawn }: { withdrawn: number }): boolean {
    return withdrawn === 1 && !this.takesWithdrawn;
  }

  private now(): Snapshot {
    const { archive, state, records, scopes, incompleteSeeds, followJournal } = this.dependencies;
    const revisionNow = () => `${archive.journal.revision} ${archive.holdings.lastLanding}`;
    if (this.snapshot?.revision === revisionNow()) return this.snapshot;
    followJournal();
    const rules = new AddressRules(state, scopes, this.named, () => archive.captures.routeUrls());
    const doubtful = rules.hasRecordRules
      ? doubtfulSeeds(incompleteSeeds(), { state, records, rules })
      : new Set<string>();
    const takedowns = TakedownRules.inForce(archive.journal);
    const coveredParts = new CoveredParts(archive, takedowns);
    const problem = journalProblem(archive);
    this.snapshot = { revision: revisionNow(), rules, takedowns, coveredParts, problem, doubtful };
    return this.snapshot;
  }

  private closure(record: RecordPlace, now: Snapshot): number {
    if (this.isNamed(record)) return 0;
    const { rules, doubtful } = now;
    const ofSeeds = (seeds: string[]) => seeds.reduce((latest, seed) => Math.max(latest, rules.ofSeed(seed) ?? 0), 0);
    const rule = rules.at(record.url);
    const setter = rules.hasRecordRules ? this.nearestWithAccess(record, rules) : undefined;
    const isDoubtful =
      setter?.record !== record && record.seeds.some((seed) => doubtful.has(seed) && !this.named.has(seed));
    if (isDoubtful) return FOREVER;
    if (!setter) return Math.max(rule?.closedUntil ?? 0, ofSeeds(record.seeds));
    // An Open lifts only the closures that the opened record itself is under.
    const isLifted = setter.record === record || rules.at(setter.record.url)?.source === rule?.source;
    const otherSeeds = record.seeds.filter((seed) => !setter.record.seeds.includes(seed));
    return Math.max(setter.closedUntil, isLifted ? 0 : (rule?.closedUntil ?? 0), ofSeeds(otherSeeds));
  }

  /** Returns the record itself or the nearest page above it on which an access is set. */
  private nearestWithAccess(record: RecordPlace, rules: AddressRules) {
    const { records } = this.dependencies;
    const passed = new Set<number>();
    let at: RecordPlace | undefined = record;
    while (at && !passed.has(at.number)) {
      passed.add(at.number);
      const own = rules.ofRecord(at.id);
      const isNamedSite = at.kind === 'site' && at.seeds.some((seed) => this.named.has(seed));
      if (own !== undefined) return { record: at, closedUntil: isNamedSite ? 0 : own };
      // The page on which it was found may have lost its record, and not its rule.
      const ofVia = at.viaKey ? rules.ofRecord(idOf(at.viaKey)) : undefined;
      if (ofVia && !records.placeByKey(at.viaKey ?? '')) return { record: at, closedUntil: ofVia };
      at = at.parent === null ? undefined : records.placeByNumber(at.parent);
    }
    return undefined;
  }

  /** A record that is named brings along what it shows, but not the pages below it. */
  private isNamed(record: RecordPlace): boolean {
    if (this.named.size === 0) return false;
    const has = ({ id, key, number }: RecordPlace) => [id, key, String(number)].some((name) => this.named.has(name));
    if (has(record)) return true;
    if (!record.isEmbedded || record.parent === null || this.now().rules.ofRecord(record.id) !== undefined)
      return false;
    const page = this.dependencies.records.placeByNumber(record.parent);
    return page !== undefined && has(page);
  }

  private isIncluded(record: RecordPlace): boolean {
    return this.isNamed(record) || record.seeds.some((seed) => this.named.has(seed));
  }

  private isIncludedCapture(capture: Capture): boolean {
    if (this.named.size === 0) return false;
    const { records, provenance } = this.dependencies;
    const own = records.placeByKey(keyOf(capture.url));
    if (own) return this.isIncluded(own);
    return provenance.holdersOf(capture).some(({ seed, via, role }) => {
      const page = via && role !== 'page' ? records.placeByKey(documentKeyOf(via)) : undefined;
      return this.named.has(seed) || (page !== undefined && this.isNamed(page));
    });
  }

  private allowsVersion(capture: Capture, now: Snapshot, passed: Set<number>): boolean {
    const { records, archive } = this.dependencies;
    const holders = archive.holdings.holdersOf(capture).filter((holder) => !this.hides(holder));
    const record = records.placeByKey(keyOf(capture.url));
    if (record?.isIndexed) {
      // A seed that has only just captured it is not in the record yet.
      const seeds = [...new Set([...record.seeds, ...holders.map(({ seed }) => seed)])];
      return this.closure({ ...record, seeds }, now) <= Date.now();
    }
    const own = now.rules.ofRecord(idOf(keyOf(capture.url)));
    if (own !== undefined) return own <= Date.now();
    // A local file has no holder. Of a capture of the web that has none, nothing tells whose it is.
    if (holders.length === 0) return capture.url.startsWith('urn:') && !capture.url.startsWith(HARVESTED_URN);
    if (passed.has(capture.id)) return false;
    passed.add(capture.id);
    const allows = (holder: Holder) => this.allowsThrough(capture, holder, now, new Set(passed));
    // A page or a picture will get a record, which takes the strictest of its seeds.
    return isDescribable(capture) ? holders.every(allows) : holders.some(allows);
  }

  /** Judges a capture without a record by one way to it. */
  private allowsThrough(capture: Capture, { seed, via }: Holder, now: Snapshot, passed: Set<number>): boolean {
    const { rules, doubtful } = now;
    if (doubtful.has(seed) && !this.named.has(seed)) return false;
    const rule = rules.at(capture.url);
    const isOpenHere = (rule?.closedUntil ?? 0) <= Date.now();
    const page = via === null ? undefined : this.dependencies.provenance.pageIn(capture.crawl, via);
    if (!page || passed.has(page.id)) {
      const ofVia = via === null ? undefined : rules.ofRecord(idOf(documentKeyOf(via)));
      return isOpenHere && Math.max(rules.ofSeed(seed) ?? 0, ofVia ?? 0) <= Date.now();
    }
    // A page that is open under the same rule has been opened by a person, and takes its parts along.
    return (isOpenHere || rules.at(page.url)?.source === rule?.source) && this.allowsVersion(page, now, passed);
  }

  /** A page's thumbnail and rendered text also show its pictures and frames. */
  private allowsAllOn(page: string, now: Snapshot): boolean {
    const embedded = this.dependencies.records.embeddedIn(documentKeyOf(page));
    return embedded.every((part) => this.closure(part, now) <= Date.now());
  }
}
