import { encode } from 'jpeg-js';
import type { analyserMethods } from '../../../shared/api/analysers.ts';
import type { Handlers } from '../../../shared/api/contract.ts';
import { Problem } from '../../../shared/problem.ts';
import { makeCrate, crateResourceOf } from '../../exchange/crate/crate.ts';
import { notRun, runAnalysers } from '../../exchange/crate/programs.ts';
import type { Engine } from '../engine.ts';

export function analyserHandlers(engine: Engine): Pick<Handlers, keyof typeof analyserMethods> {
  const { profile } = engine.host;
  /** A new request ends the one before, since its record is no longer shown. */
  let latestRequest = new AbortController();
  return {
    'analysers.list': () => profile.settings.analysers,
    'analysers.set': (analysers) => profile.update({ analysers }),
    'analysers.try': async (analyser) => {
      const { data } = encode({ width: 16, height: 16, data: Buffer.alloc(16 * 16 * 4) });
      const [analysis] = await runAnalysers([analyser], 'sample.jpg', (write) => write([data]));
      return analysis ?? notRun(analyser, 'It was not run.');
    },
    'analysers.describe': async ({ recordId }) => {
      const { workspace, closed } = engine.session;
      const { catalog } = workspace;
      const record = catalog.records.byId(recordId);
      if (!record) throw new Problem('This record is no longer in the catalog.');
      latestRequest.abort();
      latestRequest = new AbortController();
      const signal = AbortSignal.any([latestRequest.signal, closed.signal]);
      const subject = crateResourceOf(catalog, record);
      const { uri, uuid, http, analyses } = await makeCrate(catalog, subject, profile.settings.analysers, signal);
      return { uri, uuid, http, analyses };
    },
  };
}
