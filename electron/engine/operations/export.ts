import { basename } from 'node:path';
import type { Catalog } from '../../catalog/catalog.ts';
import { runExport } from '../../exchange/export/export.ts';
import type { ExportFormat } from '../../exchange/export/formats.ts';
import { Selection } from '../../exchange/export/selection.ts';
import type { Engine } from '../engine.ts';

type Choice = ConstructorParameters<typeof Selection>[1];

/** `choose` is called once the catalog is up to date, since nothing may leave before it has a record. */
export function exportTo(
  engine: Engine,
  path: string,
  format: ExportFormat,
  choose: (catalog: Catalog) => Choice,
  identifier = '',
) {
  return engine.jobs.run(`Exporting ${basename(path)}`, async (task) => {
    const catalog = await engine.updatedCatalog(task);
    const selection = new Selection(catalog, choose(catalog), engine.host.profile, engine.tools.browser);
    return runExport(selection, format, path, task, identifier);
  });
}
