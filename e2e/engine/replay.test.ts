// Replay as `stillweb serve` gives it to a visitor's own browser.
import { once } from 'node:events';
import http from 'node:http';
import { brotliCompressSync } from 'node:zlib';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { canSandbox, findBrowser } from '../../electron/capture/browser/find-browser.ts';
import { capture } from '../harness/capture.ts';
import { startCommand } from '../harness/command.ts';
import { publishAndHost } from '../harness/published.ts';
import { anything, freePort, page, redirect, reply, scripted, serve } from '../harness/site.ts';

function silence(seconds) {
  const sound = Buffer.alloc(44 + 8000 * seconds, 128);
  const header = Buffer.from('524946460000000057415645666d74201000000001000100401f0000401f00000100080064617461', 'hex');
  header.copy(sound);
  sound.writeUInt32LE(sound.length - 8, 4);
  sound.writeUInt32LE(sound.length - 44, 40);
  return sound;
}

const MASTER = '#EXTM3U\n#EXT-X-STREAM-INF:BANDWIDTH=1\nlow.m3u8\n#EXT-X-STREAM-INF:BANDWIDTH=9\nhigh.m3u8\n';
const JSONP = `const name = 'jQuery' + String(Math.random()).slice(2); self[name] = show; document.head.append(Object.assign(document.createElement('script'), { src: 'padded?callback=' + name }))`;

const cases = [
  ['brotli', reply('text/html', brotliCompressSync('unpacked'), { 'Content-Encoding': 'br' }), 'unpacked'],
  ['a legacy encoding', reply('text/html; charset=euc-kr', Buffer.from('c7d1b1db', 'hex')), '한글'],
  ['a redirect', redirect('/landing'), 'content of /landing'],
  ['a Refresh header', page('', { Refresh: '0; url=/refreshed' }), 'content of /refreshed'],
  ['an error page', page('Withdrawn by its owner', {}, 403), 'Withdrawn by its owner'],
  ['a page that forbids frames', page('framed all the same', { 'X-Frame-Options': 'DENY' }), 'framed all the same'],
  [
    'POST requests, by their bodies',
    scripted(
      '',
      `(async () => { for (const body of ['a=1', 'a=2']) show(await get('echo', { method: 'POST', body })); })()`,
    ),
    'a=1 a=2',
  ],
  ['a cache buster', scripted('', `get('data?id=1&nocache=' + Math.random()).then(show)`), 'content of /data?id=1'],
  [
    'an honest miss',
    scripted(
      '',
      `get('item?id=1').then(() => fetch('item?id=' + Math.floor(2 + Math.random() * 1e6))).then((answer) => show('status ' + answer.status))`,
    ),
    'status 404',
  ],
  ['the pixel ratio of the capture', scripted('', `show('ratio ' + devicePixelRatio)`), 'ratio 1'],
  ['JSONP', scripted('', JSONP), 'padded'],
  [
    'seeking in media',
    scripted(
      '<audio id="a" src="sound"></audio>',
      `a.onloadedmetadata = () => (a.currentTime = 500); a.onseeked = () => show('at ' + a.currentTime)`,
    ),
    'at 500',
  ],
  [
    'the captured rendition alone',
    scripted('', `get('film.m3u8').then((list) => show('offers ' + list.match(/\\w+\\.m3u8/g).join()))`),
    'offers high.m3u8',
  ],
  [
    'the answer after a retry',
    ({ hits }) => (hits === 1 ? page('Busy', { 'Retry-After': '0' }, 503) : page('second try')),
    'second try',
  ],
];

let site;
let outside;
let server;
let base;
let browser;
let published;

beforeAll(async () => {
  outside = await serve({});
  const reachOut = `b.onclick = () => {
    // A frame that comes in this way has none of replay's rewriting, so only the policy and the sandbox hold it.
    const range = new Range();
    range.selectNodeContents(b.parentNode);
    range.insertNode(document.createElement('iframe'));
    const fresh = self[0];
    if (fresh._wb_wombat) return;
    fresh.eval('fetch("${outside.url}").catch(() => {}); new Image().src = "${outside.url}"; new WebSocket("ws://127.0.0.1:${outside.port}/")');
    try { fresh.eval('top.location.href = "${outside.url}"'); } catch {}
    fresh.eval('location.href = "${outside.url}"');
    show('tried');
  }`;
  site = await serve({
    ...Object.fromEntries(cases.map(([, route], at) => [`/${at}`, route])),
    '/leaky': scripted(`<link rel="preconnect" href="${outside.url}"><button id="b">Send</button>`, reachOut),
    '/echo': ({ body }) => reply('text/plain', body),
    '/padded': ({ url }) =>
      reply(
        'text/javascript',
        `/**/ typeof ${url.searchParams.get('callback')} && ${url.searchParams.get('callback')}('padded')`,
      ),
    '/sound': reply('audio/wav', silence(600)),
    '/film.m3u8': reply('application/x-mpegurl', MASTER),
    '*': anything,
  });
  const { folder } = await capture([...cases.keys(), 'leaky'].map((path) => `${site.url}${path}`));
  site.close();
  published = await publishAndHost(folder);
  base = `http://127.0.0.1:${await freePort()}`;
  server = startCommand(['serve', '--archive', folder, '--port', new URL(base).port]);
  await once(server.stderr, 'data');
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  browser = await chromium.launch({ executablePath: findBrowser('window'), chromiumSandbox: canSandbox(), args });
});

afterAll(async () => {
  await browser?.close();
  server?.kill();
});

async function visit(path) {
  const tab = await browser.newPage();
  await tab.goto(`${base}/replay/${new Date().getUTCFullYear()}/${site.url}${path}`);
  return tab.locator('iframe').contentFrame().locator('iframe').contentFrame();
}

test.each(cases.map(([name, , shows], at) => [name, at, shows]))('%s, on a first visit', async (_name, path, shows) => {
  const replayed = await visit(path);
  await expect
    .poll(
      () =>
        replayed
          .locator('body')
          .innerText()
          .catch(() => ''),
      { timeout: 20_000 },
    )
    .toContain(shows);
});

test('a published site shows all of these, and asks its host for nothing outside its folder', async () => {
  const tab = await browser.newPage();
  const text = () => tab.frames()[2]?.locator('body').innerText({ timeout: 1000 }).catch(String) ?? '';
  for (const [at, [name, , shows]] of cases.entries()) {
    await tab.goto('about:blank');
    await tab.goto(published.versionAt(2099, `${site.url}${at}`));
    await expect.poll(text, { timeout: 20_000, message: name }).toContain(shows);
  }
  await tab.goto(published.versionAt(2099, `${site.url}leaky`));
  await tab.frames()[2].getByRole('button').click();
  await tab.frames()[2].getByText('tried').waitFor();
  const reachIn = `fetch('/account').catch(() => {}); fetch('../index.html'); new Image().src = '/logo.png';
    document.querySelector('iframe').contentWindow.eval('location.pathname = "/admin"');
    document.querySelector('iframe').src = '/staff'`;
  await tab.frames()[1].evaluate(reachIn);
  await new Promise((resolve) => setTimeout(resolve, 1000));
  expect([outside.asked(), published.strays]).toEqual([[], []]);
});

test('a missing address is shown as text', async () => {
  const replayed = await visit("0?x='&y=<b>");
  expect(await replayed.locator('code').innerText()).toBe(`${site.url}0?x=%27&y=%3Cb%3E`);
});

test('a replayed page reaches no other server', async () => {
  const replayed = await visit('leaky');
  await replayed.getByRole('button').click();
  await replayed.getByText('tried').waitFor();
  await new Promise((resolve) => setTimeout(resolve, 1000));
  expect(outside.asked()).toEqual([]);
});

test('another site’s name for this machine is refused', async () => {
  const [response] = await once(
    http.get(`${base}/search.html`, { headers: { Host: `rebound.test:${new URL(base).port}` } }),
    'response',
  );
  expect(response.statusCode).toBe(403);
});
