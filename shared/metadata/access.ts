// Parses access as people write it: Open, Restricted, or Embargoed until a day.
import { Problem } from '../problem.ts';
import { isoDay } from '../url/timestamp.ts';

export const OPEN = 'Open';
export const RESTRICTED = 'Restricted';
export const FOREVER = Number.MAX_SAFE_INTEGER;

export function embargoUntil(day: string): string {
  return `Embargoed until ${day}`;
}

/** The form offers this embargo for the user to change. */
export const SAMPLE_EMBARGO = embargoUntil(`${new Date().getFullYear() + 1}-12-31`);

export function embargoDay(access: string): string | undefined {
  return access.match(/\d{4}-\d\d-\d\d$/)?.[0];
}

/** These words mean closed under any heading, and not only under one that is about access. */
const CLOSING_WORDS =
  /^(?:restricted|confidential|embargo(?:ed)?|dark archive|do not publish|non-?public|not public|(?:staff|internal|campus|members?|on-?site|on site|reading room)(?: use| access)? only|reading room|access restricted)\b/;

export function saysClosed(text: string): boolean {
  return CLOSING_WORDS.test(text.trim().toLowerCase().replace(/\s+/g, ' '));
}

/** Reads a day that is written year first. */
export function parseDay(text: string): string | undefined {
  const [, ...parts] = text.match(/^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$/) ?? [];
  const day = parts.map((part) => part.padStart(2, '0')).join('-');
  return parts.length > 0 && new Date(day).toJSON()?.startsWith(day) ? day : undefined;
}

/** Returns the usual spelling of what was typed. An empty text stays empty. */
export function parseAccess(typed: string): string {
  const text = typed.trim().toLowerCase();
  if (text === '') return '';
  if (/^(?:(?:open|public|unrestricted)(?: access)?|no restrictions?)$/.test(text)) return OPEN;
  if (/^(?:restricted|private|closed)(?: access)?$/.test(text)) return RESTRICTED;
  const day = parseDay(text.replace(/^(?:embargo(?:ed)?:?\s*)?(?:until\s*)?/, ''));
  if (day) return embargoUntil(day);
  // An embargo with no readable day is refused, so that the user supplies the day.
  if (saysClosed(text) && !text.startsWith('embargo')) return RESTRICTED;
  throw new Problem(
    `“${typed.slice(0, 60)}” is no kind of access. Write Open, Restricted or “${embargoUntil('2030-12-31')}”, year first.`,
  );
}

/** Returns the time from which material may leave, or 0 if it is open. An embargo lasts through its day, in UTC. */
export function closedUntil(access: string): number {
  if (access === '' || access === OPEN) return 0;
  const lastSecond = Date.parse(`${embargoDay(access)}T23:59:59Z`);
  return Number.isNaN(lastSecond) ? FOREVER : lastSecond + 1000;
}

/** Returns the access that keeps material in the longest. Of equal ones the first counts. */
export function strictestAccess(all: string[]): string {
  return all.reduce((most, one) => (closedUntil(one) > closedUntil(most) ? one : most), all[0] ?? '');
}

export function accessUntil(moment: number): string {
  if (moment <= Date.now()) return OPEN;
  return moment === FOREVER ? RESTRICTED : embargoUntil(isoDay(moment - 1000));
}
