// The commands' definitions share these.
import { Command, InvalidArgumentError } from 'commander';
import type { z } from 'zod';
import { fromTimestamp, toTimestamp } from '../../../../shared/url/timestamp.ts';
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

export function checkedBy(schema: z.ZodType<string>) {
  return (text: string): string => {
    const { data, error } = schema.safeParse(text);
    if (error) throw new InvalidArgumentError(`${error.issues[0]?.message}.`);
    return data;
  };
}

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
