import type { Handlers } from '../../../shared/api/contract.ts';
import type { exportMethods } from '../../../shared/api/exports.ts';
import type { importMethods } from '../../../shared/api/imports.ts';
import { signOffsIn } from '../../exchange/export/accepted.ts';
import { formatNamed } from '../../exchange/export/export.ts';
import { EXPORT_FORMATS } from '../../exchange/export/formats.ts';
import { restrictionsOf } from '../../exchange/export/restrictions.ts';
import { allSeeds, Selection } from '../../exchange/export/selection.ts';
import type { Engine } from '../engine.ts';
import { pathAt } from '../folders.ts';
import { exportTo } from '../operations/export.ts';
import { importPaths } from '../operations/import.ts';
import { describeEchoes, echoingPages } from '../../exchange/export/echoing-pages.ts';
import { UNWATCHED } from '../../task.ts';

const RESTRICTIONS_SHOWN = 200;

export function exchangeHandlers(
  engine: Engine,
): Pick<Handlers, keyof typeof importMethods | keyof typeof exportMethods> {
  return {
    'imports.run': ({ uploads }) => engine.session.uploads.take(uploads, (paths) => importPaths(engine, paths)),
    'exports.options': () => {
      const { archive, seeds } = engine.session.workspace;
      const formats = Object.entries(EXPORT_FORMATS).map(([name, { label, about, purpose, hasVersions = false }]) => ({
        name,
        label,
        about,
        purpose,
        hasVersions,
      }));
      const hasAccepted = signOffsIn(archive).some(({ verdict }) => verdict !== 'rejected');
      const collections = seeds.listCollections().flatMap((one) => (one.seeds.length > 0 ? one.name : []));
      return { formats, seeds: allSeeds(archive, seeds), collections, hasAccepted };
    },
    'exports.restrictions': async (choice) => {
      const all = await restrictionsOf(new Selection(engine.session.workspace.catalog, choice));
      return { total: all.length, first: all.slice(0, RESTRICTIONS_SHOWN) };
    },
    'exports.echoes': async (choice) => {
      const selection = new Selection(engine.session.workspace.catalog, choice, engine.host.profile);
      return describeEchoes(await echoingPages(selection, UNWATCHED)) ?? null;
    },
    'exports.write': async ({ format: name, choice, to, identifier }) => {
      const format = formatNamed(name);
      return exportTo(engine, pathAt(to, format.extension), format, () => choice, identifier);
    },
  };
}
