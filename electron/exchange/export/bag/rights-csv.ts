// Archivematica takes PREMIS rights from rights.csv. A row names a file, and one with the same basis and act is skipped.
import { extname } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import type { Letter, SeedRow } from '../../../../shared/api/seeds.ts';
import { grouped } from '../../../../shared/grouped.ts';
import { closedUntil, embargoDay, strictestAccess } from '../../../../shared/metadata/access.ts';
import { accessOf } from '../../../../shared/sheet/collections.ts';
import { BASES, passedOverFor } from '../../../../shared/sheet/permission.ts';
import { folded } from '../../../../shared/sheet/words.ts';
import { readLetter } from '../../../seeds/letters.ts';
import type { Packer } from '../packer.ts';
import type { Selection } from '../selection.ts';
import { slugOf } from '../warc-set.ts';
import type { BagContents } from './contents.ts';

/** Archivematica refuses any other column, and reads each of these as a text. */
const COLUMNS = [
  'file',
  'basis',
  'status',
  'determination_date',
  'jurisdiction',
  'start_date',
  'end_date',
  'terms',
  'citation',
  'note',
  'grant_act',
  'grant_restriction',
  'grant_start_date',
  'grant_end_date',
  'grant_note',
  'doc_id_type',
  'doc_id_value',
  'doc_id_role',
] as const;
type Statement = Partial<Record<(typeof COLUMNS)[number], string>>;

const LETTERS = 'metadata/submissionDocumentation/permissions';

function letterPath({ name, file }: Letter): string {
  return `${LETTERS}/${slugOf(name.slice(0, name.length - extname(name).length))}-${file.slice(0, 8)}${extname(file)}`;
}

function hasPermission({ columns, letter }: SeedRow): boolean {
  const { permission, permissionBasis, permissionContact, permissionExpires } = columns;
  return Boolean(permission || permissionBasis || permissionContact || permissionExpires || letter);
}

/** PREMIS wants a jurisdiction for a statute and for copyright, so without a country those are of another basis. */
function basisOf({ columns }: SeedRow, country: string): string {
  const typed = folded(columns.permissionBasis ?? '').replace('licence', 'license');
  const named = Object.entries(BASES).find(([words, basis]) =>
    [folded(words).replace('licence', 'license'), basis].includes(typed),
  );
  const basis = named?.[1] ?? 'other';
  return !country && (basis === 'statute' || basis === 'copyright') ? 'other' : basis;
}

/** A basis such as a statute needs nobody's answer, so it allows the capture by itself. */
function restrictionOf(row: SeedRow): 'allow' | 'conditional' | 'disallow' {
  const { permission, permissionBasis } = row.columns;
  if (passedOverFor(row, false)) return 'disallow';
  if (permission) return permission === 'Granted' ? 'allow' : 'conditional';
  return permissionBasis && folded(permissionBasis) !== folded('Owner’s permission') ? 'allow' : 'conditional';
}

function describePermission({ url, columns, letter }: SeedRow): string {
  const facts = {
    permission: columns.permission?.toLowerCase(),
    basis: columns.permissionBasis,
    contact: columns.permissionContact,
    expires: columns.permissionExpires,
    letter: letter && letterPath(letter),
  };
  const said = Object.entries(facts).flatMap(([name, text]) => (text ? `${name}: ${text}` : []));
  return `${url} (${said.join('; ')})`;
}

function joined(texts: (string | undefined)[]): string {
  return [...new Set(texts.filter(Boolean))].join('; ');
}

/** A WARC mixes sites, so its statement has the strictest of their restrictions and the earliest of their ends. */
function statementOf(basis: string, rows: SeedRow[], country: string): Statement {
  const restrictions = new Set(rows.map(restrictionOf));
  const [end] = rows.flatMap(({ columns }) => columns.permissionExpires ?? []).sort();
  const words = joined(rows.map(({ columns }) => columns.permissionBasis));
  const letters = joined(rows.map(({ letter }) => letter && letterPath(letter)));
  return {
    basis,
    ...(basis === 'copyright' && { status: 'unknown', jurisdiction: country }),
    ...(basis === 'statute' && { citation: words, jurisdiction: country }),
    ...(basis === 'license' && { terms: words }),
    note: rows.map(describePermission).join(' '),
    grant_act: 'replicate',
    grant_restriction: (['disallow', 'conditional', 'allow'] as const).find((one) => restrictions.has(one)),
    end_date: end,
    grant_end_date: end,
    ...(letters && { doc_id_type: 'path', doc_id_value: letters, doc_id_role: 'Letter on permission' }),
  };
}

/** A closed seed is in the bag only if it was included by name, and the repository must keep it closed. */
function closureOf({ store }: Selection, rows: SeedRow[]): Statement[] {
  const all = rows.map((row) => ({ url: row.url, access: accessOf(row, store.collections.of(row)) }));
  const closed = all.filter(({ access }) => closedUntil(access) > Date.now());
  if (closed.length === 0) return [];
  return [
    {
      basis: 'policy',
      note: closed.map(({ url, access }) => `${url} (${access})`).join(' '),
      grant_act: 'disseminate',
      grant_restriction: 'disallow',
      grant_end_date: embargoDay(strictestAccess(closed.map(({ access }) => access))),
    },
  ];
}

/** Adds rights.csv and the letters, if any seed of the bag has something to say. */
export async function addRights(
  selection: Selection,
  { rowsByWarc }: BagContents,
  packer: Packer,
  { folder, country }: { folder: string; country: string },
): Promise<void> {
  const statements = [...rowsByWarc].flatMap(([warc, rows]) => {
    const byBasis = grouped(rows.filter(hasPermission), (row) => basisOf(row, country));
    const ofFile = [
      ...Array.from(byBasis, ([basis, own]) => statementOf(basis, own, country)),
      ...closureOf(selection, rows),
    ];
    return ofFile.map((statement): Statement => ({ ...statement, file: `${folder}/${warc}` }));
  });
  if (statements.length === 0) return;
  await packer.add('data/metadata/rights.csv', [
    stringify(statements, { header: true, columns: COLUMNS, escape_formulas: true }),
  ]);

  const letters = [...rowsByWarc.values()].flat().flatMap(({ letter }) => letter ?? []);
  for (const [path, letter] of new Map(letters.map((one) => [letterPath(one), one]))) {
    const bytes = await readLetter(selection.archive, letter);
    await packer.add(`data/${path}`, async (write) => write(bytes));
  }
}
