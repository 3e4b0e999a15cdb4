import { statfs } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { isMarkedDamaged } from './cache/cache.ts';
import { layoutOf } from './layout.ts';
import { isArchive } from './manifest.ts';

const LOOK_MS = 1000;
const SOME_ROOM = 2_000_000;

async function freeBytes(folder: string): Promise<number> {
  const disk = isArchive(folder) ? await statfs(folder).catch(() => undefined) : undefined;
  return disk ? disk.bavail * disk.bsize : -SOME_ROOM;
}

/** Waits after a failed write. It resolves once the drive is back or has gained room, or with false when `signal` ends the wait. */
export async function awaitDisk(folder: string, wasGone: boolean, signal: AbortSignal): Promise<boolean> {
  // Opening the archive anew is all that a damaged cache needs.
  if (isMarkedDamaged(layoutOf(folder).cache)) return true;
  // The room that there is now was not enough, however much it is: a large download gives its own back.
  // A drive that was gone may be back before this first look.
  let least = wasGone ? -SOME_ROOM : await freeBytes(folder);
  while (!signal.aborted) {
    await sleep(LOOK_MS, undefined, { signal }).catch(() => {});
    const free = await freeBytes(folder);
    if (free >= least + SOME_ROOM) return !signal.aborted;
    least = Math.min(least, free);
  }
  return false;
}
