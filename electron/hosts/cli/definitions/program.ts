// The commands' definitions share these.
import { Command, InvalidArgumentError } from 'commander';
import type { z } from 'zod';
import { VERSION } from '../../../installation.ts';

export interface Options {
  archive: string;
  json?: boolean;
}

export const program = new Command('stillweb')
  .description('Captures web sites into WARC files, and replays them offline. With no command, opens the app.')
  .version(VERSION)
  .showSuggestionAfterError(false)
  .exitOverride();

/** Defines a command that works on an archive. */
export function command(name: string, description: string): Command {
  return plainCommand(name, description).requiredOption('--archive <dir>', 'the archive folder');
}

export function plainCommand(name: string, description: string): Command {
  return program.command(name).description(description).option('--json', 'print JSON on standard output');
}

export function wholeNumber(least: number, most = 1_000_000_000) {
  return (text: string): number => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Give a whole number from ${least} to ${most}.`);
  };
}

export function checkedBy(schema: z.ZodType<string>) {
  return (text: string): string => {
    const { data, error } = schema.safeParse(text);
    if (error) throw new InvalidArgumentError(`${error.issues[0]?.message}.`);
    return data;
  };
}

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
