import { readdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, expect, test, vi } from 'vitest';
import { Archive } from '../../../electron/archive/archive.ts';
import { Engine } from '../../../electron/engine/engine.ts';
import { handlersOf } from '../../../electron/engine/handlers/handlers.ts';
import { capture, newProfile, readRecords, testNetwork } from '../../harness/capture.ts';
import { scratch } from '../../harness/scratch.ts';
import { anything, links, page, reply, scripted, serve, wordsFor } from '../../harness/site.ts';

const PATHS = Array.from({ length: 80 }, (_, number) => `/${number % 2 ? 'odd' : 'even'}/${number}`);
const pages = { '/': page(links(...PATHS)), '*': ({ path }) => page(wordsFor(Number(path.split('/')[2]))) };
const until = (condition) => vi.waitUntil(condition, { timeout: 30_000, interval: 10 });

afterEach(() => vi.useRealTimers());

async function openEngine(folder = scratch(), profile = newProfile()) {
  const told = [];
  const engine = new Engine({ profile, network: testNetwork(), emit: (_event, payload) => told.push(payload) });
  await engine.open(() => Archive.create(folder));
  const ended = async () => {
    // Cataloging may report after the crawl's last event.
    const isEnd = (payload) => payload?.state === 'finished';
    await until(() => told.some(isEnd));
    return told.splice(0).findLast(isEnd);
  };
  return { engine, api: handlersOf(engine), told, ended, folder, profile };
}

test('a paused capture asks for nothing, and what is excluded meanwhile is never asked for', async () => {
  const site = await serve(pages);
  let preview;
  const meanwhile = async (crawl) => {
    await until(() => site.log.length > 5);
    crawl.pauses.begin('user');
    await sleep(200);
    const asked = site.log.length;
    preview = crawl.exclude('/odd/', false);
    expect(crawl.exclude('/odd/', true)).toEqual(preview);
    await sleep(500);
    expect(site.log).toHaveLength(asked);
    expect(crawl.summary()).toMatchObject({ state: 'running', paused: 'user' });
    crawl.pauses.end('user');
  };
  const { seed } = await capture(site.url, { delayMs: 20, meanwhile });
  expect(preview.length).toBeGreaterThan(30);
  expect(preview.filter((url) => site.asked().includes(new URL(url).pathname))).toEqual([]);
  expect(seed.counts).toMatchObject({ excluded: preview.length, pages: 81 - preview.length });
});

test('a lost network pauses the capture, uses up no retry, and it goes on afterwards', async () => {
  const site = await serve(pages);
  const meanwhile = async (crawl) => {
    await until(() => site.log.length > 10);
    site.close();
    await until(() => crawl.summary().paused === 'network');
    await sleep(1000);
    await serve(pages, { port: site.port });
  };
  const { seed } = await capture(site.url, { delayMs: 10, retries: 0, meanwhile });
  expect(seed).toMatchObject({ status: 'complete', counts: { pages: 81 } });
});

test('a request that a sleep breaks uses up no retry, and the sleep no time quota', async () => {
  const breaksOnce = (request) => {
    if (request.hits > 1) return page(links('after'));
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_000, shouldAdvanceTime: true });
    return void request.response
      .writeHead(200, { 'Content-Length': 9 })
      .write('half', () => request.response.destroy());
  };
  const site = await serve({ '/': breaksOnce, '*': anything });
  const { seed } = await capture(site.url, { retries: 0, maxSeconds: 60 });
  expect(seed).toMatchObject({ status: 'complete', counts: { pages: 2 } });
});

test('when the archive’s drive goes, the capture waits for it and then finishes', async () => {
  const { engine, api, told, ended, folder } = await openEngine();
  const film = () => {
    if (site.asked().filter((path) => path === '/film').length === 1) renameSync(folder, `${folder}-unplugged`);
    return reply('video/mp4', Buffer.alloc(3_000_000));
  };
  const site = await serve({ '/': page(links('film')), '/film': film });
  await api['seeds.add']({ lines: [site.url], settings: { delayMs: 0 } });
  await api['crawls.start']({ seeds: [site.url], kind: 'full' });
  await until(() => told.at(-1)?.paused === 'disk' && told.at(-1).state === 'interrupted');
  expect(told.at(-1).error).toContain('drive is plugged in');
  await sleep(300);
  renameSync(`${folder}-unplugged`, folder);
  expect((await ended()).seeds[0]).toMatchObject({ status: 'complete', counts: { pages: 2 } });
  await engine.close();
  expect(readRecords(folder).filter(({ body }) => body.length === 3_000_000)).toHaveLength(1);
});

test('a test capture estimates, and leaves nothing behind if it is discarded', async () => {
  const [large, small] = await Promise.all([serve(pages), serve({ '/': page(links('a')), '*': anything })]);
  const { engine, api, ended, folder } = await openEngine();
  const seeds = [large.url, small.url];
  await api['seeds.add']({ lines: seeds, settings: { delayMs: 0 } });
  await api['crawls.start']({ seeds, kind: 'test' });
  const trial = await ended();
  expect(trial.seeds.map(({ estimate, counts }) => [counts.pages, estimate.pages, estimate.isAtLeast])).toEqual([
    [50, 81, true],
    [2, 2, false],
  ]);
  expect(trial.seeds[0].estimate.bytes).toBeGreaterThan(trial.bytes);

  await api['crawls.start']({ seeds: [small.url], kind: 'full' });
  const full = await ended();
  await expect(api['crawls.judgeTest']({ id: full.id, keep: false })).rejects.toThrow('Only a test capture');
  await api['crawls.judgeTest']({ id: trial.id, keep: false });
  expect(api['pages.list']({ filter: '', order: 'url', offset: 0, limit: 99 }).total).toBe(2);
  await engine.close();
  expect(readdirSync(join(folder, 'crawls'))).toEqual([full.id]);
  // Nothing that stays may lean on what was discarded.
  expect(readRecords(folder).filter(({ type }) => type === 'revisit')).toEqual([]);
});

test('a repeat capture starts by itself while the archive is open, and is offered if it was missed', async () => {
  const site = await serve({ '*': anything });
  const later = (days) =>
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * 86_400_000, shouldAdvanceTime: true });
  const first = await openEngine();
  await first.api['seeds.add']({ lines: [site.url], settings: { repeat: 'weekly' } });
  await first.api['crawls.start']({ seeds: [site.url], kind: 'full' });
  await first.ended();
  later(6);
  first.engine.session.crawls.startDue();
  expect(first.engine.isCapturing).toBe(false);
  later(2);
  first.engine.session.crawls.startDue();
  await first.ended();
  await first.engine.close();

  later(8);
  expect(first.api['archives.recent']()).toMatchObject([{ isDue: true }]);
  const second = await openEngine(first.folder);
  second.engine.session.crawls.startDue();
  expect(second.api['crawls.list']()).toHaveLength(2);
  expect(second.api['crawls.missed']()).toMatchObject([{ url: site.url }]);
  await second.engine.close();
});

test('a capture that is asked for during another waits for its turn, once, unless it is removed', async () => {
  const site = await serve({ '*': ({ path }) => page(path) });
  const [first, second, third] = ['a/', 'b/', 'c/'].map((path) => site.url + path);
  const { engine, api } = await openEngine();
  await api['seeds.add']({ lines: [first, second, third], settings: { delayMs: 0 } });
  const start = (url) => api['crawls.start']({ seeds: [url], kind: 'full' });
  expect([start(first)?.state, start(second), start(third), start(second)]).toEqual(['running', null, null, null]);
  const waiting = api['crawls.waiting']();
  expect(waiting.map(({ seeds }) => seeds)).toEqual([[second], [third]]);
  await api['crawls.dequeue']({ id: waiting[0].id });
  await until(() => api['crawls.list']().filter(({ state }) => state === 'finished').length === 2);
  expect(api['crawls.list']().map(({ seeds }) => seeds[0].url)).toEqual([third, first]);
  expect(api['crawls.waiting']()).toEqual([]);
  await engine.close();
});

test('a download that outlasts its page is fetched on resuming, if the capture is stopped meanwhile', async () => {
  let isSlow = true;
  const site = await serve({
    '/': scripted('', `new Audio('/so' + 'ng').load()`),
    '/song': ({ response }) => {
      if (!isSlow) return reply('audio/mpeg', 'whole');
      response.writeHead(200, { 'Content-Type': 'audio/mpeg', 'Content-Length': 1000 }).write('part');
    },
  });
  const meanwhile = (crawl) => until(() => crawl.summary().counts.pages === 1).then(() => crawl.stop());
  const first = await capture(site.url, { meanwhile });
  expect(first.seed.status).toBe('stopped');
  isSlow = false;
  const second = await capture(site.url, { folder: first.folder, resume: first.summary.id });
  expect([second.seed.status, second.stored.includes('/song')]).toEqual(['complete', true]);
});

test('trying again has the page send a POST that failed', async () => {
  let status = 500;
  const site = await serve({
    '/': scripted('', `get('/da' + 'ta', { method: 'POST', body: Math.random() })`),
    '/data': () => reply('text/plain', 'rows', {}, status),
  });
  const first = await capture(site.url);
  expect(first.seed.status).toBe('incomplete');
  status = 200;
  const second = await capture(site.url, { folder: first.folder, resume: first.summary.id });
  expect(second.seed).toMatchObject({ status: 'complete', counts: { pages: 1 } });
  expect(second.stored).toContain('/data');
});

test('an address that takes its server down is given up', async () => {
  let asked = 0;
  const routes = {
    '/': page(links('/fatal')),
    '/fatal': () => {
      asked++;
      site.close();
      void sleep(60).then(async () => (site = await serve(routes, { port: site.port })));
    },
  };
  let site = await serve(routes);
  const { seed } = await capture(site.url, { retries: 1 });
  expect(seed.status).toBe('incomplete');
  expect(asked).toBeLessThan(12);
});

test('downloads side by side stay within the byte quota together', async () => {
  const files = Array.from({ length: 12 }, (_, number) => `/${number}.bin`);
  const file = ({ response }) => {
    response.writeHead(200, { 'Content-Length': 100_000 }).write('x');
    setTimeout(() => response.end('x'.repeat(99_999)), 200);
  };
  const site = await serve({ '/': page(links(...files)), ...Object.fromEntries(files.map((path) => [path, file])) });
  const { seed, stored } = await capture(site.url, { maxBytes: 150_000 });
  expect([seed.status, stored.filter((path) => files.includes(path)).length]).toEqual(['limited', 1]);
});

test('a file that another seed fetched is still left out by this seed’s own limit', async () => {
  const home = page('<img src="/large">');
  const site = await serve({
    '/a/': home,
    '/b/': () => until(() => site.asked().includes('/large')).then(() => home),
    '/large': reply('image/png', 'x'.repeat(5000)),
  });
  const { summary } = await capture([`${site.url}a/`, { url: `${site.url}b/`, maxFileBytes: 1000 }]);
  expect(summary.seeds.map(({ counts }) => counts.leftOut)).toEqual([0, 1]);
});
