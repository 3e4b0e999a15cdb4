import { setTimeout as sleep } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { makeCertificate } from '../../../electron/capture/network/certificate.ts';
import { capture } from '../../harness/capture.ts';
import { anything, links, page, redirect, reply, scripted, serve, wordsFor } from '../../harness/site.ts';

const chain = ({ url }) => {
  const level = Number(url.pathname.at(-1));
  return page(`${wordsFor(level)} ${links(String(level + 1))}`);
};

test('pages keep to the seed’s folder and depth, and embeds come from anywhere', async () => {
  const other = await serve({ '*': anything }, { host: '127.0.0.2' });
  const home = page(
    `${links('1', '/elsewhere', `${other.url}page`)}<img src="/logo.png"><img src="${other.url}photo.png">`,
  );
  const site = await serve({ '/news/': home, '/logo.png': anything, '*': chain });
  const { stored, seed } = await capture(`${site.url}news/`, { depth: 3 });
  expect(stored.sort()).toEqual(['/logo.png', '/news/', '/news/1', '/news/2', '/news/3', '/photo.png']);
  expect(seed.counts).toMatchObject({ pages: 4, beyondDepth: 1, outOfScope: 2 });
});

test('a page that a slow page shows to be nearer gets its full depth', async () => {
  const site = await serve({
    '/': page(links('quick', 'slow')),
    '/quick': page(links('detour')),
    '/detour': page(links('2')),
    '/slow': () => sleep(500, page(links('2'))),
    '*': chain,
  });
  const { stored, pages } = await capture(site.url, { depth: 3 });
  expect(stored).toContain('/3');
  expect(pages.find(({ url }) => url.endsWith('/2')).depth).toBe(2);
});

test('the page limit is kept exactly, and is not called complete', async () => {
  const site = await serve({ '/': page(links(...'abcdefghijkl'.split(''))), '*': anything });
  const { seed, stored } = await capture(site.url, { maxPages: 5 });
  expect(stored).toHaveLength(5);
  expect(seed).toMatchObject({ status: 'limited', counts: { pages: 5, overLimit: 8 } });
});

test('robots.txt is obeyed by plain fetches and by the browser, and its delay too', async () => {
  const robots = reply(
    'text/plain',
    'User-agent: *\nDisallow: /\n\nUser-agent: stillweb\nDisallow: /no\nCrawl-delay: 0.3',
  );
  const site = await serve({
    '/robots.txt': robots,
    '/': scripted(links('no-page', 'a', 'b'), `get('no-data')`),
    '*': anything,
  });
  const { seed } = await capture(site.url, { robots: 'obey' });
  expect(site.asked().filter((path) => path.startsWith('/no'))).toEqual([]);
  expect(seed.counts.robots).toBe(2);
  const [first, second] = site.log.filter(({ path }) => /^\/[ab]$/.test(path));
  expect(second.at - first.at).toBeGreaterThanOrEqual(295);
});

test.each([
  ['forbids it', reply('text/plain', 'User-agent: *\nDisallow: /')],
  ['cannot be had', reply('text/plain', '', {}, 500)],
])('a seed whose robots.txt %s is blocked, and says why', async (_name, robots) => {
  const site = await serve({ '/robots.txt': robots, '/': page('Hello') });
  const { seed } = await capture(site.url);
  expect(seed).toMatchObject({ status: 'blocked', error: expect.stringContaining('robots.txt') });
  expect(site.asked()).not.toContain('/');
});

test('the delay holds within a host, while another host goes on', async () => {
  const sites = await Promise.all([1, 2].map(() => serve({ '/': page(links('a', 'b')), '*': anything })));
  await capture(
    sites.map(({ url }) => url),
    { delayMs: 400 },
  );
  const [one, other] = sites.map(({ log }) => log.filter(({ path }) => /^\/[ab]?$/.test(path)).map(({ at }) => at));
  for (const times of [one, other])
    expect(Math.min(times[1] - times[0], times[2] - times[1])).toBeGreaterThanOrEqual(395);
  expect(other[0]).toBeLessThan(one[2]);
});

test('sitemaps are read through their index, gzipped or plain, within the scope', async () => {
  const site = await serve({
    '/robots.txt': ({ url }) => reply('text/plain', `Sitemap: ${url.origin}/index`),
    '/index': reply(
      'text/xml',
      '<sitemapindex><sitemap><loc>/one.gz</loc></sitemap><sitemap><loc>/two</loc></sitemap></sitemapindex>',
    ),
    '/one.gz': reply(
      'application/gzip',
      gzipSync('<urlset><url><loc>/in/a?x=1&amp;y=2</loc></url><url><loc>/out</loc></url></urlset>'),
    ),
    '/two': ({ url }) => reply('text/plain', `${url.origin}/in/b\r\n`),
    '*': anything,
  });
  const { pages } = await capture(`${site.url}in/`);
  expect(pages.map(({ url }) => url.slice(site.origin.length))).toEqual(['/in/', '/in/a?x=1&y=2', '/in/b']);
});

test('a seed’s scope follows it to its www and https twin', async () => {
  const twin = await serve(
    { '/dept/': page(links('staff', '/other')), '*': anything },
    { tls: await makeCertificate() },
  );
  const site = await serve({ '/dept': redirect(`https://www.site.test:${twin.port}/dept/`, {}, 301) });
  const names = { 'site.test': '127.0.0.1', 'www.site.test': '127.0.0.1' };
  const { stored, seed } = await capture(`http://site.test:${site.port}/dept`, {
    network: { names },
    verifyCertificate: false,
  });
  expect(stored.sort()).toEqual(['/dept/', '/dept/staff']);
  expect(seed).toMatchObject({ status: 'complete', warnings: [] });
});

test.each([
  ['a redirect', (url) => redirect(url)],
  ['a refresh', (url) => page(`<meta http-equiv="refresh" content="0;url=${url}">`)],
  ['a script', (url) => scripted('', `location.replace('${url}')`)],
])('a seed that leads to a foreign site by %s yields the landing page and a warning', async (_name, leadTo) => {
  const foreign = await serve(
    { '/': page(`${links('more')}<img src="logo.png">`), '*': anything },
    { host: '127.0.0.2' },
  );
  const site = await serve({ '/': leadTo(foreign.url) });
  const { seed } = await capture(site.url);
  expect(foreign.asked()).toEqual(['/robots.txt', '/', '/logo.png']);
  expect(seed.warnings).toEqual([expect.stringContaining(`has moved to ${foreign.url}`)]);
});

test('a page that two seeds reach is fetched once and followed under each scope', async () => {
  const site = await serve({ '/a/': page(links('b/')), '/a/b/': page(links('../c')), '*': anything });
  const { summary } = await capture([`${site.url}a/b/`, `${site.url}a/`]);
  expect(summary.seeds.map(({ counts }) => counts.pages)).toEqual([1, 3]);
  expect(site.asked().filter((path) => path === '/a/b/')).toHaveLength(1);
});

test('a search form is tried with the archivist’s terms', async () => {
  const site = await serve({
    '/': page('<form action="find"><input name="q"><button>Search</button></form>'),
    '*': anything,
  });
  const { stored } = await capture(site.url, { searchTerms: ['solar wind', 'a&b'] });
  expect(stored).toEqual(expect.arrayContaining(['/find?q=solar+wind', '/find?q=a%26b']));
});
