import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { Archive } from '../../electron/archive/archive.ts';
import { Workspace } from '../../electron/engine/workspace.ts';
import { seedRow } from '../../shared/api/seeds.ts';
import { snapshot, test } from '../harness/app.ts';
import { capture, newProfile } from '../harness/capture.ts';
import { onePageWarc } from '../harness/one-page-warc.ts';
import { links, page, serve } from '../harness/site.ts';

const titled = (title, body = '') => page(`<title>${title}</title><h1>${title}</h1>${body}`);

/** Captures a town's site twice, with two seeds below it, one of which is restricted. */
async function twoTerms() {
  const site = await serve({
    '/': titled('Town', links('hours', 'fair', 'choir/', 'clinic/')),
    '/hours': titled('Hours', 'Open on Monday'),
    '/fair': titled('Fair &lt;b&gt;'),
    '/choir/': titled('港町合唱団', links('songs')),
    '/choir/songs': titled('Songs'),
    '/clinic/': titled('Clinic', 'Dr Gull'),
  });
  const rows = [
    { url: site.url, extra: { Collection: 'Government' } },
    { url: `${site.url}choir/`, extra: { Collection: 'Societies' } },
    { url: `${site.url}clinic/`, columns: { access: 'Restricted' } },
  ];
  const urls = rows.map(({ url }) => url);
  const { folder } = await capture(urls);
  // Replay tells captures apart by the second.
  const firstEnded = Date.now();
  await expect.poll(() => Date.now() - firstEnded, { intervals: [100] }).toBeGreaterThan(1000);
  Object.assign(site.routes, {
    '/': titled('Town', links('hours', 'news', 'choir/', 'clinic/')),
    '/hours': titled('Hours', 'Open on Sunday'),
    '/news': titled('News'),
    '/clinic/': titled('Clinic', 'Dr Tern'),
  });
  await capture(urls, { folder });
  const workspace = await Workspace.open(await Archive.write(folder), newProfile());
  workspace.changeSeeds(
    [],
    rows.map((row) => seedRow.parse(row)),
  );
  await workspace.close();
  return folder;
}

test('a site’s page leads to its captures and changes, and a collection narrows the screens', async ({
  start,
  home,
}) => {
  const settings = { operator: { url: '', email: '' }, recent: [{ path: await twoTerms(), name: 'Terms' }] };
  writeFileSync(join(home, 'profile', 'settings.json'), JSON.stringify(settings));
  const app = await start();
  const { window, pane } = app;
  const tree = window.getByRole('treeitem');
  const dialog = window.getByRole('dialog');
  const command = async (typed, found) => {
    await window.keyboard.press('Control+K');
    await dialog.getByRole('combobox').fill(typed);
    await expect(dialog.getByRole('option').first()).toHaveText(found);
    await window.keyboard.press('Enter');
  };
  await app.press(/^Terms/);
  await expect(tree).toHaveText(['Government1', 'Town', 'Societies1', '港町合唱団', 'In no collection1', 'Clinic']);

  await test.step('the digest has the vanished page first, and is saved without the restricted one', async () => {
    await tree.filter({ hasText: 'Town' }).click();
    const compared = window.getByRole('listbox', { name: 'Compared pages' }).getByRole('option');
    await expect(compared).toHaveText([/Fair <b>Vanished/, /Changed/, /Changed/, /NewsNew/]);
    await snapshot(app, 'site');
    await app.press('Save changes…');
    await dialog.getByLabel('Save it in').fill(home);
    await app.press('Save');
    await expect(window.getByText('Withheld as restricted: 1 page.')).toBeVisible();
    const digest = readFileSync(join(home, 'Changes to Town.html'), 'utf8');
    expect(digest).toMatch(/Vanished: 1 page.*Fair &.*Changed: 1 page.*Hours.*New: 1 page.*News/s);
    expect(digest).not.toMatch(/clinic|<b>/i);
  });

  await test.step('a capture opens its own versions, and all the pages that its seed counts', async () => {
    const earlier = window.getByRole('table', { name: 'Captures of this site' }).getByRole('row').last();
    await expect(earlier).toContainText('6 pages');
    await earlier.getByRole('button').first().click();
    await expect(app.pages).toHaveCount(6);
    await app.pages.filter({ hasText: 'Hours' }).click();
    await expect(app.replayed.getByText('Open on Monday')).toBeVisible();
    await pane.getByRole('button', { name: 'Compare' }).click();
    await expect(dialog.getByRole('insertion')).toHaveText('Sunday');
    await snapshot(app, 'compare-versions');
    await app.press('Close');
    await app.press('Close replay');
  });

  await test.step('a collection narrows the capture and the export', async () => {
    await tree.filter({ hasText: 'Societies' }).click();
    await app.open('Captures');
    await expect(app.pages).toHaveText([/港町合唱団/, /Songs/]);
    await command('export mods', /^Export as MODS/);
    await expect(dialog.getByLabel('What').locator(':checked')).toHaveText('Societies');
    await app.press('Cancel');
    await expect(dialog).toBeHidden();
  });

  await test.step('Ctrl+K finds a site by the middle of its name, a record by its number, and commands', async () => {
    await command('合唱', /港町合唱団.*Site$/);
    await expect(window.getByRole('heading', { name: '港町合唱団' })).toBeVisible();
    await app.open('Overview');
    await command('1', /[^…]Record 1$/);
    await expect(window.getByRole('region', { name: 'Record', exact: true })).toContainText('No. 1');
    await command('bulk', /^Bulk edit/);
    await app.press('Cancel');
    await expect(dialog).toBeHidden();
    await command('defaults', /^Change the defaults/);
    await app.press('Cancel');
    await expect(dialog).toBeHidden();
    await command('your name', /^Your name/);
    await dialog.getByLabel('Your name').fill('Ada Quill');
    await app.press('Continue');
    await expect(dialog).toBeHidden();
    await command('check fix', /^Check fixity/);
    await expect(window.getByRole('table', { name: 'Checks' })).toContainText('Ada Quill');
  });

  await test.step('an import is listed under the date of its content', async () => {
    await app.open('Import');
    const file = { name: 'old.warc', mimeType: 'application/warc', buffer: Buffer.from(onePageWarc('Old tides')) };
    await window.locator('input[type=file]').setInputFiles(file);
    await app.press('Show the pages');
    await expect(app.pages).toHaveText([/Old tides/]);
    await expect(window.getByLabel('Which capture').getByRole('option').last()).toHaveText(/2020.*imported$/);
  });
});
