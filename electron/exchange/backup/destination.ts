// Finds the folder of a backup, and makes sure that writing there loses nothing.
import { existsSync, readdirSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { z } from 'zod';
import { Problem } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import { parseLine } from '../../archive/journal/entry.ts';
import { readJournal } from '../../archive/journal/journal-file.ts';
import { readJsonFile, writeJsonFile } from '../../archive/json-file.ts';
import { isArchive } from '../../archive/manifest.ts';
import { realPath } from '../../archive/real-path.ts';

export const INVENTORY_FILE = 'backup.json';
/** Opening a backup and checking it write these entries, and none of them is anybody's work. */
const NO_WORK = ['fixity', 'warc', 'journal', 'backup'];

const copy = z.object({ size: z.number(), modified: z.number(), sha256: z.string() });
export type Copy = z.infer<typeof copy>;

/** `archive` is the ID of the journal's first entry. `files` tells how each file stood when it was copied. */
const inventory = z.object({ archive: z.string(), files: z.record(z.string(), copy) });
export type Inventory = z.infer<typeof inventory>;

export function saveInventory(folder: string, now: Inventory): void {
  writeJsonFile(join(folder, INVENTORY_FILE), now);
}

function identityOf({ paths }: Archive): string {
  const [first] = readJournal(paths.journal, 0);
  return parseLine(first?.text ?? '')?.id ?? '';
}

function isUnused(folder: string): boolean {
  return !existsSync(folder) || readdirSync(folder).every((name) => /^\.|^(?:Thumbs\.db|desktop\.ini)$/i.test(name));
}

/** The backup's journal must hold nothing that the archive's lacks. */
function checkJournal(archive: Archive, folder: string): void {
  const own = new Set(archive.journal.entries.withKeyPrefix('backup', '').map(({ id }) => id));
  let isAhead = false;
  for (const { text } of readJournal(join(folder, 'journal.jsonl'), 0)) {
    const entry = parseLine(text);
    if (entry?.kind === 'backup') isAhead = !own.has(entry.id);
    else if (entry && !NO_WORK.includes(entry.kind)) isAhead = true;
  }
  if (isAhead)
    throw new Problem(
      `The backup in ${folder} has work in it that this archive lacks. Back up to another folder, and keep that one.`,
    );
}

/** A folder that holds other things gets a folder for the backup inside it. */
export function openDestination(archive: Archive, chosen: string): { folder: string; inventory: Inventory } {
  const isBackup = existsSync(join(chosen, INVENTORY_FILE));
  const folder =
    isBackup || isUnused(chosen) || isArchive(chosen) ? chosen : join(chosen, `${basename(archive.path)} backup`);
  if ((realPath(folder) + sep).startsWith(realPath(archive.path) + sep))
    throw new Problem(`${folder} is part of the archive itself. Back up to another folder, best on another disk.`);
  // Making the folder anew on the path of an unplugged drive would put the backup on another disk.
  if (!existsSync(chosen) && archive.journal.entries.latest('backup', chosen))
    throw new Problem(
      `The backup in ${chosen} is not there. Check that its drive is plugged in, or choose another folder.`,
    );
  const fresh: Inventory = { archive: identityOf(archive), files: {} };
  if (isUnused(folder)) return { folder, inventory: fresh };
  const found = readJsonFile(join(folder, INVENTORY_FILE), inventory);
  if (found?.archive !== fresh.archive)
    throw new Problem(`${folder} holds something other than a backup of this archive. Choose another folder.`);
  checkJournal(archive, folder);
  return { folder, inventory: found };
}
