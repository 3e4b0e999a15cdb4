import { createHash } from 'node:crypto';
import { once } from 'node:events';
import http2 from 'node:http2';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { capture, newProfile } from '../../harness/capture.ts';
import { issue } from '../../harness/certificates.ts';
import { anything, links, page, scripted, serve } from '../../harness/site.ts';

const raw =
  (head, ...body) =>
  ({ request }) =>
    void request.socket.end(Buffer.concat([`${head}\r\n\r\n`, ...body].map((part) => Buffer.from(part))));
const HTML = 'HTTP/1.1 200 OK\r\nContent-Type: text/html';
const CHUNKED = `${HTML}\r\nTransfer-Encoding: chunked`;
const GZIP = `${HTML}\r\nContent-Encoding: gzip`;
const chunk = (text) => `${text.length.toString(16)} \r\n${text}\r\n`;

test('sloppy responses are stored as sent, and their pages run in the browser', async () => {
  const html = (name) => `<html><script>fetch('ran-' + '${name}')</script></html>\n`;
  const sent = {
    status: ['HTTP/1.1  200  OK\nX-A : x\nstray words\nContent-Type: text/html', html('status')],
    types: ['HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\nContent-Type: text/html charset=utf-8', html('types')],
    negative: [`${HTML}\r\nContent-Length: -1`, html('negative')],
    long: [`${HTML}\r\nContent-Length: 9999`, html('long')],
    unended: [CHUNKED, html('unended'), chunk],
    trailed: [GZIP, Buffer.concat([gzipSync(html('trailed')), Buffer.from('\n<!-- cached -->')])],
    bare: [GZIP, gzipSync(html('bare')).subarray(0, -8)],
    unpacked: [`${GZIP}\r\nContent-Length: 9999`, gzipSync(html('unpacked'))],
  };
  const routes = Object.entries(sent).map(([name, [head, body, frame]]) => [
    `/${name}`,
    raw(head, frame?.(body) ?? body),
  ]);
  const site = await serve({ ...Object.fromEntries(routes), '/': page(links(...Object.keys(sent))), '*': anything });
  const { seed, stored, responses } = await capture(site.url);
  expect(seed.status).toBe('complete');
  for (const [name, [, body]] of Object.entries(sent)) {
    expect(responses.filter(({ url }) => url === site.url + name).map((one) => one.body)).toEqual([Buffer.from(body)]);
    expect(stored).toContain(`/ran-${name}`);
  }
});

test('a page that breaks off between two chunks is not whole', async () => {
  const site = await serve({ '/': page(links('half')), '/half': raw(CHUNKED, chunk('<html><p>The first half')) });
  const { seed, stored } = await capture(site.url);
  expect([seed.status, stored]).toEqual(['incomplete', ['/']]);
});

test('a response that no browser can read is requested once, and nobody is told to try again', async () => {
  const site = await serve({ '/': raw(`${HTML}\r\nContent-Length: 1\r\nContent-Length: 2`, 'ab') });
  const { seed } = await capture(site.url);
  expect(seed.error).toMatch(/states two lengths\. Check the address/);
  expect(site.asked()).toEqual(['/robots.txt', '/']);
});

test('a dropped robots.txt is named, and stops no seed that ignores the file', async () => {
  const site = await serve({ '/robots.txt': ({ request }) => void request.socket.end(), '*': anything });
  expect((await capture(site.url)).seed.error).toMatch(/robots\.txt is broken off.*ignore robots/);
  expect((await capture(site.url, { robots: 'ignore' })).seed.status).toBe('complete');
});

test('a page with status 500 has its styles, its pictures and what its scripts ask for', async () => {
  const failing = page(
    `<link rel="stylesheet" href="look.css"><img src="logo.png"><script>fetch('da' + 'ta')</script>`,
    {},
    500,
  );
  const site = await serve({ '/': page(links('failing')), '/failing': failing, '*': anything });
  const { stored, seed } = await capture(site.url);
  expect(stored).toEqual(expect.arrayContaining(['/look.css', '/logo.png', '/data']));
  expect(seed.counts.failed).toBe(1);
});

test('a site that speaks only HTTP/2 is captured, and its records say so', async () => {
  const { key, cert } = await issue('site');
  const server = http2.createSecureServer({ key, cert }, ({ url }, response) => {
    const { headers, body } = url === '/' ? scripted('', `get('data')`) : page('');
    response.writeHead(200, headers).end(body);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const network = { certificates: () => [cert] };
  const { stored, responses } = await capture(`https://127.0.0.1:${server.address().port}/`, { network });
  expect(stored).toContain('/data');
  expect(responses.map(({ fields }) => fields['WARC-Protocol'])).toEqual(responses.map(() => 'h2'));
});

test('Digest authentication covers pages and their requests, and never sends the password', async () => {
  const md5 = (...parts) => createHash('md5').update(parts.join(':')).digest('hex');
  let requests = 0;
  const guarded = (answer) => (request) => {
    const field = (name) => request.headers.authorization?.match(`\\b${name}="?([^",]*)`)?.[1];
    const nonce = `n${Math.floor(requests++ / 4)}`;
    const proof = [nonce, field('nc'), field('cnonce'), 'auth', md5(request.method, request.path)];
    if (field('response') === md5(md5('ann:r:hush'), ...proof)) return answer(request);
    return page('', { 'WWW-Authenticate': `Digest realm="r", nonce="${nonce}", qop="auth"` }, 401);
  };
  const home = () => scripted(links('next'), `get('data?a=1', { method: 'POST', body: 'b' })`);
  const site = await serve({ '/': guarded(home), '*': guarded(anything) });
  const signedInAs = (password) => {
    const profile = newProfile();
    profile.secrets.update(site.url, { account: { user: 'ann', password } });
    return capture(site.url, { profile, signIn: true });
  };

  const { seed, stored, records } = await signedInAs('hush');
  expect(seed.status).toBe('complete');
  expect(stored).toEqual(expect.arrayContaining(['/', '/next', '/data?a=1']));
  expect(records.filter(({ head }) => / 401 |^Authorization/m.test(head))).toEqual([]);
  expect((await signedInAs('wrong')).seed.status).not.toBe('complete');
  expect(site.log.filter(({ headers }) => headers.authorization?.startsWith('Basic'))).toEqual([]);
});

test('the first request of a page has the fields that the browser gives a frame, in its order', async () => {
  const seen = {};
  const noting =
    (answer) =>
    ({ path, request }) => {
      seen[path] = request.rawHeaders;
      return answer;
    };
  const code = `document.body.append(Object.assign(document.createElement('iframe'), { src: 'fra' + 'me' }))`;
  const site = await serve({
    '/': noting(scripted(links('next'), code)),
    '/next': noting(page('')),
    '/frame': noting(page('')),
  });
  await capture(site.url);
  const asPage = seen['/frame']
    .join('\n')
    .replace('Sec-Fetch-Dest\niframe', 'Sec-Fetch-User\n?1\nSec-Fetch-Dest\ndocument');
  expect(seen['/next'].join('\n')).toBe(asPage);
  expect(seen['/'].join('\n')).toBe(asPage.replace('same-origin', 'none').replace(`Referer\n${site.url}\n`, ''));
});
