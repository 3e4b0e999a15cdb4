import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Family } from './family.ts';
import { FamilyNames } from './family-names.ts';

const linkTo = (path) => ({ url: `http://a.org${path}`, hops: 'L' });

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
    for (const view of ['history', 'cite', 'print', 'share']) names.add(linkTo(path(item, view)));
  }
  expect(names.of(linkTo(path('c', 'cite')))).toBe(`http://a.org${family}`);
});

test('the combinations of several options are not a family each', () => {
  const names = new FamilyNames();
  const values = ['a', 'b', 'c', 'd', 'e'];
  const grid = values.flatMap((a) => values.flatMap((b) => values.map((c) => linkTo(`/find?a=${a}&b=${b}&c=${c}`))));
  for (const link of grid) names.add(link);
  expect(new Set(grid.map((link) => names.of(link))).size).toBe(5);
});
