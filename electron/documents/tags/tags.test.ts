import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { scratch } from '../../../e2e/harness/scratch.ts';
import { isoDate } from './dates.ts';
import { elementsOf } from './elements.ts';
import { isJunkName, isJunkTitle } from './junk.ts';
import { loadMapping } from './mapping-file.ts';
import { Tags } from './tags.ts';
import { addXmp } from './xmp.ts';

test('a date is the same however it is written', () => {
  const dates = fc.date({ min: new Date('1900-01-01'), max: new Date('2099-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(dates, (date) => {
      const iso = date.toISOString().slice(0, 10);
      const inWords = (locale) => date.toLocaleDateString(locale, { dateStyle: 'full', timeZone: 'UTC' });
      const forms = [
        date.toISOString(),
        date.toUTCString(),
        inWords('en-US'),
        inWords('en-GB'),
        `${iso.replaceAll('-', ':')} 23:59:59`,
        `D:${iso.replaceAll('-', '')}235959-08'00'`,
      ];
      expect(forms.map(isoDate)).toEqual(forms.map(() => iso));
    }),
    { numRuns: 60 },
  );
});

test.each([
  ['25/12/2003', '2003-12-25'],
  ['12/25/2003', '2003-12-25'],
  ['3/4/2003', '3/4/2003'],
  ['Sept. 2003', '2003-09'],
  ['1st of May 1999', '1999-05-01'],
  ['Sun Jan 29 14:03:38 2023', '2023-01-29'],
  ['2003-02-30', '2003-02-30'],
  ['May 1999 to June 2000', 'May 1999 to June 2000'],
  ['1998-99', '1998-99'],
  ['0000:00:00 00:00:00', undefined],
  ['1601-01-01T00:00:00Z', undefined],
])('the date %s is given as %s', (text, iso) => expect(isoDate(text)).toBe(iso));

test('junk is told from titles and names', () => {
  const opening = 'C++ Template Metaprogramming by jdoe@site.test';
  const junk = ['top.dvi', 'Microsoft Word - x.doc', 'Untitled-1', 'Slide 1', 'Conference Template', 'C:\\a\\b', 'To:'];
  const titles = ['C++ Template Metaprogramming', 'Node.js', 'Untitled works of the 1960s', '1984', '報告'];
  expect([...junk, ...titles].filter((title) => isJunkTitle(title, opening))).toEqual(junk);
  const logins = ['Administrator', 'Microsoft Office User', 'Valued Acme Customer', 'jdoe', 'http://site.test/me', '-'];
  const names = ['van der Berg', 'NASA', 'User Services Branch', '山田'];
  expect([...logins, ...names].filter((name) => isJunkName(name, opening))).toEqual(logins);
});

test('XMP gives lists and attributes, but nothing of a placed picture', () => {
  const tags = new Tags();
  addXmp(
    tags,
    `<rdf:RDF><rdf:Description xap:CreateDate="2001"><xmpMM:Pantry><rdf:Description dc:title="Figure">
    <dc:creator>Artist</dc:creator></rdf:Description></xmpMM:Pantry>
    <dc:creator><rdf:Seq><rdf:li>One</rdf:li> <rdf:li>Two</rdf:li></rdf:Seq></dc:creator></rdf:Description></rdf:RDF>`,
  );
  expect(elementsOf(tags, loadMapping(undefined))).toEqual({ creator: ['One', 'Two'], 'date.created': ['2001'] });
});

function folderWith(mapping) {
  const folder = scratch();
  writeFileSync(join(folder, 'tag-mapping.json'), mapping);
  return folder;
}

test('a library’s mapping changes the elements that it names, as Notepad saves it too', () => {
  const own = JSON.stringify({ 'creator.contract': { tags: ['Contract-No'], split: ['|'] }, creator: { tags: [] } });
  const tags = new Tags();
  for (const name of ['contract_no', 'author', 'title']) tags.add(name, 'A | B');
  for (const saved of [own, `\ufeff${own}\r\n`, Buffer.from(`\ufeff${own}`, 'utf16le')]) {
    const elements = elementsOf(tags, loadMapping(folderWith(saved)));
    expect(elements).toEqual({ title: ['A | B'], 'creator.contract': ['A', 'B'] });
  }
});

test.each([
  ['{"title":\n', /in line 2/],
  ['{"title": {"tags": "dc.title"}}', /title\.tags: .*array/],
  ['{"title": {"tags": [], "splt": []}}', /title: .*splt/],
])('the faulty mapping %s is refused in one line', (mapping, cause) => {
  const load = () => loadMapping(folderWith(mapping));
  expect(load).toThrow(cause);
  expect(load).toThrow(/^.*tag-mapping\.json cannot be used.*remove it.*$/);
});
