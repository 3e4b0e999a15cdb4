import { basename } from 'node:path';
import type { Handlers } from '../../../shared/api/contract.ts';
import { CHANGES_EXTENSION, type handOverMethods } from '../../../shared/api/hand-over.ts';
import { mergeHistories } from '../../catalog/editing/merge-history.ts';
import { openHandOver } from '../../exchange/hand-over/open.ts';
import { writeChanges } from '../../exchange/hand-over/write.ts';
import type { Engine } from '../engine.ts';
import { pathAt } from '../folders.ts';

export function handOverHandlers(engine: Engine): Pick<Handlers, keyof typeof handOverMethods> {
  return {
    'handOver.open': ({ upload }) => {
      const { uploads, workspace } = engine.session;
      return uploads.takeOne(upload, (path) =>
        engine.jobs.run(`Opening ${basename(path)}`, (task) => openHandOver(workspace, path, task)),
      );
    },
    'handOver.resolve': (choices) => {
      const { workspace } = engine.session;
      return engine.jobs.run('Merging', (task) => mergeHistories(workspace.catalog, choices, task));
    },
    'handOver.saveChanges': async (to) => {
      const { catalog } = engine.session.workspace;
      const path = pathAt(to, CHANGES_EXTENSION);
      return { path, ...(await writeChanges(catalog, path)) };
    },
  };
}
