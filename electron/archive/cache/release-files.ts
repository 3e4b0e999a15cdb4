import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/**
 * A closed database keeps its files open until its statements are collected, and the library has no other way to end
 * them. Until then Windows can neither delete nor move its folder, and no system can eject its drive.
 */
export async function releaseClosedFiles(): Promise<void> {
  setFlagsFromString('--expose-gc');
  await nextTurn();
  (runInNewContext('gc') as () => void)();
  await nextTurn();
}
