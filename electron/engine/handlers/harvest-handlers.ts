import type { Handlers } from '../../../shared/api/contract.ts';
import type { harvestMethods } from '../../../shared/api/harvests.ts';
import type { Engine } from '../engine.ts';
import { harvesterOf, harvestRepository, runHarvestJob } from '../operations/harvest.ts';

export function harvestHandlers(engine: Engine): Pick<Handlers, keyof typeof harvestMethods> {
  return {
    'harvests.list': () => harvesterOf(engine).list(),
    'harvests.run': (request) => harvestRepository(engine, request),
    'harvests.sets': ({ url }) =>
      runHarvestJob(engine, 'Listing the sets', (harvester, task) => harvester.sets(url, task)),
    'harvests.remove': (address) =>
      runHarvestJob(engine, 'Removing the records', (harvester, task) => harvester.remove(address, task)),
  };
}
