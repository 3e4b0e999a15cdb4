import { basename } from 'node:path';
import type { Handlers } from '../../../shared/api/contract.ts';
import type { exportMethods } from '../../../shared/api/exports.ts';
import type { importMethods } from '../../../shared/api/imports.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { signOffsIn } from '../../exchange/export/accepted.ts';
import { formatNamed, runExport } from '../../exchange/export/export.ts';
import { EXPORT_FORMATS } from '../../exchange/export/formats.ts';
import { restrictionsOf } from '../../exchange/export/restrictions.ts';
import { allSeeds, Selection } from '../../exchange/export/selection.ts';
import { importFiles } from '../../exchange/import/import-files.ts';
import type { Engine } from '../engine.ts';
import { pathAt } from '../folders.ts';

const RESTRICTIONS_SHOWN = 200;

export function exchangeHandlers(
  engine: Engine,
): Pick<Handlers, keyof typeof importMethods | keyof typeof exportMethods> {
  return {
    'imports.run': ({ uploads: ids }) => {
      const { uploads, jobs, workspace } = engine.session;
      return uploads.take(ids, (paths) => {
        const subject = paths.length === 1 ? basename(paths[0] ?? '') : formatCount(paths.length, 'file');
        return jobs.run(`Importing ${subject}`, (task) => importFiles(workspace.catalog, paths, task));
      });
    },
    'exports.options': () => {
      const { archive, seeds } = engine.session.workspace;
      const formats = Object.entries(EXPORT_FORMATS).map(([name, { label, about }]) => ({ name, label, about }));
      const hasAccepted = signOffsIn(archive).some(({ verdict }) => verdict !== 'rejected');
      return { formats, seeds: allSeeds(archive, seeds), hasAccepted };
    },
    'exports.restrictions': async (choice) => {
      const all = await restrictionsOf(new Selection(engine.session.workspace.catalog, choice));
      return { total: all.length, first: all.slice(0, RESTRICTIONS_SHOWN) };
    },
    'exports.write': ({ format: name, choice, to }) => {
      const { jobs, workspace } = engine.session;
      const { catalog, profile } = workspace;
      const format = formatNamed(name);
      return jobs.run(`Exporting ${to.name}`, async (task) => {
        // Access is known by record, so nothing leaves before it has one.
        await catalog.catchUp(task);
        return runExport(new Selection(catalog, choice, profile), format, pathAt(to, format.extension), task);
      });
    },
  };
}
