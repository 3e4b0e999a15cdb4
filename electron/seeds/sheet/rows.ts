// Turns the rows of a file into seeds, once it is known where each column belongs.
import type { SeedRow } from '../../../shared/api/seeds.ts';
import { type Rule, rule } from '../../../shared/api/settings.ts';
import { closedUntil } from '../../../shared/metadata/access.ts';
import { Problem } from '../../../shared/problem.ts';
import { blankRow, FIELDS, type Field } from '../../../shared/sheet/fields.ts';
import { parseSeedAddress, withoutAccounts } from '../../../shared/sheet/passwords.ts';
import { masked } from '../../../shared/url/address.ts';
import { impliedPrefix } from '../../../shared/url/surt.ts';
import { isComment, looksLikeAddress } from '../../spreadsheet/addresses.ts';
import { type Cell, filledCells, type Row } from '../../spreadsheet/table.ts';
import { readAccess, readSideColumn, senseOf } from './access-columns.ts';

export interface Plan {
  addressIndex: number;
  /** A column that `mayClose` is kept as it is, and can still restrict its row. */
  fields: { index: number; heading: string; field: Field; mayClose: boolean }[];
}

/** A seed holds only what its row says. Its address may still have a password in it. */
export type Finding = { row: number } & ({ seed: SeedRow; warnings: string[] } | { rule: Rule } | { error: string });

function isWebLink(link: string | undefined): link is string {
  return link !== undefined && /^https?:/i.test(link);
}

function isSameAddress(one: string, other: string): boolean {
  const core = (address: string) => address.replace(/^https?:\/\/|\/$/gi, '').toLowerCase();
  return core(one) === core(other);
}

/** Editing a cell leaves its old link behind, so a whole address that the user can see wins over the link. */
function addressOf({ text, link }: Cell): string {
  const isWritten = /^https?:\/\/\S+$/i.test(text) && !/…|\.\.\./.test(text);
  const isUsable = isWebLink(link) || looksLikeAddress({ text: link ?? '' });
  return link && isUsable && !isWritten ? link : text;
}

function textOf({ text, link }: Cell): string {
  if (!isWebLink(link) || isSameAddress(text, link)) return text;
  return text === '' ? link : `${text} (${link})`;
}

/** Heritrix's `+http://(org,example,` widens the scope, and `-…` narrows it. */
function readRule(text: string): Rule {
  const [accept, typed] = [text.startsWith('+'), withoutAccounts(text.slice(1))];
  // As in Heritrix, a plain address brings in its folder.
  const isPlain = /^https?:\/\/[^(,]+(?:\/|$)/i.test(typed) && URL.canParse(typed);
  const parsed = rule.safeParse({ type: 'surt', accept, value: accept && isPlain ? impliedPrefix(typed) : typed });
  if (parsed.success && /^\S+[.,(]\S*$/.test(typed)) return parsed.data;
  throw new Problem(`“${masked(text).slice(0, 200)}” is not a scope line. Write it like “+http://(org,example,”.`);
}

function readSeed(row: Row, cell: Cell, plan: Plan): { seed: SeedRow; warnings: string[] } {
  const address = addressOf(cell);
  if (address.includes('\ufffd'))
    throw new Problem('The address has letters that cannot be read. Save the file as “CSV UTF-8” or .xlsx.');
  let seed = blankRow(parseSeedAddress(address).href);
  const warnings: string[] = [];
  if (isWebLink(cell.link) && !isSameAddress(address, cell.link) && cell.link !== seed.url)
    warnings.push(`The cell shows one address and links to another, ${masked(cell.link)}. The one shown is used.`);

  const write = (field: Field, text: string) => {
    try {
      seed = field.write(seed, text);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      warnings.push(`${error.message} The row goes in without that cell.`);
    }
  };
  // A link's text becomes the title, unless a column has one.
  if (address !== cell.text && !looksLikeAddress({ text: cell.text })) write(FIELDS.title, cell.text);
  const setAccess = ({ access, warning }: { access: string; warning?: string }) => {
    const before = seed.columns.access;
    if (access === '' || (before && closedUntil(before) >= closedUntil(access))) return;
    write(FIELDS.access, access);
    if (warning) warnings.push(warning);
  };
  for (const { index, heading, field, mayClose } of plan.fields) {
    const value = row.cells[index];
    if (!value) continue;
    if (field === FIELDS.access) setAccess(readAccess(heading, senseOf(heading) ?? 'neutral', value.text));
    else write(field, textOf(value));
    const closing = mayClose && readSideColumn(heading, value.text);
    if (closing) setAccess(closing);
  }
  return { seed, warnings };
}

/** Returns undefined for a comment. */
export function readRow(row: Row, plan: Plan): Finding | undefined {
  const cell = row.cells[plan.addressIndex];
  const isAlone = filledCells(row).length === 1;
  const lead = cell ?? (isAlone ? row.cells[0] : undefined);
  if (lead && !lead.link && isComment(lead.text)) return undefined;
  try {
    if (!cell) throw new Problem('The row has no address. Add one, or delete the row.');
    if (isAlone && /^[+-]\S/.test(cell.text)) return { row: row.number, rule: readRule(cell.text) };
    return { row: row.number, ...readSeed(row, cell, plan) };
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return { row: row.number, error: error.message };
  }
}
