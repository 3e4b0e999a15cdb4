import fc from 'fast-check';
import { expect, test } from 'vitest';
import { signsIn } from './signs.ts';

const kindsIn = (text, name = '') => signsIn(name, text).map(({ kind }) => kind);

const FOUND = [
  ['address', 'Home address: 14 Elm Street, Dover'],
  ['address', 'Privatanschrift: Lindenweg 4, 10115 Berlin'],
  ['address', 'She lives at 221b Baker Street with her aunt'],
  ['telephone', 'Home phone: (301) 555-0142'],
  ['telephone', 'Mobile +44 7700 900123'],
  ['telephone', 'Tel. privat: 030/1234567'],
  ['telephone', '555-0142 (home)'],
  ['identity', 'SSN 123-45-6789'],
  ['identity', 'Passport no. X1234567'],
  ['identity', 'National Insurance number: QQ 12 34 56 C'],
  ['identity', 'Date of birth: 4 May 1971'],
  ['cv', 'Curriculum Vitae\nA. Writer\nEducation\n1999 Diploma'],
];

test.each(FOUND)('%s: %s', (kind, text) => expect(kindsIn(text)).toEqual([kind]));

test.each([
  'Office: 14 Elm Street, Dover. Phone: (301) 555-0142',
  'Please give your home address and your date of birth on the form.',
  'Home 2019 2020 2021 Contact',
  'Mobile 2019-05-04',
  'The cell 1.2.3 holds ISBN 978-123-45-6789-0',
  'Send a curriculum vitae that lists your education and experience since 2010.',
  'Bring your passport 30 minutes early.',
])('nothing in: %s', (text) => expect(kindsIn(text)).toEqual([]));

test('a file that is named a CV needs the sections of one', () => {
  expect(kindsIn('Education 2001. Experience 2004.', 'smith_cv.pdf')).toEqual(['cv']);
  expect(kindsIn('The CV joint was replaced in 2004.', 'cv.html')).toEqual([]);
});

test('a sign is found whatever stands around it', () => {
  const prose = fc.lorem({ maxCount: 30 });
  fc.assert(
    fc.property(prose, fc.constantFrom(...FOUND.slice(0, -1)), prose, (before, [kind, text], after) => {
      expect(signsIn('', `${before}\n${text}\n${after}`)).toEqual([{ kind, excerpt: expect.stringContaining(text) }]);
    }),
  );
});
