import { describeFinding, describeImport } from '../../../shared/api/imports.ts';
import { importPaths } from '../../engine/operations/import.ts';
import { ifStopped, writing } from './host.ts';
import { printLine, warn } from './terminal/output.ts';
import type { Options } from './definitions/program.ts';

export async function importCommand(files: string[], { archive, json }: Options): Promise<void> {
  const stopped = 'The import was stopped. Import the same files again to finish it.';
  const summary = await writing(archive, (engine) => importPaths(engine, files).catch(ifStopped(stopped)), {
    create: true,
  });
  for (const finding of summary.findings) warn(describeFinding(finding));
  if (json) await printLine(JSON.stringify(summary));
  else if (summary.files > 0) await printLine(describeImport(summary));
  if (summary.files === 0) process.exitCode = 1;
}
