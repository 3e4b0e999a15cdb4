import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http2 from 'node:http2';
import { connect, createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { Upstream } from '../../../electron/capture/network/upstream.ts';
import { collect } from '../../../electron/warc/content-coding.ts';
import { Fields } from '../../../electron/warc/http-head.ts';
import { testNetwork } from '../../harness/capture.ts';
import { issue } from '../../harness/certificates.ts';
import { anything, redirect, reply, serve } from '../../harness/site.ts';

const VERIFIED = { intranet: true, verifyCertificate: true };
const UNVERIFIED = { intranet: true, verifyCertificate: false };
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');

function client(network = {}) {
  const upstream = new Upstream(testNetwork(network));
  onTestFinished(() => upstream.close());
  const send = (url, reach = VERIFIED, request = {}) =>
    upstream.send({ url, method: 'GET', fields: new Fields(), ...request }, reach, new AbortController().signal);
  const get = async (...args) => String(await collect((await send(...args)).body, Infinity));
  return { send, get };
}

async function listen(server, scheme) {
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `${scheme}://127.0.0.1:${server.address().port}/`;
}

const serveWith = ({ key, cert }, tls = {}, host = '127.0.0.1') =>
  serve({ '*': anything }, { tls: { key, cert, ...tls }, host });
const refusal = (reason) => ({ reason, isWorthRetrying: false });

test('a connection is used again within one reach, and replaced if the server has dropped it', async () => {
  const dropsOnce = (request) => (request.hits === 1 ? void request.request.socket.destroy() : anything(request));
  const site = await serve({ '/drops': dropsOnce, '*': anything });
  const { get } = client();
  for (const path of ['a', 'b']) await get(site.url + path);
  expect(site.connections()).toBe(1);
  expect(await get(`${site.url}drops`)).toBe('content of /drops');
  await get(site.url, UNVERIFIED);
  expect(site.connections()).toBe(3);
});

test('a field cannot break out of its line', async () => {
  const site = await serve({ '*': anything });
  await client().get(site.url, VERIFIED, { fields: Fields.of({ Cookie: 'a=\u010d\u010aB: c', D: 'e\r\nF: g' }) });
  expect(Object.keys(site.log[0].headers)).toEqual([
    'host',
    'connection',
    'cookie',
    'd',
    'user-agent',
    'accept-encoding',
  ]);
});

test('a server that does not speak HTTP is not worth another try', async () => {
  const url = await listen(
    createServer((socket) => socket.on('error', () => {}).end('220 mail ready\r\n')),
    'http',
  );
  await expect(client().get(url)).rejects.toMatchObject(refusal({ code: 'malformed', fault: 'notHttp' }));
});

test('HTTP/2 carries requests with bodies and large files, and a broken stream is not whole', async () => {
  const { key, cert } = await issue('site');
  const film = randomBytes(9_000_000);
  const server = http2.createSecureServer({ key, cert }, (request, response) => {
    if (request.method === 'POST') request.pipe(response);
    else if (request.url === '/film') response.writeHead(200, { 'set-cookie': ['a=1', 'b=2'] }).end(film);
    else if (request.url === '/silent') response.write('half');
    else if (request.url === '/cancelled') response.write('half', () => response.stream.destroy(new Error('gone')));
    else response.write('half', () => sockets.at(-1).destroy());
  });
  const sockets = [];
  server.on('connection', (socket) => sockets.push(socket));
  const url = await listen(server, 'https');
  const { send, get } = client({ certificates: () => [cert] });

  const { head, body, protocol } = await send(`${url}film`);
  expect([protocol, head.line, head.fields.all('set-cookie')]).toEqual(['h2', 'HTTP/1.1 200 OK', ['a=1', 'b=2']]);
  await sleep(50);
  expect(sha256(await collect(body, Infinity))).toBe(sha256(film));
  const opened = sockets.length;
  expect(await get(url, VERIFIED, { method: 'POST', body: Buffer.from('echo') })).toBe('echo');
  expect(sockets).toHaveLength(opened);
  for (const path of ['cancelled', 'lost']) await expect(get(url + path)).rejects.toThrow();
  const impatient = client({ certificates: () => [cert], stallMs: 1000 });
  await expect(impatient.get(`${url}silent`)).rejects.toMatchObject({ kind: 'stalled' });
});

test('a server that speaks both versions gets HTTP/1.1, unless it asks for the other', async () => {
  const { key, cert } = await issue('site');
  const server = http2.createSecureServer({ key, cert, allowHTTP1: true }, ({ url, httpVersion }, response) => {
    response.writeHead(url === '/new' && httpVersion === '1.1' ? 505 : 200).end(httpVersion);
  });
  const url = await listen(server, 'https');
  const { get } = client();
  expect([await get(url, UNVERIFIED), await get(`${url}new`, UNVERIFIED)]).toEqual(['1.1', '2.0']);
});

test('TLS 1.0 is spoken only for a seed that opts out of the check, and the refusal says so', async () => {
  const own = await issue('site');
  const site = await serveWith(own, { minVersion: 'TLSv1', maxVersion: 'TLSv1', ciphers: 'DEFAULT:@SECLEVEL=0' });
  const { get } = client({ certificates: () => [own.cert] });
  expect(await get(site.url, UNVERIFIED)).toBe('content of /');
  await expect(get(site.url)).rejects.toMatchObject(refusal({ code: 'outdatedTls' }));
});

test('a certificate for another host is refused every time, though its session could be resumed', async () => {
  const own = await issue('site');
  const site = await serveWith(own, { maxVersion: 'TLSv1.2' });
  const { get } = client({ certificates: () => [own.cert], names: { 'other.test': '127.0.0.1' } });
  const url = `https://other.test:${site.port}/`;
  await get(url, UNVERIFIED);
  for (let turn = 0; turn < 3; turn++) await expect(get(url)).rejects.toMatchObject(refusal({ fault: 'otherHost' }));
  expect(site.log).toHaveLength(1);
});

test('missing intermediate certificates are fetched once, through the address guard', async () => {
  const files = await serve({ '/moved': redirect('lower') });
  const root = await issue('root');
  const upper = await issue('upper', { issuer: root });
  const lower = await issue('lower', { issuer: upper, issuerUrl: `${files.url}upper` });
  const own = await issue('site', { issuer: lower, issuerUrl: `${files.url}moved`, isAuthority: false });
  files.routes['/upper'] = reply('application/x-pem-file', upper.cert);
  files.routes['/lower'] = reply('application/pkix-cert', lower.der);
  const site = await serveWith(own, {}, '127.0.0.2');
  const { get } = client({ certificates: () => [root.cert], isPublic: (address) => address === '127.0.0.2' });

  await expect(get(site.url, { ...VERIFIED, intranet: false })).rejects.toMatchObject(refusal({ fault: 'untrusted' }));
  expect(files.connections()).toBe(0);
  expect(await get(site.url)).toBe('content of /');
  await Promise.all([get(site.url), get(site.url)]);
  expect(files.asked()).toEqual(['/moved', '/lower', '/upper']);
});

test('a fetched certificate is no authority by itself, nor if it may not issue others', async () => {
  const files = await serve({});
  const root = await issue('root');
  const issuers = [
    await issue('stranger'),
    await issue('root'),
    await issue('leaf', { issuer: root, isAuthority: false }),
  ];
  for (const issuer of issuers) {
    files.routes['/'] = reply('application/pkix-cert', issuer.der);
    const site = await serveWith(await issue('site', { issuer, issuerUrl: files.url, isAuthority: false }));
    await expect(client({ certificates: () => [root.cert] }).get(site.url)).rejects.toMatchObject({
      kind: 'certificate',
    });
    expect(site.log).toEqual([]);
  }
});

test('an expired certificate in the store or in the chain fails no site that has a valid one', async () => {
  const root = await issue('root');
  const middle = await issue('middle', { issuer: root });
  const expired = await issue('middle', { issuer: root, keys: middle.keys, daysLeft: -1 });
  const files = await serve({ '/': reply('application/pkix-cert', middle.der) });
  const own = await issue('site', { issuer: middle, issuerUrl: files.url, isAuthority: false });
  const { get } = client({ certificates: () => [expired.cert + root.cert] });

  expect(await get((await serveWith({ ...own, cert: own.cert + middle.cert })).url)).toBe('content of /');
  expect(files.log).toEqual([]);
  expect(await get((await serveWith({ ...own, cert: own.cert + expired.cert })).url)).toBe('content of /');
  const lapsed = await issue('site', { issuer: middle, isAuthority: false, daysLeft: -1 });
  const site = await serveWith({ ...lapsed, cert: lapsed.cert + middle.cert });
  await expect(get(site.url)).rejects.toMatchObject(refusal({ fault: 'expired' }));
});

test('a SOCKS proxy carries HTTP and HTTPS, and is given the name', async () => {
  const sites = [await serve({ '*': anything }), await serveWith(await issue('site'))];
  const names = [];
  const relay = async (socket) => {
    await once(
      socket.on('error', () => {}),
      'data',
    );
    socket.write(Buffer.of(5, 0));
    const [request] = await once(socket, 'data');
    names.push(request.toString('latin1', 5, request.length - 2));
    socket.write(Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
    socket.pipe(connect(request.readUInt16BE(request.length - 2), '127.0.0.1').on('error', () => {})).pipe(socket);
  };
  const proxy = createServer((socket) => void relay(socket));
  const address = await listen(proxy, 'socks5h');
  const { get } = client({ proxiesFor: async () => [address] });
  for (const { url } of sites) expect(await get(url.replace('127.0.0.1', 'far.test'), UNVERIFIED)).toBe('content of /');
  expect(names).toEqual(['far.test', 'far.test']);
});
