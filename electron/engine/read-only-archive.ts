import { Problem } from '../../shared/problem.ts';
import type { Archive } from '../archive/archive.ts';
import { Locked, takeLock } from '../archive/cache/lock.ts';
import { asDiskProblem, DiskTrouble, NotWritable } from '../archive/disk-problem.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { standingWarnings } from '../crawl/damage/warnings.ts';
import { restoreCrawls, unrestoredCrawls } from '../crawl/holdings/restore.ts';
import { followWithdrawals } from '../crawl/holdings/withdrawals.ts';
import type { Task } from '../task.ts';

/** An archive that is open for reading, beside any writer. */
export class ReadOnlyArchive {
  private opening: Promise<Catalog> | undefined;
  private openedCatalog: Catalog | undefined;

  constructor(readonly archive: Archive) {}

  /** Restores frontiers, holdings and withdrawals. Damage only warns, so that it can be listed and verified. */
  async restore(task: Task): Promise<void> {
    const { archive } = this;
    try {
      archive.journal.refresh();
      if (unrestoredCrawls(archive).length > 0) await this.restoreUnlessLocked(task);
      followWithdrawals(archive).deliver();
    } catch (error) {
      if (task.signal.aborted || !(error instanceof Problem) || error instanceof DiskTrouble) throw error;
      archive.warnings.push(error.message);
    }
    archive.warnings.push(...(await standingWarnings(archive)));
  }

  /** Opens the catalog on the first call, and brings it up to date unless a writer is doing that. */
  catalog(task: Task): Promise<Catalog> {
    this.opening ??= this.openCatalog(task);
    return this.opening;
  }

  async close(): Promise<void> {
    await this.openedCatalog?.close();
    this.archive.close();
  }

  private async restoreUnlessLocked(task: Task): Promise<void> {
    const { archive } = this;
    let unlock: (() => void) | undefined;
    try {
      unlock = takeLock(archive.paths.lock, (holder) => holder);
    } catch (error) {
      // The writer has restored them on opening.
      if (error instanceof Locked) return;
      if (!(asDiskProblem(error, archive.path) instanceof NotWritable)) throw error;
    }
    await restoreCrawls(archive, task).finally(unlock);
  }

  private async openCatalog(task: Task): Promise<Catalog> {
    const [{ Catalog }, { Eprints }] = await Promise.all([
      import('../catalog/catalog.ts'),
      import('../eprints/eprints.ts'),
    ]);
    const prepare = (catalog: Catalog) => {
      this.openedCatalog = catalog;
      catalog.addClassifier(new Eprints(catalog));
    };
    return Catalog.read(this.archive, prepare, task);
  }
}
