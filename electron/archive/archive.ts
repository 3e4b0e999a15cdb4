import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { Problem } from '../../shared/problem.ts';
import { UNWATCHED } from '../task.ts';
import { codingsOf, collect, decoded } from '../warc/content-coding.ts';
import { headOfResource, headOfRevisit } from '../warc/implied-head.ts';
import { type OpenedRecord, withRecord } from '../warc/reader.ts';
import { Cache } from './cache/cache.ts';
import { Locked, takeLock } from './cache/lock.ts';
import { releaseClosedFiles } from './cache/release-files.ts';
import type { Capture } from './capture.ts';
import { asDiskProblem, NotWritable } from './disk-problem.ts';
import { Journal } from './journal/journal.ts';
import { repairEnd } from './journal/journal-file.ts';
import { createManifest, isArchive, readManifest } from './manifest.ts';
import { compareWithIndex, indexWarcs, recoverWarcs } from './recovery.ts';
import { StagedSwap } from './staged-swap.ts';
import { CaptureIndex } from './tables/capture-index.ts';
import { ChangeQueue } from './tables/change-queue.ts';
import { HoldingIndex } from './tables/holding-index.ts';
import { ImportedRevisits } from './tables/imported-revisits.ts';
import { MetadataIndex } from './tables/metadata-index.ts';
import { PageIndex } from './tables/page-index.ts';

export function layoutOf(folder: string) {
  return {
    warcs: join(folder, 'warcs'),
    crawls: join(folder, 'crawls'),
    checks: join(folder, 'checks'),
    journal: join(folder, 'journal.jsonl'),
    catalog: join(folder, 'catalog'),
    lock: join(folder, 'stillweb.lock'),
    cache: join(folder, 'cache'),
    downloads: join(folder, 'cache', 'downloads'),
  };
}

/** An Archive is an open archive folder. docs/archive-format.md describes what is in it. */
export class Archive {
  readonly paths: ReturnType<typeof layoutOf>;
  readonly journal: Journal;
  readonly captures: CaptureIndex;
  readonly pages: PageIndex;
  readonly holdings: HoldingIndex;
  readonly changes: ChangeQueue;
  /** These sentences name the damage that was found on opening. */
  warnings: string[] = [];

  private constructor(
    readonly path: string,
    readonly name: string,
    readonly cache: Cache,
    private unlock?: () => void,
  ) {
    this.paths = layoutOf(path);
    this.journal = new Journal(this.paths.journal, cache);
    const changes = cache.table(ChangeQueue);
    this.changes = changes;
    this.pages = cache.table(PageIndex, changes);
    this.holdings = cache.table(HoldingIndex, changes);
    this.captures = cache.table(CaptureIndex, {
      changes,
      pages: this.pages,
      holdings: this.holdings,
      metadata: cache.table(MetadataIndex),
      revisits: cache.table(ImportedRevisits, changes),
    });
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

  /** Opens the archive as its one writer, and repairs what a crash left. */
  static async write(folder: string, task = UNWATCHED): Promise<Archive> {
    const path = resolve(folder);
    const { name } = readManifest(path);
    const paths = layoutOf(path);
    let unlock: (() => void) | undefined;
    let cache: Cache | undefined;
    try {
      unlock = takeLock(paths.lock, (holder) => {
        return `Another Stillweb (${holder}) is writing to ${path}. Close it there, or wait until it is done.`;
      });
      for (const needed of [paths.warcs, paths.crawls]) mkdirSync(needed, { recursive: true });
      repairEnd(paths.journal);
      StagedSwap.recover(path, paths);
      cache = Cache.open(paths.cache);
      let archive = cache && new Archive(path, name, cache, unlock);
      if (!archive || compareWithIndex(paths.warcs, archive.captures) === 'ahead') {
        cache?.close();
        cache = undefined;
        if (existsSync(paths.cache)) await releaseClosedFiles();
        cache = Cache.create(paths.cache);
        archive = new Archive(path, name, cache, unlock);
      }
      rmSync(paths.downloads, { recursive: true, force: true, maxRetries: 3 });
      mkdirSync(paths.downloads);
      archive.warnings = await recoverWarcs(paths.warcs, archive.captures, task);
      return archive;
    } catch (error) {
      cache?.close();
      unlock?.();
      throw asDiskProblem(error, path);
    }
  }

  /** Opens the archive beside any writer. It takes the lock only to bring a stale cache up to date. */
  static async read(folder: string): Promise<Archive> {
    const path = resolve(folder);
    const { name } = readManifest(path);
    const paths = layoutOf(path);
    const cache = Cache.open(paths.cache);
    const indexed = cache && new Archive(path, name, cache);
    const isLevel = indexed && compareWithIndex(paths.warcs, indexed.captures) === 'level';
    if (isLevel && !StagedSwap.isPending(path)) return indexed;
    cache?.close();
    try {
      const archive = await Archive.write(path);
      archive.release();
      return archive;
    } catch (error) {
      if (error instanceof NotWritable) {
        const archive = new Archive(path, name, Cache.temporary());
        archive.warnings = await indexWarcs(paths.warcs, archive.captures);
        return archive;
      }
      const live = error instanceof Locked ? Cache.open(paths.cache) : undefined;
      if (!live) throw error;
      return new Archive(path, name, live);
    }
  }

  /** A revisit comes with its own head and its original's payload. */
  open<Result>(capture: Capture, use: (record: OpenedRecord) => Promise<Result>): Promise<Result> {
    return withRecord(join(this.paths.warcs, capture.warc), capture.offset, (record) => {
      if (capture.type === 'resource' && capture.status) return use({ ...record, http: headOfResource(record) });
      if (capture.type !== 'revisit' || capture.original === capture.id) return use(record);
      const original = this.captures.originalOf(capture);
      if (!original) {
        const remedy = capture.original === 0 ? 'Import that file too.' : 'Restore it from a backup.';
        throw new Problem(`The content of ${capture.url} is in a WARC file that is missing. ${remedy}`);
      }
      return this.open(original, ({ http, payload }) => {
        const head = capture.stated ? headOfRevisit(record, capture.status, http) : record.http;
        return use({ ...record, http: head, payload });
      });
    });
  }

  /** Returns the payload with its Content-Encoding undone, up to `limit` bytes. */
  content(capture: Capture, limit: number): Promise<Buffer> {
    return this.open(capture, ({ http, payload }) =>
      collect(decoded(payload, http ? codingsOf(http.fields) : []), limit),
    );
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
