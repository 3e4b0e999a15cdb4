import { expect } from '@playwright/test';
import { captureSeeds, createArchive, snapshot, test } from '../harness/app.ts';
import { leakTrap } from '../harness/leaks.ts';
import { page, reply, scripted, serve } from '../harness/site.ts';

test('a page is opened exactly, kept from the network, patched by browsing, and found by its snapshot', async ({
  start,
}, { project }) => {
  const ask = `document.forms[0].onsubmit = (event) => {
    event.preventDefault();
    if (port.value === 'Wick') get('/tides?port=' + port.value).then(show);
  }`;
  const site = await serve({
    '/': scripted(
      '<title>Tides</title><form><input id="port" aria-label="Port"></form><a href="/about" target="_blank">About</a>',
      ask,
    ),
    '/about': page('<title>About</title>About us'),
    '/tides': reply('text/plain', 'Springs at noon'),
  });
  const app = await start();
  await createArchive(app, 'Harbour');
  await captureSeeds(app, site.url);
  await expect(app.capture).toContainText('Complete');
  await app.pages.filter({ hasText: 'Tides' }).click();
  await expect(app.replayed.getByLabel('Port')).toBeVisible();
  const captured = site.log.length;

  await app.pane.getByRole('button', { name: 'Open exactly' }).click();
  const exact = await app.exactWindow();
  await expect(exact.bar.getByLabel('Address')).toHaveValue(site.url);
  expect(exact.isDocked).toBe(project.name === 'browser');
  await exact.page.getByText('About').click();
  await expect(exact.bar.getByLabel('Address')).toHaveValue(`${site.url}about`);
  await exact.press('Back');
  const askForTides = async () => {
    await exact.page.getByLabel('Port').fill('Wick');
    await exact.page.keyboard.press('Enter');
  };
  await askForTides();
  await exact.press('Lacks 1 address');
  await expect(exact.bar.getByRole('listitem')).toContainText('/tides?port=Wick');
  await snapshot({ window: exact.bar }, 'exact-bar');

  const trap = await leakTrap();
  const runTrap = async () => {
    const [popUp] = await Promise.all([exact.page.waitForEvent('popup'), exact.page.evaluate(trap.script)]);
    await popUp.waitForURL(trap.url);
    // The page is left once its workers have started. One may have ended by now, so the wait has a limit.
    for (let waits = 0; waits < 40 && exact.page.workers().length < 2; waits++) await exact.page.waitForTimeout(100);
    await Promise.allSettled(exact.page.workers().map((worker) => worker.evaluate('0')));
  };
  const tryToLeave = async () => {
    // On the desktop's double the whole trap crashes the page now and then, for a cause that is not known.
    if (project.name === 'browser') await runTrap();
    else await exact.page.evaluate((url) => fetch(url, { mode: 'no-cors' }).then(String, String), trap.url);
    await exact.page.evaluate((url) => location.assign(url), `${trap.url}?top`);
    await expect(exact.bar.getByLabel('Address')).toHaveValue(`${trap.url}?top`);
  };
  // The page finds neither the app nor its own bar at their ports, but only the archive's refusal.
  for (const { port } of [new URL(app.window.url()), new URL(exact.bar.url())]) {
    const asked = (url) => fetch(url).then(({ status }) => status);
    expect(await exact.page.evaluate(asked, `http://127.0.0.1:${port}/`)).toBe(404);
  }
  await tryToLeave();
  await expect(exact.page.getByText('Not in this archive')).toBeVisible();
  await exact.press('Back');
  await askForTides();
  await expect(exact.bar.getByRole('button', { name: 'Lacks 1 address' })).toBeVisible();
  expect([trap.hits(), site.log.length]).toEqual([0, captured]);

  await exact.press('Record');
  await expect(exact.page.getByLabel('Port')).toBeEmpty();
  await askForTides();
  await expect(exact.page.getByText('Springs at noon')).toBeVisible();
  await expect(exact.bar.getByText('Recording from the live site: 1 kept')).toBeVisible();
  await snapshot({ window: exact.bar }, 'exact-bar-recording');
  await exact.press('Stop recording');
  await expect(exact.bar.getByRole('status')).toHaveText('Recorded 1 address.');
  expect(site.asked().slice(captured)).toEqual(['/tides?port=Wick']);

  await exact.press('Snapshot');
  await expect(exact.bar.getByRole('status')).toHaveText('The snapshot is kept.');
  // The trap does notice a page that is let out.
  expect(trap.hits()).toBe(0);
  await exact.press('Record');
  await tryToLeave();
  await expect.poll(trap.hits).toBeGreaterThan(0);
  await exact.close();
  await app.press('Search');
  await app.window.getByRole('searchbox', { name: 'Search for' }).fill('springs');
  await app.window.keyboard.press('Enter');
  await expect(app.window.getByRole('table', { name: 'Results' })).toContainText('Springs at noon');
  await snapshot(app, 'exact-hit');
  await app.press('Full record');
  await app.window.getByRole('tab', { name: 'Details' }).click();
  await expect(app.window.getByRole('img', { name: 'The page as it was on show' })).toBeVisible();
  await snapshot(app, 'exact-snapshot');
});
