// Checks a request's arguments, as section 4 of OAI-PMH 2.0 lists them for each verb.
import { isoSeconds } from '../../../../shared/url/timestamp.ts';
import { OaiError } from './error.ts';

type Name = 'identifier' | 'metadataPrefix' | 'from' | 'until' | 'set' | 'resumptionToken';
export type Arguments = Partial<Record<Name, string>>;

const LIST = { required: ['metadataPrefix'], optional: ['from', 'until', 'set', 'resumptionToken'] };
const ARGUMENTS_OF = {
  Identify: { required: [], optional: [] },
  ListMetadataFormats: { required: [], optional: ['identifier'] },
  ListSets: { required: [], optional: ['resumptionToken'] },
  GetRecord: { required: ['identifier', 'metadataPrefix'], optional: [] },
  ListIdentifiers: LIST,
  ListRecords: LIST,
};
export type Verb = keyof typeof ARGUMENTS_OF;

const SYNTAX: Partial<Record<string, RegExp>> = {
  metadataPrefix: /^[\w.!~*'()-]+$/,
  set: /^[\w.!~*'()-]+(?::[\w.!~*'()-]+)*$/,
};
const DATESTAMP = /^(?!0000)\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\dZ)?$/;

const bad = (message: string) => new OaiError('badArgument', message);
const quoted = (text: string) => `“${text.slice(0, 100)}”`;

/** Returns the first and the last millisecond of the day or second that a datestamp names. */
function spanOf(datestamp: string): [number, number] {
  const match = datestamp.match(DATESTAMP);
  const start = Date.parse(datestamp);
  // `Date.parse` takes 31 February for a day in March.
  if (!match || Number.isNaN(start) || !isoSeconds(start).startsWith(datestamp))
    throw bad(`${quoted(datestamp)} is not a datestamp. Write it like 2026-05-04 or 2026-05-04T09:12:45Z.`);
  return [start, start + (match[1] ? 1000 : 86_400_000) - 1];
}

/** Returns the range, with both ends included. */
export function dateRange({ from, until }: Arguments): { from: number; until: number } {
  const range = {
    from: from === undefined ? Number.MIN_SAFE_INTEGER : spanOf(from)[0],
    until: until === undefined ? Number.MAX_SAFE_INTEGER : spanOf(until)[1],
  };
  if (from && until && from.length !== until.length) throw bad('from and until must both be days, or both be seconds.');
  if (range.from > range.until) throw bad('from is later than until.');
  return range;
}

function verbOf(parameters: URLSearchParams): Verb {
  const [verb = '', ...more] = parameters.getAll('verb');
  if (Object.hasOwn(ARGUMENTS_OF, verb) && more.length === 0) return verb as Verb;
  throw new OaiError('badVerb', `Give one verb of these, once: ${Object.keys(ARGUMENTS_OF).join(', ')}.`);
}

export function parseRequest(parameters: URLSearchParams): { verb: Verb; given: Arguments } {
  const verb = verbOf(parameters);
  const { required, optional } = ARGUMENTS_OF[verb] as Record<'required' | 'optional', string[]>;
  const given: Record<string, string> = {};
  for (const [name, value] of parameters) {
    if (name === 'verb') continue;
    if (!required.includes(name) && !optional.includes(name)) throw bad(`${verb} takes no argument ${quoted(name)}.`);
    if (name in given) throw bad(`${name} is given more than once.`);
    if (value === '' || SYNTAX[name]?.test(value) === false) throw bad(`${quoted(value)} is not a legal ${name}.`);
    given[name] = value;
  }

  const missing = required.find((name) => !(name in given));
  if (!given.resumptionToken && missing) throw bad(`${verb} needs the argument ${missing}.`);
  if (given.resumptionToken && Object.keys(given).length > 1) throw bad('A resumptionToken goes with the verb alone.');
  dateRange(given);
  return { verb, given };
}
