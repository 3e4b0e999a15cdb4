// Replaces several of the archive's files as one step. Their successors wait in `erasing/`, and a journal entry
// commits the swap. Whenever the process dies, the next opening drops the successors or finishes the swap.
import { existsSync, mkdirSync, rmSync } from 'node:fs';
import { dirname, isAbsolute, join, relative } from 'node:path';
import { z } from 'zod';
import { renamePatiently, syncFolder } from '../rename.ts';
import { parseLine } from './journal/entry.ts';
import { readJournal } from './journal/journal-file.ts';
import { readJsonFile, writeJsonFile } from './json-file.ts';

const FOLDER = 'erasing';
const PLAN_FILE = 'swap.json';

/** An archive may come from anyone, so a plan can name only files of captures. */
const ownPath = z
  .string()
  .regex(/^(?:warcs|crawls|checks|ocr|visits)\/[^/]/)
  .refine((path) => !isAbsolute(path) && !path.split(/[/\\]/).some((part) => /^\.*$/.test(part)));

/** The successor of `targets[N]` waits as `erasing/N`. */
const swapPlan = z.object({ entry: z.string(), targets: z.array(ownPath), removals: z.array(ownPath) });
type SwapPlan = z.infer<typeof swapPlan>;

export class StagedSwap {
  private readonly folder: string;

  private constructor(
    private readonly root: string,
    private readonly plan: SwapPlan,
  ) {
    this.folder = join(root, FOLDER);
  }

  static isPending(root: string): boolean {
    return existsSync(join(root, FOLDER));
  }

  /** The journal entry with this ID will commit the swap. */
  static begin(root: string, entry: string): StagedSwap {
    mkdirSync(join(root, FOLDER));
    return new StagedSwap(root, { entry, targets: [], removals: [] });
  }

  /** Deals with what a kill left. The cache may hold erased content, and is deleted. This needs the lock. */
  static recover(root: string, paths: { journal: string; cache: string }): void {
    if (!StagedSwap.isPending(root)) return;
    const plan = readJsonFile(join(root, FOLDER, PLAN_FILE), swapPlan);
    const swap = plan && new StagedSwap(root, plan);
    if (swap?.isCommitted(paths.journal)) {
      swap.install();
      swap.removeReplaced();
      rmSync(paths.cache, { recursive: true, force: true, maxRetries: 3 });
    }
    rmSync(`${paths.journal}.new`, { force: true });
    rmSync(join(root, FOLDER), { recursive: true, force: true, maxRetries: 3 });
  }

  /** Returns where to write the file that will have `path`. The caller syncs it. */
  stage(path: string): string {
    return join(this.folder, String(this.plan.targets.push(this.inArchive(path)) - 1));
  }

  /** Notes that a file or folder is to go. */
  remove(path: string): void {
    this.plan.removals.push(this.inArchive(path));
  }

  /** Saves the plan. The journal entry must come after this. */
  seal(): void {
    writeJsonFile(join(this.folder, PLAN_FILE), swapPlan.parse(this.plan));
    syncFolder(this.folder);
    syncFolder(this.root);
  }

  isCommitted(journal: string): boolean {
    const { entry } = this.plan;
    for (const { text } of readJournal(journal, 0))
      if (text.includes(entry) && parseLine(text)?.id === entry) return true;
    return false;
  }

  /** Moves the successors to their places. */
  install(): void {
    // The journal may have been replaced, and its entry must be on the disk before anything changes.
    syncFolder(this.root);
    for (const [at, target] of this.plan.targets.entries()) {
      const staged = join(this.folder, String(at));
      if (existsSync(staged)) renamePatiently(staged, join(this.root, target));
    }
    this.syncFoldersOf(this.plan.targets);
  }

  removeReplaced(): void {
    for (const path of this.plan.removals)
      rmSync(join(this.root, path), { recursive: true, force: true, maxRetries: 3 });
    this.syncFoldersOf(this.plan.removals);
  }

  /** Ends the swap, or gives it up if it was never committed. */
  close(): void {
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 3 });
  }

  private inArchive(path: string): string {
    return relative(this.root, path).replaceAll('\\', '/');
  }

  private syncFoldersOf(paths: string[]): void {
    for (const folder of new Set(paths.map((path) => dirname(path)))) syncFolder(join(this.root, folder));
  }
}
