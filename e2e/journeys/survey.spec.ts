import { expect } from '@playwright/test';
import { createArchive, snapshot, test } from '../harness/app.ts';
import { page, redirect, reply, serve } from '../harness/site.ts';

const link = (path, words) => `<a href="${path}">${words}</a>`;

test('settings are tried out, seeds surveyed, and suggested pages ticked into the sheet', async ({ start }) => {
  const site = await serve({
    '/robots.txt': reply('text/plain', 'User-agent: *\nDisallow: /closed'),
    '/': page(
      `<title>The Institute</title><input type="search">${link('/phones', 'Staff')}${link('/garden', 'Garden')}${link('/pubs/', 'Read')}`,
    ),
    '/old': redirect('/pubs/'),
    '/phones': page('<title>Phone directory</title>'),
    '/garden': page('<title>Our garden</title>'),
    '/pubs/': page(`<title>Publications</title>${link('annual', 'Annual')}`),
    '/pubs/annual': page('<title>Annual research report</title>'),
  });
  const app = await start();
  await app.window.setViewportSize({ width: 1280, height: 720 });
  const dialog = app.window.getByRole('dialog');
  const press = (name) => dialog.getByRole('button', { name, exact: true }).click();
  await createArchive(app, 'Programme');
  await app.window
    .getByLabel('Addresses to capture')
    .fill(['/', '/old', '/closed', '/gone'].map((path) => site.origin + path).join('\n'));
  await app.press('Add for later');
  await expect(app.window.getByText(/\/gone/).first()).toBeVisible();

  await app.press('Settings');
  const verdict = dialog.getByLabel('Verdict');
  await dialog.getByLabel('Seconds between pages').fill('0');
  expect((await dialog.getByText('Use my sign-in').boundingBox()).height).toBeLessThan(30);
  await dialog.getByLabel('Size limit (MB)').fill('2.5');
  await dialog.getByLabel('From the seed').fill('example.org/news/');
  await dialog.getByLabel('Type an address').fill('example.org/news/2020/big.zip');
  await expect(verdict).toHaveText('Captured Within the scope of the seed');
  await press('Add a rule');
  await app.window.keyboard.type('/news/');
  await expect(dialog).toContainText('Start with the site’s name');
  await dialog.getByRole('listitem').getByRole('textbox').fill('example.org/news/2020');
  // A click beside the dialog loses nothing.
  await app.window.mouse.click(5, 5);
  await expect(verdict).toHaveText('Left out Exclude addresses that start with example.org/news/2020');
  await press('Add a rule');
  const second = dialog.getByRole('listitem').nth(1);
  await second.getByLabel('Include or exclude').selectOption('Include');
  await second.getByLabel('Kind of rule').selectOption('regex');
  await second.getByRole('textbox').fill('(big');
  await expect(dialog.getByRole('alert')).toContainText('cannot be read');
  await expect(dialog.getByRole('button', { name: 'Save' })).toBeDisabled();
  await expect(dialog.getByRole('button', { name: 'Save' })).toBeInViewport({ ratio: 1 });
  await snapshot(app, 'settings');
  await second.getByRole('textbox').fill('big');
  await expect(verdict).toHaveText('Captured Include addresses that match big');
  await second.getByRole('button', { name: 'Move up' }).click();
  await expect(verdict).toContainText('Left out');
  await press('Save');
  await expect(dialog).toHaveCount(0);

  await app.press('Settings');
  await expect(dialog.getByRole('listitem').first().getByRole('textbox')).toHaveValue('big');
  await expect(dialog.getByLabel('Size limit (MB)')).toHaveValue('2.5');
  await dialog.getByRole('button', { name: 'Reset' }).first().click();
  await expect(dialog.getByLabel('Size limit (MB)')).toHaveValue('');
  await press('Cancel');

  await app.press('Survey');
  await press('Start survey');
  await expect(dialog.getByText('Surveyed 4 seeds')).toBeVisible();
  await expect(dialog.getByRole('row')).toContainText([
    /Not Found/,
    /Blocked by robots/,
    /Redirected to .*pubs/,
    /Reachable.*Search form/,
  ]);
  await snapshot(app, 'survey');
  await press('1 failed');
  await expect(dialog.getByRole('row')).toHaveCount(2);
  await press('Done');
  await expect(app.window.getByLabel('The survey could not reach it')).toHaveCount(2);
  await app.window.getByLabel('Show by status').selectOption('Survey had trouble');
  await expect(app.window.getByText('2 of 4 seeds')).toBeVisible();
  await app.window.getByLabel('Show by status').selectOption('Any status');

  await app.window.emulateMedia({ colorScheme: 'dark' });
  await app.press('Suggest seeds');
  await dialog.getByLabel('Home page').fill(site.url);
  await press('Find pages');
  await expect(dialog.getByText('Found 4 pages.')).toBeVisible();
  const pages = dialog.getByRole('listitem');
  await expect(pages).toHaveText([/Annual.*\+ report.*Level 2/, /Publications/, /garden/, /Phone directory.*− phone/]);
  await snapshot(app, 'suggest');
  await dialog.getByRole('textbox', { name: /^Wanted terms/ }).fill('gardens');
  await expect(pages.first()).toContainText('+ gardens');
  await press('Tick all wanted');
  await dialog.getByRole('checkbox', { name: /Annual/ }).check();
  await press('Add 2 seeds');
  await expect(dialog).toHaveCount(0);
  await expect(app.window.getByText(/\/pubs\/annual/).first()).toBeVisible();
});
