// An archive of 100,000 records, a million captures and 100,000 edits, in the window.
import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { snapshot, test } from '../harness/app.ts';
import { CLI, scratch } from '../harness/scratch.ts';
import { generateArchive } from './generated-archive.js';
import { gaugeOf, scrollThrough } from './window-gauge.ts';

/** Making it takes minutes, so this may name a folder in which it is kept for the next run. */
const path = process.env.STILLWEB_LARGE_ARCHIVE ?? join(scratch(), 'large');
const SMOOTH_MS = 34;
const STALL_MS = 1000;
const PAGE_MS = 500;

test('a large archive opens, scrolls and replays, and no screen stalls', async ({ start, home }) => {
  if (!existsSync(path)) generateArchive(path, { pages: 100_000, words: 30, parts: 9 });
  // The first command that writes upgrades the archive, builds its cache and catalogs it.
  execFileSync(process.execPath, [CLI, 'resume', '--archive', path]);
  writeFileSync(join(home, 'profile', 'settings.json'), JSON.stringify({ recent: [{ path, name: 'Large' }] }));
  const app = await start();
  const { window } = app;
  const gauge = await gaugeOf(app);
  const step = async (name, work) => {
    const figures = await gauge(name, work);
    expect.soft(Math.max(figures.frames.worst, figures.waits.worst), name).toBeLessThan(STALL_MS);
    await snapshot(app, `large-${name}`);
    return figures;
  };
  const scroll = async (name, list) => {
    const { frames } = await step(name, () => scrollThrough(list, 0.6));
    expect.soft(frames.p95, name).toBeLessThanOrEqual(SMOOTH_MS);
  };
  const open = (name) => window.getByRole('navigation').getByRole('button', { name, exact: true }).click();
  // Playwright's own waiting looks ever more seldom, and by role it costs the window much time.
  const shows = (text, selector = 'body') =>
    window.waitForFunction(
      ([wanted, within]) => document.querySelector(within)?.textContent.match(wanted),
      [text, selector],
      { polling: 20, timeout: 20_000 },
    );

  const opened = await step('open', async () => {
    await window.locator('.recent button').click();
    await shows(/100 captures/, '.overview');
  });
  expect.soft(opened.ms).toBeLessThan(2000);
  const site = await step('site', async () => {
    await window.locator('.site-tree [role=treeitem]').first().click();
    await shows(/\d pages/, '.site-crawls');
  });
  expect.soft(site.ms).toBeLessThan(PAGE_MS);
  const overview = await step('Overview', () => open('Overview').then(() => shows(/100 captures/, '.overview')));
  expect.soft(overview.ms).toBeLessThan(PAGE_MS);
  await window.locator('.site-tree [role=treeitem]').first().click();
  await step('capture of the site', () => open('Latest capture').then(() => shows(/Report \d+:/, '.pages')));
  await app.press('Show the whole archive');
  await app.press('All captures');
  await shows(/100,000 pages/, '.pages');
  const pages = window.locator('.pages .virtual');
  await scroll('gallery', pages);
  await pages.press('End');
  await shows(/Report 99999:/, '.pages');
  const replayed = await step('replay', async () => {
    await window.keyboard.press('Enter');
    await shows(/Captured/, '.replay .badge');
  });
  expect.soft(replayed.ms).toBeLessThan(1000);
  await expect(app.replayed.locator('p')).toHaveText(/^(?:[a-z]+ ){29}[a-z]+$/);
  await shows(/Report 99999:/, '.pages');
  await app.pane.getByRole('button', { name: /^Close/ }).click();
  await app.press('Table');
  await scroll('table', pages);
  await window.locator('.pages').getByRole('button', { name: 'Title' }).click();
  await scroll('table by title', pages);

  await step('Seeds', () => open('Seeds').then(() => shows(/site1\.test/)));
  await step('Catalog', () => open('Catalog').then(() => shows(/Report \d+:/, '[aria-label=Records]')));
  await step('a site’s records', async () => {
    await window.locator('[aria-label=Records]').press('ArrowRight');
    await shows(/, page/, '[aria-label=Records]');
  });
  await scroll('queue', window.locator('[aria-label=Records]'));
  await step('save', async () => {
    const record = window.locator('[aria-label=Record]');
    await record.locator('textarea, input[type=text]').first().fill(`Report 0: seen at ${Date.now()}`);
    await window.keyboard.press('Control+s');
    await shows(/Saved/, '[aria-label=Record]');
    await window.waitForTimeout(1000);
  });
  await step('Search', async () => {
    await open('Search');
    await window.getByRole('searchbox', { name: 'Search for' }).fill('report');
    await window.keyboard.press('Enter');
    await shows(/Team \d+.*Report \d+:|Report \d+:.*Team \d+/);
    await window.waitForTimeout(1000);
  });
  for (const name of ['Findings', 'E-prints', 'Deposits'])
    await step(name, () => app.open(name).then(() => window.waitForTimeout(3000)));
});
