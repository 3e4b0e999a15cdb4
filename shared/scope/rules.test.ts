import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { effectiveSettings } from '../api/settings.ts';
import { decide, refuseFile } from './rules.ts';

const SEED = 'http://example.org/news/';
const include = (type, value) => ({ type, value, accept: true });
const exclude = (type, value) => ({ type, value, accept: false });

function verdict(address, settings = {}, reached = {}) {
  const candidate = { url: new URL(address, SEED).href, as: 'link', depth: 1, via: SEED, ...reached };
  return decide(effectiveSettings(settings), [SEED], candidate);
}
const refusal = (...given) => verdict(...given).refusal;

describe('the presets', () => {
  test('an embed may come from anywhere, unless that is switched off', () => {
    expect(refusal('//example.net/a.png')).toBe('outOfScope');
    expect(refusal('//example.net/a.png', {}, { as: 'embed' })).toBeNull();
    expect(refusal('//example.net/a.png', { embedsFromAnywhere: false }, { as: 'embed' })).toBe('outOfScope');
  });

  test('one hop off is one hop, from a page that a rule let in too', () => {
    const via = 'http://example.net/a';
    expect(refusal(via, { oneHopOff: true })).toBeNull();
    expect(refusal('//example.com/', { oneHopOff: true }, { via })).toBe('outOfScope');
    expect(refusal('//example.com/', { oneHopOff: true, rules: [include('host', 'example.net')] }, { via })).toBeNull();
  });

  test('depth holds for links but not embeds, and the length of the path for both', () => {
    expect(refusal('a', { depth: 2 }, { depth: 2 })).toBeNull();
    expect(refusal('a', { depth: 2 }, { depth: 3 })).toBe('beyondDepth');
    expect(refusal('a', { depth: 2 }, { depth: 3, as: 'embed' })).toBeNull();
    expect(refusal('a/b/', { maxPathSegments: 3 })).toBeNull();
    expect(refusal('a/b/c', { maxPathSegments: 3 }, { as: 'embed' })).toBe('excluded');
  });

  test('rules hold at a redirect, but not for the seed or a prerequisite', () => {
    const settings = { rules: [exclude('regex', '.')] };
    expect(refusal('/moved', settings, { as: 'redirect' })).toBe('excluded');
    expect(refusal(SEED, settings, { as: 'seed' })).toBeNull();
    expect(refusal('/robots.txt', settings, { as: 'prerequisite' })).toBeNull();
  });
});

describe('a rule', () => {
  test.each([
    ['host', 'a.example, WWW.example.net', '//example.net/', '//shop.example.net/'],
    ['host', 'https://example.net/', '//www.example.net./', '//example.com/'],
    ['host', 'example.net:81', '//example.net:81/', '//example.net:82/'],
    ['host', 'bücher.example', '//xn--bcher-kva.example/', '//bucher.example/'],
    ['domain', 'https://*.example.net', '//a.b.example.net/', '//counterexample.net/'],
    ['domain', 'www.example.net, %', '//example.net/', '//a.undefined/'],
    ['surt', 'example.net/private', '//example.net/private/a', '//example.net/public'],
    ['extension', '*.zip; .tar.gz', '/a.TAR.GZ?v=1', '/a.zip/list'],
    ['extension', 'zip', '/a.zip;jsessionid=1', '/unzip?name=a.zip'],
  ])('for the %s %s matches %s but not %s', (type, value, matched, other) => {
    const settings = { rules: [exclude(type, value)] };
    expect(verdict(matched, settings, { as: 'embed' })).toMatchObject({ reason: { code: 'rule', rule: { value } } });
    expect(refusal(other, settings, { as: 'embed' })).toBeNull();
  });

  test('that includes a kind of file takes back only the exclusion of that kind', () => {
    const pdf = include('extension', 'pdf');
    expect(refusal('a.pdf', { rules: [exclude('extension', 'pdf, zip')] })).toBe('leftOut');
    expect(refusal('a.pdf', { rules: [exclude('extension', 'pdf, zip'), pdf] })).toBeNull();
    expect(refusal('//example.net/a.pdf', { rules: [pdf] })).toBe('outOfScope');
    expect(refusal('//example.net/a.pdf', { rules: [include('host', 'example.net'), pdf] })).toBeNull();
    expect(refusal('private/a.pdf', { rules: [exclude('regex', 'private'), pdf] })).toBe('excluded');
  });

  const url = fc.webUrl().map((address) => new URL(address));
  const rule = fc.record({
    type: fc.constantFrom('surt', 'host', 'domain', 'extension', 'mime'),
    accept: fc.boolean(),
    value: fc.oneof(fc.string({ minLength: 1 }), fc.domain()),
  });

  test('that matches last decides, whatever comes before it', () => {
    fc.assert(
      fc.property(url, fc.array(rule), fc.boolean(), ({ href, hostname }, before, accept) => {
        const rules = [...before, { type: 'host', accept, value: hostname }];
        expect(refusal(href, { rules, maxPathSegments: null }) === null).toBe(accept);
      }),
    );
  });

  test('that excludes never lets anything in', () => {
    fc.assert(
      fc.property(url, fc.array(rule), ({ href }, any) => {
        const rules = [...any.map((one) => ({ ...one, accept: false })), exclude('regex', 'a')];
        expect(refusal(href, { rules })).toBe('outOfScope');
      }),
    );
  });
});

test('a file is refused by its type or its size', () => {
  const settings = effectiveSettings({
    maxFileBytes: 1000,
    rules: [exclude('mime', 'Video/*, audio, application/x-tar'), include('mime', 'video/webm')],
  });
  for (const mime of ['video/mp4', 'audio/ogg', 'application/x-tar'])
    expect(refuseFile(settings, mime, 1)).toMatchObject({ code: 'typeRule', mime });
  for (const mime of ['video/webm', 'application/x-targa', null])
    expect(refuseFile(settings, mime, 1000)).toBeUndefined();
  expect(refuseFile(settings, 'video/webm', 1001)).toEqual({ code: 'fileTooLarge', limit: 1000 });
  expect(refuseFile(effectiveSettings({ rules: [exclude('mime', '*')] }), null, 1)).toMatchObject({ mime: null });
});
