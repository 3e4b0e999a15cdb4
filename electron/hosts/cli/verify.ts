import { formatCount } from '../../../shared/quantities.ts';
import { describeWarcFaults, isAccepted } from '../../crawl/damage/losses.ts';
import { copyWarnings } from '../../crawl/damage/warnings.ts';
import type { Engine } from '../../engine/engine.ts';
import { acceptAllLosses, verifyFixity } from '../../engine/operations/fixity.ts';
import type { Options } from './definitions/program.ts';
import { reading } from './host.ts';
import { printable, printLine, warn } from './terminal/output.ts';

export interface VerifyOptions extends Options {
  acceptLoss?: boolean;
}

export function verify({ archive: folder, json, acceptLoss }: VerifyOptions): Promise<void> {
  const run = async (engine: Engine) => {
    const accepted = acceptLoss ? await acceptAllLosses(engine) : undefined;
    if (accepted && !json) {
      for (const loss of accepted) await printLine(printable(`Accepted as lost: ${loss}.`));
      if (accepted.length === 0) await printLine('There is no loss to accept.');
    }
    const result = await verifyFixity(engine);
    const { records, warcs, damaged, recorded } = result;
    const { archive } = engine;
    const lost = describeWarcFaults(archive.damage.faults().filter((fault) => isAccepted(archive, fault)));
    const counted = `${formatCount(records, 'record')} in ${formatCount(warcs, 'WARC file')}`;
    if (json) await printLine(JSON.stringify({ ...result, accepted }));
    else if (damaged.length === 0)
      await printLine(`${counted}: all${lost.length > 0 ? ' that are left' : ''} match their digests.`);
    for (const loss of json || accepted ? [] : lost) await printLine(printable(`Accepted as lost: ${loss}.`));
    [...copyWarnings(archive), ...archive.damage.index.takeNotices()].forEach(warn);
    if (!json && !recorded) await printLine('The archive is read-only or in use, so this check is not in its history.');
    for (const damage of damaged) warn(`${damage}. Restore the file from a backup.`);
    if (damaged.length > 0) process.exitCode = 1;
  };
  // The check names all damage itself.
  return reading(folder, run, { printsWarnings: false });
}
