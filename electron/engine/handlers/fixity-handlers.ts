import type { Handlers } from '../../../shared/api/contract.ts';
import type { FixityResult, fixityMethods } from '../../../shared/api/fixity.ts';
import { readChecks } from '../../exchange/fixity/history.ts';
import type { Engine } from '../engine.ts';
import { acceptAllLosses, listLosses, verifyFixity } from '../operations/fixity.ts';

export function fixityHandlers(engine: Engine): Pick<Handlers, keyof typeof fixityMethods> {
  let running: Promise<FixityResult> | undefined;
  return {
    'fixity.check': () => {
      running ??= verifyFixity(engine).finally(() => (running = undefined));
      return running;
    },
    'fixity.losses': () => listLosses(engine),
    'fixity.acceptLosses': () => acceptAllLosses(engine),
    'fixity.history': () => ({
      isChecking: running !== undefined,
      checks: readChecks(engine.session.workspace.archive.journal),
    }),
  };
}
