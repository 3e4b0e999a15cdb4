import type { FixityResult, Losses } from '../../../shared/api/fixity.ts';
import { Problem } from '../../../shared/problem.ts';
import { Archive } from '../../archive/archive.ts';
import { asDiskProblem } from '../../archive/disk-problem.ts';
import { verifyArchive } from '../../archive/verify.ts';
import { acceptLosses, beginJournal, journalFaults, warcFaults } from '../../crawl/damage/losses.ts';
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
  return {
    problem: catalog.access.problem?.message ?? null,
    faults: [...journalFaults(archive), ...warcFaults(archive)].map(({ text }) => text),
  };
}

/** Returns a sentence for each loss that was accepted. */
export async function acceptAllLosses(engine: Engine): Promise<string[]> {
  // The window accepts the losses that it has shown. A command has shown none, so it looks for them first.
  if (engine.host.isCommand)
    await engine.jobs.run('Looking for damage', (task) => verifyArchive(engine.archive, {}, task));
  return asWriter(engine, (archive) => acceptLosses(archive).map(({ text }) => text));
}
