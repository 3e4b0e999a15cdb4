import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { unzipSync } from 'fflate';
import { createArchive, snapshot, test } from '../harness/app.ts';
import { byRecord, response, revisit, saved, sha1 } from '../harness/foreign.ts';

const HOME =
  '<title>Harbour Board</title><link rel=stylesheet href=look.css><h1>Tide tables</h1><a href=minutes>Minutes</a>';

test('drop and pick files of other programs, replay them, and export a part', async ({ start, home }) => {
  const app = await start();
  const { window } = app;
  await createArchive(app, 'Harbour');

  const first = byRecord([
    response('http://harbour.test/', HOME),
    response('http://harbour.test/look.css', 'h1 { color: rgb(0, 90, 120) }', { 'Content-Type': 'text/css' }),
    response('http://members.test/', '<title>Members</title>', {}, { 'Stillweb-Access': 'restricted' }),
  ]);
  const dataTransfer = await window.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'first.warc.gz'));
      return transfer;
    },
    [...first],
  );
  await window.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(app.pages).toHaveCount(2);
  await expect(app.capture).toContainText('Imported: 2 seeds');
  await expect(app.pages.first().locator('img')).toBeVisible();
  await app.pages.first().click();
  await expect(app.replayed.getByText('Tide tables')).toHaveCSS('color', 'rgb(0, 90, 120)');
  await snapshot(app, 'imported');

  await app.open('Import');
  await snapshot(app, 'import');
  const second = [
    revisit('http://harbour.test/', { 'WARC-Payload-Digest': sha1(HOME) }),
    response('http://harbour.test/minutes', 'The board met.').subarray(0, -10),
  ];
  await window.locator('input[type=file]').setInputFiles(saved('second.warc', ...second));
  const outcome = window.getByRole('region', { name: 'Last import' });
  await expect(outcome).toContainText('Imported 1 capture and 1 page.');
  await expect(outcome.getByRole('row', { name: /Left out/ })).toContainText(String(second[0].length));
  await snapshot(app, 'import-findings');

  await app.open('Export');
  await snapshot(app, 'export');
  const dialog = window.getByRole('dialog', { name: 'Export' });
  const pagesIn = (name) =>
    Buffer.from(unzipSync(readFileSync(join(home, 'Documents', 'Stillweb', name)))['pages/pages.jsonl']).toString();
  await app.press('Export as WACZ');
  await expect(dialog.getByRole('checkbox', { name: /members.test/ })).not.toBeChecked();
  await snapshot(app, 'export-dialog');
  await app.press('Save');
  await expect(window.getByText('Withheld as restricted: 1 capture.')).toBeVisible();
  expect(pagesIn('Harbour.wacz')).toMatch(/^(?!.*Members).*Harbour Board/s);

  await app.press('Export as WACZ');
  await dialog.getByLabel('What').selectOption('http://members.test/');
  await dialog.getByRole('checkbox', { name: /members.test/ }).check();
  await app.press('Save');
  await expect(window.getByText(/Exported 1 capture to .*Harbour 2.wacz/)).toBeVisible();
  expect(pagesIn('Harbour 2.wacz')).toMatch(/^(?!.*Harbour Board).*Members/s);
});
