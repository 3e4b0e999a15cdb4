import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { Archive } from '../../../electron/archive/archive.ts';
import { verifyArchive } from '../../../electron/archive/verify.ts';
import { capture } from '../../harness/capture.ts';
import { anything, links, page, redirect, reply, scripted, serve } from '../../harness/site.ts';

const exclude = (type, value) => ({ type, accept: false, value });
const leftOutIn = ({ log }) => log.filter((line) => line[11] === 'leftOut').map((line) => new URL(line[3]).pathname);

test('rules apply to links, to what the browser fetches and at each redirect', async () => {
  const body = `${links('no/page', 'no/but-this', 'moved')}<img src="no/picture">`;
  const site = await serve({ '/': scripted(body, `get('no/data')`), '/moved': redirect('no/target'), '*': anything });
  const rules = [exclude('regex', '/no/'), { type: 'regex', accept: true, value: 'but-this' }];
  const { seed } = await capture(site.url, { rules });
  expect(site.asked().filter((path) => path.startsWith('/no/'))).toEqual(['/no/but-this']);
  expect(seed.counts.excluded).toBe(4);
});

test('one hop off takes the linked page and no further, and embeds can be held to the scope', async () => {
  const other = await serve({ '/near': page(links('far')), '*': anything }, { host: '127.0.0.2' });
  const site = await serve({ '/': page(`${links(`${other.url}near`)}<img src="${other.url}photo">`) });
  await capture(site.url, { oneHopOff: true, embedsFromAnywhere: false });
  expect(other.asked()).toEqual(['/robots.txt', '/near']);
});

test('a file that is left out for its size or type is noted with its address', async () => {
  const unsized = ({ response }) => void response.writeHead(200).end(randomBytes(50_000));
  const site = await serve({
    '/': page(links('large', 'unsized', 'film', 'disc.ISO', 'small')),
    '/large': reply('application/zip', randomBytes(50_000)),
    '/unsized': unsized,
    '/film': reply('video/mp4', 'film'),
    '*': anything,
  });
  const result = await capture(site.url, {
    maxFileBytes: 10_000,
    rules: [exclude('mime', 'video/*'), exclude('extension', 'iso')],
  });
  expect(result.stored.sort()).toEqual(['/', '/small']);
  expect(leftOutIn(result).sort()).toEqual(['/disc.ISO', '/film', '/large', '/unsized']);
  expect(site.asked()).not.toContain('/disc.ISO');
});

test.each([
  ['bytes', { maxBytes: 35_000, parallelPages: 1 }, '35.0 KB'],
  ['time', { maxSeconds: 1, delayMs: 300 }, '1 s'],
])('a quota of %s stops its seed by name', async (_name, quota, named) => {
  const site = await serve({
    '/': page(links(...'abcdefghijkl'.split(''))),
    '*': reply('application/zip', randomBytes(10_000)),
  });
  const { seed } = await capture(site.url, quota);
  expect(seed).toMatchObject({ status: 'limited', warnings: [`It reached its limit of ${named}.`] });
  expect(seed.counts.pages).toBeGreaterThan(1);
  expect(seed.counts.pages).toBeLessThan(8);
});

test('parallel pages and retries are as set', async () => {
  let open = 0;
  let most = 0;
  const counted = async (request) => {
    most = Math.max(most, ++open);
    await sleep(50);
    open--;
    return anything(request);
  };
  const site = await serve({
    '/': page(links('broken', ...'abcdef'.split(''))),
    '/broken': page('', {}, 500),
    '*': counted,
  });
  await capture(site.url, { parallelPages: 2, retries: 1 });
  expect(most).toBe(2);
  expect(site.asked().filter((path) => path === '/broken')).toHaveLength(2);
});

test.each([
  ['obey', []],
  ['pages', ['/no/picture']],
  [undefined, ['/no/picture']],
  ['ignore', ['/no/page', '/no/picture']],
])('the robots policy “%s”', async (robots, expected) => {
  const site = await serve({
    '/robots.txt': reply('text/plain', 'User-agent: *\nDisallow: /no/'),
    '/': page(`${links('no/page')}<img src="no/picture">`),
    '*': anything,
  });
  await capture(site.url, { robots });
  expect(
    site
      .asked()
      .filter((path) => path.startsWith('/no/'))
      .sort(),
  ).toEqual(expected);
});

test('every request names the operator', async () => {
  const site = await serve({ '/': scripted('', `get('data')`), '*': anything });
  await capture(site.url, {
    network: { operator: { url: 'https://library.example/about', email: 'web@library.example' } },
  });
  expect(site.asked()).toContain('/data');
  for (const { headers } of site.log) {
    expect(headers).toMatchObject({
      from: 'web@library.example',
      'user-agent': expect.stringContaining('(+https://library.example/about)'),
    });
  }
});

test.each([true, false])('unchanged content becomes a revisit that reads as the original (gzip: %s)', async (gzip) => {
  const site = await serve({ '/': page(links('news')), '/news': ({ hits }) => page(`Edition ${hits}`) });
  const { folder } = await capture(site.url, { gzip });
  const { records, seed } = await capture(site.url, { folder, gzip });
  const typesOf = (url) => records.filter((record) => record.url === url && /^re(sponse|visit)/.test(record.type));
  const [original, revisit] = typesOf(site.url);
  expect(typesOf(`${site.url}news`).map(({ type }) => type)).toEqual(['response', 'response']);
  expect(revisit).toMatchObject({
    type: 'revisit',
    fields: {
      'WARC-Refers-To': original.fields['WARC-Record-ID'],
      'WARC-Payload-Digest': original.fields['WARC-Payload-Digest'],
    },
  });
  expect(revisit.body).toHaveLength(0);
  expect(seed.counts.pages).toBe(2);
  expect(readdirSync(join(folder, 'warcs')).every((name) => name.endsWith(gzip ? '.warc.gz' : '.warc'))).toBe(true);

  rmSync(join(folder, 'cache'), { recursive: true });
  const archive = await Archive.read(folder);
  const again = [...archive.captures.onTheWeb()].find(({ type, url }) => type === 'revisit' && url === site.url);
  expect(await archive.content(again, Infinity)).toEqual(original.body);
  expect(again.size).toBe(original.body.length);
  expect((await verifyArchive(archive)).damaged).toEqual([]);
  archive.close();
});
