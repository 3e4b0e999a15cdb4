import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { makeCertificate } from '../../electron/capture/network/certificate.ts';
import { captureSeeds, createArchive, snapshot, test } from '../harness/app.ts';
import { stillweb } from '../harness/command.ts';
import { freePort, page, serve } from '../harness/site.ts';

test('bad seeds each get their reason, and the good one beside them is captured', async ({ start }) => {
  const good = await serve({ '/': page('<title>&lt;b&gt;Good&lt;/b&gt;</title>') });
  const untrusted = await serve({ '/': page('<title>Own certificate</title>') }, { tls: await makeCertificate() });
  const dead = `http://127.0.0.1:${await freePort()}/`;
  const app = await start();
  await createArchive(app, 'Mixed');
  await captureSeeds(app, ['not an address', good.url, dead, untrusted.url].join('\n'));

  await expect(app.window.getByText('“not an address” is not a web address')).toBeVisible();
  await expect(app.capture.getByRole('alert')).toHaveText([/does not answer/, /certificate .* is self-signed/]);
  await expect(app.pages).toHaveText([/<b>Good<\/b>/]);
  await snapshot(app, 'failures');

  await app.press('Seeds');
  await expect(app.window.getByLabel('Addresses to capture')).toHaveValue('not an address');
  await snapshot(app, 'seeds');
  const row = (url) => app.window.getByRole('row').filter({ hasText: url });
  await row(dead).getByRole('rowheader').click();
  await app.press('Remove rows');
  await expect(row(dead)).toHaveCount(0);
  await app.press('Undo');
  await expect(row(dead)).toContainText('Failed');

  await row(untrusted.url).getByRole('rowheader').click();
  await app.window.getByRole('button', { name: 'Settings', exact: true }).last().click();
  await app.window.getByRole('dialog').getByLabel('Check the site’s certificate').uncheck();
  await app.press('Save');
  await expect(row(untrusted.url)).toContainText('certificate not checked');
  await app.press('Capture 1 seed');
  await expect(app.pages.filter({ hasText: 'Own certificate' })).toBeVisible();
});

test('a folder that cannot be used is refused with the cause', { tag: '@any-host' }, async ({ start, home }) => {
  const newer = join(home, 'Documents', 'From the future');
  mkdirSync(newer);
  writeFileSync(join(newer, 'stillweb.json'), '{"format": 99}');
  writeFileSync(join(home, 'a-file'), '');
  const app = await start();

  await app.press(/Open an archive/);
  await app.press(/From the future/);
  await expect(app.window.getByRole('alert')).toContainText('newer Stillweb');
  await snapshot(app, 'open-dialog');
  await app.press('Cancel');

  await app.press(/New archive/);
  await app.window.getByLabel('Name').fill('Nowhere');
  await app.window.getByLabel('Keep it in').fill(join(home, 'a-file'));
  await app.press('Create');
  await expect(app.window.getByRole('alert')).toContainText('a file is where a folder should be');
  await expect(app.window.getByLabel('Name')).toHaveValue('Nowhere');
});

test('a damaged journal is named under Fixity, and its loss is accepted after a warning', { tag: '@any-host' }, async ({
  start,
  home,
}) => {
  const [archive, note] = [join(home, 'Documents', 'Damaged'), join(home, 'note.txt')];
  writeFileSync(note, 'A note');
  await stillweb(['import', note, '--archive', archive]);
  appendFileSync(join(archive, 'journal.jsonl'), 'no entry\n');
  const app = await start();
  await app.press(/Open an archive/);
  await app.press(/Damaged/);
  await app.open('Fixity');

  const notice = app.window.getByRole('tabpanel').getByRole('alert');
  await expect(notice).toContainText('journal.jsonl is damaged');
  await app.press('Accept the loss…');
  await expect(app.window.getByRole('dialog')).toContainText('will then be open');
  await app.press('Accept the loss');
  await expect(app.window.getByText('1 loss accepted.')).toBeVisible();
  await expect(notice).toHaveCount(0);
});
