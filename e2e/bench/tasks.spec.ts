// What users do, at two sizes ten times apart, through the window and through the command.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { captureSeeds, createArchive, test } from '../harness/app.ts';
import { stillweb } from '../harness/command.ts';
import { postScript, scanOf, show } from '../harness/documents.ts';
import { scratch } from '../harness/scratch.ts';
import { serve } from '../harness/site.ts';
import { generateYears } from './generated-archive.js';
import { addressOf, generatedSite, generatedWarc, wordAt } from './generated-pages.js';

const MAX_GROWTH = 13;
const MAX_STALL_MS = 50;
const LONG = { timeout: 600_000 };

/** Times named steps at each size, and holds the larger's time to the smaller's. */
async function atBothSizes(sizes, unit, run) {
  const times = new Map();
  for (const size of sizes) {
    await run(size, async (name, work) => {
      const started = performance.now();
      await work();
      times.set(name, [...(times.get(name) ?? []), (performance.now() - started) / 1000]);
    });
  }
  for (const [name, [small, large]] of times) {
    console.log(`${name}: ${small.toFixed(1)} s and ${large.toFixed(1)} s for ${sizes.join(' and ')} ${unit}`);
    expect.soft(large / small, name).toBeLessThanOrEqual(MAX_GROWTH);
  }
}

async function command(...args) {
  expect(await stillweb(args)).toMatchObject({ code: 0 });
}

async function openInWindow(start, home, path, env = {}) {
  const settings = { recent: [{ path, name: 'Timed' }], operator: { url: '', email: '' } };
  writeFileSync(join(home, 'profile', 'settings.json'), JSON.stringify(settings));
  const app = await start(env);
  await app.window.locator('.recent button').click();
  await expect(app.window.getByRole('navigation', { name: 'Main' })).toBeVisible(LONG);
  return app;
}

/** Playwright's own waiting looks ever more seldom. */
function shows({ window }, text, selector = 'body') {
  const isShown = ([wanted, within]) => document.querySelector(within)?.textContent.match(wanted);
  return window.waitForFunction(isShown, [text, selector], { polling: 20, ...LONG });
}

test('an archive of two years is looked through, backed up, published and erased from', async ({ start, home }) => {
  await atBothSizes([1000, 10_000], 'pages', async (pages, time) => {
    const [archive, copy, out] = [join(scratch(), 'archive'), join(scratch(), 'archive'), scratch()];
    generateYears(archive, { pages, words: 500 }, 2);
    await command('resume', '--archive', archive);
    cpSync(archive, copy, { recursive: true });
    const timed = (name, ...args) => time(`${name}, command`, () => command(...args, '--archive', copy));
    await timed('Search over versions', 'search', wordAt(30), '--to', '2020-06-01');
    await timed('Back up', 'backup', '--to', join(out, 'backup'));
    await timed('Publish', 'export', '--format', 'site', '--out', join(out, 'site'));
    await timed('Erase', 'erase', '--url', addressOf(pages - 1), '--reason', 'A benchmark');

    const app = await openInWindow(start, home, archive);
    const { window } = app;
    const dialog = window.getByRole('dialog');
    await app.open('Search');
    await time('Overview', () => app.open('Overview').then(() => shows(app, /\d captures/, '.overview')));
    await time('A site’s page', async () => {
      await window.locator('.site-tree [role=treeitem]').first().click();
      await shows(app, /\d pages/, '.site-crawls');
    });
    await time('Its digest, after that', () => shows(app, /\d+ (?:un)?changed|same/i, '.site-changes'));
    await app.open('Search');
    await app.press('Show the whole archive');
    await time('Search over versions', async () => {
      await window.getByRole('searchbox', { name: 'Search for' }).fill(`title:${pages - 1}`);
      await window.keyboard.press('Enter');
      await shows(app, new RegExp(`Report ${pages - 1}:`), '.hit-title');
    });
    await app.open('Captures');
    await time('The viewer’s first page', async () => {
      await app.pages.first().click();
      await shows(app, /Captured/, '.replay .badge');
    });
    let exact;
    await time('Exact replay’s first page', async () => {
      await app.press('Open exactly');
      exact = await app.exactWindow();
      await expect(exact.page).toHaveTitle(/^Report/);
    });
    await exact.close();

    await app.press('Show its record');
    await app.press('More to do with this record');
    await window.getByRole('menuitem', { name: 'Erase for good…' }).click();
    await dialog.getByLabel('Why').fill('A benchmark');
    await dialog.getByLabel('I understand').check();
    await time('Erase', () => app.press('Erase for good').then(() => dialog.waitFor({ state: 'hidden', ...LONG })));

    await app.open('Back up');
    await app.press('Back up…');
    await window.getByLabel('Back up to').fill(join(out, 'disk'));
    await time('Back up', async () => {
      await dialog.getByRole('button', { name: 'Back up', exact: true }).click();
      await shows(app, /Verified/, 'main');
    });
    await app.open('Publish');
    await window.getByText(/^Folder: /).click();
    await window.getByLabel(/^A new folder/).fill(join(out, 'published'));
    await time('Publish, with its sweep', async () => {
      await window.getByRole('region', { name: 'Publish' }).getByRole('button', { name: 'Publish' }).click();
      await shows(app, /Exported [\d,]+ records/);
    });
    await app.quit();
  });
});

test('scans are read', async ({ start, home }) => {
  await atBothSizes([2, 20], 'scans', async (count, time) => {
    const [folder, archive] = [scratch(), join(scratch(), 'archive')];
    const scans = Array.from({ length: count }, (_, at) => {
      const lines = Array.from({ length: 30 }, (_line, row) => {
        return show(
          `The tide of station ${wordAt(100 + at)} was measured at dawn on day ${row}`,
          12,
          72,
          700 - row * 20,
        );
      });
      writeFileSync(join(folder, `${at}.pdf`), scanOf(postScript([lines.join('')])));
      return join(folder, `${at}.pdf`);
    });
    await command('import', ...scans, '--archive', archive);
    const copy = join(scratch(), 'archive');
    cpSync(archive, copy, { recursive: true });
    await time('OCR, command', () => command('ocr', '--archive', copy));
    const app = await openInWindow(start, home, archive);
    await time('OCR', async () => {
      await app.open('Search');
      await app.window.getByRole('searchbox', { name: 'Search for' }).fill('measured');
      await app.window.keyboard.press('Enter');
      await shows(app, new RegExp(`^${count} records`), '.result-tools');
    });
    await app.quit();
  });
});

test('the window’s thread never waits for a capture, a check or an import', async ({ start, home }) => {
  const env = {
    NODE_OPTIONS: `--import ${new URL('stall-gauge.js', import.meta.url)}`,
    STALLS_FILE: join(home, 'stalls'),
  };
  await atBothSizes([10, 100], 'pages (an import: a hundred times as many)', async (pages, time) => {
    const answer = generatedSite(pages);
    const site = await serve({ '*': ({ request, response }) => void answer(request, response) });
    const warc = await generatedWarc({ pages: pages * 100, words: 500 });
    const app = await start(env);
    const watched = async (name, work) => {
      const from = Date.now();
      await time(name, work);
      await app.window.waitForTimeout(300);
      const lines = readFileSync(env.STALLS_FILE, 'utf8').trim().split('\n');
      const stall = Math.max(
        ...lines.map((line) => line.split(' ').map(Number)).flatMap(([at, ms]) => (at > from ? ms : [])),
      );
      console.log(`${name} (${pages}): the longest stall is ${stall} ms`);
      expect.soft(stall, name).toBeLessThan(MAX_STALL_MS);
    };
    await createArchive(app, `Timed ${pages}`);
    await watched('Capture', () => captureSeeds(app, site.url).then(() => shows(app, /Complete/, '.crawl')));
    await app.open('Findings');
    await watched('Check replay', async () => {
      await app.press('Check replay');
      await shows(app, /Replay checked for/, 'main');
    });
    const session = await app.window.context().newCDPSession(app.window);
    await watched('Import', async () => {
      const data = { items: [], files: [warc], dragOperationsMask: 1 };
      for (const type of ['dragEnter', 'dragOver', 'drop'])
        await session.send('Input.dispatchDragEvent', { type, x: 60, y: 20, data });
      await shows(app, new RegExp(`${(pages * 100).toLocaleString('en')} pages`));
    });
    await app.quit();

    const archive = join(scratch(), 'archive');
    await command('capture', site.url, '--delay', '0', '--archive', archive);
    await time('Check replay, command', () => command('check', '--archive', archive));
  });
});
