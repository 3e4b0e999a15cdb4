import fc from 'fast-check';
import { expect, test } from 'vitest';
import { nextDue } from './repetition.ts';

test('a month after the 31st ends the next month, and a term is four', () => {
  const last = new Date(2027, 0, 31, 9).getTime();
  expect(new Date(nextDue('monthly', last))).toEqual(new Date(2027, 1, 28, 9));
  expect(new Date(nextDue('termly', last))).toEqual(new Date(2027, 4, 31, 9));
  expect(new Date(nextDue('weekly', last))).toEqual(new Date(2027, 1, 7, 9));
});

test('a longer period always falls due later', () => {
  fc.assert(
    fc.property(fc.nat({ max: 4e12 }), (last) => {
      const times = [
        last,
        ...['daily', 'weekly', 'monthly', 'quarterly', 'termly', 'yearly', 'never'].map((repeat) =>
          nextDue(repeat, last),
        ),
      ];
      return times.every((time, at) => at === 0 || time > times[at - 1]);
    }),
  );
});
