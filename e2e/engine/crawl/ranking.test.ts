import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { capture } from '../../harness/capture.ts';
import { links, page, reply, serve, wordsFor } from '../../harness/site.ts';

const range = (count, make) => Array.from({ length: count }, (_, number) => make(number));
const prose = (number) => range(30, (word) => wordsFor(number * 100 + word + 1)).join(' ');
const itemOf = ({ url }) => Number(url.href.match(/item(\d+)/)[1]);
const ITEMS = range(24, (number) => `/things/item${number}`);
const pathsOf = ({ pages }) => pages.map(({ url }) => url.replace(/^\w+:\/\/[^/]+/, '')).sort();

/** The home page links four items, and each of those five more. `extra` is what else an item's page has. */
function repository(extra, other, head = () => '') {
  return serve({
    '/': page(extra('/things/item0') + links(...ITEMS.slice(0, 4))),
    '*': (request) => {
      if (!ITEMS.includes(request.path)) return other(request);
      const number = itemOf(request);
      const further = number < 4 ? ITEMS.slice(4 + number * 5, 9 + number * 5) : [];
      return page(`${head(request)}${extra(request.path)}<main>${prose(number)}${links(...further)}</main>`);
    },
  });
}

const TOOLS = ['history', 'cite', 'share', 'stats', 'print', 'export', 'mail', 'compare'];
const tools = (path) => TOOLS.map((tool) => `${path}/${tool}`);
const same = () => page('This tool has the same words for every item');
const unique = ({ path }) =>
  page(prose(1000 + [...path].reduce((sum, char) => (sum * 31 + char.charCodeAt()) % 9973, 0)));
const options = range(12, (number) => `<option>${wordsFor(number)}`).join('');

test.each([
  ['views that repeat themselves', (path) => links(...tools(path)), same],
  ['links in the navigation', (path) => `<nav>${links(...tools(path))}</nav>`, unique],
  ['nofollow links', (path) => links(...tools(path)).replaceAll('<a', '<a rel="nofollow"'), unique],
  [
    'copies that name their original',
    (path) => links(...range(9, (number) => `${path}?reply=${number}`)),
    (request) => page(`<link rel="canonical" href="${request.url.pathname}">${prose(itemOf(request))} ${request.path}`),
  ],
  [
    'a form’s combinations',
    () => `<form action="/v"><select name="a">${options}</select><select name="b">${options}</select></form>`,
    unique,
  ],
  [
    'the entries of a feed',
    () => '<link rel="alternate" type="application/rss+xml" href="/feed">',
    (request) =>
      request.path === '/feed'
        ? reply(
            'application/rss+xml',
            `<rss><channel>${range(60, (n) => `<item><link>/change/${n}</link></item>`).join('')}</channel></rss>`,
          )
        : unique(request),
  ],
])('under a limit, content comes before %s', async (_name, extra, other) => {
  const site = await repository(extra, other);
  expect(pathsOf(await capture(site.url, { maxPages: 50 }))).toEqual(expect.arrayContaining(ITEMS));
});

test('under a limit, items that their links name come before views with fewer parameters', async () => {
  const files = range(10, (number) => `${wordsFor(number + 1)}.txt`.replaceAll(' ', '-'));
  const addressOf = (file) => `/?store=a;show=file;name=${file};at=now`;
  const views = range(30, (number) => `<a href="/?store=a;view${number}=yes">view</a>`);
  const items = files.map((file) => `<a href="${addressOf(file)}">${file}</a>`);
  const site = await serve({
    '*': ({ url }) => (url.search ? unique({ path: url.search }) : page([...views, ...items].join(' '))),
  });
  const paths = pathsOf(await capture(site.url, { maxPages: 20 }));
  expect(paths).toEqual(expect.arrayContaining(files.map(addressOf)));
});

test('noindex and nofollow leave nothing out', async () => {
  const site = await repository(
    (path) => `<a rel="nofollow" href="${path}/notes">Notes</a>`,
    unique,
    () => '<meta name="robots" content="noindex,nofollow">',
  );
  expect((await capture(site.url)).seed).toMatchObject({ status: 'complete', counts: { pages: 49 } });
});

test('under a limit, the same pages are taken whichever responses are slow', async () => {
  let run = 0;
  const site = await serve({
    '*': async ({ path }) => {
      const number = Number(path.match(/\d+/)?.[0] ?? 0);
      await sleep((number * (3 + run * 4)) % 23);
      const next = range(6, (step) => `/${['a', 'b', 'c/d'][step % 3]}/${(number * 7 + step * 13 + 1) % 300}`);
      return page(prose(number % 40) + links(...next));
    },
  });
  const taken = [];
  for (; run < 3; run++) taken.push(pathsOf(await capture(site.url, { maxPages: 70, depth: 4 })));
  expect(taken[0]).toHaveLength(70);
  expect(taken).toEqual([taken[0], taken[0], taken[0]]);
});

test('a page that proves nearer to the seed takes its links along, and counts once', async () => {
  const site = await serve({
    '/': page(`${links('one')}<a rel="nofollow" href="three">Short cut</a><a rel="nofollow" href="side">Side</a>`),
    '/side': page(links('far')),
    '/one': page(links('two')),
    '/two': page(links('far')),
    '/far': page(links('last')),
    '*': page('The end'),
  });
  const result = await capture(site.url, { maxPages: 7, depth: 3 });
  expect(pathsOf(result)).toEqual(['/', '/far', '/last', '/one', '/side', '/three', '/two']);
  expect(result.seed).toMatchObject({ status: 'complete', counts: { pages: 7, beyondDepth: 0 } });
});

const VIEWS = range(200, (number) => `/list?view=${number}`);

test('without a limit, a family that brings nothing new is sampled and reported', async () => {
  const site = await serve({ '/': page(links(...VIEWS)), '*': same });
  const { seed } = await capture(site.url);
  expect(seed.counts.pages).toBeLessThan(60);
  expect(seed.counts.pages + seed.counts.sampled).toBe(201);
  expect(seed).toMatchObject({ status: 'limited', warnings: [expect.stringContaining('/list?view={n}')] });
});

test('a family is taken whole once its sample brings something new', async () => {
  const view = (request) => (Number(request.url.searchParams.get('view')) < 80 ? same() : unique(request));
  const site = await serve({ '/': page(links(...VIEWS)), '*': view });
  const found = pathsOf(await capture(site.url));
  expect(found).toEqual(expect.arrayContaining(VIEWS.slice(80)));
});

test('a link in the navigation ranks low in a page with scripts too', async () => {
  const site = await serve({
    '/': page(`<nav>${links('a', 'b', 'c')}</nav>${links('d', 'e')}<script>document.title = 'Home'</script>`),
    '*': unique,
  });
  expect(pathsOf(await capture(site.url, { maxPages: 3 }))).toEqual(['/', '/d', '/e']);
});

test('the views that an options form gives of one page are sampled', async () => {
  const form = `<form action="/view"><select name="a">${options}</select><select name="b">${options}</select></form>`;
  const view = ({ url }) => page(`${prose(1)} sorted by ${url.searchParams.get('a')} ${url.searchParams.get('b')}`);
  const site = await serve({ '/': page(form + prose(1)), '/view': view });
  const { seed } = await capture(site.url);
  expect(seed.counts.pages).toBeLessThan(60);
  expect(seed.counts.pages + seed.counts.sampled).toBe(145);
});
