import { type Command, Option } from 'commander';
import type { ErasureTarget } from '../../../../shared/api/erasure.ts';
import type { EraseOptions } from '../erase.ts';
import { command, moment } from './program.ts';

interface TargetOptions {
  seed?: string;
  capture?: string;
  url?: string;
  prefix?: boolean;
  from?: number;
  to?: number;
}

function targetOf({ seed, capture, url, prefix, from, to }: TargetOptions): ErasureTarget | undefined {
  if (seed !== undefined) return { seed, crawl: capture };
  return url === undefined ? undefined : { url, isPrefix: prefix ?? false, from, to };
}

command('erase', 'erase a seed, one of its captures, an address or a folder for good')
  .addOption(
    new Option('--seed <url>', 'all captures of this seed, and its row').conflicts(['url', 'prefix', 'from', 'to']),
  )
  .addOption(new Option('--capture <id>', 'only this capture of the seed').conflicts('url'))
  .option('--url <url>', 'every version of this address')
  .option('--prefix', 'all below the address too')
  .option('--from <date>', 'only the versions from this date on', moment('first'))
  .option('--to <date>', 'only the versions up to this date', moment('last'))
  .option('--reason <text>', 'why, for the journal')
  .option('--dry-run', 'only show what would go')
  .option('--yes', 'do not ask first, even on a terminal')
  .action(async (options: EraseOptions & TargetOptions, self: Command) => {
    const target = targetOf(options) ?? self.error('error: name what to erase, with --seed or --url');
    const reason = options.reason?.trim() ?? '';
    if (!reason && !options.dryRun) self.error('error: say why with --reason');
    await (await import('../erase.ts')).eraseTarget(target, reason, options);
  });
