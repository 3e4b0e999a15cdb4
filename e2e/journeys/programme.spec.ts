import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { captureSeeds, createArchive, snapshot, test } from '../harness/app.ts';
import { links, page, scripted, serve, wordsFor } from '../harness/site.ts';

function siteOf(count) {
  const paths = Array.from({ length: count }, (_, number) => `/${number % 2 ? 'calendar' : 'news'}/${number}`);
  return serve({
    '/': page(`<title>Index</title>${links(...paths)}`),
    '*': ({ path }) => page(wordsFor(Number(path.split('/')[2]))),
  });
}

async function addForLater(app, address) {
  await app.window.getByLabel('Addresses to capture').fill(address);
  await app.press('Add for later');
  await expect(app.window.getByRole('grid')).toContainText(new URL(address).host);
}

async function choose(app, command) {
  await app.press('More to do with seeds');
  await app.window.getByRole('menuitem', { name: command }).click();
}

test('the operator is asked for once, and a test capture is estimated and discarded', { tag: '@any-host' }, async ({
  start,
  home,
}) => {
  rmSync(join(home, 'profile', 'settings.json'));
  const site = await siteOf(4);
  const app = await start();
  await createArchive(app, 'Trial');
  await addForLater(app, site.url);
  await app.press('Test');
  await app.window.getByLabel('Your e-mail address').fill('no address');
  await app.press('Continue');
  await expect(app.window.getByRole('alert')).toContainText('Write the e-mail address like');
  await app.window.getByLabel('Your e-mail address').fill('web@library.example');
  await snapshot(app, 'operator');
  await app.press('Continue');

  await expect(app.capture).toContainText('in full: 5 pages');
  await snapshot(app, 'test-capture');
  await app.press('Discard');
  await snapshot(app, 'discard-test');
  await app.press('Discard the test');
  await expect(app.window.getByText('Nothing has been captured yet')).toBeVisible();
  await captureSeeds(app, site.url);
  await expect(app.capture).toContainText('Complete');
  await app.pages.first().click();
  await app.press('Show its record');
  await expect(app.window.getByRole('textbox', { name: 'Title', exact: true })).toBeFocused();
  expect(new Set(site.log.map(({ headers }) => headers.from))).toEqual(new Set(['web@library.example']));
});

test('a capture is paused, loses a pattern from its queue, and goes on', { tag: '@any-host' }, async ({ start }) => {
  const site = await siteOf(30);
  const app = await start();
  await createArchive(app, 'Queue');
  await captureSeeds(app, site.url, 0.4);
  await expect(app.capture).toContainText('still to fetch');
  await expect(app.pages.first()).toBeVisible();
  // The second click would land on Resume.
  await app.window.getByRole('button', { name: 'Pause' }).dblclick({ delay: 150 });
  await expect(app.capture).toContainText('Paused');
  await captureSeeds(app, `${site.url}later`);
  await expect(app.window.getByText('later is waiting for its turn')).toBeVisible();
  await snapshot(app, 'waiting-capture');
  await app.press('Remove');
  await expect(app.window.getByText('waiting for its turn')).toBeHidden();
  await app.press(/still to fetch/);
  await app.window.getByLabel('Exclude addresses that contain').fill('/calendar/');
  await expect(app.window.getByRole('dialog')).toContainText(/would remove 1\d addresses/);
  await snapshot(app, 'exclude');
  await app.press('Exclude');
  // Closing is no decision against the capture, so it is offered again.
  await app.press('Close archive');
  await snapshot(app, 'stop-capture');
  await app.press('Stop and close');
  await app.press(/Queue.*Capture to resume/);
  await app.press('Resume');
  await expect(app.capture).toContainText('Complete');
  await expect(app.capture).toContainText(/1\d excluded by a rule/);
  expect(site.asked()).not.toContain('/calendar/29');
});

test('the next start offers to resume a killed capture, and a repeat capture that was missed', async ({
  start,
  home,
}) => {
  const site = await siteOf(20);
  let app = await start();
  await createArchive(app, 'Termly');
  await choose(app, 'Defaults for this archive…');
  await app.window
    .getByRole('dialog')
    .getByLabel('Repeat the capture', { exact: true })
    .selectOption('Every term (four months)');
  await app.press('Save');
  await captureSeeds(app, site.url, 0.3);
  await expect(app.pages.nth(6)).toBeAttached();
  app.kill('SIGKILL');
  await app.quit();

  const crawls = join(home, 'Documents', 'Stillweb', 'Termly', 'crawls');
  const settings = join(crawls, readdirSync(crawls)[0], 'settings.json');
  const lastYear = new Date(Date.now() - 365 * 86_400_000).toISOString();
  writeFileSync(settings, JSON.stringify({ ...JSON.parse(readFileSync(settings, 'utf8')), startedAt: lastYear }));
  app = await start();
  await app.press(/Termly.*Capture to resume/);
  await expect(app.capture).toContainText('Interrupted');
  await expect(app.capture).toContainText(/on disk[1-9]/);
  await snapshot(app, 'interrupted');
  await app.press('Resume');
  await expect(app.capture).toContainText('Complete');
  await expect(app.capture).toContainText('21 pages');
  await expect(app.window.getByRole('button', { name: 'Capture now' })).toBeVisible();
  await app.press('Seeds');
  await app.press('Capture all');
  await expect(app.window.getByText('has been due since')).toBeHidden();
  await expect(app.window.getByLabel('Which capture').getByRole('option')).toHaveText([/21 pages$/, /21 pages$/]);
});

test('a site is signed in to in a visible browser, and recorded by hand', async ({ start }) => {
  // The log-in page does by itself what a person would.
  const gate = scripted('Sign in', `document.cookie = 'id=1'; location.reload()`);
  const site = await serve({ '/': ({ headers }) => (headers.cookie ? page('<title>Members</title>Inside') : gate) });
  const app = await start();
  await createArchive(app, 'Members');
  await addForLater(app, site.url);
  await choose(app, 'Sign in…');
  await snapshot(app, 'sign-in');
  await app.press('Sign in with a browser');
  await expect.poll(() => site.log.some(({ headers }) => headers.cookie)).toBe(true);
  await app.press('I have signed in');
  await expect(app.window.getByText('Your sign-in is kept for 1 seed.')).toBeVisible();

  await choose(app, 'Record by hand');
  await expect(app.pages).toHaveText([/Members/]);
  await expect(app.pages.getByLabel('Restricted')).toBeVisible();
  await expect(app.capture).not.toContainText('Complete');
  await snapshot(app, 'by-hand');
  await app.press('Finish recording');
  await expect(app.capture).toContainText('Complete');
});
