import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { ListedSeed } from '../api/seeds.ts';
import { parseClipboard, toClipboard } from './clipboard.ts';
import { blankRow, extraField, FIELDS } from './fields.ts';
import { parseSeedAddress } from './passwords.ts';
import { parsePermission, passedOverFor } from './permission.ts';
import { rebase } from './rebase.ts';
import { statusOf } from './status.ts';

const row = blankRow('http://a.org/');

test('any block of cells comes back from the clipboard', () => {
  const cell = fc.string({ unit: fc.constantFrom('a', '"', '\t', '\n', '\r', ' ', 'é') });
  const block = fc.array(fc.array(cell, { minLength: 1 }), { minLength: 1 });
  fc.assert(fc.property(block, (cells) => void expect(parseClipboard(toClipboard(cells))).toEqual(cells)));
});

test('quotes that Excel leaves bare are text', () => {
  expect(parseClipboard('"Home" page\t5" disk\r\n"open\t')).toEqual([
    ['"Home" page', '5" disk'],
    ['"open', ''],
  ]);
});

test.each([
  ['maxPages', '1,500', 1500],
  ['maxPages', '1.5E+03', 1500],
  ['maxPages', 'no limit', null],
  ['depth', '２', 2],
  ['depth', '0', 0],
  ['delayMs', '0,5', 500],
  ['scope', 'HOST', 'host'],
  ['repeat', 'Every term', 'termly'],
] as const)('%s takes %s', (name, text, value) => {
  expect(FIELDS[name].write(row, text).settings).toEqual({ [name]: value });
});

test.each([
  ['maxPages', '0'],
  ['depth', '-1'],
  ['depth', '1.5'],
  ['delayMs', '1,000'],
  ['delayMs', '4000'],
  ['scope', 'Federal'],
] as const)('%s refuses %s', (name, text) => {
  expect(() => FIELDS[name].write(row, text)).toThrow(/does not fit under/);
});

test('a kept column may be named like a property of every object', () => {
  expect(extraField('constructor').read(row)).toBe('');
});

test('no refusal repeats a password, whatever is in it', () => {
  const start = fc.constantFrom('ftp://', '', 'htp:/', '<http://');
  fc.assert(
    fc.property(start, fc.string(), (scheme, noise) => {
      expect(() => parseSeedAddress(`${scheme}me:x${noise}hunter2@bad host`)).toThrow(/^(?!.*hunter2).*not a web/s);
    }),
  );
});

test('two hosts in one cell are not joined', () => {
  expect(() => parseSeedAddress('a.org\nb.org')).toThrow(/not a web address/);
});

test('an undo leaves what others have changed since', () => {
  const edited = { ...row, columns: { title: 'Mine', notes: 'Mine' }, settings: { depth: 1 } };
  const survey = { at: 1, isReachable: true, finding: 'Fine' };
  const current = { ...edited, survey, columns: { title: 'Mine', notes: 'Theirs', level: '2' } };
  expect(rebase(current, edited, row, 'keep')).toEqual({ ...row, survey, columns: { notes: 'Theirs', level: '2' } });
  expect(rebase(current, edited, row, 'overwrite').columns).toEqual({ level: '2' });
});

test('a seed has one status, in which a verdict never hides a refusal, nor a tick a failure', () => {
  const capture = { startedAt: 10, isTest: false, status: 'complete', reason: null, pages: 1, bytes: 1 };
  const status = (last: object, more = {}) =>
    statusOf({ ...row, lastCapture: { ...capture, ...last }, ...more } as ListedSeed);
  const accepted = { verdict: 'accepted' };
  expect([status({}), status({ isTest: true }), status({ status: 'limited' })]).toEqual([
    'captured',
    'tested',
    'limited',
  ]);
  expect([11, 9].map((reviewedAt) => status({}, { reviewedAt }))).toEqual(['reviewed', 'captured']);
  expect(status({ status: 'blocked' }, { reviewedAt: 11 })).toBe('blocked');
  expect(status({}, { reviewedAt: 11, signOff: { verdict: 'rejected' } })).toBe('rejected');
  expect(status({}, { signOff: { ...accepted, changedAt: '2030' } })).toBe('captured');
  expect(status({}, { signOff: accepted, passedOver: 'refused' })).toBe('refused');
});

test('a word of refusal is a refusal whatever stands around it', () => {
  const filler = fc.constantFrom('', 'Granted in 2019, then', 'Asked;', 'yes but', 'Permission', 'by letter');
  const refusal = fc.constantFrom('refused', 'DENIED', 'not granted', 'Revoked', 'opted  out');
  fc.assert(
    fc.property(filler, refusal, filler, (...words) => parsePermission(words.join(' ')) === 'Refused'),
    { seed: 1 },
  );
  const opposites = ['Received no reply', 'Received refusal', 'Granted, now expired', 'Granted, not expired'];
  expect(opposites.map(parsePermission)).toEqual(['Asked', 'Refused', 'Expired', 'Granted']);
  expect(['No reply', 'not yet asked', 'No', 'y'].map(parsePermission)).toEqual(['Asked', '', 'Refused', 'Granted']);
  expect(() => parsePermission('perhaps')).toThrow('Asked, Granted or Refused');
});

test('a permission lasts through its day', () => {
  const granted = FIELDS.permissionExpires.write(row, '2030/6/1');
  const at = (moment: string) => passedOverFor(granted, false, Date.parse(moment));
  expect([at('2030-06-01T23:59:59Z'), at('2030-06-02T00:00:00Z')]).toEqual([undefined, 'expired']);
  for (const day of ['1/6/2030', '2030-02-30'])
    expect(() => FIELDS.permissionExpires.write(row, day)).toThrow('year first');
});
