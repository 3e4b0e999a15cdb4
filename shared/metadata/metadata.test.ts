import fc from 'fast-check';
import { expect, test } from 'vitest';
import { accessUntil, closedUntil, parseAccess } from './access.ts';
import { mergeValues } from './merge.ts';
import { holdsList } from './template.ts';

const values = fc.uniqueArray(fc.constantFrom('a', 'b', 'c', 'd', 'e'), { maxLength: 4 });
const element = fc.boolean();

test('a merge keeps each side’s additions and removals, and is the same from either side', () => {
  fc.assert(
    fc.property(element, values, values, values, (isList, base, mine, theirs) => {
      const merged = mergeValues(isList, base, mine, theirs);
      expect(mergeValues(isList, base, theirs, mine)?.toSorted()).toEqual(merged?.toSorted());
      if (!merged) return;
      const stays = (text) => (base.includes(text) ? mine.includes(text) && theirs.includes(text) : true);
      expect(merged.toSorted()).toEqual([...new Set([...mine, ...theirs])].filter(stays).sort());
    }),
    { numRuns: 2000 },
  );
});

test('a change on one side alone, or the same on both, never asks', () => {
  fc.assert(
    fc.property(element, values, values, (isList, base, changed) => {
      for (const other of [base, changed]) expect(mergeValues(isList, base, other, changed)).toEqual(changed);
    }),
  );
});

test.each([
  ['title', ['a'], ['b'], ['c'], undefined],
  ['title', [], ['b'], ['c'], undefined],
  ['title', ['a'], [], ['c'], undefined],
  ['creator', ['a'], ['b'], ['c'], undefined],
  ['creator', [], ['b'], ['c'], undefined],
  ['creator.code', [], ['b'], ['c'], undefined],
  ['contributor.code', [], ['b'], ['c'], undefined],
  ['coverage.projectPhase', [], ['b'], ['c'], undefined],
  ['language', [], ['b'], ['c'], undefined],
  ['audience', [], ['b'], ['c'], ['b', 'c']],
  ['subject', [], ['b'], ['c'], ['b', 'c']],
  ['subject', ['a', 'b'], ['b'], ['a', 'b', 'c'], ['b', 'c']],
])('%s from %j to %j and %j gives %j', (name, base, mine, theirs, merged) => {
  const template = { elements: [{ name: 'audience', isList: true }] };
  expect(mergeValues(holdsList(template, name), base, mine, theirs)).toEqual(merged);
});

test('an embargo lasts through its day, and what cannot be read is never open', () => {
  expect(parseAccess(' embargo until 2999/3/1')).toBe('Embargoed until 2999-03-01');
  expect(closedUntil('Embargoed until 2999-03-01')).toBe(Date.UTC(2999, 2, 2));
  expect(accessUntil(closedUntil('Embargoed until 2999-03-01'))).toBe('Embargoed until 2999-03-01');
  expect(accessUntil(closedUntil('Embargoed until 2001-03-01'))).toBe('Open');
  expect(accessUntil(closedUntil('Campus only'))).toBe('Restricted');
  for (const typed of ['2999-02-30', '1/2/2999', 'soon']) expect(() => parseAccess(typed)).toThrow(/year first/);
});
