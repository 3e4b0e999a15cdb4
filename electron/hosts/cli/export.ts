import type { Command } from 'commander';
import { describeExport } from '../../../shared/api/exports.ts';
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
}

export function exportCommand(options: ExportOptions, command: Command): Promise<void> {
  const { seed: seeds, collection: collections, record: records, query: text, include } = options;
  let format: ReturnType<typeof formatNamed>;
  try {
    format = formatNamed(options.format);
  } catch (error) {
    command.error(messageOf(error));
  }
  return reading(options.archive, async (engine) => {
    const choice = {
      seeds,
      collections,
      records,
      include,
      accepted: (options.accepted ?? options.undeposited) && { undeposited: options.undeposited },
      query: text === undefined ? undefined : { text },
    };
    const summary = await exportTo(engine, options.out, format, () => choice, options.identifier).catch(
      ifStopped('The export was stopped, and nothing was written.'),
    );
    await printLine(options.json ? JSON.stringify(summary) : printable(describeExport(summary)));
  });
}
