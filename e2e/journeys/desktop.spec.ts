import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { captureSeeds, createArchive, test, usesDouble } from '../harness/app.ts';
import { anything, links, page, scripted, serve } from '../harness/site.ts';

test('the built-in browser works the frames of other sites too', async ({ start }) => {
  const code = `setTimeout(() => get('late').then(show), 5000)`;
  const widget = await serve({ '/': scripted('', code), '*': anything }, { host: '127.0.0.2' });
  const site = await serve({ '/': page(`<iframe src="${widget.url}"></iframe>`) });
  const app = await start();
  await createArchive(app, 'Frames');
  await captureSeeds(app, site.url);
  await expect(app.capture).toContainText('Complete');
  expect(widget.asked()).toContain('/late');
});

test.describe('with what only the double can arrange', () => {
  test.skip(!usesDouble, 'Electron itself cannot be told to fail');

  test('where the built-in browser fails the self-test, an installed one takes over', async ({ start }) => {
    const app = await start({ DOUBLE_FAILS_AT: 'Page.captureScreenshot' });
    await app.press(/Try the sample site/);
    await expect(app.window.getByText('The built-in browser failed the self-test.')).toBeVisible();
    await expect(app.replayed.getByText('High water today is at 05:42.')).toBeVisible();
    await expect(app.capture).toContainText('Complete');
  });

  test('a capture keeps the laptop awake, and quitting asks first', async ({ start, home }) => {
    const diary = join(home, 'diary');
    writeFileSync(diary, '');
    const site = await serve({ '/': page(links('a', 'b')), '*': anything });
    const app = await start({ DOUBLE_DIARY: diary });
    await createArchive(app, 'Awake');
    await captureSeeds(app, site.url, 60);
    await expect(app.pages).toHaveCount(1);
    app.kill('SIGUSR2');
    await expect.poll(() => readFileSync(diary, 'utf8')).toContain('Quit anyway?');
    await app.press('Stop');
    await expect.poll(() => readFileSync(diary, 'utf8')).toMatch(/^prevent-app-suspension\n.*\nmay sleep\n$/);
  });

  test('the proxy of the system’s settings is used', async ({ start }) => {
    const proxy = await serve({ '/': page('<title>By proxy</title>') });
    const site = await serve({});
    const app = await start({ DOUBLE_SYSTEM_PROXY: `PROXY 127.0.0.1:${proxy.port};DIRECT` });
    await createArchive(app, 'Proxied');
    await captureSeeds(app, site.url);
    await expect(app.pages).toHaveText([/By proxy/]);
    expect(site.connections()).toBe(0);
  });
});
