import type { Command } from 'commander';
import { type ChosenVersions, describeExport } from '../../../shared/api/exports.ts';
import { messageOf } from '../../../shared/problem.ts';
import { formatNamed } from '../../exchange/export/export.ts';
import { exportTo } from '../../engine/operations/export.ts';
import { ifStopped, reading } from './host.ts';
import { printable, printLine } from './terminal/output.ts';
import type { Options } from './definitions/program.ts';

export interface ExportOptions extends Options {
  format: string;
  out: string;
  seed?: string[];
  collection?: string[];
  record?: string[];
  query?: string;
  accepted?: true;
  undeposited?: true;
  identifier?: string;
  include?: string[];
  asOf?: number;
  allVersions?: true;
}

export function exportCommand(options: ExportOptions, command: Command): Promise<void> {
  const { seed: seeds, collection: collections, record: records, query: text, include } = options;
  let format: ReturnType<typeof formatNamed>;
  try {
    format = formatNamed(options.format);
  } catch (error) {
    command.error(messageOf(error));
  }
  const versions: ChosenVersions | undefined = options.allVersions ? 'all' : options.asOf;
  if (options.allVersions && options.asOf !== undefined) command.error('Give --as-of or --all-versions, and not both.');
  if (versions !== undefined && !format.hasVersions)
    command.error('--as-of and --all-versions are for the formats files and crate.');
  const stopped = format.canUpdate
    ? 'Publishing was stopped. An earlier site in that folder is not up to date: publish again.'
    : 'The export was stopped, and nothing was written.';
  return reading(options.archive, async (engine) => {
    const choice = {
      seeds,
      collections,
      records,
      include,
      versions,
      accepted: (options.accepted ?? options.undeposited) && { undeposited: options.undeposited },
      query: text === undefined ? undefined : { text },
    };
    const summary = await exportTo(engine, options.out, format, () => choice, options.identifier).catch(
      ifStopped(stopped),
    );
    await printLine(options.json ? JSON.stringify(summary) : printable(describeExport(summary)));
  });
}
