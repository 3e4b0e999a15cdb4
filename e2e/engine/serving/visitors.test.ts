// What `stillweb serve` gives a visitor from elsewhere, and what one visitor cannot cost the others.
import { randomBytes } from 'node:crypto';
import { openSync, readdirSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect, test, vi } from 'vitest';
import { canSandbox, findBrowser } from '../../../electron/capture/browser/find-browser.ts';
import { capture } from '../../harness/capture.ts';
import { startCommand, stillweb } from '../../harness/command.ts';
import { openArchive } from '../../harness/foreign.ts';
import { startServing } from '../../harness/serving.ts';
import { freePort, page, reply, scripted, serve } from '../../harness/site.ts';

test('behind a public address, captured pages run in full under the second name', async ({ onTestFinished }) => {
  const site = await serve({
    '/': scripted('<title>Club</title><link rel="stylesheet" href="/a.css"><h1>Regatta</h1>', `show('was ' + 'held')`),
    '/a.css': reply('text/css', 'h1 { color: teal }'),
  });
  const { folder } = await capture(site.url);
  const port = await freePort();
  const [own, second] = ['archive', 'replay'].map((name) => `http://${name}.library.localhost:${port}`);
  const options = ['serve', '--archive', folder, '--port', port, '--public-url', own, '--replay-url'];
  expect((await stillweb([...options, `${own}/pages`])).errors.join()).toContain('another host name');
  expect((await stillweb([...options, 'http://replay.test'])).errors.join()).toContain('only over HTTPS');
  const server = startCommand([...options, second]);
  const args = ['--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND'];
  const browser = await chromium.launch({ executablePath: findBrowser('window'), chromiumSandbox: canSandbox(), args });
  onTestFinished(() => browser.close().finally(() => server.kill()));
  const tab = await browser.newPage();
  await vi.waitFor(() => tab.goto(`${own}/search.html?q=regatta`), { timeout: 30_000, interval: 300 });
  await tab.getByRole('link', { name: 'Club', exact: true }).first().click();
  const replayed = tab.locator('iframe').contentFrame().locator('iframe').contentFrame();
  await replayed.getByText('was held').waitFor();
  expect(await replayed.locator('h1').evaluate((heading) => getComputedStyle(heading).color)).toBe('rgb(0, 128, 128)');
  expect(tab.frames()[2].url()).toContain(second);
  // The second name has nothing of the first.
  expect((await (await browser.newPage()).goto(`${second}/oai?verb=Identify`).catch(() => undefined))?.ok()).not.toBe(
    true,
  );
});

test.each([true, false])('a range near the end of a large file needs nothing before it (gzip: %s)', async (gzip) => {
  // The film would compress well, as a recording of silence does.
  const film = Buffer.alloc(34e6, randomBytes(1009));
  const site = await serve({ '/film': reply('video/mp4', film) });
  const { folder } = await capture(`${site.url}film`, { gzip });
  const server = await startServing(folder);
  // Reading the record through would meet this, and refuse it.
  writeSync(openSync(join(folder, 'warcs', readdirSync(join(folder, 'warcs'))[0]), 'r+'), 'rot', 10_000);
  for (const [start, end] of [
    [33_000_001, 33_400_000],
    [33_999_990, 33_999_999],
  ]) {
    const response = await fetch(`${server.base}/replay/2099id_/${site.url}film`, {
      headers: { Range: `bytes=${start}-${end}` },
    });
    expect(Buffer.from(await response.arrayBuffer()).equals(film.subarray(start, end + 1))).toBe(true);
  }
  server.kill();
});

test('a visitor’s search is refused once its words have taken too long, and the keeper’s is not', async ({
  onTestFinished,
}) => {
  const site = await serve({ '/': page('<title>Tides</title>') });
  const opened = await openArchive((await capture(site.url)).folder);
  await opened.catalog.catchUp();
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 400));
  onTestFinished(() => opened.close().finally(() => clock.mockRestore()));
  const search = (text, isOpenOnly) => opened.catalog.finder.search({ text }, { isOpenOnly }).total;
  expect(() => search('a* OR b* OR c* OR t*', true)).toThrow('would take too long');
  expect([search('t* t* t* t*', true), search('a* OR b* OR c* OR t*', false)]).toEqual([1, 1]);
});
