import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { makeCertificate } from '../../../electron/capture/network/certificate.ts';
import { startLocalServer } from '../../../electron/replay/local-server.ts';
import { capture } from '../../harness/capture.ts';
import { leakTrap } from '../../harness/leaks.ts';
import { anything, freePort, page, redirect, scripted, serve } from '../../harness/site.ts';

/** In these tests 127.0.0.2 stands for the public web, and the rest of loopback for a private network. */
const isPublic = (address) => address === '127.0.0.2';

test('pages of a public seed reach no private address, by number, name or redirect', async () => {
  const trap = await leakTrap();
  const named = trap.url.replace('127.0.0.1', 'inside.test');
  const body = `<img src="${named}"><iframe src="${trap.url}"></iframe><img src="bounce"><a href="bounce">Go</a>`;
  const site = await serve({ '/': scripted(body, trap.script), '/bounce': redirect(named) }, { host: '127.0.0.2' });
  const names = { 'public.test': '127.0.0.2', 'inside.test': '127.0.0.1' };
  const { seed } = await capture(`http://public.test:${site.port}/`, { network: { isPublic, names } });
  expect(trap.hits()).toBe(0);
  expect(seed.counts.pages).toBe(1);
  expect(seed.counts.private).toBeGreaterThanOrEqual(3);
});

test('a public seed gets nothing that an intranet seed beside it has stored', async () => {
  const intranet = await serve({ '/': () => page('secret', { 'Access-Control-Allow-Origin': '*' }) });
  const code = `setTimeout(() => get('${intranet.url}').then((text) => get('stolen'), () => get('refused')), 500)`;
  const site = await serve({ '/': scripted('', code), '*': anything }, { host: '127.0.0.2' });
  const { stored } = await capture([intranet.url, site.url], { network: { isPublic } });
  expect(stored).toContain('/refused');
  expect(stored).not.toContain('/stolen');
});

test('an intranet seed reaches private addresses, but never the app’s own ports', async () => {
  let reached = 0;
  const own = await startLocalServer(() => void reached++);
  own.server.on('connection', () => reached++);
  const neighbour = await serve({ '*': anything });
  const code = `get('${own.origin}/').catch(() => {}); get('http://alias.test:${own.port}/').catch(() => {})`;
  const site = await serve({ '/': scripted(`<img src="${neighbour.url}chart.png">`, code) });
  const { stored, seed } = await capture(site.url, { network: { names: { 'alias.test': '127.0.0.1' } } });
  own.close();
  expect(stored).toContain('/chart.png');
  expect(seed.counts.private).toBe(2);
  expect(reached).toBe(0);
});

test('a certificate is verified, unless the seed opts out, which is recorded', async () => {
  const tls = await makeCertificate();
  const site = await serve({ '/': scripted('', `get('data')`), '*': anything }, { tls });

  const refused = await capture(site.url);
  expect(refused.seed).toMatchObject({
    status: 'failed',
    error: expect.stringMatching(/certificate .* is self-signed/),
  });
  expect(site.asked()).toEqual([]);

  const marks = ({ responses }) => [...new Set(responses.map(({ fields }) => fields['Stillweb-Certificate']))];
  const trusted = await capture(site.url, { network: { certificates: () => [tls.cert] } });
  expect(trusted.stored).toContain('/data');
  expect(marks(trusted)).toEqual([undefined]);
  expect(marks(await capture(site.url, { verifyCertificate: false }))).toEqual(['not-verified']);

  const misnamed = await capture(`https://other.test:${site.port}/`, {
    network: { certificates: () => [tls.cert], names: { 'other.test': '127.0.0.1' } },
  });
  expect(misnamed.seed.error).toContain('made out for another site');
});

test('the outbound proxy carries HTTP and HTTPS, with its password kept out of the archive', async () => {
  const tls = await makeCertificate();
  const secure = await serve({ '*': anything }, { tls });
  const proxy = await serve({ '/': page('<title>Known to the proxy alone</title>') });
  const tunnelled = [];
  proxy.server.on('connect', (request, socket) => {
    tunnelled.push(request.headers['proxy-authorization']);
    const onward = connect(secure.port, '127.0.0.1', () => socket.write('HTTP/1.1 200 OK\r\n\r\n'));
    socket
      .on('error', () => {})
      .pipe(onward)
      .on('error', () => {})
      .pipe(socket);
  });
  const network = {
    proxiesFor: async () => [`http://me:hush@127.0.0.1:${proxy.port}`],
    certificates: () => [tls.cert],
  };
  const { summary, records } = await capture(['http://unresolved.test/', secure.url], { network });
  expect(summary.seeds.map(({ status }) => status)).toEqual(['complete', 'complete']);
  expect(tunnelled[0]).toBe(`Basic ${btoa('me:hush')}`);
  expect(records.filter(({ block }) => block.includes(btoa('me:hush')))).toEqual([]);
});

test('a proxy’s refusal is not taken for the site’s answer', async () => {
  const proxy = await serve({});
  proxy.server.on('connect', (_request, socket) => socket.end('HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n'));
  const { seed } = await capture('https://unresolved.test/', { network: { proxiesFor: async () => [proxy.origin] } });
  expect(seed.error).toMatch(/Your proxy .* refused/);
});

test('dead hosts say why, and hold up no other host or page', async () => {
  const silent = await serve({ '/robots.txt': () => undefined });
  const site = await serve({
    '/': scripted(`<script src="${silent.url}counter.js"></script>`, `get('data')`),
    '*': anything,
  });
  const seeds = [silent.url, `http://127.0.0.1:${await freePort()}/`, 'http://unknown.test/', site.url];
  const { summary, stored, log } = await capture(seeds, { network: { stallMs: 6000 } });
  expect(summary.seeds.map(({ error }) => error)).toEqual([
    expect.stringContaining('was silent'),
    expect.stringContaining('does not answer'),
    expect.stringContaining('No host named unknown.test'),
    null,
  ]);
  expect(stored).toContain('/data');
  const order = log.map((line) => line[3]);
  expect(order.indexOf(`${site.url}data`)).toBeLessThan(order.indexOf(silent.url));
});
