import { expect, test } from 'vitest';
import { capture } from '../../harness/capture.ts';
import { anything, links, page, redirect, scripted, serve } from '../../harness/site.ts';

test('plain fetches and the browser share one jar, which stays out of the request records', async () => {
  const site = await serve({
    '/': page(links('scripted'), { 'Set-Cookie': 'server=1' }),
    '/scripted': scripted(links('plain'), `get('saw-' + document.cookie); document.cookie = 'script=2'`),
    '*': anything,
  });
  const { stored, records } = await capture(site.url);
  expect(stored).toContain('/saw-server=1');
  expect(site.log.find(({ path }) => path === '/plain').headers.cookie).toBe('server=1; script=2');
  const request = records.find(({ type, url }) => type === 'request' && url.endsWith('/plain'));
  expect(request.head).not.toContain('server=1');
  expect(request.fields['Stillweb-Removed-Fields']).toBe('Cookie');
});

test('what a tried control makes the site remember is forgotten before its next page', async () => {
  const controls = `
    <button onclick="document.cookie = 'language=de; path=/; max-age=999'; localStorage.theme = 'dark'">Deutsch</button>
    <button onclick="document.cookie = 'sidebar=shut'; sessionStorage.setItem('sidebar', 'shut'); get('tried')">Sidebar</button>`;
  const tell = `get(['saw', document.cookie, localStorage.theme, sessionStorage.sidebar].join('-')); document.cookie = 'own=1'`;
  const site = await serve({
    '/': scripted(controls + links('next'), `document.cookie = 'sidebar=open'; localStorage.theme = 'light'`),
    '/next': scripted(links('last'), tell),
    '*': anything,
  });
  const { stored } = await capture(site.url, { parallelPages: 1 });
  expect(stored).toEqual(expect.arrayContaining(['/tried', '/saw-sidebar=open--']));
  expect(site.log.find(({ path }) => path === '/last').headers.cookie).toBe('sidebar=open; own=1');
});

test('each page finds the storage empty, as a new reader’s is', async () => {
  const code = `(async () => {
    const found = [localStorage.length, sessionStorage.length, (await indexedDB.databases()).length, (await caches.keys()).length];
    await get(location.pathname + '-saw-' + found.join('') + name);
    localStorage.a = sessionStorage.a = name = 'kept';
    onpagehide = () => (localStorage.late = 1);
    await Promise.all([caches.open('c'), new Promise((resolve) => (indexedDB.open('d').onsuccess = resolve))]);
  })()`;
  const framed = `get('frame-saw-' + localStorage.length); localStorage.a = 1`;
  const widget = await serve({ '/': scripted('', framed), '*': anything });
  const frame = `<iframe src="${widget.url}"></iframe>`;
  const site = await serve({
    '/a': scripted(links('b') + frame, code),
    '/b': scripted(frame, code),
    '*': anything,
  });
  const { stored } = await capture(`${site.url}a`, { parallelPages: 1 });
  expect(stored.filter((path) => path.includes('saw')).sort()).toEqual(['/a-saw-0000', '/b-saw-0000', '/frame-saw-0']);
});

const GRANT = { 'Set-Cookie': 'pass=1; Path=/' };

test.each([
  ['redirects to itself', { gate: () => redirect('/', GRANT) }],
  ['redirects by way of another address', { gate: () => redirect('/grant'), '/grant': redirect('/', GRANT) }],
  ['refreshes', { gate: () => page('<meta http-equiv="refresh" content="0">', GRANT) }],
  ['reloads by script', { gate: () => scripted('', `document.cookie = 'pass=1'; location.reload()`) }],
])('a page that %s to get a cookie is no loop', async (_name, { gate, ...routes }) => {
  const home = ({ headers }) => (headers.cookie ? page(`<title>Inside</title>${links('inner')}`) : gate());
  const site = await serve({ ...routes, '/': home, '*': anything });
  const { pages, seed } = await capture(site.url);
  expect(pages.map(({ title, url }) => title || url)).toEqual(['Inside', `${site.url}inner`]);
  expect(seed).toMatchObject({ status: 'complete', warnings: [] });
});
