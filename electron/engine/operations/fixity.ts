import type { FixityResult, Losses } from '../../../shared/api/fixity.ts';
import { Problem } from '../../../shared/problem.ts';
import { Archive } from '../../archive/archive.ts';
import { asDiskProblem } from '../../archive/disk-problem.ts';
import { acceptLosses, beginJournal, incompleteCrawls, journalFaults } from '../../crawl/folder/damage.ts';
import { checkFixity } from '../../exchange/fixity/check.ts';
import { recordCheck } from '../../exchange/fixity/history.ts';
import type { Engine } from '../engine.ts';

/** Runs `change` as the archive's writer. A reader holds the lock for this moment alone. */
async function asWriter<Result>(engine: Engine, change: (archive: Archive) => Result): Promise<Result> {
  const { isReadOnly } = engine;
  const archive = isReadOnly ? await Archive.write(engine.archive.path) : engine.archive;
  try {
    beginJournal(archive);
    return change(archive);
  } catch (error) {
    throw asDiskProblem(error, archive.path);
  } finally {
    if (isReadOnly) archive.close();
  }
}

/** An archive that is read-only or in use is checked all the same, but the check is not `recorded` in its history. */
export function verifyFixity(engine: Engine): Promise<FixityResult & { recorded: boolean }> {
  return engine.jobs.run('Checking fixity', async (task) => {
    const { result, firstSeen } = await checkFixity(engine.archive, task);
    try {
      await asWriter(engine, ({ journal }) => recordCheck(journal, result, firstSeen));
      return { ...result, recorded: true };
    } catch (error) {
      if (engine.isReadOnly && error instanceof Problem) return { ...result, recorded: false };
      throw error;
    }
  });
}

/** Lists the losses that keep content from leaving until they are restored or accepted. */
export function listLosses(engine: Engine): Losses {
  const { archive, catalog } = engine.session.workspace;
  const ofWarcs = incompleteCrawls(archive).map(({ id }) => `A WARC file of capture ${id} is missing or damaged`);
  return {
    problem: catalog.access.problem?.message ?? null,
    faults: [...journalFaults(archive).map(({ text }) => text), ...ofWarcs],
  };
}

/** Returns a sentence for each loss that was accepted. */
export function acceptAllLosses(engine: Engine): Promise<string[]> {
  return asWriter(engine, (archive) => acceptLosses(archive).map(({ text }) => text));
}
