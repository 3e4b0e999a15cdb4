import fc from 'fast-check';
import { expect, test } from 'vitest';
import { patternForShown } from './escape-pattern.ts';
import { patternFault, patternFinds } from './pattern.ts';

test.each([
  ['(news', /cannot be read: missing closing \)/],
  ['*.pdf', /cannot be read/],
  ['news(?!/old)', /looking ahead/],
  ['(a)\\1', /back-references/],
  ['(a{1000}){1000}', /repeat/],
  ['(abcdefgh){900}', /repeats too much/],
])('%s gets a message', (pattern, message) => expect(patternFault(pattern)).toMatch(message));

test('an expression is found anywhere, and case counts unless it says otherwise', () => {
  expect(patternFinds('[?&]sort=', 'http://example.org/?a=1&sort=up')).toBe(true);
  expect(patternFinds('\\.pdf$', 'http://example.org/a.PDF')).toBe(false);
  expect(patternFinds('(?i)\\.pdf$', 'http://example.org/a.PDF')).toBe(true);
});

test('an expression that would run away elsewhere ends at once', () => {
  const started = performance.now();
  for (const pattern of ['(a+)+$', '(a|aa)*$b', '(.*a){20}$']) {
    expect(patternFinds(pattern, `${'a'.repeat(8000)}!`)).toBe(false);
  }
  expect(performance.now() - started).toBeLessThan(5000);
});

test('whatever gets no message agrees with JavaScript’s own expressions', () => {
  const unit = fc.constantFrom('a', 'b', '.', '*', '+', '|', '(', ')', '[ab]', '\\d', '/');
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '1', '/') });
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 6 }), text, (pattern, address) => {
      fc.pre(patternFault(pattern) === undefined);
      expect(patternFinds(pattern, address)).toBe(new RegExp(pattern).test(address));
    }),
  );
});

test('a text finds its address as it is shown, however that is escaped', () => {
  const finds = (text, url) => patternFinds(patternForShown(text), url);
  expect(finds('Prüfungen', 'http://a.org/Pr%c3%bcfungen/')).toBe(true);
  expect(finds('Prüfungen', 'http://a.org/Pru%CC%88fungen/')).toBe(true);
  expect(finds('Staff Only', 'http://a.org/?in=Staff+Only')).toBe(true);
  expect(finds('Staff Only', 'http://a.org/StaffOnly')).toBe(false);
  const shown = fc.string({ unit: 'grapheme', minLength: 1 }).filter((text) => !text.includes('%'));
  fc.assert(fc.property(shown, (text) => finds(text, `http://a.org/${encodeURI(text)}`)));
});
