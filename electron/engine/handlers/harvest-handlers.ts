import type { Handlers } from '../../../shared/api/contract.ts';
import type { harvestMethods } from '../../../shared/api/harvests.ts';
import { Harvester, type HarvestTask } from '../../exchange/harvest/harvester.ts';
import type { Engine } from '../engine.ts';
import type { Workspace } from '../workspace.ts';

export function harvestHandlers(engine: Engine): Pick<Handlers, keyof typeof harvestMethods> {
  const harvesters = new WeakMap<Workspace, Harvester>();

  function harvester(): Harvester {
    const { workspace } = engine.session;
    const known = harvesters.get(workspace) ?? new Harvester(workspace.archive, workspace.profile.secrets);
    harvesters.set(workspace, known);
    return known;
  }

  function asJob<Result>(label: string, work: (harvestTask: HarvestTask) => Promise<Result>): Promise<Result> {
    return engine.session.jobs.run(label, (task) => work({ ...task, network: engine.tools.network }));
  }

  return {
    'harvests.list': () => harvester().list(),
    'harvests.run': (request) => asJob('Harvesting', (harvestTask) => harvester().harvest(request, harvestTask)),
    'harvests.sets': ({ url }) => asJob('Listing the sets', (harvestTask) => harvester().sets(url, harvestTask)),
    'harvests.remove': (address) =>
      asJob('Removing the records', (harvestTask) => harvester().remove(address, harvestTask)),
  };
}
