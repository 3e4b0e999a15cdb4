import fc from 'fast-check';
import { expect, test } from 'vitest';
import { homeSignsIn, isReplaced } from './home-page.ts';

const url = 'https://harbour.example/';
const home = (title, words, paths: string[] = []) => {
  const html = `<p>${words.join(' ')}</p>${paths.map((path) => `<a href="/${path}"></a>`).join('')}`;
  return { ...homeSignsIn(html, { url, title }), title };
};
const words = (letters) => fc.uniqueArray(fc.stringMatching(new RegExp(`^[${letters}]{5,9}$`)), { minLength: 8 });

test.each([
  ['harbour.example', 'The domain harbour.example may be for sale. Related searches'],
  ['harbour.example is for sale', 'Great names for great firms. '.repeat(200)],
  ['', 'This domain has expired. Is it yours?'],
  ['Account Suspended', 'Contact your hosting provider.'],
  ['', 'Diese Domain steht zum Verkauf!'],
])('a parked domain: %s %#', (title, text) => expect(home(title, [text]).parking).not.toBeNull());

test.each([
  ['Harbour', 'The old pilot boat is for sale. It is parked behind the shed.'],
  ['How names are traded', `Sellers write "buy this domain". ${'Brokers take a share of the price. '.repeat(100)}`],
])('no parked domain: %s', (title, text) => expect(home(title, [text]).parking).toBeNull());

test('news keep their menu, a new design keeps its words, and another site keeps neither', () => {
  const property = fc.property(words('a-m'), words('n-z'), (old, fresh) => {
    const before = home('Harbour Trust', old, old);
    expect(isReplaced(before, home('Storm closes the pier', fresh, [...old, ...fresh]))).toBe(false);
    expect(isReplaced(before, home('Welcome', [...old, ...fresh], fresh))).toBe(false);
    expect(isReplaced(before, home('Best bonus', fresh, fresh))).toBe(true);
    expect(isReplaced(before, home('Harbour Trust', fresh))).toBe(true);
    expect(isReplaced(home('Word of the day', old), home('Word of the day', fresh))).toBe(false);
  });
  fc.assert(property);
});
