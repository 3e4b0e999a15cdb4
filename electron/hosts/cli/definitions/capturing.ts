import { setFlagsFromString } from 'node:v8';
import { InvalidArgumentError, Option } from 'commander';
import { operator } from '../../../../shared/api/operator.ts';
import { MAX_DELAY_MS, type ScopeKind, ownSettings, scopeKind } from '../../../../shared/api/settings.ts';
import { checkedBy, command, type Options, plainCommand, wholeNumber } from './program.ts';

interface CaptureOptions extends Options {
  depth?: number | 'all';
  scope?: ScopeKind;
  delay?: number;
  maxPages?: number;
  insecure?: boolean;
  column?: string;
  test?: boolean;
  eprints?: boolean;
  refresh?: boolean;
  operatorUrl?: string;
  operatorEmail?: string;
  term?: string[];
}

async function loadCapturing() {
  // A capture runs much code a little. On two cores, V8's thorough optimizing of it costs more than it saves.
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=200');
  // Node 20 also optimizes sooner than pays. Later versions do not have this flag.
  if (process.versions.node.startsWith('20.')) setFlagsFromString('--interrupt-budget=1000000');
  (await import('../../../crawl/extract/thread.ts')).extractThread.startEarly();
  (await import('../../../capture/network/identity.ts')).askVersionEarly();
  return import('../capture.ts');
}

function addTerm(term: string, terms: string[] = []): string[] {
  const all = [...terms, term];
  if (ownSettings.shape.searchTerms.safeParse(all).success) return all;
  throw new InvalidArgumentError('Give at most 1000 terms, each of 1 to 200 characters.');
}

command('capture', 'add seeds to the archive, which is created if need be, and capture them')
  .argument('<url|file...>', 'addresses, or seed lists: xlsx, CSV, TSV or plain text')
  .addOption(
    new Option('--depth <n|all>', 'link hops from the seed (3)').argParser((text) =>
      text === 'all' ? text : wholeNumber(0)(text),
    ),
  )
  .addOption(new Option('--scope <kind>', 'which pages belong to a seed (prefix)').choices(scopeKind.options))
  .option('--delay <ms>', 'pause between the pages of a host (500)', wholeNumber(0, MAX_DELAY_MS))
  .option('--max-pages <n>', 'the most pages for each seed', wholeNumber(1))
  .option('--term <text>', 'a term to try in search forms; may be repeated', addTerm)
  .option('--column <name>', 'the column of a sheet that holds the addresses')
  .option('--test', 'sample each seed, and estimate its full capture')
  .option('--eprints', 'harvest the papers on these sites')
  .option('--refresh', 'fetch the documents of earlier e-print harvests again')
  .option(
    '--operator-url <url>',
    'a page about you, sent with every request from now on',
    checkedBy(operator.shape.url),
  )
  .option(
    '--operator-email <address>',
    'your address, sent with every request from now on',
    checkedBy(operator.shape.email),
  )
  .option('--insecure', 'do not verify certificates; the WARC records that')
  .action(async (addresses: string[], options: CaptureOptions) => {
    const settings = ownSettings.parse({
      kind: options.eprints ? 'eprints' : undefined,
      scope: options.scope,
      depth: options.depth === 'all' ? null : options.depth,
      delayMs: options.delay,
      maxPages: options.maxPages,
      verifyCertificate: options.insecure ? false : undefined,
      searchTerms: options.term,
    });
    await (await loadCapturing()).capture(addresses, settings, {
      ...options,
      operator: { url: options.operatorUrl, email: options.operatorEmail },
    });
  });

plainCommand('seeds', 'read a seed list and show what it holds; uses no network')
  .argument('<file>', 'a workbook, CSV, TSV or plain list')
  .option('--column <name>', 'the column that holds the addresses')
  .action(async (file: string, options: { column?: string; json?: boolean }) => {
    await (await import('../seeds.ts')).seeds(file, options);
  });

command('resume', 'finish a capture that was stopped or interrupted').action(async (options: Options) => {
  await (await loadCapturing()).resume(options);
});

command('discard', 'delete the test captures that have not been kept').action(async (options: Options) => {
  await (await import('../capture.ts')).discard(options);
});
