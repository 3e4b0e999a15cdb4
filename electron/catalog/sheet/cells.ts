// Converts between an element's values and the cells of a spreadsheet.
import { hash } from 'node:crypto';
import { MAX_CELL_LENGTH } from '../../../shared/sheet/fields.ts';

export const HEADINGS = {
  id: 'ID',
  number: 'Number',
  url: 'Address',
  archivedUrl: 'Archived copy',
  reviewed: 'Reviewed',
  access: 'Access',
  check: 'As exported',
};
const SEPARATOR = ' || ';
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const MONTH_NAME = new RegExp(`(?:${MONTHS.join('|')})[a-z]*`);
const DATE = /^(\d{4}|\d\d?)[-/. ](\d\d?)(?:[-/.]|,? )(\d{4}|\d\d?)$/;
const DAY_ZERO = Date.UTC(1899, 11, 30);

/** Joins values with two bars, and escapes a run of bars with one more. Overflow goes into further cells. */
export function cellsOf(texts: string[]): string[] {
  const cells: string[] = [];
  for (const text of texts.map((one) => one.replace(/\|{2,}/g, '$&|'))) {
    const joined = `${cells.at(-1)}${SEPARATOR}${text}`;
    if (cells.length > 0 && joined.length <= MAX_CELL_LENGTH) cells.splice(-1, 1, joined);
    else cells.push(text);
  }
  return cells;
}

export function textsIn(cell: string): string[] {
  return cell.split(/(?<!\|)\|\|(?!\|)/).map((text) => text.replace(/\|(\|{2,})/g, '$1'));
}

/** Returns each day that a text may name, as year, month and day. */
function daysNamed(text: string): number[][] {
  const month = MONTHS.findIndex((name) => text.slice(0, 30).includes(name)) + 1;
  const inDigits = text.slice(0, 30).replace(MONTH_NAME, String(month));
  const [, first = '', second = '', third = ''] = inDigits.match(DATE) ?? [];
  const yearLast = [
    [third, second, first],
    [third, first, second],
  ];
  return (first.length === 4 ? [[first, second, third]] : yearLast)
    .map((parts) => parts.map(Number))
    .filter(([, own = 0, day = 0]) => own >= 1 && own <= 12 && day >= 1 && day <= 31 && (month === 0 || own === month));
}

/** Excel writes a date as the computer's region does. It does not move the numbers within one pattern. */
function isSameDay(typed: string, known: string): boolean {
  const patternOf = (text: string) => text.replace(/\b\d\d?\b/g, 'n').replace(/\d{4}/, 'year');
  const unpadded = (text: string) => text.replace(/\b0(?=\d\b)/g, '');
  if (patternOf(typed) === patternOf(known) && unpadded(typed) !== unpadded(known)) return false;
  const isSameYear = (one = 0, other = 0) => (Math.min(one, other) < 100 ? one % 100 === other % 100 : one === other);
  return daysNamed(typed).some(([year, ...rest]) =>
    daysNamed(known).some(([ownYear, ...own]) => isSameYear(year, ownYear) && rest.join() === own.join()),
  );
}

/** Tells whether a date that passes for respelled could be another day, with its day and month the other way round. */
export function mayBeOtherDay(typed: string, known: string): boolean {
  return typed !== known && new Set(daysNamed(typed).map(String)).size > 1;
}

/** Excel drops the zeros before a number. */
function asExcelLeavesIt(text: string): string {
  if (/^(?:true|false)$/i.test(text)) return text.toUpperCase();
  return /^\d{1,400}(?:\.\d{1,400})?$/.test(text)
    ? text.replace(/^0+(?=\d)|\.0+$|(?<=\.\d*[1-9])0+$/g, '')
    : text.normalize();
}

/** Detects Excel's shortenings: an ISBN becomes 9.78031E+12, a month Jun-04, and a day its serial number. */
function isShortened(typed: string, known: string): boolean {
  if (/^\d{4}-\d\d-\d\d$/.test(known)) return typed === String((Date.parse(known) - DAY_ZERO) / 86_400_000);
  const [, decimals] = typed.match(/^\d(?:[.,](\d{1,20}))?E\+\d+$/) ?? [];
  if (typed.includes('E+') && /^\d+$/.test(known))
    return Number(typed.replace(',', '.')) === Number(Number(known).toExponential(decimals?.length ?? 0));
  const [, year, month] = known.match(/^\d\d(\d\d)-(\d\d)$/) ?? [];
  return year !== undefined && typed.replace(' ', '-') === `${MONTHS[Number(month) - 1]}-${year}`;
}

/** Returns true if `typed` may be `known` as a spreadsheet program respelled it. */
export function isRespelled(typed: string, known: string): boolean {
  if (typed === known || isShortened(typed, known)) return true;
  const isDeliberate = /^\d{4}-\d\d-\d\d$|^0\d+$|\.\d*0$|^(?:true|false)$/.test(typed);
  return !isDeliberate && (isSameDay(typed, known) || asExcelLeavesIt(typed) === asExcelLeavesIt(known));
}

export function digestOf(texts: string[]): string {
  return hash('sha256', JSON.stringify(texts)).slice(0, 6);
}

/** Records each element's state at export, so that an import can tell edited cells from stale ones. */
export type Check = Map<string, { digest: string; isEdited: boolean }>;

export function writeCheck(check: Check): string {
  return Array.from(check, ([element, { digest, isEdited }]) => `${element}${isEdited ? '!' : '='}${digest}`).join(' ');
}

export function readCheck(cell: string): Check {
  const found = [...cell.matchAll(/([\w.]+)([!=])(\w+)/g)];
  return new Map(found.map(([, element = '', sign, digest = '']) => [element, { digest, isEdited: sign === '!' }]));
}
