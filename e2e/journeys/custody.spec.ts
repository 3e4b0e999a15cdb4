import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { snapshot, test } from '../harness/app.ts';
import { stillweb } from '../harness/command.ts';
import { links, page, serve } from '../harness/site.ts';

test('deposit what is new, note its identifier, and back the archive up twice', async ({ start, home }) => {
  const site = await serve({ '/a/': page(links('more')), '/a/more': page('More'), '/b/': page('B') });
  const folder = join(home, 'Harbour');
  await stillweb(['capture', `${site.url}a/`, `${site.url}b/`, '--archive', folder, '--delay', 0]);
  await stillweb([
    'review',
    '--verdict',
    'accepted',
    '--name',
    'Curator',
    '--seed',
    `${site.url}a/`,
    '--archive',
    folder,
  ]);
  const app = await start();
  const { window } = app;
  await app.press(/^Open an archive/);
  await window.getByRole('dialog').getByRole('textbox').fill(home);
  await window
    .getByRole('dialog')
    .getByRole('button', { name: /Harbour/ })
    .click();

  await app.open('Deposits');
  await expect(window.getByText('Not yet deposited: 2 captures')).toBeVisible();
  await app.press('Deposit what is new…');
  await window.getByLabel('Save it in').fill(join(home, 'out'));
  await snapshot(app, 'deposit-new');
  await app.press('Save');
  await window.getByText('Not yet deposited: 1 capture').click();
  await expect(window.getByRole('table', { name: 'Not yet deposited' })).toContainText('/b/');
  const identifier = window.getByLabel(/^Repository’s identifier of/);
  await identifier.fill('ark:/99999/fk4');
  await identifier.press('Enter');
  await snapshot(app, 'deposits');

  await app.open('Back up');
  await app.press('Back up…');
  await window.getByLabel('Back up to').fill(join(home, 'disk'));
  await snapshot(app, 'backup-folder');
  await window.getByRole('dialog').getByRole('button', { name: 'Back up', exact: true }).click();
  await app.press('Back up again');
  await expect(window.getByRole('table', { name: 'Backups' }).getByText('Verified')).toHaveCount(2);
  await snapshot(app, 'backups');
  expect(existsSync(join(home, 'disk', 'stillweb.json'))).toBe(true);
  expect((await stillweb(['exports', '--archive', join(home, 'disk')])).out).toContain('deposit ark:/99999/fk4');
});
