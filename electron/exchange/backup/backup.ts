// A backup is a copy of the archive's plain files, and opens as an archive. Damage never replaces a sound copy.
import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { type Backup, type BackupResult, backupResult } from '../../../shared/api/backups.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import { asDiskProblem } from '../../archive/disk-problem.ts';
import { digestOfFile } from '../../archive/file-digest.ts';
import { sizeOf } from '../../archive/line-file.ts';
import { makeFolder, writeWhole } from '../../archive/whole-file.ts';
import { journalFaults } from '../../crawl/damage/losses.ts';
import type { Task } from '../../task.ts';
import { type Fingerprints, readFingerprints } from '../fixity/history.ts';
import { type Copy, type Inventory, openDestination, saveInventory } from './destination.ts';
import { isWellFormed } from './soundness.ts';

const FOLDERS = ['warcs', 'crawls', 'checks', 'catalog', 'permissions', 'ocr', 'export-log'];
/** The manifest goes last, so that a first backup which was cut short does not open as an archive. */
const LAST = ['journal.jsonl', 'stillweb.json'];
const UNFINISHED = /(?:^|\/)\.|\.(?:open|new|part)$/;
const SAVE_EVERY_MS = 10_000;

/** Returns the files' paths within the archive, with forward slashes on every system. */
function filesOf(root: string): string[] {
  const inFolders = FOLDERS.filter((folder) => existsSync(join(root, folder))).flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map(
      (name) => `${folder}/${name.replaceAll('\\', '/')}`,
    ),
  );
  return inFolders.filter((name) => !UNFINISHED.test(name) && statSync(join(root, name)).isFile());
}

class BackupRun {
  readonly result: BackupResult;
  private readonly fingerprints: Fingerprints;
  private readonly bytes = { done: 0, total: 0 };

  constructor(
    private readonly archive: Archive,
    private readonly folder: string,
    private readonly inventory: Inventory,
    private readonly task: Task,
  ) {
    this.result = { path: folder, copied: 0, bytes: 0, unchanged: 0, removed: 0, faults: [] };
    this.fingerprints = readFingerprints(archive.journal);
  }

  async copyNew(names: string[]): Promise<void> {
    const unchanged = new Set(names.filter((name) => this.isUnchanged(name)));
    // An earlier copy is read once. A new one is written, and then read back.
    for (const name of names) this.bytes.total += (unchanged.has(name) ? 1 : 2) * sizeOf(join(this.archive.path, name));
    let savedAt = Date.now();
    try {
      for (const name of names) {
        if (unchanged.has(name) && (await this.isIntact(name))) this.result.unchanged++;
        else await this.copy(name);
        if (Date.now() - savedAt < SAVE_EVERY_MS) continue;
        saveInventory(this.folder, this.inventory);
        savedAt = Date.now();
      }
    } finally {
      saveInventory(this.folder, this.inventory);
    }
  }

  /** What the archive has erased goes from the backup too. What it has merely lost stays there. */
  removeErased(present: Set<string>): void {
    const isErasedWarc = (name: string) => this.archive.journal.entries.latest('warc', basename(name))?.value === null;
    const onlyHere = filesOf(this.folder).filter((name) => !present.has(name));
    const warcs = filesOf(this.folder).filter((name) => name.startsWith('warcs/') && !isErasedWarc(name));
    for (const name of onlyHere) {
      const crawl = /^(?:crawls|checks)\/([\w-]+)/.exec(name)?.[1];
      const isErasedCrawl =
        crawl !== undefined &&
        !existsSync(join(this.archive.paths.crawls, crawl)) &&
        !warcs.some((warc) => warc.includes(crawl));
      // What OCR has read can be read again, so the backup keeps nothing of it that the archive lacks.
      const isErased = name.startsWith('ocr/') || (name.startsWith('warcs/') && isErasedWarc(name));
      if (!isErasedCrawl && !isErased) {
        if (!name.startsWith('catalog/'))
          this.result.faults.push(`Only the backup has ${name}. Copy it back into the archive.`);
        continue;
      }
      rmSync(join(this.folder, name), { force: true });
      if (crawl) rmSync(join(this.folder, 'crawls', crawl), { recursive: true, force: true });
      delete this.inventory.files[name];
      this.result.removed++;
    }
  }

  private isUnchanged(name: string): boolean {
    const known = this.inventory.files[name];
    const { size, mtimeMs } = statSync(join(this.archive.path, name));
    const copied = statSync(join(this.folder, name), { throwIfNoEntry: false });
    return known?.size === size && known.modified === mtimeMs && copied?.size === size;
  }

  private async isIntact(name: string): Promise<boolean> {
    const found = await digestOfFile(join(this.folder, name), this.task.signal, (chunk) => this.advance(chunk));
    if (found === this.inventory.files[name]?.sha256) return true;
    this.result.faults.push(`The backup’s copy of ${name} was damaged, and is made anew. That disk may be failing.`);
    return false;
  }

  private advance({ length }: Buffer): void {
    this.bytes.done += length;
    this.task.report(Math.min(this.bytes.done, this.bytes.total), this.bytes.total);
  }

  /** A closed WARC changes only by an erasure, which gives it a new fingerprint. */
  private async isSound(name: string, draft: string, sha256: string): Promise<boolean> {
    // A letter is named by its digest.
    if (/^permissions\/[0-9a-f]{64}/.test(name)) return basename(name).startsWith(sha256);
    const isWarc = name.startsWith('warcs/');
    const expected = isWarc
      ? (this.fingerprints[basename(name)]?.sha256 ?? this.inventory.files[name]?.sha256)
      : undefined;
    return expected ? expected === sha256 : isWellFormed(draft, name, this.task.signal);
  }

  private async copy(name: string): Promise<void> {
    const [source, target] = [join(this.archive.path, name), join(this.folder, name)];
    const modified = statSync(source).mtimeMs;
    const damage = new Problem(`${name} is damaged in the archive. The backup keeps its earlier copy: copy that back.`);
    try {
      const made = await writeWhole(target, async (draft): Promise<Copy | undefined> => {
        const sha256 = await this.write(source, draft);
        if (await this.isSound(name, draft, sha256)) return { size: sizeOf(draft), modified, sha256 };
        if (existsSync(target) && this.inventory.files[name]) throw damage;
        this.result.faults.push(`${name} is damaged in the archive, and was copied as it is.`);
        return undefined;
      });
      if (made) this.inventory.files[name] = made;
      this.result.copied++;
      this.result.bytes += sizeOf(target);
    } catch (error) {
      if (error !== damage) throw error;
      this.result.faults.push(damage.message);
    }
  }

  /** Returns the SHA-256 of what was written, once that has been read back. */
  private async write(source: string, draft: string): Promise<string> {
    const { signal } = this.task;
    const advance = (chunk: Buffer) => this.advance(chunk);
    const file = await open(draft, 'wx');
    let sha256: string;
    try {
      sha256 = await digestOfFile(source, signal, (chunk) => file.appendFile(chunk).then(() => advance(chunk)));
      await file.sync();
    } finally {
      await file.close();
    }
    if ((await digestOfFile(draft, signal, advance)) === sha256) return sha256;
    throw new Problem(
      `${basename(source)} did not read back from ${dirname(draft)} as it was written. Back up to another disk.`,
    );
  }
}

/** Copies what is new since the last backup to that folder. It needs the archive's lock. */
export async function backUp(archive: Archive, chosen: string, task: Task): Promise<BackupResult> {
  const [fault] = journalFaults(archive);
  if (fault) throw new Problem(`${fault.text}, and would replace the backup’s copy. Restore it from the backup first.`);
  const { folder, inventory } = openDestination(archive, chosen);
  const run = new BackupRun(archive, folder, inventory, task);
  try {
    makeFolder(folder);
    saveInventory(folder, inventory);
    for (const needed of ['warcs', 'crawls']) makeFolder(join(folder, needed));
    const names = filesOf(archive.path);
    await run.copyNew(names);
    run.removeErased(new Set(names));
    const result = structuredClone(run.result);
    const note = (faults: string[]) =>
      archive.journal.append([{ kind: 'backup', key: folder, value: { ...result, faults }, replaced: null }]);
    // The entry goes into both journals, by which the next backup knows that this folder is not ahead.
    note(result.faults);
    await run.copyNew(LAST).catch((error: unknown) => {
      note([...run.result.faults, 'The backup ended before the journal was copied. Back up again.']);
      throw error;
    });
    if (run.result.faults.length > result.faults.length) note(run.result.faults);
    return { ...result, faults: run.result.faults };
  } catch (error) {
    throw asDiskProblem(error, folder);
  }
}

/** Returns the backups, the latest first. */
export function listBackups({ journal }: Archive): Backup[] {
  const backups = journal.entries.withKeyPrefix('backup', '').flatMap((entry) => {
    const result = journal.read(entry, backupResult);
    return result ? { ...result, at: Date.parse(entry.at), author: entry.author } : [];
  });
  return backups.reverse();
}
