import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { UNWATCHED, type Task } from '../task.ts';
import { codingsOf, collect, decoded } from '../warc/content-coding.ts';
import { Fields } from '../warc/http-head.ts';
import { type OpenedRecord, withRecord } from '../warc/reader.ts';
import { MAX_BODY_BYTES, requestText } from '../warc/volatile-values.ts';
import { Cache, CacheDamaged } from './cache/cache.ts';
import { Locked, NO_LOCK, takeLock } from './cache/lock.ts';
import { releaseClosedFiles } from './cache/release-files.ts';
import type { Capture } from './capture.ts';
import { asDiskProblem, DiskTrouble, NotWritable } from './disk-problem.ts';
import { Journal } from './journal/journal.ts';
import { repairEnd } from './journal/journal-file.ts';
import { type Layout, layoutOf } from './layout.ts';
import { createManifest, isArchive, readManifest } from './manifest.ts';
import { RecordReader } from './record-reader.ts';
import { adoptCopies, compareWithIndex, indexesUnwrittenRecords, indexWarcs } from './recovery.ts';
import { sharedPlaceOf } from './shared-place.ts';
import { StagedSwap } from './staged-swap.ts';
import { CaptureIndexer } from './tables/capture-indexer.ts';
import { ChangeQueue } from './tables/change-queue.ts';
import { CheckedCaptures } from './tables/checked-captures.ts';
import { DamageIndex } from './tables/damage-index.ts';
import { HoldingIndex } from './tables/holding-index.ts';
import { ImportedRevisits } from './tables/imported-revisits.ts';
import { MetadataIndex } from './tables/metadata-index.ts';
import { PageIndex } from './tables/page-index.ts';
import { WarcDamage } from './warc-damage.ts';
import { WriterNote } from './writer-note.ts';

interface Place {
  path: string;
  name: string;
  paths: Layout;
  /** An archive on a network share or in a synced folder has these words for where it is. */
  shared: string | undefined;
}

function placeOf(folder: string): Place {
  const path = resolve(folder);
  const { name } = readManifest(path);
  const shared = sharedPlaceOf(path);
  return { path, name, shared, paths: layoutOf(path, shared !== undefined) };
}

function otherWriterOf({ paths }: Pick<Place, 'paths'>): string | undefined {
  return new WriterNote(paths.writers, paths.lock).otherWriter();
}

/** Makes this process the archive's one writer, and returns how to end that. */
function lock(place: Place): () => void {
  const { path, paths, shared } = place;
  const refusal = (holder: string) =>
    `Another Stillweb (${holder}) is writing to ${path}. Close it there, or wait until it is done.`;
  if (!shared) return takeLock(paths.lock, refusal);
  const other = otherWriterOf(place);
  if (other) throw new Locked(refusal(other));
  mkdirSync(dirname(paths.lock), { recursive: true, mode: 0o700 });
  const unlock = takeLock(paths.lock, refusal);
  try {
    const removeNote = new WriterNote(paths.writers, paths.lock).leave();
    return () => {
      removeNote();
      unlock();
    };
  } catch (error) {
    unlock();
    throw error;
  }
}

/** An Archive is an open archive folder. docs/reference/archive-format.md describes what is in it. */
export class Archive {
  readonly path: string;
  readonly name: string;
  readonly paths: Layout;
  readonly journal: Journal;
  readonly captures: CheckedCaptures;
  readonly indexer: CaptureIndexer;
  readonly pages: PageIndex;
  readonly holdings: HoldingIndex;
  readonly changes: ChangeQueue;
  readonly damage: WarcDamage;
  readonly records: RecordReader;
  /** These sentences name the damage that was found on opening. */
  warnings: string[] = [];
  private unlock: (() => void) | undefined;

  private constructor(
    { path, name, paths }: Place,
    readonly cache: Cache,
  ) {
    this.path = path;
    this.name = name;
    this.paths = paths;
    this.journal = new Journal(paths.journal, cache);
    const changes = cache.table(ChangeQueue);
    this.changes = changes;
    this.pages = cache.table(PageIndex, changes);
    this.holdings = cache.table(HoldingIndex, changes);
    this.damage = new WarcDamage(paths, this.journal, cache.table(DamageIndex));
    const dependencies = {
      changes,
      pages: this.pages,
      holdings: this.holdings,
      metadata: cache.table(MetadataIndex),
      revisits: cache.table(ImportedRevisits, changes),
    };
    this.captures = cache.table(CheckedCaptures, dependencies, this.damage);
    this.indexer = cache.table(CaptureIndexer, { ...dependencies, captures: this.captures });
    this.records = new RecordReader(paths.warcs, this.captures);
  }

  /** Opens the folder as its one writer, and first makes it an archive if it is none. */
  static async create(folder: string, name = basename(resolve(folder))): Promise<Archive> {
    try {
      if (!isArchive(folder)) createManifest(resolve(folder), name);
    } catch (error) {
      throw asDiskProblem(error, resolve(folder));
    }
    return Archive.write(folder);
  }

  /** Opens the archive as its one writer, and repairs what a crash left. A full disk can go `withoutCache`. */
  static async write(folder: string, task = UNWATCHED, { withoutCache = false } = {}): Promise<Archive> {
    const place = placeOf(folder);
    const { paths } = place;
    let unlock: (() => void) | undefined;
    try {
      unlock = lock(place);
      for (const needed of [paths.warcs, paths.crawls]) mkdirSync(needed, { recursive: true });
      repairEnd(paths.journal);
      StagedSwap.recover(place.path, paths);
      const notices: string[] = [];
      const archive = withoutCache
        ? await Archive.withTemporaryCache(place, task)
        : ((await Archive.updated(place, task, notices)) ?? (await Archive.rebuilt(place, task, notices)));
      archive.unlock = unlock;
      return archive;
    } catch (error) {
      unlock?.();
      throw asDiskProblem(error, place.path);
    }
  }

  /** Opens the archive beside any writer. It takes the lock only to bring a stale cache up to date. */
  static async read(folder: string, task = UNWATCHED): Promise<Archive> {
    const place = placeOf(folder);
    if (place.shared && otherWriterOf(place)) return Archive.readWithoutCache(folder, task);
    try {
      const needsRepair = StagedSwap.isPending(place.path) || !existsSync(place.paths.crawls);
      const level = await Archive.withCache(place, (archive) => !needsRepair && compareWithIndex(archive) === 'level');
      if (level) return level;
      const archive = await Archive.write(place.path, task);
      archive.release();
      return archive;
    } catch (thrown) {
      const error = asDiskProblem(thrown, place.path);
      if (![Locked, NotWritable, DiskTrouble].some((kind) => error instanceof kind)) throw error;
      // The writer keeps its cache up to date.
      const live = error instanceof Locked ? await Archive.withCache(place, () => true) : undefined;
      return live ?? Archive.readWithoutCache(folder, task);
    }
  }

  /** Indexes the archive anew in a temporary cache, and writes nothing to its disk. */
  static async readWithoutCache(folder: string, task = UNWATCHED): Promise<Archive> {
    const place = placeOf(folder);
    const archive = new Archive({ ...place, paths: { ...place.paths, lock: NO_LOCK } }, Cache.temporary());
    await indexWarcs(archive, task, { repairs: false });
    return archive;
  }

  /** Returns undefined if the cache is missing or damaged, or if `accepts` refuses it. */
  private static async withCache(
    place: Place,
    accepts: (archive: Archive) => boolean | Promise<boolean>,
  ): Promise<Archive | undefined> {
    const cache = Cache.open(place.paths.cache);
    if (!cache) return undefined;
    try {
      const archive = new Archive(place, cache);
      archive.damage.survey();
      if (await accepts(archive)) return archive;
    } catch (error) {
      cache.close();
      if (error instanceof CacheDamaged) return undefined;
      throw error;
    }
    cache.close();
    return undefined;
  }

  /** Returns undefined if the cache must be rebuilt, and then adds its waiting warnings to `notices`. */
  private static updated(place: Place, task: Task, notices: string[]): Promise<Archive | undefined> {
    return Archive.withCache(place, async (archive) => {
      adoptCopies(archive);
      if (compareWithIndex(archive) === 'outdated' || (await indexesUnwrittenRecords(archive, task))) {
        notices.push(...archive.damage.index.takeNotices());
        return false;
      }
      await archive.recover(task);
      return true;
    });
  }

  private static async rebuilt(place: Place, task: Task, notices: string[]): Promise<Archive> {
    const { path, paths, shared } = place;
    if (existsSync(paths.cache)) await releaseClosedFiles();
    else if (shared) {
      rmSync(join(path, 'cache'), { recursive: true, force: true, maxRetries: 3 });
      const advice = 'Write to it from one computer at a time.';
      notices.push(`${path} is ${shared}, so its cache is kept on this computer, in ${paths.cache}. ${advice}`);
    }
    const cache = Cache.create(paths.cache);
    try {
      const archive = new Archive(place, cache);
      for (const notice of notices) archive.damage.index.addNotice(notice);
      adoptCopies(archive);
      await archive.recover(task);
      return archive;
    } catch (error) {
      cache.close();
      throw error;
    }
  }

  /** The cache on the disk goes, since it would miss what this writer does, an erasure included. */
  private static async withTemporaryCache(place: Place, task: Task): Promise<Archive> {
    await releaseClosedFiles();
    rmSync(place.paths.cache, { recursive: true, force: true, maxRetries: 3 });
    const archive = new Archive(place, Cache.temporary());
    const advice = 'You can read, and export to another disk. Free some space, and then open it again.';
    archive.warnings.push(`The disk of ${place.path} is full. ${advice}`);
    await indexWarcs(archive, task, { repairs: true });
    return archive;
  }

  private async recover(task: Task): Promise<void> {
    rmSync(this.paths.downloads, { recursive: true, force: true, maxRetries: 3 });
    mkdirSync(this.paths.downloads);
    await indexWarcs(this, task, { repairs: true });
  }

  /** Tells whether the archive must be opened anew: its cache is damaged or deleted, or a faulty WARC is back. */
  get isStale(): boolean {
    try {
      return isArchive(this.path) && (this.cache.isStale || this.damage.hasRestoredFile);
    } catch (error) {
      return error instanceof CacheDamaged;
    }
  }

  /** Names a writer on another computer, if one is at work. */
  get otherWriter(): string | undefined {
    return otherWriterOf(this);
  }

  /** A revisit comes with its own head and its original's payload. Throws `LostContent` if no sound copy is left. */
  open<Result>(capture: Capture, use: (record: OpenedRecord) => Promise<Result>): Promise<Result> {
    return this.records.open(capture, use);
  }

  /** Returns the payload with its Content-Encoding undone, up to `limit` bytes. */
  content(capture: Capture, limit: number): Promise<Buffer> {
    return this.open(capture, ({ http, payload }) =>
      collect(decoded(payload, http ? codingsOf(http.fields) : []), limit),
    );
  }

  /** Returns the text of a capture's request, or undefined if that had a body which cannot be read. */
  async requestText({ url, requestKey, warc, requestOffset }: Capture): Promise<string | undefined> {
    if (!requestKey) return requestText({ url, fields: new Fields() });
    if (requestOffset === null) return undefined;
    const reading = withRecord(join(this.paths.warcs, warc), requestOffset, async ({ http, payload }) => {
      const body = await collect(payload, MAX_BODY_BYTES + 1);
      return http && body.length <= MAX_BODY_BYTES ? requestText({ url, fields: http.fields, body }) : undefined;
    });
    return reading.catch(() => undefined);
  }

  private release(): void {
    this.unlock?.();
    this.unlock = undefined;
  }

  close(): void {
    this.cache.close();
    this.release();
  }
}
