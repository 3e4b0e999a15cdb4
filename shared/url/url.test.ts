import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Problem } from '../problem.ts';
import { parseAddress } from './address.ts';
import { nearKey } from './near-key.ts';
import { withoutSessionIds } from './session-ids.ts';
import { fromTimestamp, toTimestamp } from './timestamp.ts';

const webUrl = fc.webUrl({ withQueryParameters: true }).map((url) => new URL(url).href);

describe('a typed address', () => {
  test.each([
    ['example.org', 'http://example.org/'],
    ['\u00a0HTTPS://Example.org:443/News#top ', 'https://example.org/News'],
    ['<https://example.org/a b>', 'https://example.org/a%20b'],
    ['bücher.example/ü', 'http://xn--bcher-kva.example/%C3%BC'],
    ['localhost:8080', 'http://localhost:8080/'],
    ['http://intranet', 'http://intranet/'],
    ['example.org/app#/crew', 'http://example.org/app#/crew'],
  ])('%s is %s', (typed, read) => expect(parseAddress(typed).href).toBe(read));

  test.each([
    '',
    'word',
    '12.5',
    'two words.org',
    'htp://example.org',
    'http//example.org',
    'file:///a',
    'ann@example.org',
    './a.b',
    'http://a.org http://b.org',
    'a.org,Title',
  ])('“%s” is refused', (typed) => expect(() => parseAddress(typed)).toThrow(Problem));

  test.each([
    'https://ann:hunter2/x@example.org',
    'https://ann:hunter2 x@example.org http://b.org',
    `ftp://ann:hunter2${'x'.repeat(200)}@example.org`,
  ])('is refused without its password (%#)', (typed) => {
    expect(() => parseAddress(typed)).toThrow(/^“…@example\.org/);
  });

  test('is read or refused, and reads the same again', () => {
    const typed = fc.tuple(fc.constantFrom('', 'http://', 'a.org/'), fc.string()).map((parts) => parts.join(''));
    fc.assert(
      fc.property(typed, (text) => {
        let read;
        try {
          read = parseAddress(text).href;
        } catch (error) {
          return error instanceof Problem;
        }
        return parseAddress(read).href === read;
      }),
    );
  });
});

describe('the near key', () => {
  const same = (one, other, now) => nearKey(`http://a.org/${one}`, now) === nearKey(`http://a.org/${other}`, now);

  test.each([
    ['?a=1&b=2', '?b=2&a=1'],
    ['?a=1&_=1700000000000', '?a=1'],
    ['?r=0.123456789', '?r=0.987654321'],
    ['p;jsessionid=AB12?PHPSESSID=x', 'p'],
    ['%7eann', '~ann'],
    ['load?modules=a%2Cb%7Cc', 'load?modules=a,b|c'],
    ['File%3AA_%281%29.png', 'File:A_(1).png'],
    ['?q=a+b&next=%2Fc%3Fd%3De', '?q=a%20b&next=/c?d=e'],
  ])('joins %s and %s', (one, other) => expect(same(one, other)).toBe(true));

  test.each([
    ['dir', 'dir/'],
    ['Page', 'page'],
    ['a%2Fb', 'a/b'],
    ['a%2Bb', 'a+b'],
    ['a%3Fb', 'a?b'],
    ['?q=a%2Bb', '?q=a+b'],
    ['?q=a%26b', '?q=a&b'],
    ['?a%3Db', '?a=b'],
    ['?q=%252C', '?q=%2C'],
    ['?t=30', '?t=60'],
    ['?sid=3', '?sid=4'],
    ['?cb=3', '?cb=4'],
    ['?a=1&a=2', '?a=2&a=1'],
    ['?t=1500000000', '?t=1600000000'],
  ])('keeps %s from %s', (one, other) => expect(same(one, other, Date.UTC(2030, 0))).toBe(false));

  test('joins two spellings of a query only if a server reads the same from both', () => {
    const piece = fc.constantFrom(...'a , %2C %2c + %20 %2B = %3D %26 % %25 2 C | %7C / %2F'.split(' '));
    const query = fc.array(piece, { minLength: 1, maxLength: 2 }).map((pieces) => `?q=${pieces.join('')}`);
    const read = (search) => new URLSearchParams(search).get('q');
    const property = fc.property(query, query, (one, other) => same(one, other) === (read(one) === read(other)));
    fc.assert(property, { numRuns: 2000 });
  });

  test('keeps apart any two IDs, and ignores any cache buster', () => {
    fc.assert(
      fc.property(webUrl, fc.nat(), fc.nat(), (url, id, buster) => {
        const withId = (value) => `${url}${url.includes('?') ? '&' : '?'}id=${value}`;
        expect(nearKey(withId(id))).not.toBe(nearKey(withId(id + 1)));
        expect(nearKey(`${withId(id)}&_=${buster}`)).toBe(nearKey(withId(id)));
      }),
    );
  });
});

test('removing session IDs twice is as once', () => {
  fc.assert(fc.property(webUrl, (url) => withoutSessionIds(withoutSessionIds(url)) === withoutSessionIds(url)));
});

test('a timestamp keeps the second, and one cut short stands for the end of its period', () => {
  fc.assert(fc.property(fc.nat({ max: 4e9 }), (second) => fromTimestamp(toTimestamp(second * 1000)) === second * 1000));
  expect(['2026', '202402', '20260301'].map((short) => toTimestamp(fromTimestamp(short)))).toEqual([
    '20261231235959',
    '20240229235959',
    '20260301235959',
  ]);
});
