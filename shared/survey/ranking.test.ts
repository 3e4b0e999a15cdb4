import { expect, test } from 'vitest';
import { DEFAULT_TERMS, rank } from './ranking.ts';

const page = (path, title = '', level = 1) => ({ url: `http://research.example${path}`, title, label: '', level });

test('wanted pages come first, nearer ones before further, and an unwanted term outweighs a wanted one', () => {
  const pages = [
    page('/a', 'Research staff directories'),
    page('/b', 'Garden', 2),
    page('/c', 'Pond'),
    page('/annualReports/'),
  ];
  expect(rank(pages, DEFAULT_TERMS)).toMatchObject([
    { wanted: ['report'], unwanted: [] },
    { title: 'Pond', score: 0 },
    { title: 'Garden', score: 0 },
    { wanted: ['research'], unwanted: ['directory'] },
  ]);
});

test.each([
  ['human resources', '/human-resources/', '', true],
  ['Études', '/%C3%A9tudes', '', true],
  ['報告', '/%', '年次報告書', true],
  ['hr', '/three', 'Chrome', false],
  ['news', '/a', 'New staff', false],
  [' , \n(', '/a', '', false],
])('the term %j in %s, titled %j: %s', (wanted, path, title, isFound) => {
  expect(rank([page(path, title)], { wanted, unwanted: '' })[0].score).toBe(Number(isFound));
});
