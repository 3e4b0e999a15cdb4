import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Family } from './family.ts';
import { FamilyNames } from './family-names.ts';

test('a family gives its members in the order of their priorities', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(50)), (priorities) => {
      const family = new Family('');
      priorities.forEach((priority, id) => family.push({ id, priority, tie: id }));
      const given = [];
      for (; family.head; family.dropHead()) given.push(family.head.priority);
      expect(given).toEqual(priorities.toSorted((one, other) => one - other));
    }),
  );
});

test.each([
  [(item, view) => `/things/${item}/${view}`, '/things/*/cite'],
  [(item, view) => `/w.php?title=${item}&action=${view}`, '/w.php?action=cite&title=*'],
  [(item, view) => `/2024/Tool:${view}/${item}`, '/{n}/Tool:cite/*'],
])('the words of a template are told from the names of items (%#)', (path, family) => {
  const names = new FamilyNames();
  for (const item of 'abcdefghijkl') {
    for (const view of ['history', 'cite', 'print', 'share']) names.add(`http://a.org${path(item, view)}`);
  }
  expect(names.of(`http://a.org${path('c', 'cite')}`)).toBe(`http://a.org${family}`);
});
