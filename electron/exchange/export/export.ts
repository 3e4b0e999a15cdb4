import { existsSync, readdirSync, statSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { describeCounts, type ExportSummary } from '../../../shared/api/exports.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Archive } from '../../archive/archive.ts';
import { asDiskProblem } from '../../archive/disk-problem.ts';
import { realPath } from '../../archive/real-path.ts';
import { writeWhole } from '../../archive/whole-file.ts';
import type { Task } from '../../task.ts';
import { EXPORT_FORMATS, type ExportFormat } from './formats.ts';
import type { Selection } from './selection.ts';
import { describeEchoes, echoingPages } from './echoing-pages.ts';
import { exportLogFolder } from '../export-log/export-log.ts';
import { checksumOf, noteExport } from './note-export.ts';

export function formatNamed(name: string): ExportFormat {
  const format = Object.hasOwn(EXPORT_FORMATS, name) ? EXPORT_FORMATS[name] : undefined;
  if (!format)
    throw new Problem(`There is no format “${name}”. Choose one of ${Object.keys(EXPORT_FORMATS).join(', ')}.`);
  return format;
}

/** A file replaces a file, and a folder only an empty folder. Returns true for an earlier export that is updated. */
function checkDestination(archive: Archive, path: string, { extension, canUpdate }: ExportFormat): boolean {
  const own = [...Object.values(archive.paths), join(archive.path, 'stillweb.json'), exportLogFolder(archive)];
  if (own.some((part) => (realPath(path) + sep).startsWith(realPath(part) + sep))) {
    throw new Problem(`${path} is part of the archive itself. Export to another place.`);
  }
  if (!existsSync(path)) return false;
  if (canUpdate?.(archive, path)) return true;
  const isReplaceable = statSync(path).isDirectory()
    ? !extension && readdirSync(path).length === 0
    : extension && statSync(path).isFile();
  if (!isReplaceable)
    throw new Problem(
      `${path} is there already. Give the name of a new ${extension ? 'file' : 'folder'} in ${dirname(path)}.`,
    );
  return false;
}

function sizeOf(path: string): number {
  const found = statSync(path);
  return found.isDirectory() ? readdirSync(path).reduce((sum, name) => sum + sizeOf(join(path, name)), 0) : found.size;
}

/** A new export gets its name only once it is whole. */
export async function runExport(
  selection: Selection,
  format: ExportFormat,
  to: string,
  task: Task,
  identifier = '',
): Promise<ExportSummary> {
  const path = resolve(to);
  const isUpdate = checkDestination(selection.archive, path, format);
  const { taken, withheld, notes } = selection;
  const echoes = describeEchoes(await echoingPages(selection, task));
  if (echoes) notes.push(echoes);
  const write = async (draft: string) => {
    await format.write(selection, draft, task);
    task.signal.throwIfAborted();
    if (selection.written.size > 0) return checksumOf(draft, path, format, task.signal);
    // An update that leaves nothing has done its job, which is to take things away.
    if (describeCounts(taken) || isUpdate) return undefined;
    throw new Problem(
      describeCounts(withheld)
        ? `All that was chosen is restricted (${describeCounts(withheld)}). Include a seed or record by name to export it.`
        : 'There is nothing to export in this format. Capture or import something, or choose more.',
    );
  };
  const update = () => write(path).catch((error: unknown) => Promise.reject(asDiskProblem(error, path)));
  const checksum = await (isUpdate ? update() : writeWhole(path, write));
  const summary = { ...taken, path, bytes: sizeOf(path), withheld, notes };
  if (checksum) await noteExport(selection, format, { ...summary, checksum, identifier });
  return summary;
}
