import { describeHarvest, type HarvestSummary } from '../../../shared/api/harvests.ts';
import { Problem } from '../../../shared/problem.ts';
import { parseSeedAddress } from '../../../shared/sheet/passwords.ts';
import type { Options } from './definitions/program.ts';
import type { Engine } from '../../engine/engine.ts';
import { harvestRepository } from '../../engine/operations/harvest.ts';
import { ifStopped, writing } from './host.ts';
import { printable, printLine, warn } from './terminal/output.ts';

export interface HarvestOptions extends Options {
  set?: string;
  full?: boolean;
}

const STOPPED = 'The harvest was stopped. Run the same command to go on.';

export async function harvest(url: string, { archive: folder, set, full, json }: HarvestOptions): Promise<void> {
  // A bad address is refused before an archive is made for it.
  parseSeedAddress(url);
  let summary: HarvestSummary | undefined;
  // What was harvested before a failure is cataloged too.
  const run = async (engine: Engine) => {
    try {
      const listeners = { onWait: warn, onCounts: (counts: HarvestSummary) => (summary = counts) };
      await harvestRepository(engine, { url, set, isFull: full }, listeners).catch(ifStopped(STOPPED));
      return null;
    } catch (failure) {
      if (failure instanceof Problem) return failure.message;
      throw failure;
    }
  };
  const error = await writing(folder, run, { create: true });
  if (json) await printLine(JSON.stringify({ ...summary, complete: error === null, error }));
  else if (summary && (!error || summary.added + summary.updated + summary.deleted > 0)) {
    await printLine(printable(describeHarvest(summary)));
  }
  if (error) throw new Problem(error);
}
