import { expect } from '@playwright/test';
import { captureSeeds, createArchive, snapshot, test } from '../harness/app.ts';
import { askOai } from '../harness/serving.ts';
import { freePort, links, page, serve } from '../harness/site.ts';

test('serve an archive from the window, find it served after reopening, and stop', async ({ start }) => {
  const site = await serve({ '/': page(`<title>Tides</title>${links('/a')}`), '/a': page('<title>Neap</title>') });
  const app = await start();
  const { window } = app;
  await createArchive(app, 'Harbour');
  await captureSeeds(app, site.url);
  await expect(app.pages).toHaveCount(2);

  await app.open('Serve');
  await window.getByLabel('Who may connect').selectOption('Other computers too');
  await expect(window.getByText('with no password')).toBeVisible();
  await window.getByLabel('Port', { exact: true }).fill(String(site.port));
  await snapshot(app, 'serve-network');
  await window.getByLabel('Who may connect').selectOption('This computer only');
  await app.press('Start serving');
  await expect(window.getByRole('alert')).toContainText('is taken by another program');

  const base = `http://127.0.0.1:${await freePort()}`;
  await window.getByLabel('Port', { exact: true }).fill(new URL(base).port);
  await app.press('Start serving');
  await expect(window.getByRole('textbox', { name: 'OAI-PMH' })).toHaveValue(`${base}/oai`);
  await app.press('Copy the address: OAI-PMH');
  await expect(window.getByText(`Copied ${base}/oai`)).toBeVisible();
  await snapshot(app, 'serve-on');
  const harvested = async () => (await askOai(base, { verb: 'ListRecords', metadataPrefix: 'oai_dc' })).items.length;
  await expect.poll(harvested).toBe(2);
  expect((await fetch(`${base}/record.html`)).status).toBe(404);

  await app.press('Close archive');
  await expect(window.getByRole('button', { name: /New archive/ })).toBeVisible();
  await expect(fetch(base)).rejects.toThrow();
  await app.press(/^Harbour/);
  await expect(window.getByText(`This archive is being served at ${base}/`)).toBeVisible();
  expect(await harvested()).toBe(2);

  await app.open('Serve');
  await app.press('Stop serving');
  await expect(window.getByRole('button', { name: 'Start serving' })).toBeVisible();
  await expect(fetch(base)).rejects.toThrow();
});
