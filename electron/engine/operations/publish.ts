import type { ExportChoice, ExportSummary } from '../../../shared/api/exports.ts';
import type { PublishedPart, Publishing, SweptRecord } from '../../../shared/api/publishing.ts';
import { formatNamed } from '../../exchange/export/export.ts';
import { Selection } from '../../exchange/export/selection.ts';
import { sweep } from '../../exchange/sweep/sweep.ts';
import type { Engine } from '../engine.ts';
import { typedPath } from '../folders.ts';
import { exportTo } from './export.ts';

function choiceOf({ collections, isAcceptedOnly }: PublishedPart): ExportChoice {
  return { collections, accepted: isAcceptedOnly ? {} : undefined };
}

export function sweepFor(engine: Engine, part: PublishedPart): Promise<SweptRecord[]> {
  return engine.jobs.run('Looking for personal data', async (task) => {
    const catalog = await engine.updatedCatalog(task);
    return sweep(new Selection(catalog, { ...choiceOf(part), versions: 'all' }), task);
  });
}

/** The choice is remembered with the folder, so that publishing again never takes more than was meant. */
export async function publish(engine: Engine, publishing: Publishing): Promise<ExportSummary> {
  const { archive, host } = engine;
  const summary = await exportTo(engine, typedPath(publishing.folder), formatNamed('site'), () => choiceOf(publishing));
  const last = { ...publishing, folder: summary.path, at: Date.now() };
  host.profile.update({ publishing: { ...host.profile.settings.publishing, [archive.path]: last } });
  return summary;
}
