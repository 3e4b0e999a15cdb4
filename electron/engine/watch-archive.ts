import type { Engine } from './engine.ts';
import type { Session } from './session.ts';

const WATCH_MS = 1000;

/** Notices what happens to an open archive from outside, and rebuilds a stale cache, until the session ends. */
export function watchArchive(engine: Engine, { workspace, closed }: Session): void {
  const { archive } = workspace;
  let otherWriter: string | undefined;

  function warnOfOtherWriter(): void {
    const found = archive.otherWriter;
    if (found && found !== otherWriter)
      engine.reportError(`Another Stillweb (${found}) is writing to ${archive.path} too. Close one of the two.`);
    otherWriter = found;
  }

  async function look(): Promise<void> {
    warnOfOtherWriter();
    if (engine.host.isCommand) return;
    if (!archive.isStale) {
      archive.journal.refresh();
      for (const notice of archive.damage.index.takeNotices()) engine.reportError(notice);
    } else if (!workspace.running && engine.jobs.list().length === 0) {
      // A crawl that meets a damaged cache has the archive reopened by itself.
      clearInterval(timer);
      await engine.reopen().catch((error: unknown) => engine.reportError(error));
      engine.host.emit('catalog.changed', { backlog: engine.session.workspace.catalog.backlog });
    }
  }

  // The drive may be gone, which the next thing that needs it reports.
  const timer = setInterval(() => void look().catch(() => {}), WATCH_MS).unref();
  closed.signal.addEventListener('abort', () => clearInterval(timer));
}
