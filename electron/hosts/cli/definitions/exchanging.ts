import type { Command } from 'commander';
import { accessAddress } from '../../../../shared/api/access-address.ts';
import { DEFAULT_PORT, proxyDate, replayAddress, servingSettings } from '../../../../shared/api/serving.ts';
import type { ExportOptions } from '../export.ts';
import type { HarvestOptions } from '../harvest.ts';
import type { ServeOptions } from '../serve.ts';
import { checkedBy, command, moment, type Options, plainCommand, repeated, wholeNumber } from './program.ts';
import { repositoryIdentifier } from '../../../../shared/api/export-log.ts';
import type { ExportsOptions } from '../custody.ts';

command('import', 'take in WARC, ARC and WACZ files, or any other file as an object to catalog')
  .argument('<file...>')
  .option('--add-seeds', 'also add the imported sites to the seed spreadsheet')
  .action(async (files: string[], options: Options & { addSeeds?: boolean }) => {
    await (await import('../import.ts')).importCommand(files, options);
  });

command('export', 'write captures or records in a format of other programs; everything, unless a part is named')
  .requiredOption(
    '--format <name>',
    'site, files, ead, wacz, warc, bagit, dc, mods, marcxml, and others; a wrong name lists all',
  )
  .requiredOption('--out <path>', 'the file or folder to make')
  .option('--seed <url>', 'all of this seed; may be repeated', repeated)
  .option('--collection <name>', 'all of this collection’s seeds; may be repeated', repeated)
  .option('--record <name>', 'this record, by address, number or ID; may be repeated', repeated)
  .option('--query <text>', 'the records that this search finds')
  .option('--accepted', 'of the seeds, only the captures that were signed off as accepted')
  .option('--undeposited', 'only the accepted captures that no deposit holds yet')
  .option(
    '--identifier <text>',
    'note this as the repository’s identifier of the deposit',
    checkedBy(repositoryIdentifier),
  )
  .option('--include <name>', 'let this restricted seed or record leave; may be repeated', repeated)
  .option('--as-of <date>', 'for files and crate, the latest version up to this date', moment('last'))
  .option('--all-versions', 'for files and crate, every version')
  .action(async (options: ExportOptions, self: Command) => {
    await (await import('../export.ts')).exportCommand(options, self);
  });

command('sweep', 'list the open pages and files that are likely to hold personal data')
  .option('--collection <name>', 'only this collection; may be repeated', repeated)
  .action(async (options: Options & { collection?: string[] }) => {
    await (await import('../publishing.ts')).sweepCommand(options);
  });

plainCommand('preview', 'show a published site on this computer')
  .argument('<folder>')
  .option('--port <n>', 'the port to listen on', wholeNumber(0, 65_535), 0)
  .action(async (folder: string, options: { port: number; json?: boolean }) => {
    await (await import('../publishing.ts')).previewCommand(folder, options);
  });

command('exports', 'list the deposits and other exports of captures')
  .option('--undeposited', 'list the captures that no deposit holds yet instead')
  .option('--export <id>', 'only this export')
  .option(
    '--identifier <text>',
    'note this as the repository’s identifier of that export',
    checkedBy(repositoryIdentifier),
  )
  .action(async (options: ExportsOptions, self: Command) => {
    if (options.identifier !== undefined && !options.export) self.error('Name the export with --export ID.');
    await (await import('../custody.ts')).exportsCommand(options);
  });

command('access-address', 'show or set the address by which records and citations link to the archive')
  .argument(
    '[address]',
    'a published site, or a pattern with {collection}, {timestamp} and {url}',
    checkedBy(accessAddress),
  )
  .option('--remove', 'remove it')
  .action(async (address: string | undefined, options: Options & { remove?: true }, self: Command) => {
    if (options.remove && address) self.error('Give an address or --remove, and not both.');
    await (await import('../access-address.ts')).accessAddressCommand(options.remove ? '' : address, options);
  });

command('backup', 'copy what is new in the archive to another folder, and read it back')
  .requiredOption('--to <dir>', 'a new folder, or that of an earlier backup')
  .action(async (options: Options & { to: string }) => {
    await (await import('../custody.ts')).backupCommand(options);
  });

command('harvest', 'bring the records of an OAI-PMH repository into the catalog, or what has changed of them')
  .argument('<url>', 'the repository’s base URL')
  .option('--set <spec>', 'only this set')
  .option('--full', 'ask for every record again, and delete those that are no longer listed')
  .action(async (url: string, options: HarvestOptions) => {
    await (await import('../harvest.ts')).harvest(url, options);
  });

command('serve', 'share what is open in the archive: replay, Memento and OAI-PMH')
  .option('--port <n>', 'the port to listen on', wholeNumber(0, 65_535), DEFAULT_PORT)
  .option('--network', 'let other computers connect, and not only this one')
  .option(
    '--public-url <url>',
    'the address that visitors use, if a name or a proxy leads here',
    checkedBy(servingSettings.shape.publicUrl),
  )
  .option(
    '--replay-url <url>',
    'a second HTTPS name that leads here, on which captured pages run',
    checkedBy(replayAddress),
  )
  .option('--proxy-port <n>', 'also answer as an HTTP proxy, with nothing rewritten', wholeNumber(0, 65_535))
  .option('--proxy-date <date>', 'the date that the proxy shows, in place of the latest', checkedBy(proxyDate))
  .action(async (options: ServeOptions) => {
    await (await import('../serve.ts')).serve(options);
  });
