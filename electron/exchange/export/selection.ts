import type { Analyser } from '../../../shared/api/analysers.ts';
import { type ExportChoice, type ExportCounts, exportChoice } from '../../../shared/api/exports.ts';
import type { Operator } from '../../../shared/api/operator.ts';
import type { Seed } from '../../../shared/api/seeds.ts';
import { Problem } from '../../../shared/problem.ts';
import { parseAddress, withoutPassword } from '../../../shared/url/address.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Access } from '../../catalog/access.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { keyOf } from '../../catalog/identity.ts';
import type { CatalogRecord } from '../../catalog/records.ts';
import type { Profile } from '../../profile/profile.ts';
import { foldersOf } from '../../quality/findings/assessed-crawl.ts';
import { SeedStore } from '../../seeds/seed-store.ts';
import { HARVEST_MARK } from '../harvest/store.ts';
import { UNWATCHED } from '../../task.ts';
import { acceptedCrawls, signOffsIn } from './accepted.ts';
import { CaptureCopier } from './copy-captures.ts';
import { planCopy } from './copy-plan.ts';
import { Gathering } from './gather.ts';

/** Those of the spreadsheet, and those that only captures and imports have. */
export function allSeeds(archive: Archive, store: SeedStore): string[] {
  const ofPages = archive.cache.all<{ seed: string }>(`SELECT DISTINCT seed FROM pages WHERE seed != '' ORDER BY seed`);
  return [...new Set([...store.list().map(({ url }) => url), ...ofPages.map(({ seed }) => seed)])];
}

/** What was chosen for an export, with the access rule applied. It counts what a format takes, and what is withheld. */
export class Selection {
  readonly archive: Archive;
  readonly access: Access;
  readonly isEverything: boolean;
  readonly taken: ExportCounts = { captures: 0, records: 0, seeds: 0 };
  readonly withheld: ExportCounts = { captures: 0, records: 0, seeds: 0 };
  /** For the user to read once the export is done. */
  readonly notes: string[] = [];
  /** Chosen as a whole, whether they may leave or not. */
  readonly wholeSeeds: Set<string>;
  readonly operator?: Operator;
  readonly analysers: Analyser[];
  /** Where others reach the archive's replay, if they can. */
  readonly publicUrl?: string;
  /** By seed, the only crawls that are taken of it. */
  readonly accepted?: Map<string, Set<string>>;
  private readonly numbers: Set<number>;
  private readonly store: SeedStore;

  constructor(
    readonly catalog: Catalog,
    given: ExportChoice,
    profile?: Profile,
  ) {
    const { seeds, records, query, accepted, include } = exportChoice.parse(given);
    this.archive = catalog.archive;
    this.operator = profile?.settings.operator;
    this.analysers = profile?.settings.analysers ?? [];
    this.publicUrl = profile?.settings.serving?.[this.archive.path]?.publicUrl;
    this.store = new SeedStore(this.archive.journal);
    this.isEverything = !seeds && !records && !query && !accepted;
    const known = new Set(allSeeds(this.archive, this.store));
    const seedNamed = (name: string) => (known.has(name) ? name : spellings(name).find((url) => known.has(url)));
    const named = seeds?.map((name) => seedNamed(name) ?? seedOfCrawl(this.archive, name) ?? unknown(name, 'seed'));
    this.accepted = accepted && acceptedCrawls(this.archive, accepted.capture);
    this.wholeSeeds = this.isEverything ? known : new Set(this.accepted ? acceptedAmong(this.accepted, named) : named);
    this.numbers = new Set([
      ...(records ?? []).map((name) => this.recordNamed(name)?.number ?? unknown(name, 'record')),
      ...(query ? catalog.finder.numbers(query) : []),
    ]);
    this.access = catalog.access.including(
      include.map((name) => seedNamed(name) ?? this.recordNamed(name)?.id ?? unknown(name, 'seed or record')),
    );
  }

  /** Whether what a crawl got of a seed is within the choice of accepted captures, if that was made. */
  takes(seed: string, crawl: string | null): boolean {
    return !this.accepted || (this.accepted.get(seed)?.has(crawl ?? '') ?? false);
  }

  /** The chosen records that may leave. */
  *records(): Generator<CatalogRecord> {
    this.taken.records = 0;
    this.withheld.records = 0;
    for (const record of this.chosenRecords()) {
      const isAllowed = this.access.allowsRecord(record);
      (isAllowed ? this.taken : this.withheld).records++;
      if (isAllowed) yield record;
    }
  }

  /** The chosen rows of the seed spreadsheet that may leave, with their settings. */
  seeds(): Seed[] {
    const chosen = [...this.seedsConcerned()].filter((url) => this.store.find(url));
    const allowed = chosen.filter((url) => this.access.allowsSeed(url));
    this.taken.seeds = allowed.length;
    this.withheld.seeds = chosen.length - allowed.length;
    return allowed.map((url) => this.store.get(url));
  }

  async captures(signal: AbortSignal): Promise<CaptureCopier> {
    const { archive, access, isEverything } = this;
    const gathering = new Gathering(archive, signal);
    if (isEverything) {
      // Of a harvest only the present records: its replies and earlier versions may hold what has been withdrawn.
      const sql = `SELECT id FROM captures WHERE ifnull(crawl, '') NOT GLOB '${HARVEST_MARK}*' OR id IN (SELECT capture FROM records)`;
      for (const { id } of archive.cache.each<{ id: number }>(sql)) gathering.ids.add(id);
    } else {
      await gathering.addSeeds((seed, crawl) => this.wholeSeeds.has(seed) && this.takes(seed, crawl));
      for (const { capture, seed, at } of this.accepted ? signOffsIn(archive) : []) {
        const isTaken = this.wholeSeeds.has(seed) && this.takes(seed, capture) && access.allowsSeed(seed);
        if (isTaken) await gathering.addBorrowed(capture, seed, Date.parse(at));
      }
      for (const number of this.numbers) {
        const record = this.catalog.records.byNumber(number);
        if (record) await gathering.addRecord(record);
      }
    }
    const plan = await planCopy(
      archive,
      gathering.ids,
      { access, takesOriginals: !this.accepted },
      { ...UNWATCHED, signal },
    );
    return new CaptureCopier(archive, { plan, access, isEverything });
  }

  /** With the seeds of the chosen records. */
  seedsConcerned(): Set<string> {
    const ofRecords = [...this.numbers].flatMap((number) => this.catalog.records.byNumber(number)?.seeds ?? []);
    return new Set([...this.wholeSeeds, ...ofRecords]);
  }

  /** Whether they may leave or not. */
  *chosenRecords(): Generator<CatalogRecord> {
    const { records } = this.catalog;
    if (!this.isEverything && this.wholeSeeds.size === 0) {
      for (const number of this.numbers) yield* [records.byNumber(number) ?? []].flat();
      return;
    }
    for (const record of records.each()) {
      const isOfSeed = record.seeds.some((seed) => this.wholeSeeds.has(seed) && this.wasTaken(record, seed));
      if (this.isEverything || isOfSeed || this.numbers.has(record.number)) yield record;
    }
  }

  /** A page that only a rejected capture has must not be described beside the accepted ones. */
  private wasTaken({ kind, url, key }: CatalogRecord, seed: string): boolean {
    if (!this.accepted || kind === 'site' || kind === 'leftOut') return true;
    return this.archive.captures.near(url, '').some((one) => keyOf(one.url) === key && this.takes(seed, one.crawl));
  }

  private recordNamed(name: string): CatalogRecord | undefined {
    const { records } = this.catalog;
    const byNumber = /^\d{1,15}$/.test(name) ? records.byNumber(Number(name)) : undefined;
    return records.byId(name) ?? byNumber ?? records.byUrl(spellings(name)[0] ?? name);
  }
}

/** One that yielded no page, and whose row has been deleted since. */
function seedOfCrawl(archive: Archive, name: string): string | undefined {
  const seeds = foldersOf(archive).flatMap(({ settings }) => settings.seeds);
  return seeds.find(({ url }) => url === name)?.url;
}

function acceptedAmong(accepted: Map<string, unknown>, named: string[] | undefined): string[] {
  const seeds = [...accepted.keys()].filter((seed) => named?.includes(seed) ?? true);
  if (seeds.length === 0) throw new Problem('Nothing of this choice is accepted. Sign a capture off first.');
  return seeds;
}

/** The addresses that a name may stand for, as people type them. */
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
