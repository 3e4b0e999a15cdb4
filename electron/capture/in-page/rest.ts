// Waits for the work that no timer or request tells of, so that two loads of a page can be compared.
import { pause } from './clock.ts';
import { findByTag } from './dom.ts';

/** The engine gives up on a frame that takes much longer to reply. */
const MAX_MS = 2500;

/** This is taken before the clock wraps it. */
const whenIdle = requestIdleCallback.bind(globalThis);

/** The browser fetches a lazy picture only when a reader scrolls to it. */
async function loadPictures(): Promise<void> {
  const pending = findByTag('img').filter((picture) => !picture.complete && picture.checkVisibility());
  for (const picture of pending) picture.loading = 'eager';
  await Promise.allSettled(pending.map((picture) => picture.decode()));
}

/** Resolves when the scripts have nothing left to compute and the pictures are in. Returns false if that takes long. */
export async function comeToRest(): Promise<boolean> {
  const idle = new Promise((resolve) => whenIdle(resolve));
  const resting = idle.then(loadPictures).then(() => true);
  return Promise.race([resting, pause(MAX_MS).then(() => false)]);
}
