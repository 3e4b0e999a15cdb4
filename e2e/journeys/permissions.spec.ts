import { expect } from '@playwright/test';
import { snapshot, test } from '../harness/app.ts';
import { openSheet } from '../harness/sheet.ts';
import { page, serve } from '../harness/site.ts';

test('sites go into a collection, get permissions, and keep their row when an address is corrected', async ({
  start,
}) => {
  const site = await serve({
    '/hstory/': page('Not here', {}, 404),
    '*': ({ path }) => page(`<title>The ${path.slice(1, -1)} pages</title>About ${path}`),
  });
  const { app, window, grid, count, click, cell, drop, expectColumn } = await openSheet(
    start,
    'University',
    'OCLC web archiving',
  );
  const dialog = window.getByRole('dialog');
  const heading = (name) => grid.getByRole('columnheader', { name, exact: true });
  const choose = async (command) => {
    await app.press('More to do with seeds');
    await window.getByRole('menuitem', { name: command }).click();
  };
  const lines = ['hstory/,History,Arts,', 'music/,,Arts,Granted', 'union/,Student union,,Refused'];
  const workbook = [
    'URL,Title,Collection,Permission,Pause (seconds)',
    ...lines.map((line) => `${site.url}${line},0`),
  ].join('\n');
  await drop('sites.csv', workbook);
  await app.press('Import 3 seeds');
  await expect(heading('Creator')).toBeAttached();
  await expect(heading('Organisation code')).not.toBeAttached();

  await click(1, 'Address');
  await app.press('Test');
  await expect(app.capture).toContainText('Failed');
  await app.press('Seeds');
  await click(1, 'Address');
  await window.keyboard.type(`${site.url}history/\n`);
  await drop('sites.csv', workbook);
  await expect(dialog).toContainText(`hstory/ is now ${site.url}history/`);
  await app.press('Import 3 seeds');
  await expect(dialog).toBeHidden();
  await expect(grid).toBeFocused();
  await expectColumn('Status', ['Planned', 'Planned', 'Permission refused']);
  await window.keyboard.press('Escape');
  await expect(count).toHaveText('3 seeds');
  await app.press('Capture all');
  await expect(window.getByText('union/ was passed over, since permission was refused')).toBeVisible();
  await expect(app.capture).toContainText('Complete');
  await app.press('Seeds');
  await expectColumn('Status', ['Captured', 'Captured', 'Permission refused']);
  await expectColumn('Site', ['History', 'The music pages', 'Student union']);
  await snapshot(app, 'seeds-three');

  const { x, y, width } = await heading('Site').boundingBox();
  await window.mouse.move(x + width - 3, y + 10);
  await window.mouse.down();
  await window.mouse.move(x + width + 57, y + 10);
  await window.mouse.up();
  await expect(heading('Site')).toHaveCSS('width', `${width + 60}px`);
  await app.press('Choose columns');
  await dialog.getByRole('checkbox', { name: 'Last capture' }).uncheck();
  await dialog.getByLabel('Preset').selectOption('NASA Goddard');
  await expect(dialog.getByRole('checkbox', { name: 'Organisation code' })).toBeChecked();
  await snapshot(app, 'seeds-columns');
  await app.press('Done');
  await expect(heading('Last capture')).not.toBeAttached();

  await window.getByRole('treeitem', { name: /^Arts/ }).click();
  await app.press('Edit collection…');
  await dialog.getByLabel('Name').fill('Humanities');
  await dialog.getByLabel('Description').fill('The faculty’s departments, captured each term.');
  await dialog.getByRole('combobox', { name: 'Access' }).selectOption('Restricted, for all its seeds');
  await snapshot(app, 'collection-record');
  await dialog.getByRole('tab', { name: /Sites/ }).click();
  await expect(dialog.getByRole('checkbox', { checked: true })).toHaveCount(2);
  await snapshot(app, 'collection-sites');
  await dialog.getByRole('tab', { name: 'Settings and schedule' }).click();
  await dialog.getByLabel('Repeat the capture', { exact: true }).selectOption('Every term (four months)');
  await snapshot(app, 'collection-settings');
  await app.press('Save');
  await expect(window.getByRole('region', { name: 'About the collection' })).toContainText(/Restricted.*Every term/);
  await snapshot(app, 'collection-page');

  await app.press('Seeds');
  await expect(count).toHaveText('2 seeds');
  await window.getByLabel('Addresses to capture').fill(`${site.url}drama/`);
  await app.press('Add for later');
  await expectColumn('Collection', ['Humanities', 'Humanities', 'Humanities']);
  await expectColumn('Repeat', ['Every term']);
  await expectColumn('Access', ['Restricted, as its collection']);
  await choose('Who keeps this archive…');
  await dialog.getByLabel('Name of the institution').fill('Northfield Library');
  await snapshot(app, 'institution');
  await app.press('Save');

  await (await cell(1, 'Site')).getByRole('button').click();
  await app.press('Change the permission');
  await dialog.getByRole('combobox', { name: 'Status' }).selectOption('Granted');
  await dialog.getByLabel('Last day').fill('2020-06-30');
  await dialog.getByLabel('Basis').fill('Owner’s permission');
  await dialog.getByLabel('Contact').fill('Ann Example, ann@example.org');
  await dialog
    .locator('input[type=file]')
    .setInputFiles({ name: 'reply.eml', mimeType: '', buffer: Buffer.from('Yes.') });
  await snapshot(app, 'permission');
  await app.press('Save');
  await expect(window.getByRole('region', { name: 'Permission' })).toContainText(/Expired.*reply\.eml/);
  await expect(window.getByRole('region', { name: 'Settings' })).toContainText('hstory');
  await snapshot(app, 'site-permission');
  await app.press('Change the settings');
  await app.press(/^Release/);
  await expect(window.locator('.site-facts')).not.toContainText('hstory');
  await snapshot(app, 'former-address');
  await app.press(/^Take back/);
  await app.press('Cancel');
  await expect(window.getByRole('region', { name: 'Settings' })).toContainText('hstory');

  await window.getByRole('treeitem', { name: /^Humanities/ }).click();
  await app.press('Edit collection…');
  await app.press('Remove…');
  await snapshot(app, 'collection-remove');
  await app.press('Remove the collection');
  await app.press('New collection…');
  await dialog.getByLabel('Name').fill('Sciences');
  await app.press('Save');
  await expect(window.getByRole('treeitem', { name: /^Sciences/ })).toBeVisible();
  await app.press('Overview');
  await app.press('Seeds');
  await expectColumn('Access', ['Restricted', 'Restricted', 'Open', 'Restricted']);

  await click(3, 'Collection');
  await window.keyboard.type('Science\n');
  await expect(await cell(3, 'Collection')).toHaveText('Science');
});
