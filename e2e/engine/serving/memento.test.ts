// Memento and the stored bytes, as the shared server gives them to programs and to other computers.
import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { capture } from '../../harness/capture.ts';
import { stillweb } from '../../harness/command.ts';
import { startServing } from '../../harness/serving.ts';
import { links, page, redirect, reply, serve } from '../../harness/site.ts';

let site;
let folder;
let server;
let base;

beforeAll(async () => {
  site = await serve({
    '/': ({ hits }) => page(`edition ${hits} ${links('/moved', '/list?a[]=1', '/packed', '/busy', '/file.zip')}`),
    '/moved': redirect('/landing', {}, 301),
    '/landing': page('landed'),
    '/list': page('a list', { 'Set-Cookie': 'a=b', 'Clear-Site-Data': '"*"' }),
    '/packed': reply('text/html', gzipSync('unpacked'), { 'Content-Encoding': 'gzip' }),
    '/busy': ({ hits }) => (hits === 1 ? page('Busy', { 'Retry-After': '1' }, 503) : page('second try')),
    '/file.zip': reply('application/zip', '0123456789'),
  });
  // The wait that /busy asks for puts the two captures in different seconds.
  ({ folder } = await capture(site.url));
  await capture(site.url, { folder });
  server = await startServing(folder);
  ({ base } = server);
});
afterAll(() => server?.kill());

const get = (url, headers = {}) => fetch(url, { headers, redirect: 'manual' });

function linksIn(value) {
  return Array.from(value.matchAll(/<([^>]*)>((?:; \w+="[^"]*")*)/g), ([, url, parameters]) => ({
    url,
    ...Object.fromEntries(Array.from(parameters.matchAll(/(\w+)="([^"]*)"/g), ([, name, text]) => [name, text])),
  }));
}

async function mementosOf(url) {
  return linksIn(await (await get(`${base}/timemap/link/${url}`)).text()).filter(({ rel }) => rel.includes('memento'));
}

async function askAs(host, url) {
  const [response] = await once(http.get(url, { headers: { Host: host, Accept: 'text/html' } }), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

test('the TimeMap lists each capture, and each answers with its own content and date', async () => {
  const answer = await get(`${base}/timemap/link/${site.url}`);
  const listed = linksIn(await answer.text());
  expect(answer.headers.get('content-type')).toBe('application/link-format');
  expect(listed.map(({ rel }) => rel)).toEqual(['original', 'timegate', 'self', 'first memento', 'last memento']);
  expect(listed[2]).toMatchObject({ from: listed[3].datetime, until: listed[4].datetime });

  for (const [at, { url, datetime }] of listed.slice(3).entries()) {
    const memento = await get(url);
    expect(await memento.text()).toContain(`edition ${at + 1}`);
    expect(memento.headers.get('memento-datetime')).toBe(datetime);
    const originals = linksIn(memento.headers.get('link')).filter(({ rel }) => rel === 'original');
    expect(originals).toEqual([{ url: site.url, rel: 'original' }]);
  }
});

test('the TimeGate leads to the nearest capture, or to the latest', async () => {
  const [first, last] = await mementosOf(site.url);
  const gate = (date) => get(`${base}/timegate/${site.url}`, date ? { 'Accept-Datetime': date } : {});
  for (const [date, { url }] of [
    [undefined, last],
    [first.datetime, first],
    ['Thu, 31 May 2007 20:35:00 GMT', first],
    ['Fri, 01 Jan 2100 00:00:00 GMT', last],
  ]) {
    const { status, headers } = await gate(date);
    expect([status, headers.get('location'), headers.get('vary')]).toEqual([302, url, 'accept-datetime']);
    expect(headers.has('memento-datetime')).toBe(false);
  }
  for (const date of ['2007-05-31', 'thu, 31 may 2007 20:35:00 gmt', 'Sat, 31 Feb 2007 20:35:00 GMT'])
    expect((await gate(date)).status).toBe(400);
});

test('what was not captured is not found', async () => {
  for (const route of ['timegate', 'timemap/link', 'replay/2026']) {
    for (const url of [`${site.url}nothing`, 'no address', '', '%'])
      expect((await get(`${base}/${route}/${url}`)).status).toBe(404);
  }
});

test('the replay pane comes with the date of the capture, not the one asked for', async () => {
  const [first] = await mementosOf(site.url);
  const { headers, body } = await askAs(new URL(base).host, `${base}/replay/2001/${site.url}`);
  expect(body).toContain('id="root"');
  expect([headers['memento-datetime'], headers['content-location']]).toEqual([first.datetime, first.url]);
});

test('stored bytes: redirects stay in the archive, and no header of the site acts here', async () => {
  const stored = (path, headers) => fetch(`${base}/replay/9999id_/${site.url}${path}`, { headers });
  const landed = await stored('moved');
  expect([await landed.text(), landed.url.startsWith(base)]).toEqual(['<!doctype html>landed', true]);
  expect(await (await stored('packed')).text()).toBe('unpacked');

  const list = await fetch((await mementosOf(`${site.url}list?a[]=1`))[0].url);
  expect(await list.text()).toContain('a list');
  expect([list.headers.get('set-cookie'), list.headers.get('clear-site-data')]).toEqual([null, null]);
  expect(list.headers.get('content-security-policy')).toMatch(/^sandbox allow-downloads; default-src 'none'/);

  const part = await stored('file.zip', { Range: 'bytes=2-4' });
  expect([part.status, await part.text(), part.headers.get('content-disposition')]).toEqual([206, '234', 'attachment']);
});

test('a refusal that was overcome is no memento', async () => {
  const statuses = (await mementosOf(`${site.url}busy`)).map(async ({ url }) => (await get(url)).status);
  expect(new Set(await Promise.all(statuses))).toEqual(new Set([200]));
});

test('only this computer is served, until the network is chosen', async () => {
  const elsewhere = (url) => url.replace('127.0.0.1', '127.0.0.2');
  // Only Linux has a second loopback address without being given one.
  if (process.platform !== 'linux') return;
  await expect(fetch(elsewhere(base))).rejects.toThrow('fetch failed');

  const open = await startServing(folder, '--network');
  try {
    const address = elsewhere(open.base);
    const [, last] = await mementosOf(site.url);
    const shown = await askAs(new URL(address).host, last.url.replace(base, address));
    expect(shown.body).toContain('edition 2');
    expect(shown.headers.link).toContain(`<${address}/timegate/`);
    const part = await get(`${address}/replay/2001/${site.url}file.zip`);
    expect([part.status, part.headers.get('cross-origin-resource-policy')]).toEqual([302, null]);
    expect((await askAs('rebound.test', address)).status).toBe(403);
    for (const path of ['/record.html', '/config.json', '/constructor', '/schemas/..%2F..%2Fpackage.json'])
      expect((await get(address + path)).status).toBe(404);
  } finally {
    open.kill();
  }
});

test('behind a proxy, links are made with the public address', async () => {
  const proxied = await startServing(folder, '--public-url', 'https://archive.test/web/');
  try {
    const { headers } = await askAs('archive.test', `${proxied.base}/timegate/${site.url}`);
    expect(headers.location).toMatch(/^https:\/\/archive\.test\/web\/replay\/\d{14}\/http:/);
  } finally {
    proxied.kill();
  }
});

test('a port that is taken, and a public address that is none, are told in a line', async () => {
  const taken = await stillweb(['serve', '--archive', folder, '--port', new URL(base).port]);
  expect(taken).toMatchObject({ code: 1, errors: [expect.stringContaining('is taken by another program')] });
  const wrong = await stillweb(['serve', '--archive', folder, '--public-url', 'archive']);
  expect(wrong).toMatchObject({ code: 2, errors: [expect.stringContaining('Write the public address like')] });
});
