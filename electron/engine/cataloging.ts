import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../shared/problem.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { type Task, UNWATCHED } from '../task.ts';
import type { Engine } from './engine.ts';

/** A smaller backlog is done before a progress bar would be of use. */
const SHOWN_FROM = 200;
const ANNOUNCE_MS = 2000;
const POLL_MS = 400;
/** Cataloging pauses for this long after it has failed or was stopped. */
const RETRY_MS = 60_000;

/** Drafts records whenever the catalog has fallen behind, until the archive is closed. */
export async function catalogInBackground(engine: Engine, catalog: Catalog, closed: AbortSignal): Promise<void> {
  let lastFault: string | undefined;
  const announce = () => closed.aborted || engine.host.emit('catalog.changed', { backlog: catalog.backlog });

  async function catchUpAndAnnounce(task: Task): Promise<void> {
    const ticker = setInterval(announce, ANNOUNCE_MS);
    try {
      await catalog.catchUp(task);
    } catch (error) {
      const isNews = !task.signal.aborted && !closed.aborted && messageOf(error) !== lastFault;
      lastFault = messageOf(error);
      if (isNews) engine.reportError(error, 'The catalog is not up to date. ');
      throw error;
    } finally {
      clearInterval(ticker);
      announce();
    }
  }

  function catchUp(): Promise<void> {
    // A command reports a failure when it finishes the catalog at its end.
    if (engine.host.isCommand) return engine.jobs.run('Cataloging', (task) => catalog.catchUp(task), 'routine');
    if (catalog.backlog < SHOWN_FROM) return catchUpAndAnnounce(UNWATCHED);
    return engine.jobs.run('Cataloging', catchUpAndAnnounce, 'routine');
  }

  let waitMs = POLL_MS;
  while (await sleep(waitMs, true, { signal: closed, ref: false }).catch(() => false)) {
    try {
      if (catalog.isBehind) await catchUp();
      waitMs = POLL_MS;
    } catch {
      waitMs = RETRY_MS;
    }
  }
}
