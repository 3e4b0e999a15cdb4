// Guesses where each column of a file belongs.
import type { ColumnTarget } from '../../../shared/api/sheet.ts';
import { Problem } from '../../../shared/problem.ts';
import { blankRow, FIELDS, type FieldName } from '../../../shared/sheet/fields.ts';
import { parsePermission } from '../../../shared/sheet/permission.ts';
import { folded } from '../../../shared/sheet/words.ts';
import { addressRank, looksLikeAddress } from '../../spreadsheet/addresses.ts';
import { fieldNamed, isPasswordHeading, isResultHeading } from './clues.ts';
import type { Column } from './layout.ts';
import { STATUS_HEADING } from './results.ts';
import { columnLetters } from '../../spreadsheet/table.ts';
import { senseOf } from './access-columns.ts';

const SAMPLE_CELLS = 2000;

/** These headings speak of a permission only in a file that has a column of permissions. */
const BESIDE_PERMISSION: [FieldName, RegExp][] = [
  ['permissionBasis', /^basis$/],
  ['permissionContact', /^contact(?:name|person|email)?$/],
  ['permissionExpires', /^(?:expires|expiry|expiration|validuntil)(?:date|on)?$/],
];

/** Detects a column of passwords. “Password needed?” with only yes and no under it does not count. */
export function holdsPasswords({ heading, cells }: Column): boolean {
  // The heading is among the cells if its row was not taken for headings.
  const isNamed = isPasswordHeading(heading) || cells.slice(0, 3).some(({ text }) => /^passwords?$/i.test(text));
  return isNamed && cells.some(({ text }) => !/^(?:yes|no|y|n|true|false|n\/a)$/i.test(text));
}

export function listHeadings(columns: Column[]): string {
  return new Intl.ListFormat('en').format(columns.map(({ heading }) => `“${heading}”`));
}

function addressCount({ cells }: Column): number {
  return cells.slice(0, SAMPLE_CELLS).filter(looksLikeAddress).length;
}

/** Returns the columns that could hold the seeds. If there are several, the user must choose. */
export function addressColumns(all: Column[]): Column[] {
  const columns = all.filter((column) => !holdsPasswords(column));
  // An export starts with its addresses, whatever other columns it carries.
  if (columns.length === 1 || columns.some(({ heading }) => heading === STATUS_HEADING)) {
    const first = columns.find(({ heading }) => addressRank(heading) === 2) ?? columns[0];
    return first ? [first] : [];
  }
  const counted = columns.map((column) => ({ column, count: addressCount(column), rank: addressRank(column.heading) }));
  const most = Math.max(0, ...counted.map(({ count }) => count));
  if (most === 0) return columns.filter(({ heading }) => addressRank(heading) === 2);
  const plausible = counted.filter(({ count, rank }) => count > 0 && (rank > 0 || count * 2 >= most));
  const topRank = Math.max(...plausible.map(({ rank }) => rank));
  return plausible.filter(({ rank }) => rank === topRank).map(({ column }) => column);
}

/** Returns the other columns that are mostly addresses. */
export function otherAddressColumns(address: Column, columns: Column[]): Column[] {
  const isRival = (column: Column) => addressCount(column) * 2 > Math.min(column.cells.length, SAMPLE_CELLS);
  return columns.filter((column) => column !== address && !holdsPasswords(column) && isRival(column));
}

/** Finds a column by its heading, or else by its letter or number. */
export function findColumn(columns: Column[], name: string): Column {
  const found =
    columns.find(({ heading }) => heading === name) ??
    columns.find(({ heading }) => folded(heading) === folded(name)) ??
    columns.find(({ index }) => [columnLetters(index), String(index + 1)].includes(name.toUpperCase()));
  if (!found) throw new Problem(`There is no column “${name}”. The file has ${listHeadings(columns)}.`);
  if (holdsPasswords(found)) throw new Problem(`“${found.heading}” holds passwords. Name the column of addresses.`);
  return found;
}

function isRefusal(text: string): boolean {
  try {
    return parsePermission(text) === 'Refused';
  } catch {
    return false;
  }
}

/** Returns true if at least half of the sampled cells fit the field. Another program's “Scope” may not. */
function fitsField(name: FieldName, { cells }: Column): boolean {
  // Dropping a column of access would open its seeds.
  if (name === 'access') return true;
  // Dropping a single refusal would have that site captured.
  if (name === 'permission' && cells.some(({ text }) => isRefusal(text))) return true;
  const sample = cells.slice(0, 50);
  const fitting = sample.filter(({ text }) => {
    try {
      return FIELDS[name].write(blankRow(''), text);
    } catch {
      return false;
    }
  });
  return fitting.length * 2 >= sample.length;
}

/** Names the columns that are headed like a setting, but will not act as one. */
export function unusedSettings(columns: Column[], targets: ColumnTarget[]): Column[] {
  return columns.filter((column, at) => {
    const name = fieldNamed(column.heading, 'heading') ?? fieldNamed(column.heading, 'alias');
    return name !== undefined && targets[at] === 'extra' && !fitsField(name, column);
  });
}

export function guessTargets(columns: Column[], address: Column | undefined): ColumnTarget[] {
  // Only an export has columns of results, and they come before the user's own of the same heading.
  const isExport = columns.some(({ heading }) => heading === STATUS_HEADING);
  const isResult = (column: Column) =>
    isExport && isResultHeading(column.heading) && columns.find(({ heading }) => heading === column.heading) === column;
  const targets = columns.map((column): ColumnTarget => {
    if (column === address) return 'url';
    return holdsPasswords(column) || isResult(column) ? 'ignore' : 'extra';
  });
  // Exact headings go before aliases, so that “Title” wins over an earlier “Name”.
  for (const by of ['heading', 'alias'] as const) {
    for (const [at, column] of columns.entries()) {
      const name = fieldNamed(column.heading, by);
      if (name && targets[at] === 'extra' && !targets.includes(name) && fitsField(name, column)) targets[at] = name;
    }
  }
  for (const [name, words] of targets.includes('permission') ? BESIDE_PERMISSION : []) {
    const isMeant = (column: Column, at: number) => targets[at] === 'extra' && words.test(folded(column.heading));
    const at = columns.findIndex(isMeant);
    if (at >= 0 && !targets.includes(name)) targets[at] = name;
  }
  const likeAccess = columns.findIndex(({ heading }, at) => targets[at] === 'extra' && senseOf(heading));
  if (likeAccess >= 0 && !targets.includes('access')) targets[likeAccess] = 'access';
  return targets;
}
