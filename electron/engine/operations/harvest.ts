import type { HarvestSummary } from '../../../shared/api/harvests.ts';
import { Harvester, type HarvestTask } from '../../exchange/harvest/harvester.ts';
import type { Engine } from '../engine.ts';
import type { Workspace } from '../workspace.ts';

const harvesters = new WeakMap<Workspace, Harvester>();

/** Returns the one harvester of the archive that is open. */
export function harvesterOf(engine: Engine): Harvester {
  const { workspace } = engine.session;
  const harvester = harvesters.get(workspace) ?? new Harvester(workspace.archive, workspace.profile.secrets);
  harvesters.set(workspace, harvester);
  return harvester;
}

export function runHarvestJob<Result>(
  engine: Engine,
  label: string,
  work: (harvester: Harvester, task: HarvestTask) => Promise<Result>,
): Promise<Result> {
  return engine.jobs.run(label, (task) => work(harvesterOf(engine), { ...task, network: engine.tools.network }));
}

export function harvestRepository(
  engine: Engine,
  request: Parameters<Harvester['harvest']>[0],
  { onWait, onCounts }: Pick<HarvestTask, 'onWait'> & { onCounts?: (counts: HarvestSummary) => void } = {},
) {
  return runHarvestJob(engine, 'Harvesting', (harvester, task) =>
    harvester.harvest(request, { ...task, onWait }, onCounts),
  );
}
