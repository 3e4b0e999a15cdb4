import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bibtexEntry } from '../../../shared/cite/bibtex.ts';
import { citationOf } from './citation-of.ts';
import { risEntry } from '../../../shared/cite/ris.ts';

const STORED = {
  id: '0123456789abcdef',
  url: 'http://example.org/a.pdf',
  mime: 'application/pdf',
  capturedAt: 0,
  replayUrl: 'https://archive.test/a',
};
const cite = (elements, copies = []) =>
  citationOf({ ...STORED, elements }, copies, { archive: 'Papers', collection: 'Lakes' });

const WORK = cite(
  {
    title: ['50% of C# & {more}'],
    creator: ['Zoë van Example Jr.', 'Sample, Bo'],
    'creator.organization': ['Lakes and Rivers Office'],
    'date.created': ['1998-03'],
    identifier: ['doi:10.1000/a_b', 'arXiv:2104.01234'],
  },
  ['http://example.org/a.pdf', 'http://example.net/a.ps'],
);

test('BibTeX', () => {
  expect(bibtexEntry(WORK).split('\n')).toEqual([
    '@misc{vanexample1998-6789abcdef,',
    '  author = {van Example, Jr., Zoë and Sample, Bo and {Lakes and Rivers Office}},',
    '  title = {{50\\% of C\\# \\& \\textbraceleft{}more\\textbraceright{}}},',
    '  year = {1998},',
    '  doi = {10.1000/a_b},',
    '  eprint = {2104.01234},',
    '  archiveprefix = {arXiv},',
    '  url = {https://archive.test/a},',
    '  originalurl = {http://example.org/a.pdf},',
    '  urldate = {1970-01-01},',
    '  note = {Captured from http://example.org/a.pdf at 1970-01-01T00:00:00Z. Archived in Lakes, Papers. PWID: urn:pwid:archive.test:1970-01-01T00:00:00Z:part:http://example.org/a.pdf},',
    '}',
    '',
    '',
  ]);
});

test('RIS', () => {
  expect(risEntry(WORK)).toContain(
    'AU  - van Example, Zoë, Jr.\r\nAU  - Sample, Bo\r\nAU  - Lakes and Rivers Office,\r\n',
  );
  expect(risEntry(WORK)).toContain(
    'UR  - https://archive.test/a\r\nUR  - http://example.org/a.pdf\r\nUR  - http://example.net/a.ps\r\n',
  );
});

test('no text ends a field or an entry', () => {
  const text = fc.string({
    unit: fc.constantFrom('{', '}', '\\', '%', '\n', '\r', '\u2028', 'ER  - ', '@misc', 'a', ' ', ','),
  });
  fc.assert(
    fc.property(text, (value) => {
      const values = [value];
      const citation = cite({
        title: values,
        creator: values,
        description: values,
        identifier: [`doi:10.1000/${value}`],
      });
      for (const line of bibtexEntry(citation).trim().split('\n').slice(1, -1)) {
        let content = line.match(/^ {2}[a-z]+ = \{(.*)\},$/)[1];
        while (/\{[^{}]*\}/.test(content)) content = content.replace(/\{[^{}]*\}/g, '');
        expect(content).not.toMatch(/[{}]/);
      }
      expect(risEntry(citation)).toMatch(/^TY {2}- GEN\r\n(?:(?!ER)\w\w {2}- .+\r\n)+ER {2}- \r\n\r\n$/);
    }),
  );
});
