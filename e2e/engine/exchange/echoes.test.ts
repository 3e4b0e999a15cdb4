import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeEchoes, echoingPages } from '../../../electron/exchange/export/echoing-pages.ts';
import { Selection } from '../../../electron/exchange/export/selection.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { capture, newProfile } from '../../harness/capture.ts';
import { exportedFrom } from '../../harness/exports.ts';
import { openArchive } from '../../harness/foreign.ts';
import { links, page, scripted, serve } from '../../harness/site.ts';

test('pages that show a cookie of the sign-in are named before they leave', async () => {
  const site = await serve({
    '/': page(`Welcome ${links('/plain', '/echo', '/script', '/renewed')}`),
    '/plain': page('Nothing secret, in en-US'),
    '/echo': ({ headers }) => page(`You are ${encodeURIComponent(headers.cookie)}`),
    '/script': scripted('', 'show(document.cookie)'),
    '/renewed': page('Your new token is second-secret', { 'Set-Cookie': 'token=second-secret' }),
  });
  const profile = newProfile();
  const cookie = { domain: '127.0.0.1', path: '/', expires: -1, httpOnly: false, secure: false };
  const cookies = [
    { ...cookie, name: 'session', value: 'first/secret' },
    { ...cookie, name: 'language', value: 'en-US' },
  ];
  profile.secrets.update(site.url, { cookies, storage: {} });
  const { folder, summary } = await capture(site.url, { profile, signIn: true });
  const opened = await openArchive(folder);
  await opened.catalog.catchUp();
  const named = async (include, from?) => {
    const urls = await echoingPages(new Selection(opened.catalog, { include }, from), UNWATCHED);
    return urls.map((url) => new URL(url).pathname).sort();
  };
  expect(await named([])).toEqual([]);
  expect(await named([`${site.url}plain`])).toEqual([]);
  expect(await named([site.url])).toEqual(['/echo', '/renewed', '/script']);
  const { notes } = await exportedFrom(opened, 'warc', { include: [`${site.url}echo`] });
  expect(notes).toEqual([describeEchoes([`${site.url}echo`]), expect.stringContaining('access-rules.aclj')]);

  // A crawl of format 1 has no such file.
  rmSync(join(folder, 'crawls', summary.id, 'echoes.txt'));
  expect(await named([site.url], profile)).toContain('/echo');
  await opened.close();
});
