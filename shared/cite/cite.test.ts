import fc from 'fast-check';
import { expect, test } from 'vitest';
import { authorOf } from './authors.ts';
import { CITATION_STYLES, citeVersion } from './cite.ts';
import { pwidOf } from './pwid.ts';

const VERSION = {
  title: 'Staff and students',
  creators: ['Jean-Luc de la Rue', 'Department of History'],
  url: 'http://example.org/people',
  time: Date.UTC(2026, 8, 4, 9, 12, 45, 678),
  archivedUrl: 'https://www.wayback.test/20260904091245/http://example.org/people',
  collection: 'Campus',
  archive: 'Web Archive',
  institution: 'Lakes Library',
};
const { url, archivedUrl } = VERSION;
const PWID = `urn:pwid:wayback.test:2026-09-04T09:12:45Z:page:${url}`;
const HOLDER = 'Campus, Web Archive, Lakes Library';

test('the styles of a bibliography', () => {
  expect(citeVersion(VERSION, 'chicago')).toBe(
    `de la Rue, Jean-Luc, and Department of History. “Staff and students.” ${url}. Archived September 4, 2026, 09:12:45 UTC, in ${HOLDER}. ${archivedUrl}. PWID: ${PWID}`,
  );
  expect(citeVersion(VERSION, 'apa')).toBe(
    `de la Rue, J.-L., & Department of History. (n.d.). Staff and students. ${HOLDER}. ${archivedUrl} (Archived September 4, 2026, 09:12:45 UTC, from ${url}; PWID: ${PWID})`,
  );
  expect(citeVersion({ ...VERSION, year: '1998', creators: ['Bo Sample', 'B', 'C'] }, 'mla')).toBe(
    `Sample, Bo, et al. “Staff and students.” 1998, ${url}. ${HOLDER}, archived 4 Sept. 2026, 09:12:45 UTC, ${archivedUrl}. PWID: ${PWID}`,
  );
  expect(citeVersion({ ...VERSION, creators: [], title: 'Why?' }, 'apa')).toMatch(/^Why\? \(n\.d\.\)\. Campus/);
});

test.each(Object.keys(CITATION_STYLES))('%s has both addresses, the time, the collection and a PWID', (style) => {
  const text = citeVersion(VERSION, style);
  for (const part of [` ${url}`, archivedUrl, '09:12:45', HOLDER, PWID, 'Department of History'])
    expect(text).toContain(part);
  expect(citeVersion({ ...VERSION, archivedUrl: undefined }, style)).toContain('urn:pwid:web-archive:2026');
});

test.each([
  'Department of History',
  'History Department',
  'University of California, Berkeley',
  'Universidad de Chile',
  'Deutsches Literaturarchiv Marbach',
  'NASA Goddard',
  'Smith & Sons',
  'Acme, Inc.',
  'Class 1999',
  'Friends of the Lake',
  'Student Union',
  '北京 大学',
  'Voltaire',
])('%s is left whole', (name) => {
  expect(authorOf(name)).toEqual({ family: name, given: '', suffix: '' });
  expect(citeVersion({ ...VERSION, creators: [name] }, 'ris')).toContain(`AU  - ${name.replace(',', '')},\r\n`);
});

test.each([
  ['Dr. Zoë A. O’Neil', 'O’Neil', 'Zoë A.', ''],
  ['Sample, Bo', 'Sample', 'Bo', ''],
  ['Bo Sample, Jr.', 'Sample', 'Bo', 'Jr.'],
  ['Carl van der Berg III', 'van der Berg', 'Carl', 'III'],
  ['BO SAMPLE', 'SAMPLE', 'BO', ''],
])('%s is a person', (name, family, given, suffix) => {
  expect(authorOf(name)).toEqual({ family, given, suffix });
});

test('a creator that is known to be an organization is left whole', () => {
  const version = { ...VERSION, creators: ['Blue Heron'], organizations: ['Blue Heron'] };
  expect(citeVersion(version, 'apa')).toMatch(/^Blue Heron\. /);
});

test('a PWID is a lawful URN that gives its address back, and no text breaks a citation’s lines', () => {
  const text = fc.string({ unit: fc.constantFrom(...Array.from('?#[]%é \n\r{a/'), '😀', 'ER  - ') });
  fc.assert(
    fc.property(text, (value) => {
      const version = { ...VERSION, url: url + value, title: value, creators: [value], collection: value };
      const [, uri] = pwidOf(version).match(/^urn:pwid:wayback\.test:[\dT:-]+Z:page:([\w%.:/-]+)$/);
      expect(decodeURIComponent(uri)).toBe(version.url);
      expect(citeVersion(version, 'chicago')).not.toMatch(/[\r\n]/);
      expect(citeVersion(version, 'ris')).toMatch(/^(?:(?!ER)\w\w {2}- .+\r\n)+ER {2}- \r\n\r\n$/);
    }),
  );
});
