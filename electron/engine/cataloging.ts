import { messageOf } from '../../shared/problem.ts';
import { keepUp } from '../catalog/keep-up.ts';
import { type Task, UNWATCHED } from '../task.ts';
import type { Engine } from './engine.ts';

/** Less is done before a progress bar would be of use. */
const SHOWN_FROM = 200;
const ANNOUNCE_MS = 2000;

/** Drafts records in the background for as long as the archive is open. */
export function keepCataloging(engine: Engine): void {
  const { workspace, jobs, closed } = engine.session;
  const { catalog } = workspace;
  let lastFault: string | undefined;
  const announce = () => closed.signal.aborted || engine.host.emit('catalog.changed', { backlog: catalog.backlog });

  async function catchUp(task: Task): Promise<void> {
    const ticker = setInterval(announce, ANNOUNCE_MS);
    try {
      await catalog.catchUp(task);
    } catch (error) {
      const isNews = !task.signal.aborted && !closed.signal.aborted && messageOf(error) !== lastFault;
      lastFault = messageOf(error);
      if (isNews) engine.reportError(error, 'The catalog is not up to date. ');
      throw error;
    } finally {
      clearInterval(ticker);
      announce();
    }
  }

  void keepUp(catalog, closed.signal, () =>
    catalog.backlog < SHOWN_FROM ? catchUp(UNWATCHED) : jobs.run('Cataloging', catchUp, { isRoutine: true }),
  );
}
