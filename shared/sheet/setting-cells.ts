// Converts between crawl settings and the text of a cell.
import { type OwnSettings, MAX_DELAY_MS, type Repetition, type SeedSettings } from '../api/settings.ts';
import type { SettingColumn } from '../api/sheet.ts';
import { folded, KIND_WORDS, REPEAT_WORDS, SCOPE_WORDS } from './words.ts';

export interface SettingCell {
  heading: string;
  aliases: string[];
  choices?: string[];
  /** The remedy is shown when a text cannot be parsed. */
  remedy: string;
  /** Returns an empty string if the setting is not set. */
  show(settings: OwnSettings): string;
  /** Returns undefined if the text is not a value of this setting. */
  parse(text: string): SeedSettings[SettingColumn] | undefined;
}

const NO_LIMIT = 'No limit';

function showLimit(limit: number | null | undefined): string {
  return limit === null ? NO_LIMIT : String(limit ?? '');
}

function parseLimit(text: string, least: number): number | null | undefined {
  if (['nolimit', 'all', 'unlimited'].includes(folded(text))) return null;
  const number = text.replace(/ ?(?:levels?|pages?)$/i, '');
  // Spreadsheets write 1000 as 1E+03 in a narrow column.
  const digits = /^\d(?:\.\d+)?e\+?\d+$/i.test(number) ? String(Number(number)) : number.replace(/\.0{1,2}$/, '');
  // A count has no fraction, so a mark before three digits can only group thousands.
  if (!/^(?:\d{1,9}|[1-9]\d{0,2}(?:[,.'’\s]\d{3}){1,2})$/.test(digits)) return undefined;
  const count = Number(digits.replace(/\D/g, ''));
  return count >= least ? count : undefined;
}

function parseChoice<Key extends string>(words: Record<Key, string>, text: string): Key | undefined {
  const keys = Object.keys(words) as Key[];
  return keys.find((key) => [key, folded(words[key])].includes(folded(text)));
}

/** These match the folded text. A word with two meanings, such as “biweekly”, is left for the user to replace. */
const FREQUENCIES: [RegExp, Repetition][] = [
  [/^(?:once|onceonly|onetime|oneoff|none|no|manual|manually|ondemand|adhoc)$/, 'never'],
  [/^(?:(?:every|each|oncea|onceper|per|1)?day|nightly)$/, 'daily'],
  [/^(?:(?:every|each|oncea|onceper|per|1)?week|(?:every)?7days)$/, 'weekly'],
  [/^(?:every|each|oncea|onceper|per|1)?month$/, 'monthly'],
  [/^(?:(?:every|each|oncea|onceper|per)?quarter|(?:every)?(?:3|three)months)$/, 'quarterly'],
  [/^(?:(?:each|oncea|onceper|per)?term|(?:every)?(?:4|four)months)$/, 'termly'],
  [/^(?:annual|annually|(?:every|each|oncea|onceper|per|1)?year|(?:every)?(?:12|twelve)months)$/, 'yearly'],
];

function parseFrequency(text: string): Repetition | undefined {
  return FREQUENCIES.find(([words]) => words.test(folded(text)))?.[1];
}

function parseSeconds(text: string): number | undefined {
  const number = text.replace(/ ?s(?:econds?)?$/i, '');
  // “1,000” is one second in Paris and a thousand in London.
  if (!/^(?:\d*[.,])?\d+$/.test(number) || /^[1-9]\d*,\d{3}$/.test(number)) return undefined;
  const milliseconds = Math.round(Number(number.replace(',', '.')) * 1000);
  return milliseconds <= MAX_DELAY_MS ? milliseconds : undefined;
}

function oneOf(words: Record<string, string>): string {
  return `Write one of: ${Object.values(words).join(', ')}.`;
}

function yesOrNo(name: 'paused' | 'findsPapers', heading: string, aliases: string[]): SettingCell {
  return {
    heading,
    aliases,
    choices: ['Yes', 'No'],
    remedy: 'Write Yes or No.',
    show: (settings) => (settings[name] === undefined ? '' : settings[name] ? 'Yes' : 'No'),
    parse(text) {
      if (['yes', 'y', 'true', 'x', '1', folded(heading)].includes(folded(text))) return true;
      return ['no', 'n', 'false', '0'].includes(folded(text)) ? false : undefined;
    },
  };
}

export const SETTING_CELLS: Record<SettingColumn, SettingCell> = {
  scope: {
    heading: 'What to capture',
    aliases: ['scope'],
    choices: Object.values(SCOPE_WORDS),
    remedy: oneOf(SCOPE_WORDS),
    show: ({ scope }) => (scope ? SCOPE_WORDS[scope] : ''),
    parse: (text) => parseChoice(SCOPE_WORDS, text),
  },
  depth: {
    heading: 'Depth',
    aliases: ['hops', 'max hops', 'max depth', 'crawl depth', 'link depth'],
    remedy: `Write how many links to follow, from 0 up, or “${NO_LIMIT}”.`,
    show: ({ depth }) => showLimit(depth),
    parse: (text) => parseLimit(text, 0),
  },
  maxPages: {
    heading: 'Page limit',
    aliases: ['max pages', 'maximum pages', 'most pages'],
    remedy: `Write a whole number from 1 up, or “${NO_LIMIT}”.`,
    show: ({ maxPages }) => showLimit(maxPages),
    parse: (text) => parseLimit(text, 1),
  },
  delayMs: {
    heading: 'Pause (seconds)',
    aliases: ['seconds between pages', 'delay (seconds)'],
    remedy: `Write a number of seconds from 0 to ${MAX_DELAY_MS / 1000}, such as 0.5.`,
    show: ({ delayMs }) => (delayMs === undefined ? '' : String(delayMs / 1000)),
    parse: parseSeconds,
  },
  repeat: {
    heading: 'Repeat',
    aliases: ['frequency', 'schedule'],
    choices: Object.values(REPEAT_WORDS),
    remedy: oneOf(REPEAT_WORDS),
    show: ({ repeat }) => (repeat ? REPEAT_WORDS[repeat] : ''),
    parse: (text) => parseChoice(REPEAT_WORDS, text) ?? parseFrequency(text),
  },
  paused: yesOrNo('paused', 'Paused', ['on hold']),
  findsPapers: yesOrNo('findsPapers', 'Find papers', []),
  kind: {
    heading: 'Kind of seed',
    aliases: ['seed kind'],
    choices: Object.values(KIND_WORDS),
    remedy: oneOf(KIND_WORDS),
    show: ({ kind }) => (kind ? KIND_WORDS[kind] : ''),
    parse: (text) => parseChoice(KIND_WORDS, text.replace(/^(e.?print)$/i, '$1s')),
  },
};
