import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { captureSeeds, createArchive, snapshot, test } from '../harness/app.ts';
import { films, repository } from '../harness/repository.ts';
import { page, reply, serve } from '../harness/site.ts';

test('a repository is harvested, stopped and resumed, and a fixity check misses its WARC', async ({ start, home }) => {
  const source = await repository([...films(5), ...films(2, 'stills')]);
  const app = await start();
  const { window } = app;
  await window.setViewportSize({ width: 1280, height: 720 });
  await createArchive(app, 'Union');
  await app.open('Harvest');
  const address = window.getByLabel('Address of the repository');
  await address.fill(source.site.url);
  await app.press('Harvest');
  await expect(window.getByRole('alert')).toContainText('does not answer in OAI-PMH');
  await snapshot(app, 'harvest-empty');
  await app.press('Dismiss');

  source.interfere = ({ resumptionToken }) => resumptionToken && reply('text/plain', '', { 'Retry-After': '300' }, 503);
  await address.fill(source.url);
  await app.press('Choose a set');
  await window.getByRole('combobox', { name: 'Set' }).selectOption('All films');
  await app.press('Harvest');
  const row = window.getByRole('row', { name: /Film Library/ });
  await expect(row).toContainText('asks for a pause of 5 min');
  await snapshot(app, 'harvest-waiting');
  await window.locator('.job', { hasText: 'Harvesting' }).getByRole('button', { name: 'Stop' }).click();
  await expect(row).toContainText(/2 records.*Not finished/);
  source.interfere = () => {};
  await app.press('Resume');
  await expect(window.getByRole('status').filter({ hasText: '3 records added' })).toBeVisible();
  await expect(row).toContainText('5 records');
  await snapshot(app, 'harvest-done');
  await app.press('5 records');
  await expect(window.getByText('Launch film 4').first()).toBeVisible();
  await snapshot(app, 'harvest-found');

  await app.open('Fixity');
  await app.press('Check now');
  const checks = window.getByRole('table', { name: 'Checks' });
  await expect(checks).toContainText('All whole');
  const warcs = join(
    home,
    'Documents',
    readdirSync(join(home, 'Documents'), { recursive: true }).find((path) => path.endsWith('warcs')),
  );
  const [lost] = readdirSync(warcs).sort();
  rmSync(join(warcs, lost));
  await app.press('Check now');
  await expect(checks).toContainText(/1 file damaged.*All whole/);
  await expect(window.getByRole('tabpanel').getByRole('alert')).toContainText(`${lost} is missing`);
  await window.emulateMedia({ colorScheme: 'dark' });
  await snapshot(app, 'fixity');
});

test('a program is added as an analyser, and its output shows in a record', async ({ start }) => {
  const site = await serve({ '/': page('<title>Harbour</title>', { 'Set-Cookie': 'visit=hunter2' }) });
  const app = await start();
  const { window } = app;
  await window.setViewportSize({ width: 1280, height: 720 });
  await createArchive(app, 'Crates');
  await captureSeeds(app, site.url);
  await expect(app.pages).toHaveCount(1);
  await app.open('Analysers');
  await app.press('Add Unix file');
  await app.press('Try it');
  await expect(window.getByRole('dialog')).toContainText(/JPEG image data.*16x16/);
  await snapshot(app, 'analyser-dialog');
  await app.press('Save');
  await expect(window.getByRole('row', { name: /Unix file/ })).toContainText('file --brief {file}');
  await snapshot(app, 'analysers');

  await window.getByRole('button', { name: /^Catalog/ }).click();
  await window.getByRole('option', { name: /Harbour/ }).click();
  await window.getByRole('tab', { name: 'Details' }).click();
  await expect(window.getByRole('region', { name: 'Unix file' })).toContainText('HTML document');
  const headers = window.getByRole('region', { name: 'HTTP headers' });
  await expect(headers).toContainText('200 OK');
  await expect(headers).not.toContainText('hunter2');
  await snapshot(app, 'technical-metadata');
});
