// A page's requests hold chance, the clock and the window. The viewer and the proxy answer them, and no others.
import { once } from 'node:events';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { Archive } from '../../electron/archive/archive.ts';
import { canSandbox, findBrowser } from '../../electron/capture/browser/find-browser.ts';
import { TabProxy } from '../../electron/capture/browser/proxy.ts';
import { makeCertificate } from '../../electron/capture/network/certificate.ts';
import { ExactResponder } from '../../electron/replay/exact/responder.ts';
import { isKept } from '../../electron/replay/lookup.ts';
import { findAnswer } from '../../electron/replay/matching/find-answer.ts';
import { Fields } from '../../electron/warc/http-head.ts';
import { capture } from '../harness/capture.ts';
import { startCommand } from '../harness/command.ts';
import { exportedFrom, reimported } from '../harness/exports.ts';
import { openArchive } from '../harness/foreign.ts';
import { publishAndHost } from '../harness/published.ts';
import { freePort, reply, scripted, serve } from '../harness/site.ts';

const YEARS_LATER_MS = 1000 * 86_400_000 + 12_345_678;

const HELPERS = `
  const post = (path, body, type) => get(path, { method: 'POST', body, headers: type ? { 'Content-Type': type } : {} });
  const json = (path, body) => post(path, JSON.stringify(body), 'application/json');
  const bytes = (count) => crypto.getRandomValues(new Uint8Array(count));
  const hex = (array) => Array.from(array, (byte) => byte.toString(16).padStart(2, '0')).join('');
  const pick = (letters, count) => Array.from({ length: count }, () => letters[Math.floor(Math.random() * letters.length)]).join('');
  const script = (src) => document.head.append(Object.assign(document.createElement('script'), { src }));
  const status = (path, options) => fetch(path, options).then((answer) => answer.status);`;

/** Each of these is answered with "ok" at its own path, which the script has as `at`. */
const ANSWERED = {
  'a fraction': `get(at + '?list=news&sid=' + Math.random())`,
  'a fraction of few digits': `get(at + '?k=' + Math.random().toFixed(8))`,
  'the digits of a fraction': `get(at + '?k=' + String(Math.random()).slice(2))`,
  'an integer': `get(at + '?k=' + Math.floor(Math.random() * 1e9))`,
  'an integer of a fixed length': `get(at + '?k=' + Math.floor(1e6 + Math.random() * 9e6))`,
  'a nameless value': `get(at + '?' + Math.random().toString(36).slice(2))`,
  'a word in base 36': `get(at + '?token=req_' + Math.random().toString(36).slice(2, 10))`,
  'letters from an alphabet': `get(at + '?k=' + pick('ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789', 12))`,
  'a UUID': `get(at + '?rid=' + crypto.randomUUID())`,
  'a UUID in the path': `get(at + '/' + crypto.randomUUID() + '/news')`,
  'a home-made UUID': `get(at + '?rid=' + 'xxxxxxxx-xxxx-4xxx-xxxx-xxxxxxxxxxxx'.replace(/x/g, () => ((Math.random() * 16) | 0).toString(16)))`,
  'bytes in hex': `get(at + '?state=' + hex(bytes(16)))`,
  'bytes in Base64': `get(at + '?state=' + encodeURIComponent(btoa(String.fromCharCode(...bytes(16)))))`,
  'bytes in an alphabet of its own': `get(at + '?k=' + Array.from(bytes(21), (byte) => 'q_wertyuiopasdfghjklzxcvbnm-0918273645MNBVCXZLKJHGFDSAPOIUYTREWQ'[byte & 63]).join(''))`,
  'a random word of 32 bits': `get(at + '?k=' + crypto.getRandomValues(new Uint32Array(1))[0])`,
  milliseconds: `get(at + '?d=' + Date.now())`,
  'milliseconds under a usual name': `get(at + '?t=' + Date.now())`,
  seconds: `get(at + '?since=' + Math.floor(Date.now() / 1000))`,
  minutes: `get(at + '?slot=' + Math.floor(Date.now() / 60000))`,
  'an ISO time': `get(at + '?at=' + encodeURIComponent(new Date().toISOString()))`,
  'a time in words': `get(at + '?at=' + new Date())`,
  today: `get(at + '?day=' + new Date().toISOString().slice(0, 10))`,
  'the last week': `get(at + '?from=' + (Date.now() - 7 * 864e5) + '&to=' + Date.now())`,
  'the time and a draw in one word': `get(at + '?k=' + Date.now().toString(36) + Math.random().toString(36).slice(2))`,
  'the time after a wait': `new Promise((resolve) => setTimeout(resolve, 300)).then(() => get(at + '?d=' + Date.now()))`,
  'the time zone': `json(at, { timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone, tz: -new Date().getTimezoneOffset() })`,
  'the height': `get(at + '?fold=' + innerHeight)`,
  'both sides and the ratio': `get(at + '?size=' + innerWidth + 'x' + innerHeight + '&dpr=' + devicePixelRatio)`,
  'the screen in the path': `get(at + '/w_' + screen.width + '/a.txt')`,
  'the width of an element': `get(at + '?width=' + document.body.clientWidth)`,
  'a form': `post(at, new URLSearchParams({ list: 'news', sid: crypto.randomUUID(), at: new Date().toISOString() }))`,
  'a form in parts': `post(at, ((form) => (form.set('list', 'news'), form.set('rid', crypto.randomUUID()), form))(new FormData()))`,
  JSON: `json(at, { list: 'news', context: { sent: Date.now(), viewport: [innerWidth, innerHeight], trace: hex(bytes(8)) } })`,
  GraphQL: `post(at, JSON.stringify({ query: '{ news }', requestId: crypto.randomUUID() }))`,
  'GraphQL in a query': `get(at + '?variables=' + encodeURIComponent(JSON.stringify({ first: 10, rid: crypto.randomUUID() })))`,
  'another origin': `get(OTHER + at + '/' + crypto.randomUUID())`,
  'a worker’s clock': `new Promise((resolve) => (new Worker('/worker.js').onmessage = ({ data }) => resolve(data)))`,
  'a repeated call ID': `((id) => json('/rpc', { jsonrpc: '2.0', method: 'news', id }).then((text) => JSON.parse(text).id === id && 'ok'))(Math.floor(Math.random() * 1e9))`,
  'a callback': `new Promise((resolve) => { const name = 'fn' + Math.floor(1e8 + Math.random() * 9e8); self[name] = resolve; script('/padded?then=' + name); })`,
  'two lists': `Promise.all(['a', 'b'].map((list) => get('/list?list=' + list + '&rid=' + crypto.randomUUID()))).then((both) => both.join() === 'a,b' && 'ok')`,
  languages: `Promise.all([{ 'Accept-Language': 'fr' }, {}, { 'Accept-Language': 'de' }].map((headers) => get('/greeting', { headers }))).then((all) => all.join() === 'fr,other,de' && 'ok')`,
  'an item that is chosen by chance is missing': `status('/item?n=3').then(() => status('/item?n=' + Math.floor(1e6 + Math.random() * 9e6))).then((code) => code === 404 && 'ok')`,
};

let site;
let other;
let folder;
let browser;

beforeAll(async () => {
  const ok = reply('text/plain', 'ok', { 'Access-Control-Allow-Origin': '*' });
  other = await serve({ '*': ok });
  const requests = Object.entries(ANSWERED).map(
    ([name, code], at) => `[${JSON.stringify(name)}, ((at) => ${code})('/api${at}')]`,
  );
  const report = `const OTHER = '${other.origin}'; ${HELPERS}
    Promise.all([${requests.join()}].map(async ([name, answer]) => [name, await Promise.race([answer.catch(String),
      new Promise((resolve) => setTimeout(resolve, 20000, 'no answer'))])]))
      .then((all) => (document.title = 'done ' + JSON.stringify(all.filter(([, text]) => text !== 'ok'))))`;
  site = await serve({
    '/all': scripted('', report),
    '/worker.js': reply('text/javascript', `fetch('/api?d=' + Date.now()).then((r) => r.text()).then(postMessage)`),
    '/rpc': ({ body }) => reply('application/json', JSON.stringify({ id: JSON.parse(body).id, result: 'news' })),
    '/padded': ({ url }) => reply('text/javascript', `${url.searchParams.get('then')}('ok')`),
    '/list': ({ url }) => reply('text/plain', url.searchParams.get('list') ?? ''),
    '/greeting': ({ headers }) => reply('text/plain', headers['accept-language'].match(/^(?:fr|de)$/)?.[0] ?? 'other'),
    '/item': ({ url }) => reply('text/plain', url.searchParams.get('n') === '3' ? 'third' : 'another'),
    '/few': scripted(
      '',
      `Math.random(); const side = innerHeight;
      get('/few/' + 'item?id=3&rid=' + crypto.randomUUID());
      get('/few/' + 'user?key=3f2b8c1e-7a4d-4e6f-9b0a-5c1d2e3f4a5b');
      get('/few/' + 'item?id=' + 800);
      get('/few/' + 'events?day=' + new Date().toISOString().slice(0, 10));
      get('/few/' + 'posts?before=' + Date.now());
      get('/few/' + 'news?rand=' + Math.floor(Math.random() * 1e6))`,
    ),
    '*': ok,
  });
  ({ folder } = await capture([`${site.url}all`, `${site.url}few`], { depth: 0 }));
  site.close();
  other.close();
  // The notes are read back from the WARC.
  rmSync(join(folder, 'cache'), { recursive: true });
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  browser = await chromium.launch({ executablePath: findBrowser('window'), chromiumSandbox: canSandbox(), args });
});

afterAll(() => browser?.close());

const VISITOR = {
  viewport: { width: 1111, height: 666 },
  deviceScaleFactor: 2,
  locale: 'nl-NL',
  timezoneId: 'America/Lima',
};

async function expectAllAnswered(tab) {
  const title = () => tab.frames().at(-1).evaluate('document.title').catch(String);
  await expect.poll(title, { timeout: 40_000 }).toMatch(/^done/);
  expect(await title()).toBe('done []');
}

test('the viewer answers requests that have changed', async ({ onTestFinished }) => {
  const port = await freePort();
  const server = startCommand(['serve', '--archive', folder, '--port', String(port)]);
  onTestFinished(() => void server.kill());
  await once(server.stderr, 'data');
  const tab = await browser.newPage(VISITOR);
  await tab.goto(`http://127.0.0.1:${port}/replay/2099/${site.url}all`);
  await expectAllAnswered(tab);
});

test('a published site answers them too', async () => {
  const published = await publishAndHost(folder);
  const tab = await browser.newPage(VISITOR);
  await tab.goto(published.versionAt(2099, `${site.url}all`));
  await expectAllAnswered(tab);
});

test('the proxy answers them years later, to a browser with its own clock', async ({ onTestFinished }) => {
  const archive = await Archive.read(folder);
  const proxy = new TabProxy(await makeCertificate());
  const later = Date.now() + YEARS_LATER_MS;
  vi.useFakeTimers({ toFake: ['Date'], now: later, shouldAdvanceTime: true });
  onTestFinished(() => {
    vi.useRealTimers();
    proxy.close();
    archive.close();
  });
  const responder = new ExactResponder(archive, { time: later, allows: isKept });
  proxy.handler = (request, response) => responder.respond(request, response);
  const server = `http://127.0.0.1:${await proxy.listen()}`;
  const tab = await browser.newPage({ ...VISITOR, proxy: { server, bypass: '<-loopback>' } });
  await tab.clock.setSystemTime(later);
  await tab.goto(`${site.url}all`);
  await expectAllAnswered(tab);
});

test('an exported copy answers them too, and nothing else', async ({ onTestFinished }) => {
  const original = await openArchive(folder);
  await original.catalog.catchUp();
  const { archive, close } = await reimported(await exportedFrom(original, 'wacz'));
  await original.close();
  onTestFinished(close);
  const isAnswered = async (path, { from = 'few', allows = isKept } = {}) => {
    const request = { url: `${site.url}few/${path}`, method: 'GET', fields: Fields.of({ Referer: site.url + from }) };
    return (await findAnswer(archive, request, Date.now(), allows)) !== undefined;
  };
  const uuid = crypto.randomUUID();
  const dayOf = (days) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);
  for (const path of [`item?id=3&rid=${uuid}`, `posts?before=${Date.now()}`, 'news?rand=17']) {
    expect(await isAnswered(path), path).toBe(true);
    expect(await isAnswered(path, { from: 'all' }), `${path} from another page`).toBe(false);
    expect(await isAnswered(path, { allows: () => false }), `${path} withheld`).toBe(false);
  }
  const others = [
    `item?id=999&rid=${uuid}`,
    `item?id=3&rid=${uuid}&full=1`,
    'item?id=666',
    `user?key=${uuid}`,
    `events?day=${dayOf(2)}`,
    `events?day=${dayOf(-2)}`,
    `posts?before=${Date.now() - 3_600_000}`,
    `posts?before=${Date.now() + 7 * 86_400_000}`,
  ];
  for (const path of others) expect(await isAnswered(path), path).toBe(false);
});
