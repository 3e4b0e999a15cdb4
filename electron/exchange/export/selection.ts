import type { Analyser } from '../../../shared/api/analysers.ts';
import type { Collection } from '../../../shared/api/collections.ts';
import {
  type ChosenVersions,
  type ExportChoice,
  type ExportCounts,
  exportChoice,
} from '../../../shared/api/exports.ts';
import type { Operator } from '../../../shared/api/operator.ts';
import type { VersionFilter } from '../../../shared/api/search.ts';
import type { Seed } from '../../../shared/api/seeds.ts';
import { Problem } from '../../../shared/problem.ts';
import { describePassedOver } from '../../../shared/sheet/permission.ts';
import { parseAddress, withoutPassword } from '../../../shared/url/address.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Access } from '../../catalog/access/access.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { keyOf } from '../../catalog/identity.ts';
import type { CatalogRecord } from '../../catalog/tables/records.ts';
import type { Profile } from '../../profile/profile.ts';
import { passedOverAmong } from '../../seeds/passed-over.ts';
import { SeedStore } from '../../seeds/seed-store.ts';
import { HARVEST_MARK } from '../harvest/store.ts';
import { stepOf, type Task, withoutProgress, withProgress } from '../../task.ts';
import { acceptedCrawls, signOffsIn } from './accepted.ts';
import { CaptureCopier } from './copy-captures.ts';
import { leavingAmong, planCopy } from './copy-plan.ts';
import { type KnownDocuments, knownDocuments } from './known-documents.ts';
import { Losses } from './losses.ts';
import { CaptureSet } from './capture-set.ts';
import { formatCount } from '../../../shared/quantities.ts';
import type { Capture } from '../../archive/capture.ts';
import { CrawlFolder } from '../../crawl/folder/crawl-folder.ts';
import type { BrowserSource } from '../../capture/browser/tab.ts';
import { Publication, type Scope } from '../publish/publication.ts';
import { publicAddressOf } from '../serving/public-address.ts';

/** Returns the seeds of the spreadsheet, and those that only crawls and imports have. */
export function allSeeds(archive: Archive, store: SeedStore): string[] {
  return [...new Set([...store.list().map(({ url }) => url), ...archive.holdings.seedsWithPages()])];
}

/** Applies the access rule to what was chosen for an export, and counts what is taken and withheld. */
export class Selection {
  readonly archive: Archive;
  readonly access: Access;
  /** This is the name of the one collection that was chosen, or else the archive's. */
  readonly title: string;
  readonly isEverything: boolean;
  /** This is set if a restricted seed or record was included by name. */
  readonly includesAny: boolean;
  readonly taken: ExportCounts = { captures: 0, records: 0, seeds: 0 };
  readonly withheld: ExportCounts = { captures: 0, records: 0, seeds: 0 };
  /** These are the IDs of the captures whose content the format has written. */
  readonly written = new Set<number>();
  /** The user reads these notes once the export is done. */
  readonly notes: string[] = [];
  /** These seeds were chosen as a whole, whether they may leave or not. */
  readonly wholeSeeds: Set<string>;
  readonly operator?: Operator;
  readonly analysers: Analyser[];
  /** Others reach the archive's replay at this address, if they can at all. */
  readonly publicUrl?: string;
  /** A deposit takes only these crawls of each seed. */
  readonly accepted?: Map<string, Set<string>>;
  private readonly numbers: Set<number>;
  readonly store: SeedStore;
  /** This is set if one collection was chosen, and nothing beside it. */
  readonly collection?: Collection;
  readonly collections?: Collection[];
  /** A format that holds single files takes these versions of each. */
  readonly versions: ChosenVersions;
  private known: (KnownDocuments & { keys: Set<string>; ids: Set<number> }) | undefined;

  constructor(
    readonly catalog: Catalog,
    given: ExportChoice,
    readonly profile?: Profile,
    /** Without a browser, a page that was captured without one gets no thumbnail. */
    readonly browser?: BrowserSource,
  ) {
    const { records, query, accepted, include, versions, ...choice } = exportChoice.parse(given);
    this.archive = catalog.archive;
    if (catalog.access.problem) throw catalog.access.problem;
    this.operator = profile?.settings.operator;
    this.analysers = profile?.settings.analysers ?? [];
    this.publicUrl = publicAddressOf(this.archive, profile);
    this.store = new SeedStore(this.archive.journal);
    const collections = choice.collections?.map((name) => this.store.collection(name));
    const seeds = collections ? [...(choice.seeds ?? []), ...collections.flatMap((one) => one.seeds)] : choice.seeds;
    const isOneCollection = collections?.length === 1 && !choice.seeds && !records && !query;
    this.collection = isOneCollection ? collections[0] : undefined;
    this.collections = collections;
    this.versions = versions;
    this.title = this.collection?.name ?? this.archive.name;
    this.includesAny = include.length > 0;
    this.isEverything = !seeds && !records && !query && !accepted;
    const known = new Set(allSeeds(this.archive, this.store));
    const isSeed = (url: string) => known.has(url) || this.store.resolve(url) !== undefined;
    const seedNamed = (name: string) => (isSeed(name) ? name : spellings(name).find(isSeed));
    const withFormer = (url: string) => this.store.addressesOf(url);
    const named = seeds?.flatMap((name) =>
      withFormer(seedNamed(name) ?? seedOfCrawl(this.archive, name) ?? unknown(name, 'seed')),
    );
    this.accepted = accepted && acceptedCrawls(catalog, accepted);
    this.wholeSeeds = this.isEverything ? known : new Set(this.accepted ? acceptedAmong(this.accepted, named) : named);
    this.numbers = new Set([
      ...(records ?? []).map((name) => this.recordNamed(name)?.number ?? unknown(name, 'record')),
      ...(query ? catalog.finder.numbers({ versions: filterFor(versions), ...query }) : []),
    ]);
    this.access = catalog.access.including(
      include.flatMap((name) => {
        const seed = seedNamed(name);
        return seed ? withFormer(seed) : (this.recordNamed(name)?.id ?? unknown(name, 'seed or record'));
      }),
    );
  }

  /** Tells whether a seed's crawl is kept, and within the choice of accepted captures if that was made. */
  takes(seed: string, crawl: string | null): boolean {
    if (this.archive.holdings.isWithdrawn({ crawl: crawl ?? '', seed })) return false;
    return !this.accepted || (this.accepted.get(seed)?.has(crawl ?? '') ?? false);
  }

  /** Yields the chosen records that may leave. */
  *records(): Generator<CatalogRecord> {
    this.taken.records = 0;
    this.withheld.records = 0;
    for (const record of this.chosenRecords()) {
      const isAllowed = this.access.allowsRecord(record);
      (isAllowed ? this.taken : this.withheld).records++;
      if (isAllowed) yield record;
    }
  }

  /** Returns the chosen rows of the seed spreadsheet that may leave and may be captured, with their settings. */
  seeds(): Seed[] {
    const chosen = [...this.seedsConcerned()].filter((url) => this.store.find(url));
    const allowed = chosen.filter((url) => this.access.allowsSeed(url));
    this.withheld.seeds = chosen.length - allowed.length;
    const passed = passedOverAmong(this.store, allowed);
    if (passed.length > 0) this.notes.push(describePassedOver(passed));
    return allowed.filter((url) => !this.store.passedOver(url)).map((url) => this.store.get(url));
  }

  async captures(task: Task): Promise<CaptureCopier> {
    const { archive, access, isEverything } = this;
    const ids = await this.captureIds(stepOf(task, 0, 0.4));
    const losses = new Losses(archive);
    const plan = await planCopy(archive, ids, { access, losses, takesOriginals: !this.accepted }, stepOf(task, 0.4, 1));
    this.noteLeftOut(losses, plan.withdrawn);
    return new CaptureCopier(archive, { plan, access, isEverything });
  }

  /** Yields the chosen captures that may leave, for a format that writes them in its own way. */
  async *eachCapture(task: Task): AsyncGenerator<Capture> {
    const { archive, access } = this;
    const ids = (await this.captureIds(stepOf(task, 0, 0.4))).sort((one, other) => one - other);
    const [losses, left] = [new Losses(archive), { withheld: 0, withdrawn: 0 }];
    yield* leavingAmong(archive, ids, { access, losses }, left, stepOf(task, 0.4, 1));
    this.withheld.captures = left.withheld;
    this.noteLeftOut(losses, left.withdrawn);
  }

  /** Returns the chosen versions of a record that may leave, the earliest first. */
  versionsOf(record: CatalogRecord): Capture[] {
    const { archive, access, versions } = this;
    const isChosen = (version: Capture) =>
      this.isEverything ||
      this.numbers.has(record.number) ||
      this.knownDocuments().ids.has(version.id) ||
      archive.holdings
        .holdersOf(version)
        .some(({ seed }) => this.wholeSeeds.has(seed) && this.takes(seed, version.crawl));
    const all = this.catalog.versions
      .of(record.number)
      .filter(({ source, time }) => source !== null && (typeof versions !== 'number' || time <= versions))
      .flatMap(({ capture }) => archive.captures.byId(capture) ?? []);
    const leaves = (version: Capture) => isChosen(version) && access.allowsCapture(version);
    return versions === 'all' ? all.filter(leaves) : [all.findLast(leaves) ?? []].flat();
  }

  /** Returns the text of a version that leaves, or an empty one if it has words of something that must not. */
  textOf(record: CatalogRecord, version: Capture): string {
    return this.access.allowsTextOf(version) ? this.catalog.textOf(record, version.id) : '';
  }

  /** Returns the chosen sites and collections, as visitors may see them. */
  publication(allows: Scope['allows'] = (capture) => this.access.allowsCapture(capture)): Publication {
    const seeds = this.seedsConcerned();
    const takes: Scope['takes'] = (seed, crawl) => seeds.has(seed) && this.takes(seed, crawl);
    return new Publication(this.catalog, this.store, {
      access: this.access,
      allows,
      takes,
      collections: this.collections,
    });
  }

  private async captureIds(task: Task): Promise<number[]> {
    return this.isEverything ? this.everyCapture() : this.chosenCaptures(task);
  }

  private noteLeftOut(losses: Losses, withdrawn: number): void {
    this.notes.push(...losses.conclude((crawl) => this.takesWholeSeedOf(crawl)));
    if (withdrawn > 0) this.notes.push(`Left out as rejected or in the trash: ${formatCount(withdrawn, 'capture')}.`);
  }

  /** A format that holds the content of its records calls this, and is refused if some of that is lost. */
  async checkLosses(): Promise<void> {
    const losses = new Losses(this.archive);
    if (this.archive.damage.isEmpty) return;
    for (const version of Array.from(this.records()).flatMap((record) => this.versionsOf(record)))
      if (!(await losses.canCopy(version))) losses.captures++;
    this.notes.push(...losses.conclude(() => false));
  }

  private takesWholeSeedOf(crawl: string | null): boolean {
    if (this.isEverything) return true;
    if (crawl === null || !CrawlFolder.ids(this.archive).includes(crawl)) return false;
    const { seeds } = new CrawlFolder(this.archive, crawl).settings;
    return seeds.some(({ url }) => this.wholeSeeds.has(url) && this.takes(url, crawl));
  }

  /** Of a harvest only the present records leave, since its replies may hold what the repository has deleted since. */
  private everyCapture(): number[] {
    return [
      ...new Set([...this.archive.captures.idsOutside(HARVEST_MARK), ...this.catalog.records.harvestedCaptures()]),
    ];
  }

  private async chosenCaptures(task: Task): Promise<number[]> {
    const { archive, access, wholeSeeds } = this;
    const chosen = new CaptureSet(archive, task.signal);
    for await (const seed of withProgress([...wholeSeeds], task)) {
      for (const crawl of archive.holdings.crawlsOf(seed))
        if (this.takes(seed, crawl)) await chosen.addSeed({ crawl, seed });
    }
    const subtask = withoutProgress(task);
    for await (const { capture: crawl, seed, at } of withProgress(this.accepted ? signOffsIn(archive) : [], subtask)) {
      const isTaken = wholeSeeds.has(seed) && this.takes(seed, crawl) && access.allowsSeed(seed);
      if (isTaken) await chosen.addBorrowed({ crawl, seed }, Date.parse(at));
    }
    await this.addKnownDocuments(chosen);
    for await (const number of withProgress([...this.numbers], task)) {
      const record = this.catalog.records.byNumber(number);
      if (record) await chosen.addRecord(record);
    }
    return [...chosen.ids];
  }

  /** A deposit of a repeated crawl for e-prints would otherwise hold the sites' pages, and none of their papers. */
  private async addKnownDocuments(chosen: CaptureSet): Promise<void> {
    const { documents, redirects, lacking } = this.knownDocuments();
    const added = documents.filter((one) => !chosen.ids.has(one.id) && this.access.allowsCapture(one));
    for (const capture of [...documents, ...redirects]) await chosen.addWithParts(capture);
    if (added.length > 0)
      this.notes.push(
        `Included from earlier captures, as not fetched again: ${formatCount(added.length, 'document')}.`,
      );
    if (lacking.length > 0)
      this.notes.push(`Not fetched again, and since withdrawn or erased: ${formatCount(lacking.length, 'document')}.`);
  }

  private knownDocuments(): KnownDocuments & { keys: Set<string>; ids: Set<number> } {
    if (this.known) return this.known;
    const taken = [...(this.accepted ?? [])].filter(([seed]) => this.wholeSeeds.has(seed));
    const known = knownDocuments(this.archive, taken);
    const { documents } = known;
    this.known = {
      ...known,
      keys: new Set(documents.map(({ url }) => keyOf(url))),
      ids: new Set(documents.map(({ id }) => id)),
    };
    return this.known;
  }

  /** Returns the chosen seeds, and those of the chosen records. */
  seedsConcerned(): Set<string> {
    const ofRecords = [...this.numbers].flatMap((number) => this.catalog.records.byNumber(number)?.seeds ?? []);
    return new Set([...this.wholeSeeds, ...ofRecords]);
  }

  /** Yields the chosen records, whether they may leave or not. */
  *chosenRecords(): Generator<CatalogRecord> {
    const { records } = this.catalog;
    if (this.isEverything) return yield* records.each();
    const ofSeeds = [...this.wholeSeeds].flatMap((seed) => records.numbersOfSeed(seed));
    const numbers = [...new Set([...this.numbers, ...ofSeeds])];
    // The hits of a search keep their order.
    for (const number of ofSeeds.length > 0 ? numbers.sort((one, other) => one - other) : numbers) {
      const record = records.byNumber(number);
      if (record && (this.numbers.has(number) || this.wasTaken(record))) yield record;
    }
  }

  /** A page that only an unaccepted capture has must not be described beside the accepted ones. */
  private wasTaken({ kind, url, key }: CatalogRecord): boolean {
    if (!this.accepted || kind === 'site' || kind === 'leftOut' || this.knownDocuments().keys.has(key)) return true;
    const { captures, holdings } = this.archive;
    const isTaken = (capture: Capture) =>
      holdings.holdersOf(capture).some(({ seed }) => this.wholeSeeds.has(seed) && this.takes(seed, capture.crawl));
    return captures.near(url, '').some((capture) => keyOf(capture.url) === key && isTaken(capture));
  }

  private recordNamed(name: string): CatalogRecord | undefined {
    const { records } = this.catalog;
    const byNumber = /^\d{1,15}$/.test(name) ? records.byNumber(Number(name)) : undefined;
    return records.byId(name) ?? byNumber ?? records.byUrl(spellings(name)[0] ?? name);
  }
}

/** A search for other versions than the latest looks in those. */
function filterFor(versions: ChosenVersions): VersionFilter | undefined {
  if (versions === 'latest') return undefined;
  return versions === 'all' ? {} : { to: versions };
}

/** Finds a seed that yielded no page, and whose row has been deleted since. */
function seedOfCrawl(archive: Archive, name: string): string | undefined {
  const seeds = CrawlFolder.all(archive).flatMap(({ settings }) => settings.seeds);
  return seeds.find(({ url }) => url === name)?.url;
}

function acceptedAmong(accepted: Map<string, unknown>, named: string[] | undefined): string[] {
  const wanted = named && new Set(named);
  const seeds = [...accepted.keys()].filter((seed) => wanted?.has(seed) ?? true);
  if (seeds.length === 0) throw new Problem('Nothing of this choice is accepted. Sign a capture off first.');
  return seeds;
}

/** Returns the addresses that a name may stand for, as people type them. */
function spellings(name: string): string[] {
  try {
    const url = withoutPassword(parseAddress(name).href);
    return [url, `${url}/`].flatMap((one) => (/^https?:/i.test(name) ? [one] : [one, one.replace(/^http:/, 'https:')]));
  } catch {
    return [];
  }
}

function unknown(name: string, kind: string): never {
  throw new Problem(
    `This archive has no ${kind} “${name.slice(0, 200)}”. Give a seed’s address, or a record’s address, number or ID.`,
  );
}
