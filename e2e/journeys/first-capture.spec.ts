import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { makeCertificate } from '../../electron/capture/network/certificate.ts';
import { captureSeeds, createArchive, goTo, snapshot, test } from '../harness/app.ts';
import { leakTrap } from '../harness/leaks.ts';
import { links, page, reply, scripted, serve, wordsFor } from '../harness/site.ts';

test('a newcomer sees the sample site captured and replayed in one click', async ({ start }) => {
  const app = await start();
  await snapshot(app, 'welcome');
  await app.press(/Try the sample site/);

  await expect(app.replayed.getByText('High water today is at 05:42.')).toBeVisible();
  await expect(app.capture).toContainText('Complete');
  await expect(app.pages.locator('img')).toHaveCount(5);
  await expect(app.window.getByRole('alert')).toHaveCount(0);
  await snapshot(app, 'sample');

  await app.replayed.getByRole('link', { name: 'Keeper’s log' }).click();
  await app.replayed.getByRole('button', { name: 'Load more' }).click();
  await expect(app.replayed.getByText('seals on the rocks')).toBeVisible();

  await app.press('Theme: as the system');
  await app.press('Theme: light');
  await expect(app.window.locator('body')).toHaveCSS('background-color', 'rgb(29, 32, 34)');
  await app.replayed.getByRole('link', { name: 'Visit' }).click();
  await app.replayed.getByRole('link', { name: 'ferry timetable' }).click();
  await expect(app.replayed.getByRole('heading')).toHaveText('Not in this archive');
  await expect(app.replayed.locator('code')).toHaveText('https://ferry.example/timetable');
  await expect(app.pane).toContainText('Not captured');
  await snapshot(app, 'missing-dark');
});

test('an archivist captures an HTTPS site, and browses it when it is gone', async ({ start, home }) => {
  const tls = await makeCertificate();
  writeFileSync(join(home, 'authority.pem'), tls.cert);
  const site = await serve(
    {
      '/': page(
        `<title>Home</title><link rel="stylesheet" href="a.css"><h1>Home</h1><a href="news">News</a> <a href="report.pdf">Report</a>`,
      ),
      '/news': scripted('<title>Latest news</title>', `get('story').then(show)`),
      '/story': reply('text/plain', 'The launch went well'),
      '/report.pdf': reply('application/pdf', '%PDF-1.4'),
      '/a.css': reply('text/css', 'h1 { color: rgb(1, 2, 3) }'),
    },
    { tls },
  );
  const env = { NODE_EXTRA_CA_CERTS: join(home, 'authority.pem') };
  let app = await start(env);
  await createArchive(app, 'Launch: 2027');
  await snapshot(app, 'seeds-empty');
  await captureSeeds(app, site.url);
  await expect(app.capture).toContainText('Complete');
  site.close();
  const afterwards = await serve({}, { port: site.port });
  expect(await app.quit()).toBe(0);

  app = await start(env);
  await app.press(/Launch: 2027/);
  await app.open('Captures');
  await expect(app.pages).toHaveCount(3);
  await expect(app.pages.locator('img')).toHaveCount(2);
  await app.pages.filter({ hasText: 'Home' }).click();
  await expect(app.replayed.getByRole('heading')).toHaveCSS('color', 'rgb(1, 2, 3)');
  await expect(app.pane).toContainText(new RegExp(`Captured .*${new Date().getFullYear()}`));

  const address = app.pane.getByRole('combobox', { name: 'Address' });
  await app.replayed.getByRole('link', { name: 'News' }).click();
  await expect(app.replayed.getByText('The launch went well')).toBeVisible();
  await expect(address).toHaveValue(`${site.url}news`);
  await app.press('Back');
  await expect(address).toHaveValue(site.url);
  await app.press('Forward');
  await expect(address).toHaveValue(`${site.url}news`);

  await goTo(app, `${site.url}report.pdf`);
  await expect(app.replayed.getByRole('heading')).toHaveText('This is a file, not a page');
  await address.fill('lates');
  await app.window
    .getByRole('option', { name: /Latest news/ })
    .last()
    .click();
  await expect(address).toHaveValue(`${site.url}news`);

  await app.press('Close replay');
  await app.press('Table');
  await snapshot(app, 'table');
  await app.window.getByLabel('Filter pages').fill('LATEST');
  await expect(app.pages).toHaveCount(1);
  await app.window.getByRole('listbox', { name: 'Captured pages' }).press('Enter');
  await expect(app.replayed.getByText('The launch went well')).toBeVisible();
  expect(afterwards.connections()).toBe(0);
});

test('a capture shows its progress, replays meanwhile, stops and resumes', async ({ start }) => {
  const paths = Array.from({ length: 24 }, (_, number) => `/${number}`);
  const routes = { '/': page(`<title>Index</title><h1>Index</h1>${links(...paths)}`) };
  const site = await serve({
    ...routes,
    '*': ({ path }) => page(`<title>Page ${path}</title><h1>${wordsFor(Number(path.slice(1)))}</h1>`),
  });
  const app = await start();
  await createArchive(app, 'Slow');
  await captureSeeds(app, site.url, 0.7);

  await expect(app.capture).toContainText(/[1-9]\d* pages a minute/);
  await expect(app.capture.getByRole('group', { name: 'Latest pages' }).locator('img').first()).toBeVisible();
  await app.pages.first().click();
  await expect(app.replayed.getByRole('heading')).toHaveText('Index');
  await app.press('Stop');
  await expect(app.capture).toContainText('Stopped');
  await app.press(/still to fetch/);
  await expect(app.window.getByRole('dialog')).toContainText(`Found on 127.0.0.1:${site.port}/`);
  await snapshot(app, 'url-list');
  await app.press('Close');

  await app.press('Resume');
  await expect(app.capture).toContainText('Complete', { timeout: 60_000 });
  await expect(app.capture).toContainText('25 pages');
  expect(site.asked().filter((path) => path === '/')).toHaveLength(1);
});

test('a replayed page reaches neither the network nor the app', async ({ start }) => {
  const trap = await leakTrap();
  const site = await serve({ '/': page('<h1>Hostile</h1>') });
  const app = await start();
  await createArchive(app, 'Leaks');
  await captureSeeds(app, site.url);
  await app.pages.first().click();
  await expect(app.replayed.getByRole('heading')).toHaveText('Hostile');

  // The frame around the page has the page's origin and none of replay's rewriting: the best place to escape from.
  const around = app.window.frames().find((frame) => frame.url().endsWith('/frame.html'));
  await around.evaluate(trap.script);
  await expect(around.evaluate('top.sessionStorage.length')).rejects.toThrow('SecurityError');
  await expect(around.evaluate(`top.location.href = '${trap.url}'`)).rejects.toThrow('SecurityError');
  expect(await around.evaluate('typeof stillweb')).toBe('undefined');
  await around.evaluate(
    `self[0].location.href = '${trap.url}'; setTimeout(() => (location.href = '${trap.url}'), 500)`,
  );
  await app.window.waitForTimeout(2000);
  expect(trap.hits()).toBe(0);
  await expect(app.capture).toBeVisible();
});
