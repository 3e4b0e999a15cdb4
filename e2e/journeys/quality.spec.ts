import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { goTo, snapshot, test } from '../harness/app.ts';
import { faultySite } from '../harness/faulty-site.ts';
import { files, paper } from '../harness/papers.ts';
import { serve } from '../harness/site.ts';

/** An archive whose seeds are set up, which the first screen offers. */
function prepareArchive(home, seeds) {
  const path = join(home, 'Harbour');
  mkdirSync(path);
  writeFileSync(join(path, 'stillweb.json'), JSON.stringify({ format: 1, name: 'Harbour' }));
  const entries = seeds.map(({ url, columns, ...settings }) => {
    return { id: url, at: '', author: '', kind: 'seed', key: url, value: { url, settings, columns }, replaced: null };
  });
  writeFileSync(join(path, 'journal.jsonl'), entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
  const profile = { operator: { url: '', email: '' }, recent: [{ path, name: 'Harbour' }] };
  writeFileSync(join(home, 'profile', 'settings.json'), JSON.stringify(profile));
  return join(path, 'warcs');
}

test('a capture with a fault of each kind is checked, patched and signed off', async ({ start, home }) => {
  const { site, other, shop, seeds, mend } = await faultySite();
  const library = await serve({ '/soundings.pdf': files.pdf(paper(1, 'Soundings of the Bay', 'Ann Example')) });
  const restricted = { url: `${library.url}soundings.pdf`, delayMs: 0, columns: { access: 'Restricted' } };
  const warcs = prepareArchive(home, [...seeds, restricted]);
  const app = await start();
  const { window } = app;
  const findings = window.locator('.quality-findings > article');
  const finding = (title) => window.getByRole('article', { name: title });
  const titles = () => findings.evaluateAll((cards) => cards.map((card) => card.ariaLabel));
  const choose = (title, name) => finding(title).getByRole('button', { name }).click();

  const endings = () =>
    readFileSync(join(home, 'profile', 'stillweb.log'), 'utf8').split('The capture has ended').length - 1;

  await app.press(/Harbour/);
  await app.press('Capture all');
  await expect(app.capture.getByRole('button', { name: 'Try again' })).toBeVisible();
  await app.open('Findings');

  await test.step('all faults are found, the worst first, with no request to the sites', async () => {
    await expect(finding('1 link lies beyond level 1')).toBeVisible();
    const asked = site.log.length + other.log.length;
    await app.press('Check replay');
    // The check belongs to the engine, and a window that is loaded again must still learn of its end.
    await expect(window.getByRole('navigation').getByText('Checking replay')).toBeVisible();
    await window.reload();
    await app.open('Findings');
    await expect(window.getByText('Replay checked for 10 pages')).toBeVisible();
    await snapshot(app, 'quality-findings');
    expect(await titles()).toEqual([
      `127.0.0.1:${other.port}: 1 file is out of scope`,
      '1 page was blocked',
      '1 file was cut short',
      '1 file was never asked for',
      '1 page shows less in replay',
      '1 file is broken on the live site',
      '1 link lies beyond level 1',
      '1 page is an error page that answers 200',
      '1 page needs a plug-in',
      'The limit of 2 pages held back 1 address',
      'Crawler trap: a redirect loop was left',
    ]);
    expect(site.log.length + other.log.length).toBe(asked);
  });

  await test.step('a number leads to its pages, and a page to its replay', async () => {
    await choose('broken on the live site', 'on 4 pages');
    await window.getByRole('option', { name: /\/maps/ }).click();
    await expect(app.replayed.getByRole('heading', { name: 'Maps' })).toBeVisible();
    await snapshot(app, 'quality-replay');
    await app.press('Close replay');
  });

  await test.step('the contact sheet has the worst page first', async () => {
    await window.getByRole('tab', { name: 'Review' }).click();
    const first = window.getByRole('listbox', { name: 'Pages, the worst first' }).getByRole('option').first();
    await expect(first).toContainText('Tides');
    await expect(first.locator('img')).toHaveCount(2);
    await snapshot(app, 'quality-review');
  });

  await test.step('the large view is worked by keys, and its flags and notes show on the sheet', async () => {
    const sheet = window.getByRole('listbox', { name: 'Pages, the worst first' });
    const view = window.getByRole('dialog');
    const keys = async (...names) => {
      for (const name of names) await window.keyboard.press(name);
    };
    await sheet.press('Space');
    await expect(view.getByRole('heading')).toHaveText('Tides');
    await keys('ArrowLeft', 'f', 'n');
    await window.keyboard.type('The figures are gone');
    await expect(view.getByRole('slider')).toHaveValue('40');
    await snapshot(app, 'quality-large-view');
    await keys('Control+Enter');
    await expect(view.getByRole('textbox')).toHaveValue('');
    await keys('f', 'f', 'ArrowUp');
    await expect(view.getByRole('textbox')).toHaveValue('The figures are gone');
    await keys('n', 'End', '!', 'Escape');
    await expect(sheet.getByRole('option').first()).toContainText('The figures are gone!');
    await expect(sheet.getByRole('img', { name: 'Flagged' })).toHaveCount(1);
    await snapshot(app, 'quality-flagged');
  });

  await test.step('a document is on it too, and is read in the pane', async () => {
    await window.getByLabel('Which seed').selectOption(restricted.url);
    await window.getByRole('option', { name: /application\/pdf/ }).click();
    await expect(app.pane.getByAltText(/^Page 1 of/)).not.toHaveJSProperty('naturalWidth', 0);
    await snapshot(app, 'quality-document');
    await goTo(app, `${site.url}maps`);
    await expect(app.replayed.getByRole('heading', { name: 'Maps' })).toBeVisible();
    await expect(app.pane.getByRole('group', { name: 'Document' })).toHaveCount(0);
    await app.press('Close replay');
    await window.getByRole('tab', { name: 'Findings' }).click();
  });

  await test.step('the remedies leave it clean, and closed WARCs as they were', async () => {
    const closed = readdirSync(warcs).map((name) => [name, readFileSync(join(warcs, name))]);
    mend();
    await app.press('Patch');
    await expect(window.getByText('Patched 6 addresses.')).toBeVisible();
    expect(endings()).toBe(1);
    await choose('beyond level 1', 'Go deeper');
    await expect(finding('beyond level 1')).toBeHidden();
    await choose('The limit of 2 pages', 'Double the limit');
    await expect(finding('The limit of 2 pages')).toBeHidden();
    await choose('Crawler trap', 'Add the rule');
    await choose('needs a plug-in', 'Mark as known');
    await choose('shows less', 'Mark as known');
    await choose('was flagged', 'Mark as known');
    await expect(window.getByRole('heading', { name: 'Nothing but known gaps' })).toBeVisible();
    await expect(window.getByText('Replay checked for 13 pages')).toBeVisible();
    await expect(window.getByText('4 known gaps')).toBeVisible();
    await snapshot(app, 'quality-clean');
    expect(site.asked().filter((path) => path === '/one' || path === '/two')).toEqual(['/one', '/two']);
    for (const [name, bytes] of closed) expect(readFileSync(join(warcs, name)).equals(bytes)).toBe(true);
    expect(readdirSync(warcs).length).toBeGreaterThan(closed.length);
  });

  await test.step('each seed gets its own verdict, and the bag holds those that were accepted', async () => {
    const verdictOn = (url) => window.getByLabel(`Verdict on ${url.replace('http://', '')}`);
    await app.press('Review the pages');
    await app.press('Sign off…');
    await expect(verdictOn(site.url)).toHaveValue('gaps');
    await expect(verdictOn(shop.url)).toHaveValue('accepted');
    await expect(window.getByRole('region', { name: 'Flags and notes' })).toContainText('The figures are gone!');
    await verdictOn(shop.url).selectOption('Reject');
    await window.getByLabel('Your name').fill('Curator');
    await window.getByRole('textbox', { name: 'Note' }).fill('The game needs Flash');
    await snapshot(app, 'quality-sign-off');
    await app.press('Sign off');
    await expect(window.getByText('1 accepted, 1 accepted with known gaps, 1 rejected.')).toBeVisible();
    await app.press('Sign off…');
    await expect(window.getByLabel('Your name')).toHaveValue('Curator');
    await app.press('Cancel');
    await app.press('Deposit…');
    await expect(window.getByRole('dialog').getByRole('combobox').first()).toHaveText(/^2 accepted seeds/);
    await window.getByLabel('Save it in').fill(home);
    await app.press('Save');
    await expect(window.getByText(/^Exported .* Withheld as restricted/)).toBeVisible();
    const table = readFileSync(join(home, 'Harbour bag/data/metadata/submissionDocumentation/sign-offs.csv'), 'utf8');
    expect(table.trim().split('\n').slice(1)).toEqual([
      expect.stringContaining(`${site.url},Accepted with known gaps`),
    ]);
  });

  await test.step('a saved report names what is restricted only if that is ticked', async () => {
    const saved = async (name, include) => {
      await app.press('Save report…');
      await window.getByLabel('Format').selectOption('csv');
      await window.getByRole('checkbox', { name: /soundings/ }).setChecked(include);
      await window.getByLabel('File name').fill(name);
      await app.press('Save');
      await expect(window.getByText(`${name}.csv`)).toBeVisible();
      return readFileSync(join(home, `${name}.csv`), 'utf8');
    };
    await window.getByRole('tab', { name: 'Report' }).click();
    const open = await saved('open', false);
    expect(open).toContain(site.url);
    expect(open).not.toContain('soundings');
    expect(await saved('whole', true)).toContain('soundings');
  });

  await test.step('the sign-off shows on the seed’s row', async () => {
    await app.press('Seeds');
    const row = window.getByRole('row').filter({ hasText: site.url });
    await expect(row).toContainText(/Accepted with gaps.*Curator, .*: The game needs Flash/);
    await snapshot(app, 'quality-seed-row');
  });
});
