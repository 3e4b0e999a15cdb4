import { expect, test } from 'vitest';
import { isRespelled } from './cells.ts';

test.each([
  [
    '2004-06-13',
    ['13.06.2004', '6/13/04', '13 Jun 2004', '13-Jun-04', 'June 13, 2004', '38151'],
    ['14 Jun 2004', '38152'],
  ],
  ['3/4/2003', ['03/04/2003', '3.4.2003', '4 Mar 2003', '3/4/03'], ['4/3/2003', '3/4/1903']],
  ['1904/6/5', ['05.06.1904'], ['2004/6/5', '1904/5/6', '5 May 1904', '6 May 1904']],
  ['661.1.2', [], ['561.1.2', '661.2.1']],
  ['2004-06', ['Jun-04'], ['Jul-04', '2004-07']],
  ['9780306406157', ['9.78031E+12', '9,78E+12'], ['9.79E+12', '9780306406158']],
  ['007', ['7'], ['07', '70']],
  ['1.50', ['1.5'], ['15', '1.500']],
  ['Café', ['Cafe\u0301'], ['Cafe', 'café']],
])('%s may come back from a spreadsheet as %j, and %j are changes', (known, respelled, changed) => {
  expect([...respelled, ...changed].filter((typed) => isRespelled(typed, known))).toEqual(respelled);
});
