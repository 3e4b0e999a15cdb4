import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accessAddressFault, accessUrl, readFragment, SAMPLE_PATTERN, tidyAccessAddress } from './access-address.ts';

const VERSION = { time: Date.UTC(2026, 4, 4, 9, 12, 45), url: 'http://a.test/$&?q={url}#/x', collection: 'Café Life' };

test.each([
  [SAMPLE_PATTERN, 'https://wayback.example.edu/cafe-life/20260504091245/http://a.test/$&?q={url}#/x'],
  [' https://b.test/web/index.html', 'https://b.test/web/replay.html#20260504091245/http://a.test/$&?q={url}%23/x'],
  ['https://b.test/', 'https://b.test/replay.html#20260504091245/http://a.test/$&?q={url}%23/x'],
  [
    'https://b.test/?source=a.wacz#url=%7BURL%7D&ts={timestamp}',
    'https://b.test/?source=a.wacz#url=http%3A%2F%2Fa.test%2F%24%26%3Fq%3D%7Burl%7D%23%2Fx&ts=20260504091245',
  ],
])('%s', (typed, link) => {
  const address = tidyAccessAddress(typed);
  expect(accessAddressFault(address)).toBeUndefined();
  expect(accessUrl(address, VERSION)).toBe(link);
});

test.each([
  ['b.test', 'Write the access address'],
  ['javascript:alert(1)//{timestamp}/{url}', 'Write the access address'],
  ['https://b.test/a b', 'Write the access address'],
  ['https://me:secret@b.test', 'password'],
  ['https://b.test/?q=1', 'no ? or #'],
  ['https://b.test/{date}/{url}', 'in braces'],
  ['https://b.test/{url}', 'needs both'],
  ['https://b.test{url}/{timestamp}/{url}', 'needs both'],
])('%s is refused', (typed, fault) => {
  expect(accessAddressFault(tidyAccessAddress(typed))).toContain(fault);
});

test('a published site reads back the address that a link was made from', () => {
  const rest = fc.string({ unit: fc.constantFrom('#', '%', '23', '25', '%23', '/', 'a') });
  fc.assert(
    fc.property(rest, (path) => {
      const url = `http://a.test/${path}`;
      expect(readFragment(new URL(accessUrl('https://b.test', { ...VERSION, url })).hash)).toEqual({
        timestamp: '20260504091245',
        url,
      });
    }),
  );
});
