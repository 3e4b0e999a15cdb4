import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FuseV1Options, getCurrentFuseWire } from '@electron/fuses';
import { expect } from '@playwright/test';
import { test } from '../harness/app.ts';
import { postScript, scanOf, show } from '../harness/documents.ts';
import { printedPage } from '../harness/files.ts';
import { packageApp } from '../harness/packaged.ts';
import { ROOT } from '../harness/scratch.ts';

let folder;
let packaged;

test.beforeAll(async () => {
  test.setTimeout(600_000);
  folder = mkdtempSync(join(tmpdir(), 'stillweb packaged '));
  packaged = await packageApp(folder);
});

test.afterAll(() => rmSync(folder, { recursive: true, force: true, maxRetries: 10 }));

function filesIn(...path) {
  return readdirSync(join(...path), { recursive: true, encoding: 'utf8' }).sort();
}

test('every built file and resource is in the package, with the licences and the fuses', async () => {
  const { root, program } = packaged;
  expect(filesIn(root, 'dist')).toEqual(filesIn(ROOT, 'dist').filter((name) => name !== 'built-from'));
  expect(filesIn(root, 'resources')).toEqual(filesIn(ROOT, 'resources'));
  expect(existsSync(join(root, JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')).main))).toBe(true);

  const licences = readFileSync(join(root, 'dist', 'renderer', 'licences.txt'), 'utf8');
  const named = licences.match(/(?<=^-{72}\n)\S+/gm);
  const ofEachBundle = [
    'react',
    'tough-cookie',
    '@hyzyla/pdfium',
    '@webrecorder/wombat',
    'playwright-core',
    'tesseract.js-core',
  ];
  expect(named).toEqual(expect.arrayContaining(ofEachBundle));
  expect(named).not.toContain('vitest');
  expect(readdirSync(join(root, 'node_modules'))).not.toContain('react');

  const fuses = await getCurrentFuseWire(program);
  for (const name of ['RunAsNode', 'EnableNodeOptionsEnvironmentVariable', 'EnableNodeCliInspectArguments'])
    expect(String.fromCharCode(fuses[FuseV1Options[name]]), name).toBe('0');
});

test('the packaged engine loads playwright-core, for when the built-in browser fails', () => {
  const script = `console.log((await import('playwright-core')).chromium.name())`;
  const options = { cwd: join(packaged.root, 'dist'), encoding: 'utf8' };
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', script], options).trim()).toBe('chromium');
});

test('with a bare PATH, the packaged app captures, replays, reads documents and finds them', async ({
  start,
  home,
}) => {
  const app = await start(process.platform === 'win32' ? {} : { PATH: '' }, { packaged });
  const { window } = app;
  await app.press(/Try the sample site/);
  await expect(app.replayed.getByText('High water today is at 05:42.')).toBeVisible();
  await expect(app.capture).toContainText('Complete');

  const documents = {
    'tides.pdf': printedPage('Tides of the estuary', 'The barnacles were counted at dawn.'),
    'winds.ps': postScript([show('Winds of the estuary', 24, 72, 700) + show('The barnacles were dry.', 11, 72, 600)]),
    'scan.pdf': scanOf(postScript([show('The barnacles were scanned.', 24, 72, 700)])),
  };
  for (const [name, content] of Object.entries(documents)) writeFileSync(join(home, name), content);
  await app.press('Catalog');
  const choosing = window.waitForEvent('filechooser');
  await window.getByRole('button', { name: 'Add files…' }).first().click();
  await (await choosing).setFiles(Object.keys(documents).map((name) => join(home, name)));
  await expect(window.getByText('3 files added.')).toBeVisible();

  await window.keyboard.press('Control+4');
  await window.getByLabel('Search for').fill('barnacles');
  await window.keyboard.press('Enter');
  await expect(window.locator('.hit-title')).toHaveCount(3, { timeout: 60_000 });
  await expect(window.locator('.hit-title', { hasText: 'Winds of the estuary' })).toBeVisible();
  expect(await app.quit()).toBe(0);
});
