import type { Handlers } from '../../../shared/api/contract.ts';
import type { erasureMethods } from '../../../shared/api/erasure.ts';
import type { Engine } from '../engine.ts';
import { erase, previewErasures } from '../operations/erase.ts';

export function erasureHandlers(engine: Engine): Pick<Handlers, keyof typeof erasureMethods> {
  return {
    'erasure.preview': ({ targets }) => previewErasures(engine, targets),
    'erasure.run': ({ target, reason }) => erase(engine, target, reason),
  };
}
