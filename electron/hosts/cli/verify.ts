import type { FixityResult } from '../../../shared/api/fixity.ts';
import { Problem } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { Archive } from '../../archive/archive.ts';
import { asDiskProblem } from '../../archive/disk-problem.ts';
import { checkFixity } from '../../exchange/fixity/check.ts';
import { type Fingerprints, recordCheck } from '../../exchange/fixity/history.ts';
import { UNWATCHED } from '../../task.ts';
import { printLine, warn } from './terminal/output.ts';
import type { Options } from './definitions/program.ts';
import { beginJournal } from '../../crawl/folder/damage.ts';

/** The lock is held for this moment alone. An archive that is read-only or in use is checked all the same. */
async function addToHistory(folder: string, result: FixityResult, firstSeen: Fingerprints): Promise<boolean> {
  let archive: Archive | undefined;
  try {
    archive = await Archive.write(folder);
    beginJournal(archive);
    recordCheck(archive.journal, result, firstSeen);
    return true;
  } catch (error) {
    if (asDiskProblem(error, folder) instanceof Problem) return false;
    throw error;
  } finally {
    archive?.close();
  }
}

export async function verify({ archive: folder, json }: Options): Promise<void> {
  const archive = await Archive.read(folder);
  const { result, firstSeen } = await checkFixity(archive, UNWATCHED).finally(() => archive.close());
  const recorded = await addToHistory(folder, result, firstSeen);
  const counted = `${formatCount(result.records, 'record')} in ${formatCount(result.warcs, 'WARC file')}`;
  if (json) await printLine(JSON.stringify({ ...result, recorded }));
  else if (result.damaged.length === 0) await printLine(`${counted}: all match their digests.`);
  if (!json && !recorded) await printLine('The archive is read-only or in use, so this check is not in its history.');
  for (const damage of result.damaged) warn(`${damage}. Restore the file from a backup.`);
  if (result.damaged.length > 0) process.exitCode = 1;
}
