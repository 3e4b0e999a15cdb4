import { expect, test } from 'vitest';
import { capture } from '../../harness/capture.ts';
import { anything, links, page, redirect, scripted, serve } from '../../harness/site.ts';

const sets = (cookie) => ({ 'Set-Cookie': `${cookie}; Path=/` });
const SESSION = 'id=0123456789abcdef0123';

test.each([
  ['redirects back', '/switch?to=de', () => redirect('/', sets('lang=de'))],
  ['redirects to a page that is still to be fetched', '/switch', () => redirect('/b', sets('x=1'))],
  ['shows a page', '/switch?plain=1', () => page('Plain', sets('plain=1'))],
  ['shows a page at a plain address', '/switch', () => page('Plain', sets('textonly=yes'))],
])('a link that sets a cookie and %s changes no other page', async (_name, link, route) => {
  const site = await serve({
    '/': ({ headers }) => page(`${headers.cookie ? 'Willkommen' : 'Welcome'} ${links(link, 'a', 'b')}`),
    '/switch': route,
    '/a': page(links('a1'), sets(SESSION)),
    '/a1': page(links('a2')),
    '*': anything,
  });
  const { responses } = await capture(site.url, { parallelPages: 1 });
  const others = site.log.filter(({ path }) => /^\/[ab]/.test(path));
  expect(others.map(({ headers }) => headers.cookie ?? SESSION)).toEqual([SESSION, SESSION, SESSION, SESSION]);
  expect(site.log.find(({ path }) => path === '/a2').headers.cookie).toBe(SESSION);
  expect(responses.filter(({ body }) => body.includes('Willkommen'))).toEqual([]);
});

const wall = (back) => page(`This part is not for children. <a href="/enter?back=${back}">I am over 18</a>`);

test.each([
  ['stands in place of each page', 'over18=1', ({ path }) => wall(path)],
  ['has one link for all pages', 'k=1', () => wall('/')],
  ['is a page that the others redirect to', 'k=1', ({ path }) => redirect(`/gate?next=${path}`)],
])('what lies behind a wall that %s is captured', async (_name, cookie, refuse) => {
  const inside = ({ path }) =>
    path.endsWith('deep') ? scripted('Secret depths', `get('/shut/data')`) : page(`Secret ${path} ${links('deep')}`);
  const site = await serve({
    '/': page(links('shut/one', 'shut/two', 'open/a')),
    '/gate': ({ url }) => wall(url.searchParams.get('next')),
    '/enter': ({ url }) => redirect(url.searchParams.get('back'), sets(cookie)),
    '/open/a': page(`Open to all ${links('b?x=1&y=2&z=3&return=1')}`),
    '/open/b': page(`Open as well ${links('/shut/late')}`),
    '*': (request) => (request.headers.cookie === cookie ? inside(request) : refuse(request)),
  });
  const { responses, seed } = await capture(site.url);
  const secrets = responses.filter(({ body }) => body.includes('Secret')).map(({ url }) => new URL(url).pathname);
  expect([...new Set(secrets)].sort()).toEqual(['/shut/data', '/shut/deep', '/shut/late', '/shut/one', '/shut/two']);
  expect(site.log.filter(({ path, headers }) => path.startsWith('/open') && headers.cookie)).toEqual([]);
  expect(seed.status).toBe('complete');
});

test.each([
  ['in its place', () => wall('/')],
  ['by a redirect', () => redirect('/gate')],
])('a seed that shows a wall %s is captured whole', async (_name, refuse) => {
  const site = await serve({
    '/gate': wall('/'),
    '/enter': redirect('/', sets('adult=yes')),
    '*': ({ headers, path }) => (headers.cookie ? page(`<title>Inside ${path}</title>${links('/a')}`) : refuse()),
  });
  const { pages } = await capture(site.url);
  expect(pages.map(({ title }) => title)).toEqual(expect.arrayContaining(['Inside /', 'Inside /a']));
});
