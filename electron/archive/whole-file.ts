import { hash, randomBytes } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { hostname } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { codeOf } from '../../shared/problem.ts';
import { renameDurably } from '../rename.ts';
import { asDiskProblem } from './disk-problem.ts';

/** A draft's name tells which process writes it, and on which of the computers that may share its folder. */
const COMPUTER = hash('sha256', hostname()).slice(0, 6);
const DRAFT = new RegExp(String.raw`^\..+\.${COMPUTER}-(\d+)-[0-9a-f]{6}\.part$`);

export function hasEnded(pid: number): boolean {
  try {
    return !process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'ESRCH';
  }
}

/** Removes the drafts that a crash left. */
async function removeDrafts(folder: string): Promise<void> {
  for (const name of await readdir(folder)) {
    const pid = DRAFT.exec(name)?.[1];
    if (pid && hasEnded(Number(pid))) await rm(join(folder, name), { recursive: true, force: true });
  }
}

/** Node's recursive mkdir never returns where a parent exists and refuses children, as /proc does. */
export function makeFolder(folder: string): void {
  if (existsSync(folder)) return;
  if (dirname(folder) !== folder) makeFolder(dirname(folder));
  mkdirSync(folder);
}

/** Has `write` make a file or folder beside `path`, which gets its name only once it is whole. */
export async function writeWhole<Result>(path: string, write: (draft: string) => Promise<Result>): Promise<Result> {
  const mark = `${COMPUTER}-${process.pid}-${randomBytes(3).toString('hex')}`;
  const draft = join(dirname(path), `.${basename(path)}.${mark}.part`);
  try {
    makeFolder(dirname(path));
    // A draft that cannot be removed is no reason not to write.
    await removeDrafts(dirname(path)).catch(() => {});
    const result = await write(draft);
    renameDurably(draft, path);
    return result;
  } catch (error) {
    await rm(draft, { recursive: true, force: true }).catch(() => {});
    throw asDiskProblem(error, dirname(path));
  }
}
