// Converts between an element's values and the cells of a spreadsheet.
import { hash } from 'node:crypto';
import { MAX_CELL_LENGTH } from '../../../shared/sheet/fields.ts';

export const HEADINGS = {
  id: 'ID',
  number: 'Number',
  url: 'Address',
  reviewed: 'Reviewed',
  access: 'Access',
  check: 'As exported',
};
const SEPARATOR = ' || ';
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
const MONTH_NAME = new RegExp(`(?:${MONTHS.join('|')})[a-z]*`);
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

/** Excel drops the zeros before a number, and writes a date as the computer's region does. */
function asExcelLeavesIt(text: string): string {
  const inDigits = text.slice(0, 30).replace(MONTH_NAME, (name) => String(MONTHS.indexOf(name.slice(0, 3)) + 1));
  const [, ...parts] = inDigits.match(/^(\d{1,4})[-/. ](\d\d?)(?:[-/.]|,? )(\d{1,4})$/) ?? [];
  if (parts.length > 0)
    return parts
      .map((part) => Number(part) % 100)
      .sort((one, other) => one - other)
      .join();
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
  return !isDeliberate && asExcelLeavesIt(typed) === asExcelLeavesIt(known);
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
