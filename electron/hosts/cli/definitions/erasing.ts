import { type Command, InvalidArgumentError, Option } from 'commander';
import type { ErasureTarget } from '../../../../shared/api/erasure.ts';
import { fromTimestamp, toTimestamp } from '../../../../shared/url/timestamp.ts';
import type { EraseOptions } from '../erase.ts';
import { command } from './program.ts';

const FIRST_MOMENT = '00000101000000';

/** Reads a date or a timestamp, and returns the first or the last millisecond of the period that it names. */
export function moment(edge: 'first' | 'last') {
  return (text: string): number => {
    const digits = text.replace(/[-:TZ]/g, '');
    const first = digits + FIRST_MOMENT.slice(digits.length);
    if (!/^\d{4}(?:\d\d){0,5}$/.test(digits) || toTimestamp(fromTimestamp(first)) !== first)
      throw new InvalidArgumentError('Give a date such as 2026-05-04, or a timestamp such as 20260504091245.');
    return edge === 'first' ? fromTimestamp(first) : fromTimestamp(digits) + 999;
  };
}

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
