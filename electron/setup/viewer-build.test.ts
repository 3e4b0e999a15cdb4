import { expect, test } from 'vitest';
import { applyPatch } from './viewer-build.js';

const patch = { name: 'Count from two', file: 'count.ts', find: 'one', replace: '$&two' };

test('a patch applies where its text is found once, and is named where it is not', () => {
  expect(applyPatch('from one on', patch)).toContain('from $&two on');
  expect(() => applyPatch('from zero', patch)).toThrow('"Count from two" does not apply');
  expect(() => applyPatch('one by one', patch)).toThrow('2 times');
});
