import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import type { ListedSeed } from '../../../shared/api/seeds.ts';
import { Problem } from '../../../shared/problem.ts';
import { blankRow } from '../../../shared/sheet/fields.ts';
import { readSeedFile } from './read-seed-file.ts';
import { writeSeedFile } from './write-seed-file.ts';
import { showNumber } from '../../spreadsheet/xlsx/numbers.ts';

const text = (value: string) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
const relation = (id: string, target: string) => `<Relationship Id="${id}" Type="x/${id}" Target="${target}"/>`;

const PARTS = {
  'xl/workbook.xml': '<workbook><sheet name="Cover" r:id="one"/><sheet name="Sites" r:id="two"/></workbook>',
  'xl/_rels/workbook.xml.rels': relation('one', '1.xml') + relation('two', '/xl/2.xml') + relation('styles', 's.xml'),
  'xl/s.xml': '<numFmt numFmtId="164" formatCode="000"/><cellXfs><xf/><xf numFmtId="164"/></cellXfs>',
  'xl/1.xml': `<row>${text('Read me')}</row>`,
  'xl/_rels/2.xml.rels': relation('a', 'https://a.org/?x=1&amp;y=2') + relation('old', 'https://old.org/'),
  'xl/2.xml': `<row>${text('Site')}${text('Code')}</row>
    <row>${text('Library')}<c s="1"><v>7</v></c></row>
    <row><c t="str"><f>HYPERLINK("https://b.org/","Museum")</f><v>Museum</v></c></row>
    <row>${text('https://new.org/')}</row>
    <hyperlink ref="A2" r:id="a"/><hyperlink ref="A4" r:id="old"/>`,
};

function zip(parts: Record<string, string>): Uint8Array {
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}

test('links and leading zeros survive, on the sheet that has the addresses', () => {
  expect(readSeedFile('a.xlsx', zip(PARTS))).toMatchObject({
    sheet: 'Sites',
    findings: [
      { row: 2, seed: { url: 'https://a.org/?x=1&y=2', columns: { title: 'Library', orgCode: '007' } } },
      { row: 3, seed: { url: 'https://b.org/', columns: { title: 'Museum' } } },
      { row: 4, seed: { url: 'https://new.org/' }, warnings: [expect.stringContaining('old.org')] },
    ],
  });
});

test.each([
  ['1234', '000', '1234'],
  ['1234', '00\\-000', '01-234'],
  ['45292', 'dd/mm/yyyy', '2024-01-01'],
  ['45292', 'mmm-yy', '2024-01'],
  ['45292', 'yyyy', '2024'],
  ['0.30000000000000004', 'General', '0.3'],
  ['5', '0 "days"', '5'],
])('%s in the format %s is %s', (stored, format, shown) => {
  expect(showNumber(stored, format, false)).toBe(shown);
});

test('a zip bomb is refused, even if it declares a small size', () => {
  const bomb = Buffer.from(zipSync({ 'xl/workbook.xml': new Uint8Array(151_000_000) }, { level: 1 }));
  expect(() => readSeedFile('a.xlsx', bomb)).toThrow(/more than 150 MB/);
  bomb.writeUInt32LE(1000, 22);
  expect(() => readSeedFile('a.xlsx', bomb)).toThrow(/more than 150 MB/);
});

test('a damaged workbook is read or refused with a message', () => {
  const whole = zip(PARTS);
  fc.assert(
    fc.property(fc.nat(whole.length - 1), fc.nat(255), fc.boolean(), (at, byte, isCut) => {
      try {
        readSeedFile('a.xlsx', isCut ? whole.subarray(0, at) : whole.with(at, byte));
      } catch (error) {
        expect(error).toBeInstanceOf(Problem);
      }
    }),
    { numRuns: 500 },
  );
});

test('a kept column’s numbers and dates are numbers and dates in an exported workbook', async () => {
  const extra = { Count: '12', Due: '2026-01-31', Code: '007' };
  const book = await writeSeedFile([{ ...blankRow('http://a.org/'), extra, lastCapture: null }], 'xlsx');
  const sheet = strFromU8(unzipSync(book)['xl/worksheets/sheet1.xml']);
  const numbers = Array.from(sheet.matchAll(/<c (?![^>]*t="s)[^>]*><v>([^<]*)/g), ([, value]) => value);
  expect(numbers).toEqual(['12', '46053']);
});

test('a column of the user’s own may be headed as a result is, and a frequency may be put in other words', () => {
  const csv =
    'URL,Sign-off,Frequency\nhttp://a.org/,Dean,Annual\nhttp://b.org/,,every 3 months\nhttp://c.org/,,One-time';
  expect(readSeedFile('a.csv', Buffer.from(csv)).seeds).toMatchObject([
    { extra: { 'Sign-off': 'Dean' }, settings: { repeat: 'yearly' } },
    { settings: { repeat: 'quarterly' } },
    { settings: { repeat: 'never' } },
  ]);
});

test.each(['xlsx', 'csv'] as const)('an export as %s imports again as it was', async (format) => {
  const unit = fc.constantFrom(
    '=',
    '+',
    '-',
    '@',
    "'",
    '"',
    ',',
    ';',
    '\t',
    '\n',
    '0',
    'é',
    '<',
    '&',
    '#',
    '_x0041_',
    'a.org',
  );
  const words = fc.string({ unit, minLength: 1 }).filter((value) => value === value.trim());
  const cell = fc.oneof(words, fc.constantFrom('12', '-3.5', '007', '1.10', '0.0001', '2026-01-31', '2026-02-30'));
  const row = fc.record({
    columns: fc.record({ title: cell, orgCode: cell }, { noNullPrototype: true }),
    extra: fc.dictionary(fc.constantFrom('Title', 'URL', 'Status', 'Sign-off', 'Depth', '=Sum'), cell, {
      noNullPrototype: true,
    }),
    settings: fc.constantFrom(
      {},
      { depth: null, delayMs: 1250, scope: 'host' as const, retries: 0, searchTerms: ['a'] },
    ),
  });
  const lastCapture = { startedAt: 1, isTest: false, status: 'failed', reason: 'No', pages: 0, bytes: 0 } as const;
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 4 }), async (rows) => {
      const seeds = rows.map((fields, at) => ({ ...blankRow(`http://a.org/${at},x`), ...fields }));
      const listed = seeds.map((seed): ListedSeed => ({ ...seed, lastCapture }));
      expect(readSeedFile(`a.${format}`, await writeSeedFile(listed, format)).seeds).toEqual(seeds);
    }),
  );
});
