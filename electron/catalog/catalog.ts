import { join } from 'node:path';
import { setImmediate, setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Archive } from '../archive/archive.ts';
import { asDiskProblem, NotWritable } from '../archive/disk-problem.ts';
import { Locked, takeLock } from '../archive/lock.ts';
import { CrawlFolder } from '../crawl/folder/crawl-folder.ts';
import { restoreFrontier } from '../crawl/folder/frontier-file.ts';
import { Describer } from '../documents/describer.ts';
import { SearchIndex } from '../search/search-index.ts';
import { type Task, UNWATCHED } from '../task.ts';
import { Access } from './access.ts';
import { Drafter } from './drafting/drafter.ts';
import { Finder } from './finder.ts';
import { idOf, keyOf } from './identity.ts';
import { JournalMirror } from './journal-mirror.ts';
import { Records } from './records.ts';
import { Register } from './register.ts';
import { createCatalogTables } from './schema.ts';
import { type Classification, RecordIndexer } from './record-indexer.ts';
import { Sightings } from './sightings.ts';
import { Templates } from './templates.ts';

/** While a capture or an import brings more, drafts are made so many at a time or after so long. */
const GATHERING = { entries: 100, ms: 400 };

/** A feature that puts records into a collection. */
export interface Classifier {
  readonly isBehind: boolean;
  catchUp(task: Task): Promise<void>;
}

/**
 * A record for every object in an archive. Each goes through three stages, with a queue in the cache before each:
 * it is drafted from its latest capture, settled with what it inherits and what people entered, and stamped.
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
  private reader: Describer | undefined;
  private readonly drafter: Drafter;
  private readonly classifiers: Classifier[] = [];
  private readonly inTurn = pLimit(1);
  private readonly closed = new AbortController();
  private hurry = new AbortController();

  private constructor(readonly archive: Archive) {
    const { cache, journal, paths } = archive;
    createCatalogTables(cache);
    const sightings = new Sightings(archive);
    this.records = new Records(cache);
    this.index = new SearchIndex(cache);
    this.register = new Register(cache, this.records, join(paths.catalog, 'register.jsonl'));
    this.mirror = new JournalMirror(cache, journal, this.records);
    this.templates = new Templates(archive);
    const { records, index, register, mirror, templates } = this;
    const access = new Access({ cache, records, sightings });
    this.access = access;
    this.finder = new Finder({ records, index, access, elementNames: () => templates.elementNames() });
    this.indexer = new RecordIndexer({
      cache,
      records,
      mirror,
      register,
      index,
      access,
      rules: () => templates.inheritance,
    });
    this.drafter = new Drafter({
      archive,
      describer: () => this.describer,
      sightings,
      records,
      register,
      mirror,
      index,
    });
  }

  /** For the archive's writer, who calls `catchUp` when it suits. */
  static write(archive: Archive): Catalog {
    const catalog = new Catalog(archive);
    catalog.mirror.follow();
    catalog.register.follow();
    archive.journal.onAppended = () => {
      try {
        catalog.mirror.follow();
      } catch {
        // The entry is safe in the journal. The next catching up reads it, or tells why it cannot.
      }
    };
    return catalog;
  }

  /** Brings the catalog up to date first, unless a writer is at work and doing that. Close it before the archive. */
  static async read(archive: Archive, prepare?: (catalog: Catalog) => void): Promise<Catalog> {
    const catalog = new Catalog(archive);
    prepare?.(catalog);
    await catalog.refresh();
    return catalog;
  }

  /** For a reader: catches up if no writer is there to do it. */
  async refresh(): Promise<void> {
    const { archive } = this;
    if (!this.isBehind) return;
    let unlock: (() => void) | undefined;
    try {
      unlock = takeLock(archive.paths.lock, (holder) => holder);
    } catch (error) {
      if (error instanceof Locked) return this.mirror.follow();
      if (!(asDiskProblem(error, archive.path) instanceof NotWritable)) throw error;
      this.register.isKept = false;
    }
    try {
      for (const id of CrawlFolder.ids(archive))
        await restoreFrontier(archive.cache, id, new CrawlFolder(archive, id).path);
      await this.catchUp();
    } finally {
      unlock?.();
    }
  }

  /** Made when it is first needed, so that a faulty mapping of tags does not keep the archive from opening. */
  get describer(): Describer {
    this.reader ??= new Describer(this.archive.paths.catalog);
    return this.reader;
  }

  /** About how many records are not yet as they will be. */
  get backlog(): number {
    // Places are given in turn and taken off in turn.
    const undrafted = 'coalesce((SELECT max(place) FROM undrafted) - (SELECT min(place) FROM undrafted) + 1, 0)';
    const sql = `SELECT ${undrafted} + (SELECT count(*) FROM unsettled) AS count`;
    return this.archive.cache.get<{ count: number }>(sql)?.count ?? 0;
  }

  get isBehind(): boolean {
    return (
      this.isWaiting('undrafted', 'unsettled', 'unstamped') ||
      [this.mirror, this.register, ...this.classifiers].some((part) => part.isBehind)
    );
  }

  /** Runs after new records are drafted and before they are stamped, so that a rebuild changes no datestamp. */
  addClassifier(classifier: Classifier): void {
    this.classifiers.push(classifier);
  }

  /** It is kept in the cache alone: whoever classifies does so again after a rebuild. */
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
      this.register.follow();
      do {
        this.mirror.follow();
        const drafted = this.isWaiting('undrafted') ? await this.drafter.draftSome(GATHERING.entries, signal) : 0;
        done += drafted;
        if (drafted > 0) isClassified = false;
        while (this.isWaiting('unsettled')) {
          this.indexer.settleSome();
          await setImmediate(undefined, { signal });
        }
        task.report(done, done + this.backlog);
        if (this.isWaiting('undrafted')) {
          if (drafted < GATHERING.entries) await sleep(GATHERING.ms, null, { signal: hurried }).catch(() => {});
          continue;
        }
        for (const classifier of isClassified ? [] : this.classifiers) await classifier.catchUp({ ...task, signal });
        isClassified = true;
        if (!this.isWaiting('undrafted', 'unsettled')) this.register.stampSome();
        await setImmediate(undefined, { signal });
      } while (this.isWaiting('undrafted', 'unsettled', 'unstamped'));
    });
  }

  /** Settles these records ahead of all others, so that an edit can be found at once. */
  async settle(ids: string[]): Promise<void> {
    this.mirror.follow();
    const numbers = [...new Set(ids)].flatMap((id) => this.records.byId(id)?.number ?? []).reverse();
    for (this.indexer.settleSome(numbers); numbers.length > 0; this.indexer.settleSome(numbers))
      await setImmediate(undefined, { signal: this.closed.signal });
  }

  /** Reads objects again, as after a change to the mapping of tags or the installing of Ghostscript. */
  redraft(id?: string): void {
    const { cache } = this.archive;
    this.templates.reload();
    void this.reader?.close();
    this.reader = undefined;
    cache.transaction(() => {
      const chosen = 'capture NOT NULL AND (?1 IS NULL OR records.id = ?1)';
      cache.run(`UPDATE records SET source = '' WHERE ${chosen}`, id ?? null);
      cache.run(
        `INSERT INTO undrafted (url) SELECT captures.url FROM records JOIN captures ON captures.id = capture WHERE ${chosen}`,
        id ?? null,
      );
    });
  }

  async close(): Promise<void> {
    this.closed.abort();
    await this.inTurn(() => this.reader?.close());
  }

  private isWaiting(...queues: string[]): boolean {
    return queues.some((queue) => this.archive.cache.get(`SELECT 1 FROM ${queue} LIMIT 1`));
  }
}
