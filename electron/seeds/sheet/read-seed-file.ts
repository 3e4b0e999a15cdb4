// Reads a file into a table, finds its headings, maps its columns, and returns a finding for each row.
import type { SeedRow } from '../../../shared/api/seeds.ts';
import type { Choices, ColumnTarget, MappedColumn } from '../../../shared/api/sheet.ts';
import { Problem } from '../../../shared/problem.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { extraField, FIELDS } from '../../../shared/sheet/fields.ts';
import { masked, withoutPassword } from '../../../shared/url/address.ts';
import { type Column, layOut } from './layout.ts';
import {
  addressColumns,
  findColumn,
  guessTargets,
  holdsPasswords,
  listHeadings,
  otherAddressColumns,
  unusedSettings,
} from './mapping.ts';
import { mergeRow, withRules } from './merge.ts';
import { STATUS_HEADING } from './results.ts';
import { openFile } from '../../spreadsheet/open-file.ts';
import { type Finding, type Plan, readRow } from './rows.ts';
import { closedUntil } from '../../../shared/metadata/access.ts';

export interface SeedFile {
  sheets: string[];
  sheet: string;
  hasHeader: boolean;
  columns: MappedColumn[];
  /** Explains why the column of addresses is not known. There are no findings if it is set. */
  columnProblem: string | null;
  notes: string[];
  findings: Finding[];
  /** Each address has one seed, with the file's scope lines as its rules. */
  seeds: SeedRow[];
}

/** Words such as “Staff only” close a row under these too, as they do in a column of the user's own. */
const MAY_CLOSE: ColumnTarget[] = ['collection', 'permission', 'permissionBasis'];

function planFor(columns: Column[], targets: ColumnTarget[], address: Column): Plan {
  const taken = new Set(targets.includes('collection') ? [FIELDS.collection.heading] : []);
  // In Stillweb's own export, only the Access column sets access.
  const isExport = columns.some(({ heading }) => heading === STATUS_HEADING);
  const fields = columns.flatMap(({ index, heading }, at) => {
    const target = targets[at] ?? 'ignore';
    if (target === 'url' || target === 'ignore') return [];
    if (target !== 'extra')
      return { index, heading, field: FIELDS[target], mayClose: MAY_CLOSE.includes(target) && !isExport };
    let unique = heading;
    for (let count = 2; taken.has(unique); count++) unique = `${heading} (${count})`;
    taken.add(unique);
    return { index, heading, field: extraField(unique), mayClose: !isExport };
  });
  return { addressIndex: address.index, fields };
}

function describe(column: Column, target: ColumnTarget): MappedColumn {
  const isSecret = holdsPasswords(column);
  const examples = isSecret
    ? []
    : column.cells.slice(0, 3).map(({ text, link }) => masked(text || (link ?? '')).slice(0, 100));
  return { heading: column.heading, examples, target, holdsPasswords: isSecret };
}

function gather(findings: Finding[]): { seeds: SeedRow[]; notes: string[] } {
  const rows = findings.flatMap((finding) => ('seed' in finding ? finding.seed : []));
  const rules = findings.flatMap((finding) => ('rule' in finding ? finding.rule : []));
  const seeds = new Map<string, SeedRow>();
  for (const row of rows) {
    const key = withoutPassword(row.url);
    const earlier = seeds.get(key);
    const merged = mergeRow(earlier, row);
    // Of two rows for one address, the stricter access holds, and so does a refusal.
    const access = earlier?.columns.access;
    const isLifted = access && closedUntil(access) > closedUntil(merged.columns.access ?? '');
    if (isLifted) merged.columns.access = access;
    if (earlier?.columns.permission === 'Refused') merged.columns.permission = 'Refused';
    seeds.set(key, merged);
  }
  const notes: string[] = [];
  if (rows.length > seeds.size)
    notes.push(
      `${formatCount(rows.length - seeds.size, 'row repeats', 'rows repeat')} an address. Such rows are merged.`,
    );
  if (rules.length > 0)
    notes.push(
      `${formatCount(rules.length, 'scope line (+ or -) applies', 'scope lines (+ or -) apply')} to every seed of the list.`,
    );
  return { seeds: withRules([...seeds.values()], rules), notes };
}

/** `column` names the column of addresses. Throws a `Problem` if the file cannot be read at all. */
export function readSeedFile(name: string, bytes: Uint8Array, choices: Choices & { column?: string } = {}): SeedFile {
  const { table, sheets, sheet, notes } = openFile(name, bytes, choices.sheet);
  if (table.rows.length === 0 && sheets.length < 2)
    throw new Problem(`${name} holds no addresses. Check that it is the right file.`);
  const { header, body, columns } = layOut(table, choices.hasHeader);
  const isNamed = choices.column !== undefined && !table.isList;
  const candidates = isNamed ? [findColumn(columns, choices.column ?? '')] : addressColumns(columns);
  const wanted = choices.targets ?? guessTargets(columns, candidates.length === 1 ? candidates[0] : undefined);
  const targets = columns.map((column, at) => (holdsPasswords(column) ? 'ignore' : (wanted[at] ?? 'extra')));
  const address = columns[targets.indexOf('url')];

  for (const { heading } of columns.filter(holdsPasswords))
    notes.push(`“${heading}” is left out: passwords are never kept in an archive. Use Sign in for those seeds.`);
  for (const { heading } of unusedSettings(columns, targets))
    notes.push(`“${heading}” does not hold values of Stillweb’s setting, so it is kept as a column of its own.`);
  const file = {
    sheets,
    sheet,
    hasHeader: header !== undefined,
    columns: columns.map((column, at) => describe(column, targets[at] ?? 'extra')),
  };
  if (!address) {
    const columnProblem =
      candidates.length > 1
        ? `${listHeadings(candidates)} each hold addresses.`
        : 'No column is known to hold the addresses.';
    return { ...file, columnProblem, notes, findings: [], seeds: [] };
  }

  const rivals = isNamed || choices.targets ? [] : otherAddressColumns(address, columns);
  if (rivals.length > 0) notes.push(`The seeds are taken from “${address.heading}”, not from ${listHeadings(rivals)}.`);
  const plan = planFor(columns, targets, address);
  const findings = body.flatMap((row) => readRow(row, plan) ?? []);
  const gathered = gather(findings);
  return { ...file, columnProblem: null, notes: [...notes, ...gathered.notes], findings, seeds: gathered.seeds };
}
