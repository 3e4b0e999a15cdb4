import { statfsSync } from 'node:fs';
import { codeOf, Problem } from '../../shared/problem.ts';
import { sqliteFaultOf } from './cache/sqlite-fault.ts';

const NO_PERMISSION = 'you have no permission to write there. Choose another folder.';
const READ_ONLY = 'the disk is read-only. Choose another folder.';
const FULL = 'the disk is full. Free some space.';
const GONE = 'the drive does not answer. Check that it is plugged in.';
const NOT_THERE = 'the folder is not there or cannot be made. Check that its drive is plugged in.';
const IN_THE_WAY = 'a file is where a folder should be. Choose another folder.';

const CAUSES: Record<string, string> = {
  EACCES: NO_PERMISSION,
  EPERM: NO_PERMISSION,
  EROFS: READ_ONLY,
  ENOSPC: FULL,
  EDQUOT: FULL,
  EFBIG: 'the disk takes no file of this size, as FAT32 takes none over 4 GB. Choose another disk.',
  ENOTDIR: IN_THE_WAY,
  EEXIST: IN_THE_WAY,
  EBUSY: 'another program has a file there open. Close it, and try again.',
  ENAMETOOLONG: 'the name is too long. Choose a shorter one.',
  ENOENT: NOT_THERE,
  EIO: GONE,
  ENODEV: GONE,
  ENXIO: GONE,
  ESTALE: GONE,
  // These come from SQLite.
  full: FULL,
  io: GONE,
  readOnly: NO_PERMISSION,
  cannotOpen: NO_PERMISSION,
};

/** SQLite's log alone may need this much. */
const LEAST_ROOM = 32_000_000;

export function isDiskFull(folder: string): boolean {
  try {
    const { bavail, bsize } = statfsSync(folder);
    return bavail * bsize < LEAST_ROOM;
  } catch {
    return false;
  }
}

/** The disk is full or gone, which may pass. */
export class DiskTrouble extends Problem {}

export class DriveGone extends DiskTrouble {}

export class NotWritable extends Problem {}

const KINDS: Record<string, typeof Problem> = {
  [FULL]: DiskTrouble,
  [GONE]: DiskTrouble,
  [NOT_THERE]: DriveGone,
  [NO_PERMISSION]: NotWritable,
  [READ_ONLY]: NotWritable,
};

/** Puts what the file system or SQLite said into the user's words. Other errors come back as they are. */
export function asDiskProblem(error: unknown, folder: string): unknown {
  const cause = CAUSES[sqliteFaultOf(error) ?? codeOf(error) ?? ''];
  if (!cause) return error;
  const Kind = KINDS[cause] ?? Problem;
  return new Kind(`Cannot write to ${folder}: ${cause}`, { cause: error });
}
