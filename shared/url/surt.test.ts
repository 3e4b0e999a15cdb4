import fc from 'fast-check';
import { expect, test } from 'vitest';
import { hasSurtPrefix, impliedPrefix, toSurt } from './surt.ts';

const webUrl = fc.webUrl({ withQueryParameters: true, withFragments: true }).map((url) => new URL(url).href);

test.each([
  ['HTTPS://News.Example.org/A?b=C', 'https://(org,example,news,)/A?b=C'],
  ['http://ann:key@example.org:81/', 'http://(org,example,:81@ann:key)/'],
  ['http://example.org?to=ann@example.net', 'http://(org,example,)?to=ann@example.net'],
  ['http://example.org./', 'http://(org,example,)/'],
  ['http://192.0.2.1/a', 'http://(192.0.2.1)/a'],
  ['http://[2001:db8::1]:81/', 'http://([2001:db8::1]:81)/'],
  ['dns:example.org', 'dns:example.org'],
])('%s sorts as %s', (address, surt) => expect(toSurt(address)).toBe(surt));

test.each([
  ['https://example.org', 'http://(org,example,'],
  ['http://example.org/a/b?next=/c/d', 'http://(org,example,)/a/'],
  ['http://example.org/a/#/crew/', 'http://(org,example,)/a/'],
  ['http://example.org/wiki/Tide_(sea)', 'http://(org,example,)/wiki/'],
  ['http://192.0.2.1', 'http://(192.0.2.1)'],
])('%s implies %s', (address, prefix) => expect(impliedPrefix(address)).toBe(prefix));

test.each([
  ['http://(org,example,', 'https://a.example.org/', 'http://example.org.example.net/'],
  ['+https://(org,Example,)/A', 'http://example.org/A/b', 'http://example.org/a'],
  ['org,example,)/', 'http://example.org/a', 'http://a.example.org/'],
  ['example.org', 'http://a.example.org/', 'http://counterexample.org/'],
  ['example.org/private', 'https://example.org/private/a', 'http://example.org/public'],
  ['example.org/find?sort=', 'http://example.org/find?sort=up', 'http://example.org/find?page=2'],
  ['https://Bücher.example:443/ü b/', 'http://xn--bcher-kva.example/%C3%BC%20b/c', 'http://xn--bcher-kva.example/'],
  ['192.0.2.1', 'http://192.0.2.1/a', 'http://192.0.2.12/a'],
  ['example.org:81', 'http://example.org:81/', 'http://example.org:8181/'],
])('%s covers %s but not %s', (prefix, inside, outside) => {
  expect(hasSurtPrefix(inside, prefix)).toBe(true);
  expect(hasSurtPrefix(outside, prefix)).toBe(false);
});

test('an address is under itself and the prefix that it implies, and a longer host name is not', () => {
  fc.assert(
    fc.property(webUrl, (url) => {
      const other = Object.assign(new URL(url), { hostname: `x${new URL(url).hostname}` }).href;
      for (const prefix of [url, impliedPrefix(url)]) {
        expect(hasSurtPrefix(url, prefix)).toBe(true);
        expect(hasSurtPrefix(other, prefix)).toBe(false);
      }
    }),
  );
});
