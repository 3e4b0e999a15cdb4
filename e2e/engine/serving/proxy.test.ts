// Exact replay as `serve --proxy-port` gives it to other people's programs.
import { once } from 'node:events';
import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startSharedServer } from '../../../electron/exchange/serving/server.ts';
import { servingSettings } from '../../../shared/api/serving.ts';
import { openArchive, response, saved } from '../../harness/foreign.ts';
import { askProxy } from '../../harness/serving.ts';
import { anything, serve } from '../../harness/site.ts';

const HOME = 'https://harbour.test/';
const edition = (year) => `<a href="https://harbour.test/next">Edition of ${year}</a>`;

let workspace;
const servers = [];

async function start(settings = {}) {
  const server = await startSharedServer(workspace, servingSettings.parse({ port: 0, proxyPort: 0, ...settings }));
  servers.push(server);
  const ca = await (await fetch(`${server.addresses[0]}/proxy/certificate.crt`)).text();
  const port = Number(new URL(server.proxy).port);
  return { ca, port, ask: (url, headers) => askProxy(port, url, { ca, headers }) };
}

beforeAll(async () => {
  const opened = await openArchive();
  ({ workspace } = opened);
  const records = [
    ...[2014, 2016].map((year) => response(HOME, edition(year), {}, { 'WARC-Date': `${year}-03-25T12:00:00Z` })),
    response('http://old.test/', 'From before HTTPS'),
    response(`${HOME}packed`, gzipSync('unpacked'), { 'Content-Encoding': 'gzip' }),
    response(`${HOME}file`, '0123456789', { 'Content-Disposition': 'attachment', 'Strict-Transport-Security': 'x' }),
  ];
  await opened.import(saved('harbour.warc', ...records));
});

afterAll(async () => {
  for (const server of servers) server.close();
  await workspace?.close();
});

test('the latest capture is given as it was stored, unless the request or the setting names a date', async () => {
  const [latest, dated] = [await start(), await start({ proxyDate: '2014-06' })];
  expect(dated.ca).toBe(latest.ca);
  expect(String((await latest.ask(HOME)).body)).toBe(edition(2016));
  expect(String((await dated.ask(HOME)).body)).toBe(edition(2014));
  const asked = await latest.ask(HOME, { 'Accept-Datetime': 'Wed, 01 Jan 2014 00:00:00 GMT' });
  expect(asked.headers['memento-datetime']).toBe('Tue, 25 Mar 2014 12:00:00 GMT');
  expect((await latest.ask(HOME, { 'Accept-Datetime': 'yesterday' })).status).toBe(400);
});

test('ranges, codings and attachments reach each client as it can take them', async () => {
  const { ask } = await start();
  const range = await ask(`${HOME}file`, { Range: 'bytes=2-4' });
  expect([range.status, String(range.body), range.headers['content-disposition']]).toEqual([206, '234', 'attachment']);
  expect(range.headers['strict-transport-security']).toBeUndefined();
  expect(String((await ask(`${HOME}packed`)).body)).toBe('unpacked');
  expect((await ask(`${HOME}packed`, { 'Accept-Encoding': 'gzip' })).body).toEqual(gzipSync('unpacked'));
  const moved = await ask('http://www.harbour.test/', { 'Upgrade-Insecure-Requests': '1' });
  expect([moved.status, moved.headers.location]).toEqual([307, HOME]);
  const upgraded = await ask('https://old.test/', { 'Upgrade-Insecure-Requests': '1' });
  expect([upgraded.status, upgraded.headers['content-security-policy']]).toEqual([200, 'upgrade-insecure-requests']);
});

test('it leads nowhere but into the archive', async () => {
  const live = await serve({ '*': anything });
  const { ask, port } = await start();
  expect((await ask(live.url)).status).toBe(404);
  expect((await ask(live.url.replace('http', 'https'))).status).toBe(404);
  const tunnel = connect(port, '127.0.0.1');
  tunnel.write(`CONNECT 127.0.0.1:${live.port} HTTP/1.1\r\n\r\n`);
  await once(tunnel, 'data');
  tunnel.write('GET / HTTP/1.1\r\nHost: tunnelled\r\n\r\n');
  expect(String(await once(tunnel, 'data'))).toMatch(/^HTTP\/1.1 404/);
  tunnel.destroy();
  expect(live.connections()).toBe(0);
  await expect(start({ proxyPort: live.port })).rejects.toThrow(`Port ${live.port} is taken`);
});
