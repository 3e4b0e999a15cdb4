import { expect, onTestFinished, test } from 'vitest';
import { FetchFailure } from '../../../electron/capture/network/failure.ts';
import { ServerBusy } from '../../../electron/crawl/fetch/backoff.ts';
import { HttpClient } from '../../../electron/crawl/fetch/http-client.ts';
import { testNetwork } from '../../harness/capture.ts';
import { page, redirect, reply, serve } from '../../harness/site.ts';

const reach = { intranet: true, verifyCertificate: true };

function openClient() {
  const client = new HttpClient(testNetwork({ retryMs: 1 }), new AbortController().signal);
  onTestFinished(() => client.close());
  const get = (url) =>
    client.send(client.buildGet(url, {}), { reach, isPage: true }, async (response) => ({
      head: response.head,
      content: await client.read(response, 1000),
    }));
  return { client, get };
}

test('follows redirects up to a limit, and sends the cookies that were set on the way', async () => {
  const site = await serve({
    '/': ({ response }) => void response.writeHead(302, { Location: '/end#top', 'Set-Cookie': 'a=1' }).end(),
    '/end': page('End'),
    '/loop': redirect('/loop'),
  });
  const { client, get } = openClient();
  expect(await client.followRedirects(site.url, get, { limit: 1 })).toMatchObject({
    url: `${site.url}end`,
    redirects: 1,
    isOverLimit: false,
  });
  expect(site.log.map(({ headers }) => headers.cookie)).toEqual([undefined, 'a=1']);
  expect(await client.followRedirects(`${site.url}loop`, get, { limit: 3 })).toMatchObject({ isOverLimit: true });
  expect(site.log).toHaveLength(6);
});

test.each([
  ['a broken connection', new FetchFailure('broken', ''), 4],
  ['a timeout', new FetchFailure('stalled', ''), 2],
  ['a refused address', new FetchFailure('private', ''), 1],
  ['a short Retry-After', new ServerBusy(1), 6],
  ['a Retry-After of an hour', new ServerBusy(3_600_000), 1],
  ['a full disk', new Error('ENOSPC'), 1],
])('makes the attempts that its policy allows after %s', async (_name, error, expected) => {
  let attempts = 0;
  const fail = async () => {
    attempts++;
    throw error;
  };
  await expect(openClient().client.retry(fail, { retries: 3, stallRetries: 1, maxPauses: 5 })).rejects.toBe(error);
  expect(attempts).toBe(expected);
});

test('fetches robots.txt once for each reach', async () => {
  const site = await serve({ '/robots.txt': reply('text/plain', 'User-agent: *\nDisallow: /closed') });
  const { client, get } = openClient();
  const source = { retries: 0, fetch: get };
  await client.robotsFor(`${site.url}a`, reach, source);
  expect((await client.robotsFor(`${site.url}b`, reach, source)).allows('/closed')).toBe(false);
  expect(site.log).toHaveLength(1);
  await client.robotsFor(site.url, { ...reach, verifyCertificate: false }, source);
  expect(site.log).toHaveLength(2);
});
