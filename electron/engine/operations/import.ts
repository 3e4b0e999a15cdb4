import { basename } from 'node:path';
import { formatCount } from '../../../shared/quantities.ts';
import { importFiles } from '../../exchange/import/import-files.ts';
import type { Engine } from '../engine.ts';

export function importPaths(engine: Engine, paths: string[]) {
  const { catalog } = engine.session.workspace;
  const files = paths.length === 1 ? basename(paths[0] ?? '') : formatCount(paths.length, 'file');
  return engine.jobs.run(`Importing ${files}`, (task) => importFiles(catalog, paths, task));
}
