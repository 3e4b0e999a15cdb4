// Goes through every screen, and saves those that the manual shows. With STILLWEB_SCREENSHOTS it saves all of them
// there instead, light and dark, and STILLWEB_SITES then sets the size of the archive.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { snapshot, test } from '../harness/app.ts';
import { stillweb } from '../harness/command.ts';
import { ROOT } from '../harness/scratch.ts';
import { serveUniversity } from './university.ts';

const MANUAL = join(ROOT, 'docs', 'manual');

function manualText() {
  const pages = readdirSync(MANUAL).filter((name) => name.endsWith('.md'));
  return pages.map((name) => readFileSync(join(MANUAL, name), 'utf8')).join('');
}

async function buildArchive(home) {
  const { term, urls, sheet } = await serveUniversity(Number(process.env.STILLWEB_SITES ?? 3));
  const [archive, seeds] = [join(home, 'University web'), join(home, 'sites.csv')];
  const settings = {
    recent: [{ path: archive, name: 'University web' }],
    personName: 'Web archive team',
    operator: { url: '', email: '' },
  };
  writeFileSync(join(home, 'profile', 'settings.json'), JSON.stringify(settings));
  writeFileSync(seeds, sheet);
  const run = async (...args) =>
    expect(await stillweb([...args, '--archive', archive], { STILLWEB_PROFILE: join(home, 'profile') })).toMatchObject({
      code: 0,
    });
  await run('capture', seeds);
  await run('review', '--verdict', 'accepted', '--name', 'Web archive team');
  await run('export', '--format', 'bagit', '--out', join(home, 'Autumn deposit'), '--identifier', 'AIP-2031');
  term.isSpring = true;
  await run('capture', seeds);
  await stillweb(['check', '--archive', archive]);
  await run('review', '--verdict', 'rejected', '--name', 'Web archive team', '--seed', urls[2]);
  await run(
    'takedown',
    '--url',
    `${urls[1]}dean`,
    '--asked-by',
    'The school’s office',
    '--reason',
    'It names a student',
  );
  await run('verify');
  await run('backup', '--to', join(home, 'Backup disk'));
  return seeds;
}

test('every screen', async ({ start, home }) => {
  const seeds = await buildArchive(home);
  const app = await start();
  const { window } = app;
  await window.setViewportSize({ width: 1280, height: 720 });
  const shownInManual = manualText();
  async function look(name) {
    await window.mouse.move(640, 2);
    await window.waitForFunction(() => [...document.images].every(({ complete }) => complete));
    if (process.env.STILLWEB_SCREENSHOTS) return snapshot(app, name);
    if (!shownInManual.includes(`pictures/${name}.png`)) return;
    mkdirSync(join(MANUAL, 'pictures'), { recursive: true });
    await window.waitForTimeout(1500);
    // The scratch folder's path means nothing to a reader.
    const hidden = { mask: [window.getByText(home).filter({ visible: true })], maskColor: '#dfe2e2' };
    await window.screenshot({ path: join(MANUAL, 'pictures', `${name}.png`), ...hidden });
  }
  async function lookAtDialog(name, button) {
    await app.press(button);
    await expect(window.getByRole('dialog')).toBeVisible();
    await look(name);
    await window.keyboard.press('Escape');
  }
  async function lookAt(...places) {
    for (const place of places) await app.open(place).then(() => look(place.toLowerCase().replace(' ', '-')));
  }
  const choose = (name) => window.getByRole('treeitem', { name }).first().click();

  await look('welcome');
  await window.locator('.recent button').click();
  await lookAt('Overview');
  await lookAtDialog('period-report', 'Report for a period…');
  await choose('Faculties');
  await look('collection');
  await lookAtDialog('edit-collection', 'Edit collection…');
  await choose('School of Law');
  await look('site');
  await window.getByRole('region', { name: 'Changes' }).getByRole('option', { name: /Fees/ }).click();
  await window.getByRole('region', { name: 'Changes' }).scrollIntoViewIfNeeded();
  await look('site-changes');

  await lookAt('Overview', 'Seeds');
  await lookAtDialog('settings', 'Settings');
  await window.locator('input[type=file]').setInputFiles(seeds);
  await expect(window.getByRole('dialog')).toBeVisible();
  await look('import-seeds');
  await window.keyboard.press('Escape');

  await lookAt('Captures');
  await app.pages.first().click();
  await expect(app.replayed.locator('h1')).toBeVisible();
  await look('replay');
  await lookAtDialog('cite', 'Cite');
  await app.press('Close replay');
  await lookAt('Findings', 'Review');
  await lookAtDialog('sign-off', 'Sign off…');
  await lookAt('Report', 'Compare', 'Catalog');
  await app.open('Search');
  await window.getByRole('searchbox', { name: 'Search for' }).fill('travel fellowship');
  await window.keyboard.press('Enter');
  await expect(window.locator('.hit-title').first()).toBeVisible();
  await look('search');
  await lookAt('Import', 'Harvest', 'E-prints', 'Export', 'Publish', 'Deposits', 'Serve');
  await lookAt('Fixity', 'Back up', 'Trash', 'Takedowns', 'Analysers');
  await lookAtDialog('go-to', /^Go to…/);
  await lookAtDialog('help', 'Help');
});
