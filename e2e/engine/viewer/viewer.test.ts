// Pages that rewriting spoils easily, in the viewer of `stillweb serve`. One tab shows them in turn.
import { once } from 'node:events';
import { chromium } from 'playwright-core';
import UTIF from 'utif2';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { canSandbox, findBrowser } from '../../../electron/capture/browser/find-browser.ts';
import { startCommand, stillweb } from '../../harness/command.ts';
import { saved } from '../../harness/foreign.ts';
import { scratch } from '../../harness/scratch.ts';
import { reply } from '../../harness/site.ts';
import { ENCODING_CASES } from './encoding-cases.ts';
import { FRAME_CASES } from './frame-cases.ts';
import { originOf, recordsOf, unexpectedText } from './reader.ts';
import { SCRIPT_CASES } from './script-cases.ts';

const PATIENCE_MS = 30_000;
const TIFF = Buffer.from(UTIF.encodeImage(new Uint8Array(3 * 2 * 4).fill(255), 3, 2));
const CASES = { ...FRAME_CASES, ...SCRIPT_CASES, ...ENCODING_CASES };
const SITES = {
  ...CASES,
  'a TIFF': { files: { '/': reply('image/tiff', TIFF) } },
  'a damaged TIFF': { files: { '/': reply('image/tiff', TIFF.subarray(0, 12)) } },
};
const homeOf = (name) => `${originOf(Object.keys(SITES).indexOf(name))}/`;

let server;
let browser;
let tab;
let view;

beforeAll(async () => {
  const folder = scratch();
  await stillweb(['import', saved('cases.warc', ...recordsOf(Object.values(SITES))), '--archive', folder]);
  server = startCommand(['serve', '--archive', folder, '--port', '0', '--json']);
  const [base] = JSON.parse((await once(server.stdout, 'data'))[0]).addresses;
  const args = ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'];
  browser = await chromium.launch({ executablePath: findBrowser('window'), chromiumSandbox: canSandbox(), args });
  tab = await browser.newPage();
  await tab.goto(new URL('/replay/2014/http://none.test/', base).href);
  await tab.getByText('Not captured').waitFor();
  view = tab.frames()[2];
});

afterAll(async () => {
  await browser?.close();
  server?.kill();
});

async function open(name) {
  const url = homeOf(name);
  const arrived = tab.waitForEvent('framenavigated', (frame) => frame.url().endsWith(url));
  await tab.evaluate((command) => frames[0].postMessage(command, '*'), { type: 'open', url, timestamp: '2014' });
  await arrived;
}

async function read(name) {
  await open(name);
  expect(await unexpectedText(() => tab.frames().slice(2), CASES[name], PATIENCE_MS)).toBeUndefined();
}

test.each(Object.keys(CASES))('%s', read);

test('Back and Forward follow a frame’s pages', async () => {
  await read('a link to a sibling');
  const main = () => tab.frame('main').locator('body').innerText();
  await tab.getByRole('button', { name: 'Back' }).click();
  await expect.poll(main, { timeout: PATIENCE_MS }).toBe('Welcome');
  await tab.getByRole('button', { name: 'Forward' }).click();
  await expect.poll(main, { timeout: PATIENCE_MS }).toBe('All is shown');
});

test('a mail link’s address is shown, and Back leaves the page', async () => {
  await read('an embed');
  await read('a mail link');
  expect(await tab.getByRole('status').innerText()).toContain('mailto:desk@site.test');
  await tab.getByRole('button', { name: 'Back' }).click();
  await view.getByText('After it').waitFor();
  await tab.getByRole('status').waitFor({ state: 'detached' });
});

test('a TIFF is drawn, and a damaged one is named', async () => {
  await open('a TIFF');
  const width = () => view.getByAltText('Page 1 of 1').evaluate((picture) => picture.naturalWidth);
  await expect.poll(width, { timeout: PATIENCE_MS }).toBe(3);
  await open('a damaged TIFF');
  await view.getByText('This picture cannot be shown').waitFor();
});
