// Erases for good. All successors are written and verified first, and one journal entry then commits the erasure.
import { randomUUID } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Erasure, ErasurePreview, ErasureTarget } from '../../shared/api/erasure.ts';
import { messageOf, Problem } from '../../shared/problem.ts';
import type { Archive } from '../archive/archive.ts';
import { asDiskProblem } from '../archive/disk-problem.ts';
import { ERASURE, listErasures } from '../archive/erasures.ts';
import { digestOfFile } from '../archive/file-digest.ts';
import type { Change } from '../archive/journal/journal.ts';
import { StagedSwap } from '../archive/staged-swap.ts';
import { Compaction } from '../archive/tables/compaction.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { incompleteCrawls, journalFaults } from '../crawl/damage/losses.ts';
import type { Eprints } from '../eprints/eprints.ts';
import { readFingerprints } from '../exchange/fixity/history.ts';
import type { SeedStore } from '../seeds/seed-store.ts';
import { stepOf, type Task, UNWATCHED, withoutProgress } from '../task.ts';
import { DamagedRecord } from '../warc/reader.ts';
import { CrawlFiles } from './crawl-files.ts';
import { relistPages, updateIndex } from './index-update.ts';
import { JournalEdit } from './journal-edit.ts';
import { erasedOcrFiles } from './ocr-texts.ts';
import { makePlan, type Plan, previewOf } from './plan.ts';
import { normalized, type Target } from './select.ts';
import { type Successor, successorName, writeSuccessor } from './successor.ts';

/** Writing the successors fills this share of the progress bar. */
const WRITING = 0.9;
const REOPEN = 'Close the archive and open it again, which finishes the erasure.';

/** The erasure was committed, and the next opening of the archive finishes it. */
export class UnfinishedErasure extends Problem {}

interface Dependencies {
  catalog: Catalog;
  eprints: Eprints;
  seeds: SeedStore;
  /** Returns whether a capture is running. */
  isCapturing: () => boolean;
  /** This is called as soon as the crawls' files have changed. */
  onErased: () => void;
}

export class Eraser {
  isRunning = false;
  private readonly archive: Archive;

  constructor(private readonly dependencies: Dependencies) {
    this.archive = dependencies.catalog.archive;
  }

  async preview(target: ErasureTarget, task = UNWATCHED): Promise<ErasurePreview> {
    const plan = await this.plan(normalized(target), task).catch(explainDamage);
    return previewOf(this.dependencies.catalog, plan);
  }

  async erase(given: ErasureTarget, reason: string, task = UNWATCHED): Promise<Erasure> {
    const target = normalized(given);
    const id = randomUUID();
    await this.run(target, task, (plan) => {
      const { versions, pages, records, bytes } = previewOf(this.dependencies.catalog, plan);
      return { id, kind: ERASURE, key: id, value: { target, reason, versions, pages, records, bytes } };
    });
    return listErasures(this.archive.journal).find((erasure) => erasure.id === id) as Erasure;
  }

  /** Erases a test capture. The journal notes that, but does not list it as an erasure. */
  discard(test: string, task = UNWATCHED): Promise<void> {
    return this.run({ test }, task, () => ({ id: randomUUID(), kind: 'discard', key: test, value: true }));
  }

  private async plan(target: Target, task: Task): Promise<Plan> {
    const { catalog, seeds, isCapturing } = this.dependencies;
    // A running capture would keep the catalog from ever being up to date.
    if (!isCapturing()) await catalog.catchUp(withoutProgress(task));
    return makePlan(catalog, target, (seed) => seeds.find(seed), withoutProgress(task));
  }

  private async run(target: Target, task: Task, entryFor: (plan: Plan) => Change & { id: string }): Promise<void> {
    if (this.dependencies.isCapturing())
      throw new Problem('Nothing can be erased while a capture is running. Wait for it to end, or stop it.');
    if (this.isRunning) throw new Problem('Something else is being erased. Wait until that is done.');
    if (StagedSwap.isPending(this.archive.path)) throw new Problem(`An earlier erasure is unfinished. ${REOPEN}`);
    this.isRunning = true;
    try {
      const before = this.archive.captures.indexedBytes();
      const plan = await this.plan(target, task);
      this.refuseIfDamaged(plan);
      await this.carryOut(plan, entryFor(plan), before, task);
    } catch (error) {
      explainDamage(error);
    } finally {
      this.isRunning = false;
    }
  }

  private async carryOut(plan: Plan, entry: Change & { id: string }, before: Map<string, number>, task: Task) {
    const { archive } = this;
    const { catalog } = this.dependencies;
    const swap = StagedSwap.begin(archive.path, entry.id);
    try {
      const successors = await this.stage(swap, plan, stepOf(task, 0, WRITING));
      const journalEdit = await JournalEdit.prepare(catalog, plan.selection, plan.touched, withoutProgress(task));
      await catalog.exclusively(async () => {
        task.signal.throwIfAborted();
        if (!isDeepStrictEqual(archive.captures.indexedBytes(), before))
          throw new Problem('The archive got new captures meanwhile, so nothing was erased. Try again.');
        swap.seal();
        // Nothing may come between the commit and the index, so these steps do not yield.
        catalog.followRewrite(() => {
          archive.journal.rewrite((line) => journalEdit.apply(line), [...this.changesFor(plan, successors), entry]);
          return journalEdit.changedRecords;
        }, plan.selection.row);
        this.swapIn(swap, plan, successors);
        await relistPages(archive, plan);
      });
      await this.purgeCache({ ...stepOf(task, WRITING, 1), signal: UNWATCHED.signal });
    } catch (error) {
      if (!swap.isCommitted(archive.paths.journal)) {
        swap.close();
        throw error;
      }
      const cause = messageOf(asDiskProblem(error, archive.path));
      throw new UnfinishedErasure(`The erasure has begun, but is not finished. ${cause} ${REOPEN}`, { cause: error });
    }
    swap.close();
  }

  /** What a lost or damaged file holds cannot be known, and restoring it would bring erased content back. */
  private refuseIfDamaged({ selection, edits }: Plan): void {
    const { archive } = this;
    const refuse = (fault: string, remedy = 'Restore it from a backup first.') => {
      throw new Problem(`${fault}, so nothing was erased. ${remedy}`);
    };
    for (const { text } of journalFaults(archive)) refuse(text, 'Restore the journal, or accept the loss, first.');
    for (const { id } of incompleteCrawls(archive))
      if (selection.crawls.get(id)?.isWhole === false) refuse(`A WARC file of capture ${id} is missing or damaged`);
    const indexed = archive.captures.indexedBytes();
    const strays = readdirSync(archive.paths.warcs).filter((file) => !indexed.has(file));
    for (const warc of edits.byWarc.keys()) {
      const path = join(archive.paths.warcs, warc);
      if (existsSync(`${path}.open`)) refuse(`${warc} is still being written`, 'Wait until that is done.');
      if (!existsSync(path)) refuse(`${warc} is missing`);
      const copy = strays.find((file) => file.startsWith(warc.replace(/\.warc(?:\.gz)?$/, '')));
      if (copy) refuse(`${copy} in warcs/ may be a copy of ${warc}`, 'Delete that copy first.');
    }
  }

  private async stage(swap: StagedSwap, { selection, edits, removedWarcs }: Plan, task: Task): Promise<Successor[]> {
    const { archive } = this;
    const pathOf = (warc: string) => join(archive.paths.warcs, warc);
    const fingerprints = readFingerprints(archive.journal);
    const successors: Successor[] = [];
    for (const [warc, byOffset] of edits.byWarc) {
      const step = stepOf(task, successors.length / edits.byWarc.size, (successors.length + 1) / edits.byWarc.size);
      successors.push(await writeSuccessor(pathOf(warc), swap.stage(pathOf(successorName(warc))), byOffset, step));
      // A record's digest does not cover its header, and the successor's fingerprint must not hide such damage.
      const known = fingerprints[warc]?.sha256;
      if (known && known !== (await digestOfFile(pathOf(warc), task.signal))) {
        const fault = `${warc} has changed since it was first checked`;
        throw new Problem(`${fault}, so nothing was erased. Restore it from a backup first.`);
      }
      swap.remove(pathOf(warc));
    }
    for (const warc of removedWarcs) swap.remove(pathOf(warc));
    for (const path of erasedOcrFiles(archive, selection)) swap.remove(path);

    const files = new CrawlFiles(archive, selection, swap, withoutProgress(task));
    for (const crawl of new Set(successors.map(({ replaces }) => archive.captures.crawlOfWarc(replaces))))
      if (crawl) files.stageState(crawl, successors);
    for (const loss of selection.crawls.values()) await files.stage(loss);
    return successors;
  }

  /** Returns the entries that are committed together with the erasure's own. */
  private changesFor({ selection, removedWarcs }: Plan, successors: Successor[]): Change[] {
    const { row } = selection;
    const whole = [...selection.crawls.keys()].filter((crawl) => selection.takesCrawl(crawl));
    const fingerprinted = Object.keys(readFingerprints(this.archive.journal));
    // A null fingerprint tells fixity and the backups that a WARC was erased, and not lost.
    const gone = new Set([
      ...removedWarcs,
      ...successors.map(({ replaces }) => replaces),
      ...fingerprinted.filter((warc) => whole.some((crawl) => warc.includes(crawl))),
    ]);
    return [
      ...Array.from(gone, (key) => ({ kind: 'warc', key, value: null })),
      ...successors.map(({ name, size, sha256 }) => ({ kind: 'warc', key: name, value: { size, sha256 } })),
      ...(row !== undefined && this.dependencies.seeds.find(row) ? [{ kind: 'seed', key: row, value: null }] : []),
    ];
  }

  /** The old WARCs go last, so that a reader in another process always finds the files that the index names. */
  private swapIn(swap: StagedSwap, plan: Plan, successors: Successor[]): void {
    const { archive } = this;
    const { eprints, onErased } = this.dependencies;
    const { selection } = plan;
    swap.install();
    archive.cache.transaction(() => {
      updateIndex(archive, plan, successors);
      const captures = [...selection.versions.values(), ...selection.shared.map(({ capture }) => capture)];
      eprints.forget(new Set(captures.map(({ url }) => url)), [...selection.crawls.keys()]);
    });
    swap.removeReplaced();
    onErased();
  }

  /** Drafts the records again, and then clears what they held out of the search index and the free pages. */
  private async purgeCache(task: Task): Promise<void> {
    const { catalog } = this.dependencies;
    await catalog.catchUp(task);
    await catalog.exclusively(() => {
      catalog.purgeIndexes();
      if (!this.archive.cache.table(Compaction).run())
        throw new Problem('Another program is reading the archive’s cache, which may still hold erased text.');
    });
  }
}

function explainDamage(error: unknown): never {
  if (!(error instanceof DamagedRecord)) throw error;
  const remedy = 'Restore the file from a backup first.';
  throw new Problem(`${error.message}, so nothing was erased. ${remedy}`, { cause: error });
}
