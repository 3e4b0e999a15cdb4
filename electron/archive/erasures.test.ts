import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addressMatcher } from './erasures.ts';

const segment = fc.stringMatching(/^[a-c]{1,2}$/);
const path = fc.array(segment, { minLength: 1, maxLength: 3 });
const origin = fc.constantFrom('http://example.test', 'https://example.test', 'https://www.example.test');
const derived = fc.constantFrom('', 'urn:text:', 'urn:fullPage:', 'screenshot:');

test('a target covers its twins and, as a prefix, whole segments below it', () => {
  const property = fc.property(path, path, origin, derived, fc.boolean(), (wanted, given, site, urn, isPrefix) => {
    const covers = addressMatcher({ url: `http://example.test/${wanted.join('/')}`, isPrefix });
    const isBelow = wanted.every((one, at) => one === given[at]);
    expect(covers(`${urn}${site}/${given.join('/')}`)).toBe(isBelow && (isPrefix || given.length === wanted.length));
    expect(covers(`${urn}${site}.other.test/${given.join('/')}`)).toBe(false);
  });
  fc.assert(property, { seed: 14, numRuns: 2000 });
});
