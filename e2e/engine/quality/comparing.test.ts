import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { Archive } from '../../../electron/archive/archive.ts';
import { Workspace } from '../../../electron/engine/workspace.ts';
import { compareCaptures } from '../../../electron/quality/compare/comparison.ts';
import { timelineOf } from '../../../electron/quality/compare/timeline.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { capture, newProfile } from '../../harness/capture.ts';
import { links, page, redirect, reply, scripted, serve } from '../../harness/site.ts';

/** Captures a site, changes its routes, captures it again, and gives what became of each path. */
async function compared(routes, changes, later = {}, earlier = {}) {
  const site = await serve(routes);
  const { folder, summary: first } = await capture(site.url, earlier);
  Object.assign(routes, changes);
  const { summary: second } = await capture(site.url, { folder, ...later });
  rmSync(join(folder, 'cache'), { recursive: true });
  const workspace = await Workspace.open(await Archive.write(folder), newProfile());
  const found = await compareCaptures(workspace.archive, { earlier: first.id, later: second.id }, UNWATCHED);
  const timelines = Object.keys(routes).map((path) => [path, timelineOf(workspace.archive, site.origin + path)]);
  await workspace.close();
  return {
    pages: Object.fromEntries(
      found.map(({ url, kind, why }) => [new URL(url).pathname, `${kind}: ${why}`.replaceAll(site.origin, '')]),
    ),
    timelines: Object.fromEntries(timelines),
  };
}

const svg = (colour) => reply('image/svg+xml', `<svg xmlns="http://www.w3.org/2000/svg" fill="${colour}"/>`);

test('tells new, changed and vanished pages from those that only look so', async () => {
  const kept = [
    'same',
    'text',
    'token',
    'photo',
    'renamed',
    'data',
    'paint',
    'notes.txt',
    'zipped.txt',
    'gone',
    'moved',
    'shut',
  ];
  const { pages, timelines } = await compared(
    {
      '/': page(links(...kept, 'unlinked')),
      '/same': page('Tide tables'),
      '/text': page('Open on Monday'),
      '/token': page('<input type="hidden" value="1">Write to us'),
      '/photo': page('Harbour <img src="photo.svg">'),
      '/renamed': page('Boat <img src="boat.1.svg">'),
      '/data': scripted('', `get('/level').then(show)`),
      '/paint': scripted('Wall', `get('/colour').then((colour) => { document.body.style.background = colour; })`),
      '/level': reply('text/plain', 'low'),
      '/colour': reply('text/plain', 'white'),
      '/photo.svg': svg('red'),
      '/boat.1.svg': svg('green'),
      '/notes.txt': reply('text/plain', 'one'),
      '/zipped.txt': reply('text/plain', 'packed'),
      '/gone': page('Regatta'),
      '/moved': page('Old home'),
      '/shut': page(`Members ${links('behind')}`),
      '/behind': page('Minutes'),
      '/unlinked': page('Last year'),
    },
    {
      '/': page(links(...kept, 'fresh')),
      '/text': page('Open on Tuesday and Friday'),
      '/token': page('<input type="hidden" value="2">Write to us'),
      '/renamed': page('Boat <img src="boat.2.svg">'),
      '/level': reply('text/plain', 'high'),
      '/colour': reply('text/plain', 'navy'),
      '/photo.svg': svg('blue'),
      '/boat.2.svg': svg('green'),
      '/notes.txt': reply('text/plain', 'three'),
      '/zipped.txt': reply('text/plain', gzipSync('packed'), { 'Content-Encoding': 'gzip' }),
      '/gone': undefined,
      '/moved': redirect('/same', {}, 301),
      '/shut': page('No', {}, 403),
      '/fresh': page('This year'),
    },
  );
  expect(pages).toEqual({
    '/': 'same: Only its code differs.',
    '/same': 'same: ',
    '/token': 'same: Only its code differs.',
    '/renamed': 'same: Only its code differs.',
    '/zipped.txt': 'same: ',
    '/text': 'changed: 3 words added, 1 removed.',
    '/data': 'changed: 1 word added, 1 removed, by its scripts or styles.',
    '/paint': expect.stringMatching(/^changed: \d+% of its picture differs/),
    '/photo': 'changed: Its pictures or styles differ: /photo.svg',
    '/notes.txt': 'changed: The file differs: 3 B before, 5 B after.',
    '/gone': 'vanished: It was answered with 404 (Not found).',
    '/moved': 'vanished: It was answered with 301 (Moved for good).',
    '/unlinked': 'vanished: No page linked to it.',
    '/shut': 'notReached: It was answered with 403 (Forbidden).',
    '/behind': 'notReached: The way to it, /shut, was answered with 403 (Forbidden).',
    '/fresh': 'new: No page linked to it.',
  });
  expect(timelines['/same']).toMatchObject([{ differs: false }, { differs: false }]);
  expect(timelines['/data']).toMatchObject([{ differs: false }, { differs: true }]);
  expect(timelines['/gone']).toMatchObject([{ status: 200 }, { status: 404 }]);
});

const chain = () => ({
  '/': page(links('a')),
  '/a': page(`Alder ${links('b')}`),
  '/b': page(`Birch ${links('c')}`),
  '/c': page('Cedar'),
});

test.each([
  ['its depth', { depth: 1 }, {}],
  ['its number of pages', { maxPages: 2 }, {}],
  ['a rule', { rules: [{ type: 'regex', accept: false, value: '/b$' }] }, {}],
  ['robots.txt', {}, { '/robots.txt': reply('text/plain', 'User-agent: *\nDisallow: /b') }],
  ['a failing page', { retries: 0 }, { '/b': page('Down', {}, 500) }],
])('nothing has vanished from a capture that was held back by %s', async (_name, settings, changes) => {
  const { pages } = await compared(chain(), changes, settings);
  expect(Object.values(pages).map((words) => words.split(':')[0])).toEqual([
    'notReached',
    'notReached',
    'same',
    'same',
  ]);
});

test('nothing has vanished from a capture that was stopped', async () => {
  let asked;
  const reached = new Promise((resolve) => (asked = resolve));
  const meanwhile = (crawl) => reached.then(() => crawl.stop());
  const { pages } = await compared(chain(), { '/b': () => asked() }, { meanwhile });
  expect(pages['/b']).toBe('notReached: It was still to be fetched when the capture stopped.');
  expect(pages['/c']).toMatch(/^notReached: The way to it, \/b, was still/);
});

test('each page is judged by the way to it, whatever else the capture missed', async () => {
  const home = (...more) => page(`<img src="seal.svg">${links('a', 'shut', 'menu', ...more)}`);
  const routes = {
    '/': home('old'),
    '/seal.svg': svg('red'),
    '/a': page(`Alder ${links('b')}`),
    '/b': page(`Birch ${links('beyond')}`),
    '/shut': page(`Members ${links('behind')}`),
    '/behind': page('Minutes'),
    '/menu': scripted('Menu', `get('/items').then((path) => path[0] === '/' && (out.innerHTML = path.link(path)))`),
    '/items': reply('application/json', '/dish'),
    '/dish': page('Eel'),
    '/old': page(`Regatta ${links('older')}`),
    '/older': page('Results'),
  };
  const down = page('Down', {}, 500);
  const changes = { '/': home('fresh'), '/fresh': page('This year'), '/seal.svg': down, '/shut': down, '/items': down };
  const { pages } = await compared(routes, changes, { depth: 2, retries: 0 }, { depth: 2 });
  const unlinked = '/ did not lead to it. Nor did any other page that was captured link to it.';
  expect(pages).toMatchObject({
    '/old': `vanished: ${unlinked}`,
    '/older': `vanished: ${unlinked}`,
    '/fresh': `new: ${unlinked}`,
    '/behind': 'notReached: The way to it, /shut, could not be fetched.',
    '/dish': 'notReached: The way to it, /menu, lacked /items, from which its links may come.',
  });
});

test('what an earlier capture did not reach is not new', async () => {
  const { pages } = await compared(chain(), {}, {}, { depth: 1 });
  expect(pages['/b']).toBe('firstReached: It lay beyond the depth limit.');
  expect(pages['/c']).toMatch(/^firstReached/);
});
