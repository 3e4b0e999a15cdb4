import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { parse } from 'csv-parse/sync';
import { readSheet } from 'read-excel-file/node';
import writeXlsxFile from 'write-excel-file/node';
import { snapshot, test } from '../harness/app.ts';
import { openSheet } from '../harness/sheet.ts';
import { page, serve, wordsFor } from '../harness/site.ts';

const BAD_ROWS = new Map([
  [7, 'ask the webmaster'],
  [19, 'ftp://files.example.org/'],
  [30, null],
  [44, 'http://'],
  [58, 'http://a.example/ http://b.example/'],
]);

function programme(site) {
  const rows = Array.from({ length: 60 }, (_row, at) => [
    at === 1 ? '=SUM(A1:A9)' : `Office ${at + 1}`,
    BAD_ROWS.has(at) ? BAD_ROWS.get(at) : `${at % 2 ? site.url : site.url.slice(7)}office-${at + 1}/`,
    { value: at + 1, format: '000' },
    'page',
    0,
    `Shelf ${at % 4}`,
    'hunter2',
  ]);
  const headings = ['Site name', 'URL', 'Org code', 'Scope', 'Seconds between pages', 'Kept at', 'Password'];
  return writeXlsxFile([['Spring term'], [], headings, ...rows]).toBuffer();
}

test('a workbook of 60 rows, 5 of them bad, goes from import through capture to exported results', async ({
  start,
  home,
}) => {
  const site = await serve({
    '/office-3/': page('Gone', {}, 404),
    '*': ({ path }) => page(`<title>${wordsFor(Number(path.replace(/\D/g, '')))}</title>`),
  });
  const { app, window, count, click, keys, expectColumn, exportAs, cell } = await openSheet(start, 'Programme');
  await snapshot(app, 'sheet-empty');
  writeFileSync(join(home, 'sites.xlsx'), await programme(site));
  await window.locator('input[type=file]').setInputFiles(join(home, 'sites.xlsx'));

  await expect(window.getByRole('list', { name: 'Rows that are left out' }).getByRole('listitem')).toHaveText([
    /Row 11 .*not a web address/,
    /Row 23 .*does not start with http/,
    /Row 34 .*no address/,
    /Row 48 .*not a web address/,
    /Row 62 .*more than one address/,
  ]);
  await expect(window.getByRole('dialog')).toContainText('“Password” is left out');
  await snapshot(app, 'sheet-import');
  await app.press('Import 55 seeds');
  await expect(count).toHaveText('55 seeds');
  await expect(window.getByRole('grid', { name: 'Seed spreadsheet' })).toBeFocused();
  await expectColumn('Organisation code', ['001', '002']);

  await app.press('Capture all');
  await expect
    .poll(() => new Set(site.asked().filter((path) => path.includes('office'))).size, { timeout: 90_000 })
    .toBe(55);
  await app.press('Seeds');
  await expect(window.getByRole('button', { name: 'Capture all' })).toBeEnabled({ timeout: 60_000 });
  await expectColumn('Status', ['Captured', 'Captured', 'Failed', 'Captured']);
  await click(1, 'Title');
  await keys('Shift+ArrowDown');
  await app.press('Mark reviewed');
  await expectColumn('Status', ['Reviewed', 'Reviewed', 'Failed', 'Captured']);
  await snapshot(app, 'sheet-captured');

  const workbook = await exportAs('Excel workbook');
  const [headings, ...rows] = await readSheet(workbook);
  const results = rows.map((row) => Object.fromEntries(row.map((value, at) => [headings[at], value])));
  expect(results).toHaveLength(55);
  expect(results.filter((row) => row['Capture result'] === 'Complete')).toHaveLength(54);
  expect(results[1]).toMatchObject({
    Address: `${site.url}office-2/`,
    Title: '=SUM(A1:A9)',
    'Organisation code': '002',
    'Kept at': 'Shelf 1',
    'Stillweb status': 'Reviewed',
    'Pages captured': 1,
  });
  expect(parse(await exportAs('CSV file'), { bom: true, columns: true })[1].Title).toBe("'=SUM(A1:A9)");

  await window.locator('input[type=file]').setInputFiles({ name: 'again.xlsx', mimeType: '', buffer: workbook });
  await expect(window.getByRole('dialog')).toContainText('0 new seeds, 55 updated');
  await app.press('Cancel');

  await (await cell(4, 'Last capture')).getByRole('button', { name: '1 page' }).click();
  await expect(app.pages).toHaveText([new RegExp(wordsFor(4))]);

  const documents = join(home, 'Documents');
  const files = readdirSync(documents, { recursive: true }).map((name) => join(documents, name));
  const holding = (text) => files.filter((path) => statSync(path).isFile() && readFileSync(path).includes(text));
  expect(holding('Shelf 1')).not.toEqual([]);
  expect(holding('hunter2')).toEqual([]);
});

test('the sheet is typed in, pasted into, filled, sorted and undone', async ({ start }) => {
  const { app, window, count, click, cell, keys, expectColumn, clipboard, exportAs } = await openSheet(start, 'Grid');
  await click(1, 'Address');
  await window.keyboard.type('c.example');
  await keys('Tab');
  await window.keyboard.type('Third\n');
  await keys('ArrowLeft');
  await clipboard(
    'paste',
    'a.example\t"First,\n""quoted"""\r\nnot one\tLost\r\nme:hunter2@b\tNo\r\nb.example\tSecond\r\n',
  );
  await expectColumn('Address', ['http://c.example/', 'http://a.example/', 'http://b.example/']);
  await expect(window.getByRole('alert').locator('p')).toHaveText([/Row 3: “not one” is not/, /Row 4: “…@b”/]);

  await click(1, 'Title');
  await keys('Shift+ArrowDown');
  expect(await clipboard('copy')).toBe('Third\n"First,\n""quoted"""\n');
  // The real clipboard, to the next column.
  await keys('ControlOrMeta+c', 'ArrowRight', 'ControlOrMeta+v');
  await expectColumn('Link type', ['Third', /First/, '']);
  await keys('Delete');
  await expectColumn('Link type', ['', '']);

  await click(1, 'Depth');
  await clipboard('paste', '1\t10\nmany\t20\n');
  await expect(window.getByRole('alert')).toContainText('Row 2: “many” does not fit under Depth');
  await expectColumn('Page limit', ['10', '20', 'No limit']);
  await click(1, 'Depth');
  await click(3, 'Depth', { modifiers: ['Shift'] });
  await keys('ControlOrMeta+d');
  await expectColumn('Depth', ['1', '1', '1']);
  await keys('ControlOrMeta+z');
  await expectColumn('Depth', ['1', '3', '3']);
  await keys('ControlOrMeta+y');
  await expectColumn('Depth', ['1', '1', '1']);

  await click(2, 'Repeat');
  await keys('w');
  await snapshot(app, 'sheet-choices');
  await keys('Enter', 'F2', 'd', 'Escape');
  await expectColumn('Repeat', ['Never', 'Weekly', 'Never']);

  await (await cell(2, 'Title')).dragTo(await cell(3, 'Link type'));
  await expect(count).toHaveText('3 seeds (2 rows selected)');
  await app.press('Edit rows together');
  await window.getByRole('combobox', { name: 'Column' }).selectOption('Audience');
  await window.getByLabel('New value').fill('Public');
  await app.press('Apply');
  await window.getByRole('columnheader', { name: 'Title' }).click();
  await expectColumn('Title', [/First/, 'Second', 'Third']);
  await window.getByLabel('Filter the seeds').fill('public second');
  await expect(count).toHaveText('1 of 3 seeds');
  await click(1, 'Address');
  await window.keyboard.type('d.example\n');
  await keys('ControlOrMeta+a', 'Delete');
  await expect(count).toHaveText('0 of 2 seeds');
  await keys('ControlOrMeta+z');
  await expectColumn('Address', ['http://d.example/']);
  await keys('ControlOrMeta+z');

  // The engine has what the window shows.
  const stored = parse(await exportAs('CSV file'), { bom: true, columns: true });
  expect(stored.map((row) => [row.Address, row.Title, row.Audience, row.Depth, row.Repeat])).toEqual([
    ['http://c.example/', 'Third', '', '1', ''],
    ['http://a.example/', 'First,\n"quoted"', 'Public', '1', 'Weekly'],
    ['http://b.example/', 'Second', 'Public', '1', ''],
  ]);
});

test('a dropped file with two columns of addresses asks, and updates the seed that is there', async ({ start }) => {
  const { app, window, drop, expectColumn, count } = await openSheet(start, 'Twice');
  await window.getByLabel('Addresses to capture').fill('new.example');
  await window.getByRole('combobox', { name: 'How far to follow links' }).selectOption('1 level');
  await app.press('Add for later');
  await expectColumn('Depth', ['1']);
  // The archive's defaults were not copied to the row.
  await expect(window.locator('[data-row="0"] .default')).toHaveText([
    'Open',
    'This folder and below',
    'No limit',
    '0.5',
    'Never',
    'No',
    'Web site',
    'No',
  ]);

  await drop('moved.csv', 'Old URL;New URL;Title\nold.example;new.example;Moved\nwas.example;is.example;Too\n');
  await expect(window.getByRole('alert')).toContainText('“Old URL” and “New URL” each hold addresses');
  await window.getByLabel('Where “New URL” goes').selectOption('Address');
  await app.press('Import 2 seeds');
  await expectColumn('Old URL', ['old.example', 'was.example']);
  await expectColumn('Depth', ['1', '3']);
  await window.emulateMedia({ colorScheme: 'dark' });
  await window.getByText('More settings').click();
  await snapshot(app, 'sheet-dark');
  await app.press('Undo');
  await expect(count).toHaveText('1 seed');
  await expectColumn('Title', ['']);
});

test('a sheet of 30,000 rows draws only what is in view', async ({ start }) => {
  const { app, window, grid, drop, count, click, keys, cell } = await openSheet(start, 'Large');
  const lines = Array.from(
    { length: 30_000 },
    (_line, at) => `https://site-${at}.example/,${wordsFor(at)},${at % 900}`,
  );
  await drop('large.csv', ['URL,Title,Code', ...lines].join('\n'));
  await app.press('Import 30,000 seeds');
  await expect(count).toHaveText('30,000 seeds', { timeout: 60_000 });
  await click(1, 'Title');
  await keys('ControlOrMeta+ArrowDown');
  await window.keyboard.type('The last\n');
  await expect(await cell(30_000, 'Title')).toHaveText('The last');
  await expect(await cell(30_000, 'Title')).toBeInViewport();
  expect(await grid.getByRole('row').count()).toBeLessThan(70);
});
