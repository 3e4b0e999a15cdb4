import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { readSheet } from 'read-excel-file/node';
import { createArchive, snapshot, test } from '../harness/app.ts';
import { links, page, serve } from '../harness/site.ts';

const TERM_MS = 130 * 86_400_000;
const dayOf = (time) => new Date(time).toLocaleDateString('sv');
const titled = (title, body = '') => page(`<title>${title}</title><h1>${title}</h1>${body}`);

/** Moves the archive's one capture a term into the past, and returns its new time. */
function passTerm(archive) {
  const [crawl] = readdirSync(join(archive, 'crawls'));
  const path = join(archive, 'crawls', crawl, 'settings.json');
  const settings = JSON.parse(readFileSync(path, 'utf8'));
  const startedAt = new Date(Date.parse(settings.startedAt) - TERM_MS);
  writeFileSync(path, JSON.stringify({ ...settings, startedAt }));
  return startedAt;
}

test('two collections go through two terms, and the report totals them', async ({ start, home }) => {
  let isSpring = false;
  const site = await serve({
    '/law/': () => titled('Law', links('fees', isSpring ? 'moot' : 'dean')),
    '/law/fees': () => titled('Fees', isSpring ? 'Fees have risen' : 'Fees are frozen'),
    '/law/dean': () => (isSpring ? page('Not found', {}, 404) : titled('The dean’s welcome')),
    '/law/moot': titled('Moot court'),
    '/music/': () => (isSpring ? page('Not found', {}, 404) : titled('Music')),
    '/choir/': titled('Choir'),
  });
  const rows = [
    'Site name,URL,Collection,Frequency,Seconds between pages,Access',
    `School of Law,${site.url}law/,Faculties,Termly,0,`,
    `School of Music,${site.url}music/,Faculties; Societies,Termly,0,`,
    `Chamber choir,${site.url}choir/,Societies,Termly,0,Restricted`,
  ];
  writeFileSync(join(home, 'sites.csv'), rows.join('\n'));

  let app = await start();
  const card = (name) => app.window.getByRole('region', { name, exact: true });
  const expectWork = (name, count) => expect(card(name).getByRole('heading')).toHaveText(`${count} ${name}`);
  const choose = (name) => app.window.getByRole('treeitem', { name }).first().click();
  const saveInHome = async () => {
    await app.window.getByLabel('Save it in').fill(join(home, 'out'));
    await app.press('Save');
  };
  await createArchive(app, 'University');
  await app.window.locator('input[type=file]').setInputFiles(join(home, 'sites.csv'));
  await app.press('Import 3 seeds');
  await app.press('Capture all');
  await expect(app.capture).toContainText('Complete');
  await app.open('Overview');
  await expectWork('To review', 3);

  await card('To review').getByRole('button', { name: 'School of Law' }).click();
  await app.press('Sign off…');
  await app.window.getByLabel(/^Verdict on/).selectOption('Accept');
  await app.window.getByLabel('Your name').fill('Curator');
  await app.press('Sign off');
  await choose('Faculties');
  await expectWork('To review', 1);
  await expectWork('To deposit', 1);
  await app.press('Go to Deposits');
  await app.press('Deposit what is new…');
  await saveInHome();
  await expect(app.window.getByRole('table', { name: 'Exports' })).toBeVisible();
  await app.quit();

  const autumn = passTerm(join(home, 'Documents', 'Stillweb', 'University'));
  isSpring = true;
  app = await start();
  await app.press(/University/);
  await expectWork('Due', 3);
  await expectWork('To deposit', 0);
  await snapshot(app, 'overview-due');
  await choose('Faculties');
  await app.press('Capture 2 sites');
  await expect(app.capture).toContainText('Failed');
  await expect(app.capture).toContainText('Complete');
  await choose('Societies');
  await expectWork('Due', 1);
  await expect(card('Failed or incomplete')).toContainText('School of Music');
  await snapshot(app, 'overview-collection');

  await choose('School of Law');
  const captures = app.window.getByRole('table', { name: 'Captures of this site' }).getByRole('row');
  await expect(captures).toHaveText([/Verdict/, /Not reviewed.*Not deposited/, /Accepted.*Deposited/]);
  const changes = app.window.getByRole('listbox', { name: 'Compared pages' }).getByRole('option');
  await expect(changes.first()).toContainText('The dean’s welcome');
  await expect(changes.last()).toContainText('Moot court');
  await snapshot(app, 'site-after-two-terms');

  await app.open('Overview');
  await app.press('Report for a period…');
  await app.window.getByLabel('First day').fill(dayOf(autumn));
  await app.window.getByLabel('Last day').fill(dayOf(Date.now()));
  const figures = app.window.getByRole('table', { name: 'Figures by collection' });
  await expect(figures.getByRole('row', { name: /Total/ }).getByRole('cell').nth(2)).toHaveText('5');
  await snapshot(app, 'period-report');
  await app.press('Save as a workbook…');
  await app.window.getByLabel('File name').fill('Year');
  await saveInHome();
  await expect(app.window.getByText('It counts 1 restricted site without name or address.')).toBeVisible();
  const sheet = (name) => readSheet(join(home, 'out', 'Year.xlsx'), name);
  // The fifth figure is the room on disk.
  expect((await sheet('Collections')).slice(1).map((row) => row.toSpliced(5, 1))).toEqual([
    ['Faculties', 2, 2, 4, 7, 1, 1, 0, 2, 1],
    ['Societies', 2, 2, 3, 2, 1, 0, 0, 2, 0],
    ['Total', 3, 3, 5, 8, 1, 1, 0, 3, 1],
  ]);
  expect(JSON.stringify([await sheet('Sites'), await sheet('Captures')])).not.toMatch(/choir/i);
});
