import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Problem } from '../../../shared/problem.ts';
import { blankRow } from '../../../shared/sheet/fields.ts';
import { mergeRow } from './merge.ts';
import { readSeedFile } from './read-seed-file.ts';

const read = (text: string, name = 'seeds.csv', choices = {}) => readSeedFile(name, Buffer.from(text), choices);
const urlsOf = (text: string, name?: string) => read(text, name).seeds.map(({ url }) => url);

const CLEAN = 'URL,Title,Code,Shelf\nhttps://a.org/x,News,007,A\nwww.ølejr.dk,Camp,012,B\n';

test('a clean file gives its columns', () => {
  expect(read(CLEAN).seeds).toMatchObject([
    { url: 'https://a.org/x', columns: { title: 'News', orgCode: '007' }, extra: { Shelf: 'A' } },
    { url: 'http://www.xn--lejr-fra.dk/' },
  ]);
});

test('separator, line ends, title, empty rows and encoding make no difference', () => {
  const form = fc.record({
    separator: fc.constantFrom(',', ';', '\t', '|', ', '),
    end: fc.constantFrom('\n', '\r\n', '\r', '\n\n'),
    top: fc.constantFrom('', 'Our sites, 2026\n\n', 'Seeds\n', '# made by hand\n', 'https://intranet.example/\n'),
    encoding: fc.constantFrom('utf8' as const, 'utf16le' as const),
    name: fc.constantFrom('a.csv', 'a.tsv'),
  });
  fc.assert(
    fc.property(form, ({ separator, end, top, encoding, name }) => {
      const text = `\ufeff${top}${CLEAN.replaceAll(',', separator)}`.replaceAll('\n', end);
      expect(readSeedFile(name, Buffer.from(text, encoding)).seeds).toEqual(read(CLEAN).seeds);
    }),
  );
});

test('any text is read or refused with a message', () => {
  const piece = fc.constantFrom(
    'URL',
    'a.org',
    'http://b.org/',
    ',',
    ';',
    '\t',
    '\n',
    '"',
    '#',
    '+',
    '=',
    ' ',
    'Depth',
  );
  fc.assert(
    fc.property(fc.string({ unit: piece, maxLength: 30 }), fc.constantFrom('a.csv', 'a.txt'), (text, name) => {
      try {
        for (const { url } of read(text, name).seeds) expect(url).toMatch(/^https?:\/\//);
      } catch (error) {
        expect(error).toBeInstanceOf(Problem);
      }
    }),
    { numRuns: 2000 },
  );
});

test('with no headings, a bad first row is reported', () => {
  const { findings, hasHeader } = read('htp://a.org,One\nb.org,Two\n');
  expect(hasHeader).toBe(false);
  expect(findings).toMatchObject([
    { row: 1, error: expect.stringContaining('htp://a.org') },
    { seed: { extra: { 'Column B': 'Two' } } },
  ]);
});

test('a list keeps the commas in its addresses, and its scope lines become rules', () => {
  const list =
    '# ours\nhttp://a.org/1,2 # note\n+http://(org,b,\n-a.org/private/\n+http://c.org/news/index.html\nhttp://a.org/3,4\n';
  expect(urlsOf(list, 'seeds.txt')).toEqual(['http://a.org/1,2', 'http://a.org/3,4']);
  expect(read(list, 'seeds.txt').seeds[1]?.settings.rules).toEqual([
    { type: 'surt', accept: true, value: 'http://(org,b,' },
    { type: 'surt', accept: false, value: 'a.org/private/' },
    { type: 'surt', accept: true, value: 'http://(org,c,)/news/' },
  ]);
});

test('two columns of addresses are ambiguous until one is named', () => {
  const text = 'Domain,Link\na.org,https://www.a.org/\n';
  expect(read(text)).toMatchObject({ columnProblem: '“Domain” and “Link” each hold addresses.', seeds: [] });
  expect(read(text, 'a.csv', { column: 'link' }).seeds).toMatchObject([{ extra: { Domain: 'a.org' } }]);
  expect(() => read(text, 'a.csv', { column: 'URL' })).toThrow(/no column “URL”.*“Domain” and “Link”/);
});

test('a bad setting costs its cell, not its row', () => {
  expect(read('URL,Depth,Title\na.org,2,A\nb.org,deep,B\n').findings[1]).toMatchObject({
    seed: { columns: { title: 'B' } },
    warnings: [expect.stringContaining('“deep” does not fit under Depth')],
  });
});

test.each([{}, { targets: ['url', 'notes', 'extra'] }, { hasHeader: false }])(
  'passwords are left out: %j',
  (choices) => {
    const text = 'URL,Password,Mirror\na.org,hunter2,http://me:hunter2@b.org/\nftp://me:hun/hunter2@c.org,hunter2,\n';
    const file = read(text, 'a.csv', { column: 'A', ...choices });
    expect(file.seeds).toHaveLength(1);
    expect(file.notes.join()).toContain('passwords are never kept');
    expect(JSON.stringify(file)).not.toContain('hunter2');
  },
);

test('an open quotation mark is named by its row', () => {
  expect(() => read('URL,Title\na.org,"One\nb.org,Two\n')).toThrow(/Row 2 has a quotation mark/);
});

test('too much is refused', () => {
  expect(() => readSeedFile('a.csv', new Uint8Array(20_000_001))).toThrow(/larger than 20 MB/);
  expect(() => read('a.org\n'.repeat(102_000), 'a.txt')).toThrow(/more than 100,000 rows/);
});

test('a second import keeps what the file lacks, and doubles no rule', () => {
  const [given] = read('a.org\n+b.org\n', 'a.txt').seeds;
  const known = { ...blankRow('http://a.org/'), columns: { notes: 'Mine' }, settings: { depth: 1 }, reviewedAt: 5 };
  const twice = mergeRow(mergeRow(known, given!), given!);
  expect(twice).toEqual({ ...known, settings: { depth: 1, rules: [{ type: 'surt', accept: true, value: 'b.org' }] } });
});
