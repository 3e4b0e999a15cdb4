import { describeFinding, describeImport } from '../../../shared/api/imports.ts';
import { formatCount } from '../../../shared/quantities.ts';
import type { Engine } from '../../engine/engine.ts';
import { importPaths } from '../../engine/operations/import.ts';
import { rowsForImported } from '../../seeds/imported-seeds.ts';
import { ifStopped, writing } from './host.ts';
import { printLine, warn } from './terminal/output.ts';
import type { Options } from './definitions/program.ts';

export async function importCommand(
  files: string[],
  { archive, json, addSeeds }: Options & { addSeeds?: boolean },
): Promise<void> {
  const stopped = 'The import was stopped. Import the same files again to finish it.';
  const run = async (engine: Engine) => {
    const imported = await importPaths(engine, files).catch(ifStopped(stopped));
    const { workspace } = engine.session;
    const addedSeeds = addSeeds ? workspace.changeSeeds([], rowsForImported(workspace, '')).length : undefined;
    return { ...imported, addedSeeds };
  };
  const summary = await writing(archive, run, { create: true });
  for (const finding of summary.findings) warn(describeFinding(finding));
  if (json) await printLine(JSON.stringify(summary));
  else if (summary.files > 0) await printLine(describeImport(summary));
  if (!json && summary.addedSeeds !== undefined) await printLine(`${formatCount(summary.addedSeeds, 'seed')} added.`);
  if (summary.files === 0) process.exitCode = 1;
}
