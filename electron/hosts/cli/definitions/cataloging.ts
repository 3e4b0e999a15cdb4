import { type Command, Option } from 'commander';
import { verdict, type Verdict } from '../../../../shared/api/eprints.ts';
import type { SearchOptions } from '../search.ts';
import { command, moment, type Options, plainCommand, repeated, wholeNumber } from './program.ts';

command('search', 'find records by their metadata and the full text of every version')
  .argument('<query...>', 'words, "phrases", -not, OR, prefix* and element:value')
  .option('--limit <n>', 'how many hits to show', wholeNumber(0, 1000), 20)
  .option('--offset <n>', 'how many hits to skip', wholeNumber(0), 0)
  .option('--from <date>', 'only versions captured then or later', moment('first'))
  .option('--to <date>', 'only versions captured then or earlier', moment('last'))
  .option('--removed-since <date>', 'only pages that have lost the words since then', moment('first'))
  .option('--added-since <date>', 'only pages that have gained the words since then', moment('first'))
  .option('--unfolded', 'also list copies, and pages that have the words only in their menus')
  // A word with a minus before it is part of the query.
  .allowUnknownOption()
  .action(async (words: string[], options: SearchOptions, self: Command) => {
    const stray = words.find((word) => /^--\S+$/.test(word));
    if (stray) self.error(`error: unknown option '${stray}'`);
    if ((options.from ?? -Infinity) > (options.to ?? Infinity)) self.error('error: --from is later than --to');
    await (await import('../search.ts')).search(words.join(' '), options);
  });

command('ocr', 'read the text in scanned documents and pictures')
  .option('--add-language <file>', "first add a language from one of Tesseract's .traineddata files", repeated)
  .action(async (options: Options & { addLanguage?: string[] }) => {
    await (await import('../ocr.ts')).ocr(options);
  });

plainCommand('describe', 'show what the catalog extracts from one file')
  .argument('<file>', 'a web page, document, picture or recording')
  .option('--archive <dir>', "use this archive's own mapping of tags to elements")
  .action(async (file: string, options: { archive?: string; json?: boolean }) => {
    await (await import('../describe.ts')).describe(file, options);
  });

command('eprints', 'list the works that were kept as e-prints')
  .addOption(new Option('--verdict <which>', 'list others instead').choices(verdict.options).default('kept'))
  .action(async (options: Options & { verdict: Verdict }) => {
    await (await import('../eprints.ts')).eprints(options);
  });
