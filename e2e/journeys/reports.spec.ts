import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from '@playwright/test';
import { snapshot, test } from '../harness/app.ts';
import { capture } from '../harness/capture.ts';
import { choirLog } from '../harness/crawl-log.ts';
import { links, page, reply, serve } from '../harness/site.ts';

async function drop({ window }, files) {
  const given = Object.entries(files).map(([name, content]) => ({ name, bytes: [...Buffer.from(content)] }));
  const dataTransfer = await window.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of all) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, given);
  await window.getByRole('main').dispatchEvent('drop', { dataTransfer });
}

test('a dropped Heritrix log shows where a seed spent its quota', async ({ start, home }) => {
  const app = await start();
  const { window } = app;
  const dialog = window.getByRole('dialog').last();
  const addresses = dialog.getByRole('listbox', { name: 'Addresses' }).getByRole('option');
  await expect(window.getByRole('heading', { name: 'Stillweb' })).toBeVisible();
  await drop(app, { 'crawl.log.gz': gzipSync(choirLog()) });
  await expect(window.getByLabel('Keep it in')).not.toBeEmpty();
  await app.press('Create');
  await expect(window.getByRole('tab', { name: 'Report', selected: true })).toBeVisible();
  await drop(app, { 'server.log': 'Started.\n' });
  await expect(window.getByRole('alert')).toContainText('server.log is not a crawl log');
  await app.press('Dismiss');
  await expect(window.getByText('Quota about 10 MB')).toBeVisible();
  await snapshot(app, 'report');

  await app.press('10.0 MB went on 14 files from films.example');
  await expect(dialog.getByRole('status')).toHaveText('14 URLs, 10.0 MB');
  await addresses.filter({ hasText: '/3.mp4' }).click();
  await expect(dialog.getByRole('listitem')).toHaveText([
    /^Seed.*choir.example\//,
    /^Link.*concerts/,
    /^Embed.*\/3.mp4/,
  ]);
  await snapshot(app, 'report-urls');
  await app.press('Close');

  await window.locator('.recharts-symbols').first().click();
  await expect(dialog.getByRole('rowheader')).toHaveText(['films.example', 'choir.example', 'DNS look-ups']);
  await snapshot(app, 'report-seed');
  await app.press('Close');
  await window.locator('.recharts-bar-rectangle path').first().click();
  await expect(addresses).toHaveText([/club.example\/200 Fetched/, /<b>old<\/b>404 Not found/]);
  await app.press('Close');
  await window.getByLabel('Cumulative').check();
  await window.locator('.recharts-bar-rectangle path').last().click();
  await expect(dialog.getByRole('heading').first()).toHaveText('2 seeds with under 20 MB');
  await app.press('Close');

  await app.press('Seeds');
  await app.open('Report');
  await app.press('Save report…');
  await expect(dialog.getByLabel('Save it in')).not.toBeEmpty();
  await app.press('Save');
  await expect(window.getByText('Saved the report')).toBeVisible();
  expect(readFileSync(join(home, 'Documents', 'Stillweb', 'crawl.log.gz report.html'), 'utf8')).toContain(
    'films.example',
  );
});

test('two captures are compared, and the pane tells what a page lacks and has from another date', async ({
  start,
  home,
}) => {
  const picture = reply('image/svg+xml', '<svg xmlns="http://www.w3.org/2000/svg"><circle r="90"/></svg>');
  const hours = (day, more = '') => page(`<title>Hours</title><h1>We open on ${day}</h1><img src="door.svg">${more}`);
  const routes = {
    '/': page(`<title>Home</title>${links('hours', 'fair')}`),
    '/hours': hours('Monday'),
    '/fair': page('<title>Fair</title>Stalls'),
    '/door.svg': picture,
  };
  const site = await serve(routes);
  const { folder } = await capture(site.url);
  // Replay tells captures apart by the second.
  const firstEnded = Date.now();
  await expect.poll(() => Date.now() - firstEnded, { intervals: [100] }).toBeGreaterThan(2000);
  Object.assign(routes, {
    '/': page(`<title>Home</title>${links('hours', 'fair', 'news')}`),
    '/hours': hours('Sunday', '<img src="lost.svg"><img src="/analytics.gif?page=hours">'),
    '/fair': undefined,
    '/news': page('<title>News</title>Fresh'),
  });
  await capture(site.url, { folder, rules: [{ type: 'regex', accept: false, value: 'door' }] });
  const settings = { operator: { url: '', email: '' }, recent: [{ path: folder, name: 'Twice' }] };
  writeFileSync(join(home, 'profile', 'settings.json'), JSON.stringify(settings));

  const app = await start();
  const { window, pane } = app;
  await app.press(/^Twice/);
  await app.open('Captures');
  await expect(app.pages).toHaveText([/Home.*×2$/, /Hours.*×2$|News/, /Hours.*×2$|News/]);
  await app.open('Compare');
  const compared = window.getByRole('listbox', { name: 'Compared pages' }).getByRole('option');
  await expect(compared).toHaveText([/FairVanished/, /HoursChanged/, /HomeChanged/, /NewsNew/]);
  await compared.nth(1).click();
  const differences = window.getByRole('region', { name: 'Differences' });
  await expect(differences.getByRole('deletion')).toHaveText('Monday');
  await expect(differences.getByRole('insertion')).toHaveText('Sunday');
  await expect(differences).toContainText(/\d+% of the picture differs/);
  await snapshot(app, 'compare');

  await differences.getByRole('button', { name: /^Later/ }).click();
  await expect(app.replayed.getByRole('heading')).toHaveText('We open on Sunday');
  const lacks = pane.getByRole('region', { name: 'What the page lacks' });
  await lacks.getByRole('button', { name: 'Lacks 1 item 1 item from another date' }).click();
  await expect(lacks.getByRole('listitem')).toHaveText([/lost.svg.*404/, /door.svg.*From /]);
  await pane.getByRole('button', { name: '2 versions' }).click();
  await snapshot(app, 'pane-gaps');
  routes['/lost.svg'] = picture;
  await app.press('Patch this page');
  await expect(window.getByText('Patched 1 address.')).toBeVisible({ timeout: 60_000 });
  await expect(lacks.getByRole('listitem')).toHaveText([/door.svg/]);
  await pane.getByRole('button', { name: /First$/ }).click();
  await expect(app.replayed.getByRole('heading')).toHaveText('We open on Monday');
  await expect(lacks).toHaveCount(0);

  await window.getByRole('tab', { name: 'Report' }).click();
  await app.press('404 Not found');
  await expect(window.getByRole('dialog').getByRole('option', { name: /\/fair/ })).toBeVisible();
});
