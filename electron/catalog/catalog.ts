import { join } from 'node:path';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Archive } from '../archive/archive.ts';
import { asDiskProblem, NotWritable } from '../archive/disk-problem.ts';
import { Locked, takeLock } from '../archive/cache/lock.ts';
import { Describer } from '../documents/describer.ts';
import { SearchIndex } from '../search/tables/search-index.ts';
import { TextIndex } from '../search/tables/text-index.ts';
import { type Task, UNWATCHED } from '../task.ts';
import { Access } from './access/access.ts';
import { Drafter } from './drafting/drafter.ts';
import { Finder } from './finder.ts';
import { idOf, keyOf } from './identity.ts';
import { JournalMirror } from './journal-mirror.ts';
import { type CatalogRecord, type Classification, Records } from './tables/records.ts';
import { Register } from './register.ts';
import { RecordIndexer } from './record-indexer.ts';
import { extentOfSite } from './site-extent.ts';
import { Templates } from './templates.ts';
import type { Feed } from '../archive/journal/journal.ts';
import { incompleteCrawls } from '../crawl/damage/losses.ts';
import { restoreCrawls, unrestoredCrawls } from '../crawl/holdings/restore.ts';
import { followWithdrawals } from '../crawl/holdings/withdrawals.ts';
import { AccessChanges } from './access/access-changes.ts';
import { SeedScopes } from './access/seed-scopes.ts';
import { Provenance } from './provenance.ts';
import { IndexQueue } from './tables/index-queue.ts';
import { JournalState } from './tables/journal-state.ts';
import { Versions } from './tables/versions.ts';
import { Lister } from './lister.ts';
import { ScanReader } from './ocr/scan-reader.ts';

/** While a capture or an import brings more, drafts are made so many at a time or after so long. */
const GATHERING = { entries: 100, ms: 400 };
const SLICES_BETWEEN_REPORTS = 5;

/** A classifier is a feature that puts records into a collection. */
export interface Classifier {
  readonly isBehind: boolean;
  catchUp(task: Task): Promise<void>;
  /** OCR has found text in the object at this address. */
  reread(url: string): void;
}

/**
 * The catalog has a record for every object in an archive. Each goes through three stages, with a queue in the cache before each:
 * it is drafted from its latest capture, indexed with what it inherits and what people entered, and stamped.
 */
export class Catalog {
  readonly records: Records;
  readonly register: Register;
  readonly mirror: JournalMirror;
  readonly index: SearchIndex;
  readonly access: Access;
  readonly finder: Finder;
  readonly templates: Templates;
  readonly indexer: RecordIndexer;
  readonly scans: ScanReader;
  readonly texts: TextIndex;
  readonly versions: Versions;
  private reader: Describer | undefined;
  private readonly drafter: Drafter;
  private readonly classifiers: Classifier[] = [];
  private readonly inTurn = pLimit(1);
  private readonly closed = new AbortController();
  private hurry = new AbortController();

  private readonly state: JournalState;
  private readonly queue: IndexQueue;
  private readonly accessChanges: AccessChanges;
  private readonly withdrawals: Feed;
  /** This is false where the archive cannot be written, and the register then lives in the cache alone. */
  private isWritable = true;

  private constructor(readonly archive: Archive) {
    const { cache, journal, paths } = archive;
    const provenance = new Provenance(archive);
    const records = cache.table(Records);
    const index = cache.table(SearchIndex);
    const texts = cache.table(TextIndex);
    const versions = cache.table(Versions);
    const queue = cache.table(IndexQueue);
    const state = cache.table(JournalState);
    const register = new Register(cache, records, join(paths.catalog, 'register.jsonl'));
    const accessChanges = new AccessChanges({ archive, state, records, queue });
    const mirror = new JournalMirror({ archive, state, queue, accessChanges });
    const templates = new Templates(archive, state);
    const access = new Access({
      archive,
      state,
      records,
      provenance,
      scopes: new SeedScopes(archive, state),
      incompleteSeeds: () =>
        new Set(incompleteCrawls(archive).flatMap(({ settings }) => settings.seeds.map(({ url }) => url))),
      followJournal: () => this.followJournal(),
    });
    const common = { records, index, texts, versions, queue, mirror, registrations: register.entries };
    const lister = new Lister({ ...common, archive, access });
    this.texts = texts;
    this.versions = versions;
    this.scans = new ScanReader(archive, versions, (number) => this.reread(number));
    this.records = records;
    this.index = index;
    this.queue = queue;
    this.state = state;
    this.register = register;
    this.accessChanges = accessChanges;
    this.mirror = mirror;
    this.templates = templates;
    this.access = access;
    this.withdrawals = followWithdrawals(archive);
    this.finder = new Finder({ ...common, archive, access, elementNames: () => templates.elementNames() });
    this.indexer = new RecordIndexer({
      ...common,
      cache,
      access,
      lister,
      rules: () => templates.inheritance,
      extentOfSite: (home) => extentOfSite(archive, provenance, home),
    });
    this.drafter = new Drafter({ ...common, archive, provenance, describer: () => this.describer });
    journal.onChange(() => this.followJournal());
  }

  /** Opens the catalog for the archive's writer, who calls `catchUp` when it suits. */
  static write(archive: Archive): Catalog {
    const catalog = new Catalog(archive);
    catalog.followJournal();
    catalog.register.follow(true);
    return catalog;
  }

  /** Brings the catalog up to date first, unless a writer is at work and doing that. Close it before the archive. */
  static async read(archive: Archive, prepare?: (catalog: Catalog) => void, task = UNWATCHED): Promise<Catalog> {
    const catalog = new Catalog(archive);
    prepare?.(catalog);
    catalog.followJournal();
    if (catalog.isBehind || unrestoredCrawls(archive).length > 0) await catalog.catchUpAsReader(task);
    return catalog;
  }

  /** A reader calls this to see changes. It catches up if no writer is there to do it. */
  async refresh(): Promise<void> {
    this.archive.journal.refresh();
    if (this.isBehind) await this.catchUpAsReader(UNWATCHED);
  }

  /** A reader calls this to have OCR read the waiting scans, if no writer is there and their text can be saved. */
  readScansAsReader(task: Task, withPictures: boolean): Promise<void> {
    return this.unlessLocked(async () => {
      if (!this.isWritable || this.archive.cache.isTemporary) return;
      await this.scans.read(task, { withPictures });
      await this.catchUp(task);
    });
  }

  private catchUpAsReader(task: Task): Promise<void> {
    return this.unlessLocked(async () => {
      await restoreCrawls(this.archive, task);
      await this.catchUp(task);
    });
  }

  private async unlessLocked(work: () => Promise<void>): Promise<void> {
    const { archive } = this;
    let unlock: (() => void) | undefined;
    try {
      unlock = takeLock(archive.paths.lock, (holder) => holder);
    } catch (error) {
      if (error instanceof Locked) return;
      if (!(asDiskProblem(error, archive.path) instanceof NotWritable)) throw error;
      this.isWritable = false;
    }
    await work().finally(unlock);
  }

  private followJournal(): void {
    this.withdrawals.deliver();
    this.mirror.follow();
  }

  /** The describer is made when first needed, so that a faulty mapping of tags does not keep the archive from opening. */
  get describer(): Describer {
    this.reader ??= new Describer(this.archive.paths.catalog);
    return this.reader;
  }

  /** This is about how many records are not yet as they will be. */
  get backlog(): number {
    return this.archive.changes.length + this.queue.length;
  }

  get isBehind(): boolean {
    const parts = [this.withdrawals, this.mirror, this.register, ...this.classifiers];
    return (
      this.hasWork || parts.some((part) => part.isBehind) || this.doubts !== (this.state.get('doubtfulSeeds') ?? '[]')
    );
  }

  /** Runs after new records are drafted and before they are stamped, so that a rebuild changes no datestamp. */
  addClassifier(classifier: Classifier): void {
    this.classifiers.push(classifier);
  }

  /** A classification is kept in the cache alone, so its classifier must give it again after a rebuild. */
  classify(url: string, classification: Classification | null): void {
    this.indexer.classify(idOf(keyOf(url)), classification);
  }

  /** Resolves once everything that is stored has its record, and can be found. */
  catchUp(task: Task = UNWATCHED): Promise<void> {
    const signal = AbortSignal.any([task.signal, this.closed.signal]);
    this.hurry.abort();
    this.hurry = new AbortController();
    const hurried = AbortSignal.any([signal, this.hurry.signal]);
    return this.inTurn(async () => {
      signal.throwIfAborted();
      let done = 0;
      let isClassified = false;
      this.register.follow(this.isWritable);
      do {
        this.archive.journal.refresh();
        this.followJournal();
        this.accessChanges.followLandings();
        const drafted = this.hasUndrafted ? await this.drafter.draftSome(GATHERING.entries, signal) : 0;
        done += drafted;
        if (drafted > 0) isClassified = false;
        if (!this.hasUndrafted) this.followDoubts();
        done += await this.indexAll(signal, (indexed) => task.report(done + indexed, done + indexed + this.backlog));
        task.report(done, done + this.backlog);
        if (this.hasUndrafted) {
          if (drafted < GATHERING.entries) await sleep(GATHERING.ms, null, { signal: hurried }).catch(() => {});
          continue;
        }
        for (const classifier of isClassified ? [] : this.classifiers) await classifier.catchUp({ ...task, signal });
        isClassified = true;
        if (!this.hasUndrafted && !this.hasUnindexed && this.mayStamp) this.register.stampSome(this.isWritable);
        await setImmediate(undefined, { signal });
      } while (this.hasWork);
    });
  }

  /** Runs `work` while no record is being drafted, as when the WARCs are replaced. */
  exclusively(work: () => Promise<void> | void): Promise<void> {
    return this.inTurn(work);
  }

  /**
   * Runs an erasure's `rewrite` of the journal, which returns the IDs of the records whose entries it changed. It may
   * remove the row of `seed`, and changes no other access. Any other new journal has all records indexed again.
   */
  followRewrite(rewrite: () => Iterable<string>, seed: string | undefined): void {
    const { archive, queue, state, accessChanges } = this;
    archive.journal.refresh();
    this.followJournal();
    const waiting = queue.all();
    const marks = (['landings', 'doubtfulSeeds'] as const).map((name) => [name, state.get(name)] as const);
    const rowBefore = state.seedRow(seed ?? '');
    const changed = rewrite();
    archive.cache.transaction(() => {
      this.followJournal();
      queue.keepOnly(waiting);
      for (const [name, value] of marks) if (value !== undefined) state.set(name, value);
      for (const id of changed) queue.add(id);
      const row = state.seedRow(seed ?? '');
      if (!row) return;
      queue.addHeldBy(row.row.url);
      accessChanges.ofRow(rowBefore, row);
      accessChanges.queueRecords();
    });
  }

  /** Indexes these records ahead of all others, so that an edit can be found at once. */
  async indexNow(ids: string[]): Promise<void> {
    this.followJournal();
    const numbers = [...new Set(ids)].flatMap((id) => this.records.placeById(id)?.number ?? []).reverse();
    for (this.indexer.indexSome(numbers); numbers.length > 0; this.indexer.indexSome(numbers))
      await setImmediate(undefined, { signal: this.closed.signal });
  }

  /** Reads objects again, as after a change to the mapping of tags or the installing of Ghostscript. */
  redraft(id?: string): void {
    const { cache, captures, changes } = this.archive;
    this.templates.reload();
    void this.reader?.close();
    this.reader = undefined;
    cache.transaction(() => {
      for (const capture of this.records.forgetSources(id ?? null)) changes.add(captures.byId(capture)?.url ?? '');
    });
  }

  /** Returns the text of one of a record's versions, or else of the one that it describes. */
  textOf({ number, capture: described }: CatalogRecord, capture = described): string {
    const text = this.texts.byId(this.versions.of(number).find((version) => version.capture === capture)?.text ?? 0);
    return [text?.own, text?.menus].filter(Boolean).join('\n');
  }

  /** Clears the words of removed records and versions out of the indexes. */
  purgeIndexes(): void {
    this.archive.cache.transaction(() => {
      this.index.purge();
      this.texts.purge(this.versions.allTexts());
    });
  }

  private reread(number: number): void {
    const record = this.records.placeByNumber(number);
    if (!record) return;
    this.records.forgetSources(record.id);
    this.archive.changes.add(record.url);
    for (const classifier of this.classifiers) classifier.reread(record.url);
  }

  async close(): Promise<void> {
    this.closed.abort();
    await this.inTurn(() => this.reader?.close());
  }

  /** Returns about how many records it has indexed, and reports that on the way. */
  private async indexAll(signal: AbortSignal, report: (indexed: number) => void): Promise<number> {
    let indexed = 0;
    for (let slices = 1; this.hasUnindexed; slices++) {
      indexed += this.indexer.indexSome();
      // The backlog takes a count of the queue.
      if (slices % SLICES_BETWEEN_REPORTS === 0) report(indexed);
      await setImmediate(undefined, { signal });
    }
    return indexed;
  }

  private get doubts(): string {
    return JSON.stringify([...this.access.doubtfulSeeds].sort());
  }

  /** The index shows the records of a seed as closed for as long as a lost WARC leaves their access in doubt. */
  private followDoubts(): void {
    this.access.reconsiderDoubts();
    const [before, now] = [this.state.get('doubtfulSeeds') ?? '[]', this.doubts];
    if (before === now) return;
    this.archive.cache.transaction(() => {
      for (const seed of [before, now].flatMap((json) => JSON.parse(json) as string[])) this.queue.addHeldBy(seed);
      this.state.set('doubtfulSeeds', now);
    });
  }

  private get hasUndrafted(): boolean {
    return this.archive.changes.length > 0;
  }

  private get hasUnindexed(): boolean {
    return this.queue.first() !== undefined;
  }

  /** A record that a damaged journal fails to close must not be registered as having been open. */
  private get mayStamp(): boolean {
    return this.access.problem === undefined;
  }

  private get hasWork(): boolean {
    return this.hasUndrafted || this.hasUnindexed || (this.register.hasUnstamped && this.mayStamp);
  }
}
