import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { createArchive, snapshot, test } from '../harness/app.ts';
import { essay, files, listed, paper, talk } from '../harness/papers.ts';
import { freePort, serve } from '../harness/site.ts';

test('a librarian harvests two sites, reviews, splits and joins, and exports citations', async ({ start, home }) => {
  const tides = paper(1, 'Tides of Small Lakes', 'Ann Example and Bo Sample');
  const site = await serve(
    listed({
      '/tides.pdf': files.pdf(tides),
      '/tides.dvi': files.dvi(tides),
      '/ice.pdf': files.pdf(paper(2, 'Ice on Rivers', 'Ann Example and Cy Test')),
      '/talk.pdf': files.pdf(talk('Tides of Small Lakes', 'Ann Example')),
      '/notes.pdf': files.pdf(essay(3, 'Some Thoughts', 'Bo Sample')),
    }),
  );
  const app = await start();
  const { window, press } = app;
  const tab = (name) => window.getByRole('tab', { name }).click();
  const works = window.getByRole('tabpanel').getByRole('listbox', { name: 'Works' }).getByRole('option');
  const inDialog = window.getByRole('dialog').getByRole('listbox').getByRole('option');
  const inspector = window.getByRole('region', { name: 'Work', exact: true });
  await createArchive(app, 'Papers');
  await press('Settings');
  await window.getByLabel('Retries').fill('0');
  await window.getByLabel('Seconds between pages').last().fill('0');
  await press('Save');
  await app.open('E-prints');
  await snapshot(app, 'eprints-empty');
  await press('Add sites');
  await window.getByLabel('Researchers’ sites').fill(`${site.url}\nhttp://127.0.0.1:${await freePort()}/`);
  await press('Add sites');
  await press('Harvest');

  await expect(window.getByRole('region', { name: 'Harvest' })).toContainText(
    ['5 found', '0 already known', '5 fetched', '0 failed', '1 rejected', '1 to review', '1 merged', '2 kept'].join(''),
  );
  await expect(window.getByRole('button', { name: 'Try 1 site again now' })).toBeVisible();
  await snapshot(app, 'eprints-sites');
  await press('1 rejected');
  await inDialog.click();
  await expect(inspector).toContainText('laid out as slides');

  await tab('To review');
  await expect(inspector).toContainText('Some Thoughts');
  await expect(inspector.getByAltText('Page 1 of 2')).not.toHaveJSProperty('naturalWidth', 0);
  await snapshot(app, 'eprints-review');
  await press('Keep');
  await expect(window.getByText('Nothing waits for review')).toBeVisible();

  await tab('Works');
  await works.filter({ hasText: 'Tides' }).click();
  await expect(inspector.getByRole('list', { name: 'Sources' }).getByRole('listitem')).toHaveCount(2);
  await snapshot(app, 'eprints-works');
  await inspector.getByRole('button', { name: 'Split off' }).last().click();
  await expect(works).toHaveCount(4);
  await press('Join…');
  await window.getByLabel('Find the other work').fill('dvi');
  await expect(inDialog).toHaveCount(1);
  await inDialog.click();
  await snapshot(app, 'eprints-join');
  await press('Join');
  await expect(works).toHaveCount(3);

  await inspector.getByRole('button', { name: 'Ann Example' }).click();
  await expect(works).toHaveCount(2);
  await expect(window.getByRole('group', { name: 'Co-authors' })).toContainText('Cy Test');
  await press('Export citations');
  await window.getByLabel('Save it in').fill(home);
  await press('Save');
  await expect(window.getByText('Exported 2 records')).toBeVisible();
  expect(readFileSync(join(home, 'E-prints.bib'), 'utf8')).toContain('author = {Example, Ann and Test, Cy}');
  await press('Search full text');
  await expect(window.getByText('3 records').first()).toBeVisible();
});
