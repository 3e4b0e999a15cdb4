import { type Command, Option } from 'commander';
import { judgement, verdict } from '../../../../shared/api/sign-off.ts';
import type { ReportOptions } from '../report.ts';
import type { VerifyOptions } from '../verify.ts';
import { checkedBy, command, type Options, plainCommand, repeated, wholeNumber } from './program.ts';

const quality = () => import('../quality.ts');

function onCapture(name: string, description: string) {
  return command(name, description).option('--capture <id>', 'which capture (the latest)');
}

onCapture('check', 'load each page of a capture offline, and list its findings, the worst first')
  .option('--no-replay', 'only list what is known, with no browser')
  .action(async (options) => (await quality()).check(options));

onCapture('patch', 'fetch what a capture lacks into a new WARC, and check again').action(async (options) =>
  (await quality()).patch(options),
);

onCapture('deeper', 'follow the links that lie beyond the depth limit; fetches only what is new')
  .option('--levels <n|all>', 'how many more levels', (text) => (text === 'all' ? text : wholeNumber(1)(text)), 1)
  .option('--seed <url>', 'only this seed')
  .action(async (options) => (await quality()).deeper(options));

onCapture('review', 'sign off a capture')
  .addOption(
    new Option('--verdict <verdict>', 'gaps: accepted with known gaps').choices(verdict.options).makeOptionMandatory(),
  )
  .requiredOption('--name <name>', 'who has reviewed it', checkedBy(judgement.shape.name))
  .option('--note <text>', 'what to say of it', checkedBy(judgement.shape.note), '')
  .option('--seed <url>', 'only this seed')
  .action(async (options) => (await quality()).review(options));

plainCommand('report', 'statistics of the latest capture, or of a Heritrix log')
  .argument('[crawl-log]', 'a crawl.log, plain or gzipped')
  .option('--archive <dir>', 'the archive folder')
  .option('--capture <id>', 'a capture other than the latest')
  .addOption(new Option('--format <format>', 'the whole report').choices(['json', 'csv', 'html']).conflicts('json'))
  .option('--out <file>', 'write it to a file, in the format that the name ends in')
  .option('--include <url>', 'let this restricted seed or page be in it; may be repeated', repeated)
  .action(async (log: string | undefined, options: ReportOptions, self: Command) => {
    const format = options.format ?? options.out?.match(/\.(json|csv|html)$/i)?.[1]?.toLowerCase();
    if (!log && !options.archive) self.error('error: name a crawl log, or an archive with --archive');
    if (log && options.capture) self.error('error: name a crawl log or a capture, not both');
    if (options.out && !format && !options.json) self.error('error: say with --format what to write');
    await (await import('../report.ts')).report(log, { ...options, format } as ReportOptions);
  });

command('list', 'list every captured address').action(async (options: Options) => {
  await (await import('../list.ts')).list(options);
});

command('verify', 'check every record against its digest')
  .option('--accept-loss', 'go on without what is lost; whatever a lost journal line restricted is then open')
  .action(async (options: VerifyOptions) => {
    await (await import('../verify.ts')).verify(options);
  });
