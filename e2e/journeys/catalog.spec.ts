import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { captureSeeds, createArchive, snapshot, test } from '../harness/app.ts';
import { png } from '../harness/files.ts';
import { labSite, missionPage } from '../harness/lab-site.ts';
import { withCatalog } from '../harness/catalog.ts';
import { links, page, serve } from '../harness/site.ts';

function catalogOf(app) {
  const { window } = app;
  const record = window.getByRole('region', { name: 'Record', exact: true });
  const queue = window.getByRole('listbox', { name: 'Records' }).getByRole('option');
  const field = (label) => record.locator(`:is(input, textarea)[aria-label="${label}"]`);
  return {
    record,
    queue,
    field,
    group: (name) => record.getByRole('group', { name, exact: true }),
    async open(title) {
      await queue.filter({ hasText: title }).first().click();
      await expect(field('Title')).toHaveValue(title);
    },
    async save() {
      await window.keyboard.press('Control+S');
      await expect(record.getByRole('status')).toHaveText('Saved');
    },
    async more(name, files) {
      const choosing = files && window.waitForEvent('filechooser');
      await app.press('More for the catalog');
      await window.getByRole('menuitem', { name }).click();
      await (await choosing)?.setFiles(files);
    },
  };
}

async function captureLab(start, name) {
  const site = await labSite();
  const app = await start();
  await createArchive(app, name);
  await captureSeeds(app, site.url);
  await expect(app.capture).toContainText('Complete');
  await app.press('Catalog');
  const catalog = catalogOf(app);
  await expect(catalog.queue).toHaveCount(8);
  return { site, app, catalog };
}

test('a cataloger edits by keyboard, survives a crash and a recapture, and finds the record', async ({
  start,
  home,
}) => {
  const { site, app: first, catalog: before } = await captureLab(start, 'Laboratory');
  const { keyboard } = first.window;
  await before.open('Wind orbiter');
  await expect(first.replayed.getByText('upstream of the Earth')).toBeVisible();
  expect((await first.pane.getByRole('combobox', { name: 'Address' }).boundingBox()).width).toBeGreaterThan(200);
  await expect(before.group('Creator: code')).toContainText('Inherited');
  await before.field('Title').fill('The Wind mission');
  await before.field('Subject').focus();
  await keyboard.type('solar ph');
  await expect(first.window.getByRole('option', { name: /92 Solar Physics/ })).toBeVisible();
  await snapshot(first, 'catalog-form');
  for (const key of ['ArrowDown', 'Enter']) await keyboard.press(key);
  await before.group('Keywords').getByRole('button', { name: 'Remove this Keywords' }).last().click();
  await before.field('Rights').focus();
  await keyboard.press('Alt+PageUp');
  await keyboard.type('CC0\nBY');
  for (const key of ['Control+Enter', 'Control+Enter']) await keyboard.press(key);
  await keyboard.type('Half a thou');
  await expect(before.field('Rights')).toHaveValue('Half a thou');
  await expect(before.field('Rights')).toBeFocused();
  const number = await before.record.getByRole('heading').textContent();

  // A transaction that reads waits for those that write.
  await first.window.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open('stillweb').onsuccess = ({ target }) =>
          (target.result.transaction('drafts').objectStore('drafts').count().onsuccess = resolve);
      }),
  );
  await first.crash();
  const app = await start();
  const { window } = app;
  const catalog = catalogOf(app);
  await app.press(/Laboratory/);
  await app.press('Catalog');
  await expect(catalog.record.getByRole('heading')).toHaveText(number);
  await expect(catalog.field('Rights')).toHaveValue('Half a thou');
  await app.press('Discard');
  for (const key of ['Alt+PageUp', 'Alt+PageUp']) await window.keyboard.press(key);
  await expect(catalog.field('Rights')).toHaveValue('CC0');
  await expect(catalog.field('Rights 2')).toHaveValue('BY');

  site.routes['/missions/wind.html'] = missionPage(
    'Wind orbiter II',
    'magnetism, dust',
    'Now parked at the libration point.',
  );
  await captureSeeds(app, site.url);
  await expect(window.getByLabel('Which capture').locator('option')).toHaveCount(2);
  await expect(app.capture).toContainText('Complete');
  await app.press('Search');
  const results = window.getByRole('table', { name: 'Results' });
  const box = window.getByRole('searchbox', { name: 'Search for' });
  await box.fill('libration -magnetism subject:"solar physics"');
  await expect(results.getByRole('row')).toHaveText([
    /Title.*Subject.*Creator.*Code/,
    /The Wind mission.*92 Solar Physics.*692/,
  ]);
  await expect(results.locator('mark')).toHaveText(['libration']);
  await box.fill('"Wind orbiter" -"orbiter II" title:mission');
  await expect(results).toContainText(/in 1 of 2 versions.*since removed/);
  await window.getByLabel('Changes').selectOption('Removed since');
  await results.getByRole('button', { name: 'The Wind mission' }).click();
  await expect(app.replayed.locator('body')).toContainText('upstream');
  await snapshot(app, 'search-versions');
  await app.press('Close the view');
  await window.getByLabel('Removed since').fill('2999-01-01');
  await expect(window.getByText('Nothing found')).toBeVisible();
  await window.getByLabel('Changes').selectOption('Changed or not');
  await box.fill('wind "solar');
  await expect(window.getByRole('alert')).toContainText('character 6');

  await box.fill('');
  await window.getByRole('group', { name: 'Format' }).getByLabel('PDF').check();
  await expect(results.getByRole('row')).toHaveCount(2);
  await app.press('Save this search');
  await window.keyboard.type('Our reports\n');
  await window.getByRole('group', { name: 'Format' }).getByLabel('PDF').uncheck();
  await expect(results.getByRole('row')).toHaveCount(9);
  await results.getByRole('button', { name: 'Magnetometer Calibration Report' }).press('Space');
  await expect(window.getByRole('tooltip').locator('img')).toBeVisible();
  await snapshot(app, 'search-table');
  await window.keyboard.press('Enter');
  await expect(window.getByAltText('Page 1 of 1')).toHaveJSProperty('naturalWidth', 1300);
  await snapshot(app, 'search-view');
  const opening = app.nextWindow();
  await window.getByRole('button', { name: 'View in a window of its own' }).last().click();
  const own = await opening;
  await expect(own.getByAltText('Page 1 of 1')).toBeVisible();
  await own.close();
  await app.press('Close the view');

  await app.press('By element');
  await window.getByRole('group', { name: 'Condition 2' }).getByLabel('How it matches').selectOption('none');
  await window.getByRole('group', { name: 'Condition 2' }).getByLabel('Words').click();
  await window.getByRole('option', { name: /92 Solar Physics/ }).click();
  await app.press('Find');
  await expect(box).toHaveValue('-subject:"92 Solar Physics"');
  await window.keyboard.press('Control+K');
  await window.keyboard.type('our rep');
  await window.getByRole('option', { name: /Our reports/ }).click();
  await app.press('Gallery');
  await expect(window.getByRole('list', { name: 'Results' }).locator('img')).toHaveCount(1);
  await snapshot(app, 'search-gallery');

  await window.keyboard.press('Control+K');
  await window.keyboard.type('wind mis');
  await expect(window.getByRole('option', { name: /The Wind mission/ })).toBeVisible();
  await snapshot(app, 'go-to');
  await window.keyboard.press('Enter');
  await expect(catalog.group('Keywords').getByRole('combobox')).toHaveValue('plasma');
  await expect(catalog.group('Title')).toContainText('Entered');
  await expect(catalog.group('Keywords')).toContainText('Suggested: magnetism; dust');
  await snapshot(app, 'catalog-suggestions');
  await catalog.group('Keywords').getByRole('button', { name: 'Keep mine' }).click();
  await expect(catalog.group('Keywords')).not.toContainText('Suggested');
  await window.getByRole('tab', { name: 'History' }).click();
  await expect(window.getByRole('list', { name: 'History' }).getByRole('listitem')).toHaveCount(5);
  await snapshot(app, 'catalog-history');

  writeFileSync(join(home, 'Competencies.csv'), 'Term\nCryogenics\nOptics\n');
  writeFileSync(join(home, 'Mistake.csv'), 'Smith, John\nDoe, Jane\n');
  await catalog.more('Template and pick lists…');
  await window.getByRole('tab', { name: 'Pick lists' }).click();
  for (const file of ['Competencies.csv', 'Mistake.csv']) {
    await window.getByRole('dialog').locator('input[type=file]').setInputFiles(join(home, file));
    await expect(window.getByText(`“${file.slice(0, -4)}” has 2 terms`)).toBeVisible();
  }
  await snapshot(app, 'catalog-pick-lists');
  await app.press('Remove Mistake');
  await app.press('Remove for good');
  await expect(window.getByRole('table', { name: 'Pick lists' }).getByRole('row')).toHaveCount(4);
  await window.getByRole('tab', { name: 'Elements' }).click();
  await window.getByLabel('Subject is mandatory').check();
  await window.getByLabel('Label of a new element').fill('Craft skill');
  await window.keyboard.press('Enter');
  await window.getByLabel('Pick list of Craft skill').selectOption('Competencies');
  await snapshot(app, 'catalog-template');
  await window.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await catalog.field('Craft skill').press('ArrowDown');
  await expect(window.getByRole('listbox', { name: 'Suggestions' })).toHaveText('CryogenicsOptics');
  await window.getByLabel('Filter records').fill('wind "solar');
  await expect(window.getByRole('alert')).toContainText('character 6');
  await expect(window.getByRole('button', { name: 'Bulk edit…' })).toBeDisabled();
  await window.getByLabel('Filter records').fill('');
  await window.getByLabel('Which records').selectOption('Mandatory element missing');
  await expect(catalog.queue).toHaveCount(7);
  await expect(catalog.field('Title')).toHaveValue('Home');
  await catalog.field('Rights').press('Control+Enter');
  await window.keyboard.type('meant for the next');
  await window.keyboard.press('Escape');
  await expect(catalog.field('Subject')).toBeFocused();
  await expect(catalog.record.getByRole('status')).toHaveText('Saved');
  await app.press('Bulk edit…');
  await window.getByRole('dialog').getByLabel('Value').fill('99 General');
  await expect(window.getByRole('dialog').getByRole('status')).toHaveText('This changes 7 records.');
  await snapshot(app, 'catalog-bulk');
  await app.press('Apply');
  await expect(catalog.field('Subject')).toHaveValue('99 General');
  await window.keyboard.press('Control+Z');
  await expect(catalog.field('Subject')).toHaveValue('');

  const choosing = window.waitForEvent('filechooser');
  await app.press('Add files…');
  await (await choosing).setFiles({ name: 'Launch.png', mimeType: 'image/png', buffer: png(400, 240) });
  await window.getByRole('tab', { name: 'Object' }).click();
  await expect(window.getByAltText('Launch.png')).toHaveJSProperty('naturalWidth', 400);
  await window.getByRole('tab', { name: 'Details' }).click();
  await snapshot(app, 'catalog-details');
  await window.keyboard.press('Control+G');
  await window.keyboard.type('1\n');
  await expect(catalog.field('Title')).toHaveValue('Home');
});

test('twenty records are finished at full typing speed while the engine lags, and every value is right', async ({
  start,
  home,
}) => {
  const paths = Array.from({ length: 21 }, (_, at) => `/news${at}`);
  const news = (path) => page(`<title>News ${path}</title><meta name="keywords" content="drafted">`);
  const site = await serve({
    '/': page(`<title>Newsroom</title>${links(...paths)}`),
    ...Object.fromEntries(paths.map((path) => [path, news(path)])),
  });
  const other = await serve({ '/': page(`<title>Annex</title>${links('/more')}`), '/more': page('More') });
  const app = await start();
  const { window } = app;
  const { keyboard } = window;
  const catalog = catalogOf(app);
  await createArchive(app, 'Typing');
  await captureSeeds(app, `${site.url}\n${other.url}`);
  await expect(app.capture).toContainText('Complete');
  await app.press('Catalog');
  await expect(window.getByText('2 sites, 24 records')).toBeVisible();
  await expect(catalog.queue).toHaveCount(2);
  await catalog.open('Newsroom');
  await expect(catalog.field('Extent')).toHaveValue(/^1 archived web site, 1 capture, \d{4}$/);
  await snapshot(app, 'catalog-sites');
  await keyboard.press('ArrowRight');
  await catalog.queue.filter({ hasText: 'News /news' }).first().click();
  await expect(catalog.field('Title')).toHaveValue(/^News \//);

  // From here on the engine hears nothing over its socket, until all has been typed.
  await window.evaluate(() => {
    const send = Reflect.get(WebSocket.prototype, 'send');
    const held = [];
    WebSocket.prototype.send = function (message) {
      held.push(() => send.call(this, message));
    };
    globalThis.releaseEngine = () => {
      WebSocket.prototype.send = send;
      for (const deliver of held) deliver();
    };
  });
  const press = async (...keys) => {
    for (const key of keys) await keyboard.press(key);
  };
  await catalog.field('Subject').focus();
  for (let at = 0; at < 10; at++) {
    await keyboard.type('opt');
    await press('ArrowDown', ...(at % 2 ? ['Enter'] : []), 'Control+Enter');
  }
  await press('Tab', 'End', 'Enter');
  for (let at = 10; at < 20; at++) {
    await keyboard.type(`word${at}`);
    await press(...(at % 2 ? [] : ['Enter']), ...(at % 3 ? [] : ['Control+S']), 'Control+Enter');
  }
  await window.evaluate(() => globalThis.releaseEngine());
  const address = await catalog.field('Identifier').inputValue();
  await expect(app.pane.getByRole('combobox', { name: 'Address' })).toHaveValue(address);
  await window.getByLabel('Which records').selectOption('Reviewed');
  await expect(window.getByText('20 records', { exact: true }).first()).toBeVisible();
  await app.quit();

  await withCatalog(join(home, 'Documents', 'Stillweb', 'Typing'), ({ all }) => {
    const done = all().filter(({ isReviewed }) => isReviewed);
    const texts = (values) => values?.map(({ text }) => text);
    expect(
      done.map(({ elements }) => [elements.title, elements.subject, elements['subject.uncontrolled']].map(texts)),
    ).toEqual(
      done.map(({ url }, at) => [
        [`News ${new URL(url).pathname}`],
        at < 10 ? ['74 Optics'] : undefined,
        at < 10 ? ['drafted'] : ['drafted', `word${at}`],
      ]),
    );
    expect(done).toHaveLength(20);
  });
});

test('records are handed over, worked on offline, and merged with one conflict', async ({ start, home }) => {
  const { site, app, catalog } = await captureLab(start, 'Library');
  const { window } = app;
  const saved = (extension) => {
    const folder = join(home, 'Documents', 'Stillweb');
    return join(
      folder,
      readdirSync(folder).find((name) => name.endsWith(extension)),
    );
  };
  await window.getByLabel('Filter records').fill('title:wind OR magnetometer');
  // The two get their numbers in the order in which they arrive.
  const either = /Wind orbiter|Magnetometer/;
  await expect(catalog.queue).toHaveText([/^Home2 records/, either, either]);
  await catalog.more('Hand over to a colleague…');
  await snapshot(app, 'hand-over');
  await window.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(window.getByText(/^Exported 2 records/)).toBeVisible();
  await catalog.open('Wind orbiter');
  await catalog.field('Title').fill('Wind, the spacecraft');
  await catalog.field('Subject').fill('Ours');
  await catalog.save();
  site.close();

  await app.press('Close archive');
  const choosing = window.waitForEvent('filechooser');
  await snapshot(app, 'welcome-four');
  await app.press(/Open a file/);
  await (await choosing).setFiles(saved('.stillweb'));
  await window.getByLabel('Name').fill('On the train');
  await expect(window.getByLabel('Keep it in')).not.toBeEmpty();
  await app.press('Create');
  await expect(window.getByText('2 records received.')).toBeVisible();
  await catalog.open('Wind orbiter');
  await expect(app.replayed.getByRole('heading')).toHaveCSS('color', 'rgb(20, 70, 130)');
  await expect(catalog.field('Creator: code')).toHaveValue('692');
  await catalog.field('Title').fill('The Wind mission');
  await catalog.field('Subject').fill('Theirs');
  await catalog.open('Magnetometer Calibration Report');
  await catalog.field('Rights').fill('Public domain');
  await catalog.more('Send my changes back…');
  await window.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(window.getByText(/^The changes to 2 records/)).toBeVisible();

  await app.press('Close archive');
  await app.press(/^Library/);
  await app.press('Catalog');
  await catalog.more('Open a hand-over or changes…', saved('.stillweb-changes'));
  const dialog = window.getByRole('dialog', { name: '1 change needs your choice' });
  await dialog.getByLabel('The Wind mission').check();
  await snapshot(app, 'hand-over-conflict');
  await app.press('Merge');
  await catalog.open('The Wind mission');
  await expect(catalog.field('Subject')).toHaveValue('Ours');
  await expect(catalog.field('Subject 2')).toHaveValue('Theirs');
  await catalog.open('Magnetometer Calibration Report');
  await expect(catalog.field('Rights')).toHaveValue('Public domain');
  await catalog.more('Open a hand-over or changes…', saved('.stillweb-changes'));
  await expect(window.getByText('holds nothing new')).toBeVisible();
});
