import { once } from 'node:events';
import http from 'node:http';
import { join } from 'node:path';
import { chromium, expect } from '@playwright/test';
import sirv from 'sirv';
import { canSandbox, findBrowser } from '../../electron/capture/browser/find-browser.ts';
import { captureSeeds, createArchive, snapshot, test } from '../harness/app.ts';
import { links, page, serve } from '../harness/site.ts';

test('an archive is swept and published, and a visitor on a phone finds and cites a page', async ({ start, home }) => {
  const site = await serve({
    '/': page(`<title>Harbour office</title><h1>Harbour office</h1>${links('/tides', '/pilot')}`),
    '/tides': page('<title>Tide tables</title><meta name="author" content="Department of Tides"><p>Springs at noon'),
    '/pilot': page('<title>Our pilot</title><p>Springs too. Home phone: 020 7946 0958'),
  });
  const app = await start();
  const { window } = app;
  await createArchive(app, 'Harbour');
  await captureSeeds(app, site.url);
  await expect(app.capture).toContainText('Complete');

  await app.open('Publish');
  await window.getByLabel(/^Access address/).fill('https://archive.test/');
  await app.press('Save the address');
  await window.getByRole('region', { name: 'Publish' }).getByRole('button', { name: 'Publish' }).click();
  await expect(window.getByRole('listitem', { name: 'Our pilot' })).toContainText('Private telephone');
  await snapshot(app, 'publish-sweep');
  await app.press('Restrict');
  await expect(window.getByText('Restricted, with any pages')).toBeVisible();
  await app.press('Publish the rest');
  await expect(window.getByText(/^Exported 2 records/)).toBeVisible();
  await snapshot(app, 'published');

  await test.step('publishing again sweeps again, and stops at a page that was opened since', async () => {
    await window.getByRole('listitem', { name: 'Our pilot' }).getByRole('button', { name: 'Undo' }).click();
    await app.press('Publish again');
    await expect(window.getByRole('button', { name: 'Publish the rest' })).toBeVisible();
    await expect(window.getByText(/^Exported /)).toBeHidden();
    await app.press('Restrict');
    await expect(window.getByText('Restricted, with any pages')).toBeVisible();
  });

  await app.open('Captures');
  await app.pages.filter({ hasText: 'Tide tables' }).click();
  await app.press('Cite');
  await expect(window.getByLabel('Citation')).toHaveValue(
    /^Department of Tides.*archive\.test\/replay\.html#\d{14}.*urn:pwid/,
  );
  await snapshot(app, 'cite');
  await app.press('Close');

  const server = http.createServer(sirv(join(home, 'Documents', 'Stillweb', 'Harbour site'))).unref();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const browser = await chromium.launch({ executablePath: findBrowser('window'), chromiumSandbox: canSandbox() });
  try {
    const tab = await browser.newPage({ viewport: { width: 375, height: 667 } });
    const look = async (name) => {
      await snapshot({ window: tab }, `site-${name}`);
      expect(await tab.evaluate('document.documentElement.scrollWidth'), name).toBeLessThanOrEqual(375);
    };
    await tab.goto(`http://127.0.0.1:${server.address().port}/`);
    await look('home');
    await tab.getByRole('link', { name: 'Harbour office' }).click();
    await expect(tab.locator('img')).toHaveJSProperty('naturalWidth', 480);
    await look('site');
    await tab.getByRole('searchbox').fill('spring');
    await tab.keyboard.press('Enter');
    await expect(tab.getByRole('heading', { name: '1 result' })).toBeVisible();
    await look('results');
    await tab.getByRole('link', { name: 'Tide tables', exact: true }).click();
    await expect(tab.getByRole('heading', { name: /archived copy, from/ })).toBeVisible();
    await look('replay');
    await tab.getByRole('button', { name: 'Cite' }).click();
    await tab.getByLabel('Style').selectOption('RIS');
    await expect(tab.getByLabel('Citation')).toHaveValue(
      /AU {2}- Department of Tides,[^]*UR {2}- https:\/\/archive\.test/,
    );
    await tab.getByRole('button', { name: 'Close' }).click();
    const [download] = await Promise.all([
      tab.waitForEvent('download'),
      tab.getByRole('button', { name: 'Save a copy' }).click(),
    ]);
    expect(download.suggestedFilename()).toMatch(/^tides/);
    await tab.getByRole('link', { name: 'Record' }).click();
    await expect(tab.getByText('Department of Tides')).toBeVisible();
    await look('record');
  } finally {
    await browser.close();
  }
});
