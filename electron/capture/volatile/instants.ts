// Reads the forms in which scripts write a time into a request.

const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
/** Scripts count time in these units, or round it to them so that a cache holds for a while. */
const UNITS = [DAY, HOUR, 10 * MINUTE, 5 * MINUTE, MINUTE, 10 * SECOND, SECOND, 1, 0.001];
const [EARLIEST, LATEST] = [Date.UTC(1995, 0), Date.UTC(2100, 0)];

const SPACE = '(?:%20|[+ ])';
const COLON = '(?::|%3A)';
const TIME = `\\d\\d${COLON}\\d\\d(?:${COLON}\\d\\d(?:\\.\\d+)?)?`;
const OFFSET = `(?:[+-]|%2B|%20)\\d\\d${COLON}?\\d\\d`;
const ISO_DATE = `\\d{4}-\\d\\d-\\d\\d(?:(?:T|${SPACE})${TIME}(?:Z|${OFFSET})?)?`;
const ZONE_NAME = `${SPACE}(?:\\(|%28)[^)&"\\n]{1,200}?(?:\\)|%29)`;
/** `toString` and `toUTCString` write a date in this way. */
const WORDED_DATE = `[A-Z][a-z]{2}(?:,|%2C)?(?:${SPACE}\\w{2,4}){3}${SPACE}${TIME}${SPACE}GMT(?:${OFFSET})?(?:${ZONE_NAME})?`;
export const DATE = `${ISO_DATE}|${WORDED_DATE}`;

export interface Instant {
  time: number;
  /** The text cannot tell apart two times within this many milliseconds. */
  unit: number;
}

function parseDate(text: string): Instant[] {
  const spaced = text
    .replace(/%2C/g, ',')
    .replace(/%3A/g, ':')
    .replace(/%20|%2B|\+/g, ' ');
  // A plus sign in a query cannot be told from a space, but only an offset follows the time.
  const time = Date.parse(spaced.replace(/ (?:\(|%28).*/, '').replace(/(GMT|:\d\d|\.\d+) (\d\d:?\d\d)$/, '$1+$2'));
  const unit = !spaced.includes(':') ? DAY : /:\d\d:/.test(spaced) ? SECOND : MINUTE;
  return [{ time, unit: /\.\d{3}/.test(spaced) ? 1 : unit }];
}

function parseCount(text: string): Instant[] {
  if (/^20\d\d[01]\d[0-3]\d$/.test(text)) return parseDate(text.replace(/(....)(..)/, '$1-$2-'));
  if (/^\d{6,}(?:\.\d+)?$/.test(text)) return UNITS.map((unit) => ({ time: Number(text) * unit, unit }));
  if (/^[\da-f]{11}$/i.test(text)) return [{ time: Number.parseInt(text, 16), unit: 1 }];
  return /^[\da-z]{8}$/i.test(text) ? [{ time: Number.parseInt(text, 36), unit: 1 }] : [];
}

/** Returns the times that a text may stand for. A bare number may count any unit. */
export function instantsOf(text: string): Instant[] {
  const instants = /^\d{4}-|GMT/.test(text) ? parseDate(text) : parseCount(text);
  return instants.filter(({ time }) => time > EARLIEST && time < LATEST);
}

/** Returns the largest unit to which all these instants may have been rounded. */
export function roundingOf(...instants: Instant[]): number {
  const least = Math.max(...instants.map(({ unit }) => unit));
  return UNITS.find((unit) => unit >= least && instants.every(({ time }) => time % unit === 0)) ?? least;
}

/** Returns the time as this computer's wall clock shows it. */
export function wallTime(time: number): number {
  return time - new Date(time).getTimezoneOffset() * MINUTE;
}
