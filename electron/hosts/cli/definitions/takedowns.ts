import { type Command, Option } from 'commander';
import { takedownRequest } from '../../../../shared/api/takedowns.ts';
import { checkedBy, command, moment, type Options, repeated } from './program.ts';

interface TakedownOptions extends Options {
  url?: string;
  prefix?: boolean;
  from?: number;
  to?: number;
  also?: string[];
  askedBy?: string;
  reason?: string;
  list?: boolean;
  lift?: string;
}

const OF_A_NEW_CASE = ['url', 'prefix', 'from', 'to', 'also', 'askedBy', 'reason'];

command('takedown', 'hide an address or a folder from all that leaves the archive, or list the cases')
  .option('--url <url>', 'the address to hide')
  .option('--prefix', 'all below the address too')
  .option('--from <date>', 'only the versions from this date on', moment('first'))
  .option('--to <date>', 'only the versions up to this date; without it, later captures are hidden too', moment('last'))
  .option('--also <url>', 'a document or picture that goes with it; may be repeated', repeated)
  .option('--asked-by <name>', 'who asked for it', checkedBy(takedownRequest.shape.askedBy))
  .option('--reason <text>', 'why', checkedBy(takedownRequest.shape.reason))
  .addOption(new Option('--list', 'list the takedowns and erasures').conflicts([...OF_A_NEW_CASE, 'lift']))
  .addOption(new Option('--lift <id>', 'open again what this case closes').conflicts(OF_A_NEW_CASE))
  .action(async (options: TakedownOptions, self: Command) => {
    const { url, prefix = false, from, to, also = [], askedBy, reason, list, lift } = options;
    const takedowns = await import('../takedowns.ts');
    if (list) return takedowns.printCases(options);
    if (lift !== undefined) return takedowns.lift(lift, options);
    if (url === undefined) self.error('error: name what to hide with --url, or list the cases with --list');
    if (!askedBy || !reason) self.error('error: say who asked with --asked-by, and why with --reason');
    await takedowns.hide({ target: { url, isPrefix: prefix, from, to }, also, askedBy, reason }, options);
  });
