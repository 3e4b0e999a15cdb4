// One bad page or server must not take the computer's memory, its open files, or for ever.
import { once } from 'node:events';
import http2 from 'node:http2';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { brotliCompressSync, constants } from 'node:zlib';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { BASE_BYTES, findVictim, MAX_PAGE_BYTES } from '../../../electron/capture/browser/memory-guard.ts';
import { MAX_IDLE } from '../../../electron/capture/network/connections.ts';
import { Upstream } from '../../../electron/capture/network/upstream.ts';
import { collect } from '../../../electron/warc/content-coding.ts';
import { Fields } from '../../../electron/warc/http-head.ts';
import { unpackedAt } from '../../harness/canaries.ts';
import { capture, testNetwork } from '../../harness/capture.ts';
import { issue } from '../../harness/certificates.ts';
import { until } from '../../harness/person.ts';
import { anything, links, page, reply, scripted, serve } from '../../harness/site.ts';

function client(network) {
  const upstream = new Upstream(testNetwork(network));
  onTestFinished(() => upstream.close());
  const reach = { intranet: true, verifyCertificate: false };
  return async (url) => {
    const { body } = await upstream.send(
      { url, method: 'GET', fields: new Fields() },
      reach,
      new AbortController().signal,
    );
    return collect(body, Infinity);
  };
}

async function drip(stream) {
  while (!stream.destroyed) await sleep(50, stream.write('x'));
}

test('a download that drips is named in the progress, cut, and not called complete', async () => {
  const drips = ({ response }) => drip(response.writeHead(200, { 'Content-Length': 1e6 }));
  const site = await serve({ '/': page(links('drips', 'next')), '/drips': drips, '*': anything });
  const { seed, stored, responses, summary } = await capture(site.url, {
    network: { stallMs: 600 },
    retries: 0,
    meanwhile: (crawl) => until(() => crawl.summary().awaited === `${site.url}drips`),
  });
  expect(stored).toEqual(['/', '/next']);
  expect(responses.find(({ url }) => url.endsWith('/drips')).fields['WARC-Truncated']).toBe('time');
  expect(seed).toMatchObject({ status: 'incomplete', counts: { failed: 1 } });
  expect(summary.awaited).toBeUndefined();
});

test('the lowest rate holds for a head and for HTTP/2, and spares what is faster', async () => {
  const site = await serve({
    '/head': ({ request: { socket } }) => {
      socket.write('HTTP/1.1 200 OK\r\nA: ');
      return drip(socket);
    },
  });
  const { key, cert } = await issue('Server');
  const respond = async (stream, headers) => {
    stream.on('error', () => {}).respond();
    if (headers[':path'] === '/drips') while (!stream.destroyed) await sleep(550, stream.write('x'));
    for (let sent = 0; sent < 70 && !stream.destroyed; sent++) await sleep(50, stream.write('x'.repeat(100)));
    stream.end();
  };
  const server = http2.createSecureServer({ key, cert }).on('stream', (...args) => void respond(...args));
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const secure = `https://127.0.0.1:${server.address().port}/`;
  const get = client({ stallMs: 800 });
  const results = await Promise.allSettled([`${site.url}head`, `${secure}drips`, `${secure}steady`].map(get));
  expect(results.map(({ value, reason }) => value?.length ?? reason.reason.code)).toEqual(['trickle', 'trickle', 7000]);
});

test('the idle connections to many hosts are capped, and the latest are used again', async () => {
  const sockets = new Set();
  const noting = ({ request }) => {
    sockets.add(request.socket);
    return page('Here');
  };
  const site = await serve({ '*': noting });
  const hosts = Array.from({ length: MAX_IDLE + 50 }, (_, at) => `host${at}.test`);
  const get = client({ names: Object.fromEntries(hosts.map((host) => [host, '127.0.0.1'])) });
  for (const host of [...hosts, hosts.at(-1)]) await get(site.url.replace('127.0.0.1', host));
  expect(sockets.size).toBe(hosts.length);
  await until(() => [...sockets].filter(({ destroyed }) => !destroyed).length <= MAX_IDLE);
});

const ALLOCATE = 'for (const all = []; ; ) all.push(new Uint8Array(2e7).fill(1));';
const bomb = () =>
  brotliCompressSync(Buffer.alloc(500_000_000, 'a'), { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } });

test.each([
  ['allocates', () => ({ '/': scripted(links('next'), ALLOCATE) })],
  [
    'allocates in a frame from another site',
    () => ({
      '/': scripted(`${links('next')}<iframe></iframe>`, 'frames[0].location = `//other.test:${location.port}/frame`'),
      '/frame': scripted('', ALLOCATE),
    }),
  ],
  [
    'loads a small file that unpacks without measure',
    () => ({
      '/': page(`${links('next')}${[1, 2, 3].map((at) => `<script src="bomb.js?${at}"></script>`).join('')}`),
      '/bomb.js': reply('text/javascript', bomb(), { 'Content-Encoding': 'br' }),
    }),
  ],
])('a page that %s is ended with a reason, and the capture goes on', async (_name, routes) => {
  const site = await serve({ ...routes(), '/next': scripted('', `get('data')`), '*': anything });
  const { seed, stored, folder, summary } = await capture(site.url, {
    network: { names: { 'other.test': '127.0.0.1' } },
  });
  expect(stored).toEqual(expect.arrayContaining(['/', '/next', '/data']));
  expect(seed).toMatchObject({ status: 'incomplete', counts: { pages: 2, failed: 1 } });
  expect(unpackedAt(join(folder, 'crawls', summary.id))).toContain('The page took more than 1.0 GB of memory');
});

test('only the largest renderer is ever ended, and none while all are within their share', () => {
  const sizes = fc.array(fc.integer({ min: 0, max: MAX_PAGE_BYTES * 1.2 }), { maxLength: 8 });
  const property = fc.property(sizes, (all) => {
    const victim = findVictim(
      all.map((bytes, pid) => ({ pid, bytes })),
      MAX_PAGE_BYTES,
    );
    const largest = Math.max(0, ...all);
    if (victim) expect(all[victim.pid]).toBe(largest);
    expect(victim?.shortage === 'oversized').toBe(largest > MAX_PAGE_BYTES);
    const total = all.reduce((sum, bytes) => sum + bytes, 0);
    if (total > MAX_PAGE_BYTES + all.length * BASE_BYTES) expect(victim).toBeDefined();
    if (total <= MAX_PAGE_BYTES) expect(victim).toBeUndefined();
  });
  fc.assert(property, { seed: 20 });
});
