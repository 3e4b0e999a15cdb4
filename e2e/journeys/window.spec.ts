import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { createArchive, snapshot, test } from '../harness/app.ts';
import { onePageWarc } from '../harness/one-page-warc.ts';

test('keys lead to the screens and the help, and a screen’s fault stays there and reaches the log', async ({
  start,
  home,
}) => {
  const app = await start();
  const { window } = app;
  const current = window.getByRole('navigation', { name: 'Main' }).locator('[aria-current="page"]');
  await createArchive(app, 'Keys');
  await window.keyboard.press('Control+7');
  await expect(current).toHaveText('Share');
  await window.keyboard.press('Control+/');
  await expect(window.getByRole('dialog')).toContainText('Fill down');
  await snapshot(app, 'help-sheet');
  await app.press('Licences');
  await expect(window.getByRole('textbox')).toHaveValue(/@webrecorder\/wabac/);
  await snapshot(app, 'licences');
  await app.press('Close');

  const manual = window.getByRole('article', { name: 'Page of the manual' });
  await app.press('Help');
  await manual.getByRole('link', { name: 'Get started' }).click();
  await expect(manual.getByRole('img', { name: /^Overview/ })).toHaveJSProperty('naturalWidth', 1280);
  await app.press('Back');
  await manual.getByRole('link', { name: 'Take something back' }).click();
  await manual.getByRole('link', { name: 'sign it off' }).click();
  await expect(manual.getByRole('heading', { name: 'Sign off' })).toBeInViewport();
  await snapshot(app, 'manual');
  await app.press('Close');

  await window.evaluate(() => {
    document.createElement = (name) => {
      if (name === 'textarea') throw new Error('No field for https://ada:hunter2@example.test/?key=hunter2');
      return Document.prototype.createElement.call(document, name);
    };
  });
  await window.keyboard.press('Control+1');
  await expect(window.getByRole('main')).toContainText('has run into a fault');
  await snapshot(app, 'fault');
  await window.evaluate(() => delete document.createElement);
  await app.press('Try again');
  await expect(window.getByLabel('Addresses to capture')).toBeVisible();

  await window.keyboard.press('F1');
  await app.press(/Save a log/);
  await window.getByLabel('Save it in').fill(home);
  await app.press('Save');
  await expect(window.getByText('The log is saved')).toBeVisible();
  const log = readFileSync(join(home, 'Stillweb log.txt'), 'utf8');
  expect(log).toMatch(/window: Error: No field for https:.*example\.test.*\n +at /);
  expect(log).not.toContain('hunter2');
});

test('a file dropped on the first screen gets an archive, and the window comes back where it was', async ({ start }, {
  project,
}) => {
  const app = await start();
  const dataTransfer = await app.window.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'Harbour.warc'));
    return transfer;
  }, onePageWarc('Tide tables'));
  await app.window.getByRole('main').dispatchEvent('drop', { dataTransfer });
  await expect(app.window.getByLabel('Name')).toHaveValue('Harbour');
  await expect(app.window.getByLabel('Keep it in')).not.toBeEmpty();
  await snapshot(app, 'archive-for-file');
  await app.press('Create');
  await expect(app.pages).toHaveText([/Tide tables/]);

  const bounds = ({ window }) => window.evaluate(() => [screenX, screenY, outerWidth, outerHeight]);
  if (project.name === 'browser') {
    const session = await app.window.context().newCDPSession(app.window);
    const { windowId } = await session.send('Browser.getWindowForTarget');
    await session.send('Browser.setWindowBounds', { windowId, bounds: { left: 40, top: 50, width: 940, height: 620 } });
  } else {
    await app.window.evaluate(() => {
      resizeTo(940, 620);
      moveTo(40, 50);
    });
  }
  await expect.poll(() => bounds(app)).toEqual([40, 50, 940, 620]);
  await app.quit();
  const again = await start();
  await expect(again.window.getByRole('region', { name: 'Recent archives' })).toBeVisible();
  await expect.poll(() => bounds(again)).toEqual([40, 50, 940, 620]);
});

test('work that ends late leaves the user on the screen that they have gone to', async ({ start }) => {
  const app = await start();
  const { window } = app;
  const current = window.getByRole('navigation', { name: 'Main' }).locator('[aria-current="page"]');
  await createArchive(app, 'Late');

  /** Drops a file on the catalog, and lets it be read only once the user is at Search. */
  async function dropAndLeave(name, text) {
    await app.press('Catalog');
    const dataTransfer = await window.evaluateHandle(
      ([name, text]) => {
        FileReader.prototype.readAsDataURL = function (part) {
          globalThis.readOn = () => Reflect.apply(globalThis.readAtOnce, this, [part]);
        };
        delete globalThis.readOn;
        const transfer = new DataTransfer();
        transfer.items.add(new File([text], name));
        return transfer;
      },
      [name, text],
    );
    await window.getByRole('button', { name: 'Add files…' }).first().dispatchEvent('drop', { dataTransfer });
    await window.waitForFunction(() => globalThis.readOn);
    await app.press('Search');
    await window.evaluate(() => globalThis.readOn());
  }

  await window.evaluate(() => void (globalThis.readAtOnce = Reflect.get(FileReader.prototype, 'readAsDataURL')));
  await dropAndLeave('Barnacles.txt', 'The barnacles were counted at dawn.');
  await expect(window.getByText('1 file added.')).toBeVisible();
  await expect(current).toHaveText('Search');
  await dropAndLeave('Harbour.warc', onePageWarc('Tide tables'));
  await expect(window.getByRole('status').filter({ hasText: '1 page' })).toBeVisible();
  await expect(current).toHaveText('Search');
});
