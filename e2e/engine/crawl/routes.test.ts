import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { renderingOf } from '../../../electron/archive/rendering.ts';
import { timelineOf } from '../../../electron/quality/compare/timeline.ts';
import { findCapture } from '../../../electron/replay/lookup.ts';
import { Fields } from '../../../electron/warc/http-head.ts';
import { capture } from '../../harness/capture.ts';
import { stillweb } from '../../harness/command.ts';
import { exportedFrom } from '../../harness/exports.ts';
import { openArchive } from '../../harness/foreign.ts';
import { scratch } from '../../harness/scratch.ts';
import { edit } from '../../harness/serving.ts';
import { page, reply, serve } from '../../harness/site.ts';
import { filesWith } from '../../harness/traces.ts';

const VIEWS = {
  home: '<h1>Welcome</h1><p>harbour</p>',
  crew: '<h1>The crew</h1><p>boatswain</p><a href="#/crew?at=top">Top</a> <a href="#/crew/cook">Cook</a>',
  'crew/cook': '<h1>The cook</h1><p>galley</p>',
  log: '<h1>The log</h1><p>sextant</p>',
};
const APP = page(`<title>Ship</title><nav><h1>Ship</h1><a href="#/">Home</a> <a href="#/crew">Crew</a>
  <a href="#log">Log</a></nav><main></main><script>
  onhashchange = onload = async () => {
    const name = location.hash.replace(/^[#/]+|\\?.*/g, '') || 'home';
    document.querySelector('main').innerHTML = await (await fetch('view?' + name)).text();
  };</script>`);
const UNFOLDING = page(`<title>Questions</title><p>${'These are the questions that people ask. '.repeat(5)}</p>
  <a href="#/one">One</a> <a href="#/two">Two</a>
  <script>onhashchange = () => document.body.insertAdjacentHTML('beforeend', '<p>Answer ' + location.hash)</script>`);

let site;
let captured;
beforeAll(async () => {
  site = await serve({
    '/': page('<a href="ship">Ship</a> <a href="questions">Questions</a>'),
    '/ship': APP,
    '/questions': UNFOLDING,
    '/view': ({ url }) => reply('text/plain', VIEWS[url.search.slice(1)]),
  });
  captured = await capture(site.url);
});

const ROUTES = ['ship#/crew', 'ship#/crew/cook', 'ship#log'];
const short = (url) => url.replace(site.url, '');
const found = ({ catalog }, text) => catalog.finder.search({ text, limit: 50 }).hits.map(({ url }) => short(url));

function copy() {
  const folder = scratch();
  cpSync(captured.folder, folder, { recursive: true });
  return folder;
}

async function opened(folder = copy()) {
  const archive = await openArchive(folder);
  await archive.catalog.catchUp();
  return archive;
}

function expectRoutes(open) {
  const { archive } = open;
  const pages = archive.pages.byDepth().filter(({ url }) => url.includes('#'));
  expect(pages.map(({ url, title }) => `${short(url)} ${title}`).sort()).toEqual([
    'ship#/crew The crew',
    'ship#/crew/cook The cook',
    'ship#log The log',
  ]);
  for (const { capture: id } of pages)
    expect(renderingOf(archive, archive.captures.byId(id), 'thumbnail')).toBeTruthy();
  expect(['boatswain', 'galley', 'sextant', 'harbour'].flatMap((word) => found(open, word))).toEqual([
    ...ROUTES,
    'ship',
  ]);
  const request = { url: `${site.url}ship`, method: 'GET', fields: new Fields() };
  expect(findCapture(archive.captures, request, Date.now()).url).toBe(request.url);
}

test('a view that replaces the page is a page, and a place in it or an unfolded part is not', async () => {
  expect(captured.pages.map(({ url }) => short(url))).toEqual(['', 'questions', 'ship', ...ROUTES]);
  expect(captured.seed).toMatchObject({ status: 'complete' });
  expect(site.asked().filter((path) => path === '/ship')).toHaveLength(1);
  const open = await opened();
  expectRoutes(open);
  await open.close();
});

test('an endless chain of routes is as deep as other links, and a button that leads on costs no route', async () => {
  const app = await serve({
    '/': page(`<a href="#/day/1">Days</a> <a href="#/list/1">List</a><main>Home</main><script>
      onhashchange = onload = () => {
        const [, kind, n] = location.hash.split('/');
        document.querySelector('main').innerHTML = {
          day: '<p>Day ' + n + '</p><a href="#/day/' + (+n + 1) + '">On</a>',
          list: '<a href="#/item/' + n + '">Item ' + n + '</a><button onclick="location.hash = \\'/list/2\\'">Second</button>',
          item: 'About item ' + n,
        }[kind] ?? 'Home';
      };</script>`),
  });
  const { pages } = await capture(app.url, { depth: 2 });
  const routes = ['', '#/day/1', '#/day/2', '#/item/1', '#/list/1', '#/list/2'];
  expect(pages.map(({ url }) => url.replace(app.url, ''))).toEqual(expect.arrayContaining(routes));
  expect(pages.filter(({ url }) => url.includes('day'))).toHaveLength(2);
});

test('routes outlast the cache, and an export and import', async () => {
  const folder = copy();
  rmSync(join(folder, 'cache'), { recursive: true });
  const rebuilt = await opened(folder);
  expectRoutes(rebuilt);
  const { path } = await exportedFrom(rebuilt, 'wacz', {}, undefined, join(scratch(), 'ship.wacz'));
  await rebuilt.close();
  const other = await opened(scratch());
  await other.import(path);
  await other.catalog.catchUp();
  expectRoutes(other);
  await other.close();
});

test.each(['ship', 'ship#log'])('restricting %s closes the document, all its routes and their data', async (name) => {
  const open = await opened();
  await edit(open.workspace, site.url + name, { 'admin.access': ['Restricted'] });
  await open.catalog.catchUp();
  const { archive, catalog } = open;
  const leaving = archive.captures.allOfCrawl(captured.summary.id).filter((one) => catalog.access.allowsCapture(one));
  expect(leaving.map(({ url }) => url).filter((url) => /ship|view/.test(url))).toEqual([]);
  expect(leaving.map(({ url }) => url)).toContain(`${site.url}questions`);
  expect(found(open, 'access:restricted').sort()).toEqual(['ship', ...ROUTES]);
  await open.close();
});

test('erasing the data of a route leaves its words in no file', async () => {
  const folder = copy();
  await (await opened(folder)).close();
  expect(filesWith(folder, 'sextant')).not.toEqual([]);
  await stillweb(['erase', '--archive', folder, '--url', `${site.url}view?log`, '--reason', 'Asked for']);
  expect(filesWith(folder, 'sextant')).toEqual([]);
});

test('a seed may be a route, and a later capture keeps its routes when the first is erased', async () => {
  const folder = copy();
  const { summary } = await capture(`${site.url}ship#/crew`, { folder, depth: 0 });
  await stillweb(['erase', '--archive', folder, '--seed', site.url, '--reason', 'Mistake']);
  const open = await opened(folder);
  const [route] = open.archive.captures.inCrawl(summary.id, `${site.url}ship#/crew`);
  expect((await open.archive.content(route, Infinity)).toString()).toBe(APP.body);
  expect(found(open, 'boatswain')).toEqual(['ship#/crew']);
  expect(open.catalog.records.byUrl(route.url).kind).toBe('site');
  expect(timelineOf(open.archive, route.url)).toHaveLength(1);
  await open.close();
  expect((await stillweb(['verify', '--archive', folder])).code).toBe(0);
});
