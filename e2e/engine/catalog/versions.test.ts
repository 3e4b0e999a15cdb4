import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { eachWork } from '../../../electron/eprints/works/listing.ts';
import { installedFile } from '../../../electron/installation.ts';
import { addTakedown } from '../../../electron/takedowns/register.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { verdict } from '../../../shared/api/eprints.ts';
import { describeHistory } from '../../../shared/history-words.ts';
import { capture } from '../../harness/capture.ts';
import { stillweb } from '../../harness/command.ts';
import { postScript, scanOf, show } from '../../harness/documents.ts';
import { png } from '../../harness/files.ts';
import { byRecord, http, openArchive, record, response, saved } from '../../harness/foreign.ts';
import { asPostScript } from '../../harness/papers.ts';
import { prose } from '../../harness/prose.ts';
import { links, page, reply, serve } from '../../harness/site.ts';

const SITE = 'http://college.test/';
const at = (date) => ({ 'WARC-Date': `${date}-15T12:00:00Z` });
const version = (path, date, html) => response(SITE + path, html, {}, at(date));

async function imported(records) {
  const opened = await openArchive();
  await opened.import(saved('site.warc.gz', byRecord(records)));
  await opened.catalog.catchUp();
  return opened;
}

test('a page is one hit, which tells its versions, and only what may leave is found from outside', async () => {
  const offer = (date, title, what) => version('', date, `<title>${title}</title><p>We offer ${what}.`);
  const opened = await imported([
    offer('2026-04', 'Admissions', 'a travel fellowship to Ann'),
    offer('2027-01', 'Admissions', 'a travel fellowship'),
    offer('2027-06', 'Applying', 'competitive funding'),
    version('prize', '2026-04', '<title>Prize</title><p>The essay prize'),
    record('response', `${SITE}prize`, http('Gone', {}, '404 Not Found'), at('2027-06')),
  ]);
  onTestFinished(() => opened.close());
  const { finder } = opened.catalog;
  const found = (text, more = {}, options = {}) =>
    finder
      .search({ text, ...more }, options)
      .hits.map(({ title, timestamp, history }) => `${title} ${timestamp.slice(0, 6)} ${describeHistory(history)}`);

  expect(found('fellowships')).toEqual([
    'Admissions 202701 in 2 of 3 versions, April 2026 to January 2027; since removed',
  ]);
  expect(found('offer')).toEqual(['Applying 202706 in all 3 versions, April 2026 to June 2027']);
  expect(found('applying')).toEqual(['Applying 202706 in 1 of 3 versions, June 2027']);
  expect(found('title:admissions')).toEqual(found('fellowships'));
  expect(found('essay', { versions: { removedSince: Date.UTC(2027, 0) } })).toEqual([
    'Prize 202604 in its one version, April 2026; since removed',
  ]);
  expect(found('fellowship funding')).toEqual([]);
  expect([finder.numbers({ text: 'fellowship' }), finder.numbers({ text: 'fellowship', versions: {} })]).toEqual([
    [],
    [expect.any(Number)],
  ]);
  const periods = finder.timeline({ text: 'fellowship', facets: [] });
  expect(periods.map(({ hits }) => hits).join('')).toBe('100000000100000');

  const target = { url: SITE, isPrefix: false, to: Date.UTC(2026, 11) };
  expect(found('Ann', {}, { isOpenOnly: true })).toHaveLength(1);
  addTakedown(opened.archive, { target, also: [], askedBy: 'Ann', reason: 'Privacy' });
  for (const isIndexed of [false, true]) {
    if (isIndexed) await opened.catalog.catchUp();
    expect(finder.search({ text: 'Ann' }, { isOpenOnly: true })).toEqual({ total: 0, folded: 0, hits: [] });
    expect(found('fellowship', {}, { isOpenOnly: true })).toEqual([expect.stringContaining('202701')]);
    expect(finder.search({ text: 'Ann' }).hits).toMatchObject([{ isRestricted: true }]);
  }
});

test('copies of a page fold into the real one, and pages that only look alike do not', async () => {
  const [story, other] = [`shelfmark ${prose(1, 120)}`, `shelfmark ${prose(2, 120)}`];
  const views = ['index.php?title=Mill&printable=yes', 'wiki/Mill?replytocom=3', 'index.php?title=Mill&action=history'];
  const canonical = '<link rel="canonical" href="/wiki/Mill">';
  const menu = `<nav>${links('/wiki/Mill', '/alias', '/twin', '/wrong', '/templated')} Sidebarword</nav>`;
  const routes = {
    '/': page(`<title>Home</title>${menu}Welcome`),
    '/wiki/Mill': page(`<title>Mill - Town</title>${menu}<p>${story}</p>${links(...views.map((view) => `/${view}`))}`),
    [`/${views[0]}`]: page(`<title>Mill</title><p>${story}`),
    [`/${views[1]}`]: page(`<title>Mill - Town</title>${menu}<p>${story}<p>Reply to Ann`),
    [`/${views[2]}`]: page(`<title>History of Mill - Town</title>${links('/index.php?title=Mill&diff=2')}`),
    '/index.php?title=Mill&diff=2': page(`<title>Mill: Difference - Town</title><p>${prose(3, 60)}<p>${story}`),
    '/alias': page(`<title>Mill - Town</title>${canonical}${menu}<p>${story}<p>Redirected`),
    '/wrong': page(`<title>Mill - Town</title>${canonical}${menu}<p>${other}`),
    '/twin': page(`<title>Mill - Town</title>${canonical}${menu}<p>${other}`),
    '/templated': page(`<title>Quarry - Town</title>${menu}<p>${story}`),
  };
  const site = await serve({ '*': ({ path }) => routes[path] });
  const opened = await openArchive((await capture(site.url)).folder);
  onTestFinished(() => opened.close());
  await opened.catalog.catchUp();
  const found = (text, more = {}) =>
    opened.catalog.finder
      .search({ text, ...more })
      .hits.map(({ url, copies }) => `${url.slice(site.url.length)} ${copies}`);
  expect(found('shelfmark').sort()).toEqual(['templated 0', 'twin 1', 'wiki/Mill 4']);
  expect(found('shelfmark', { isUnfolded: true })).toHaveLength(8);
  expect(found('"Reply to Ann"')).toEqual([`${views[1]} 0`]);
  expect(opened.catalog.finder.search({ text: 'sidebarword' }).hits).toMatchObject([
    { url: site.url, isInMenus: true },
  ]);
});

test('OCR gives way, reads scans and pictures once, and has an e-print judged by what it read', async () => {
  const front = [
    ['Tides of the Northern Estuary', 18],
    ['Ann Smith and Bob Jones', 12],
    ['Abstract', 12],
  ];
  const scan = scanOf(asPostScript([[...front, 'We show that the barnacles follow the moon.']]));
  const poster = scanOf(postScript([show('Regatta on Saturday', 30, 72, 700)]), 'pnggray');
  const site = await serve({
    '/papers/': page(links('tides.pdf')),
    '/papers/tides.pdf': reply('application/pdf', scan),
    '/club/': page('<img src="poster.png"><img src="shade.png">'),
    '/club/poster.png': reply('image/png', poster),
    '/club/shade.png': reply('image/png', png(400, 200)),
  });
  const { folder } = await capture([{ url: `${site.url}papers/`, kind: 'eprints' }, `${site.url}club/`]);
  const opened = await openArchive(folder);
  const { scans, finder } = opened.catalog;
  await opened.catalog.catchUp();
  let isBusy = false;
  await scans.read({ ...UNWATCHED, report: () => (isBusy = true) }, { mustYield: () => isBusy });
  expect([scans.waiting, finder.search({ text: 'barnacles' }).total]).toEqual([{ files: 3, pages: 1, pictures: 2 }, 0]);
  expect(existsSync(join(folder, 'ocr'))).toBe(false);
  await opened.close();

  const { out } = await stillweb(['search', 'barnacle OR regatta', '--json', '--archive', folder]);
  expect(
    JSON.parse(out)
      .hits.map(({ snippet, isOcr }) => [
        snippet.match(/Regatta on Saturday|the barnacles follow the moon/)?.[0],
        isOcr,
      ])
      .sort(),
  ).toEqual([
    ['Regatta on Saturday', true],
    ['the barnacles follow the moon', true],
  ]);

  rmSync(join(folder, 'cache'), { recursive: true });
  const { catalog, close } = await openArchive(folder);
  onTestFinished(close);
  await catalog.catchUp();
  expect([catalog.scans.waiting.files, catalog.finder.search({ text: 'barnacles' }).total]).toEqual([0, 1]);
  expect(catalog.textOf(catalog.records.byUrl(`${site.url}club/shade.png`))).toBe('');
  const works = verdict.options.flatMap((one) => [...eachWork(catalog, { verdict: one, filter: '', order: 'title' })]);
  expect(works).toMatchObject([{ title: 'Tides of the Northern Estuary', authors: ['Ann Smith', 'Bob Jones'] }]);

  await expect(catalog.scans.addLanguage(saved('fra.traineddata', 'No data'))).rejects.toThrow('is damaged');
  await expect(catalog.scans.addLanguage(saved('notes.txt', 'No data'))).rejects.toThrow('not named like a language');
  await catalog.scans.addLanguage(
    saved('enm.traineddata.gz', readFileSync(installedFile('dist', 'eng.traineddata.gz'))),
  );
  expect(catalog.scans.waiting.files).toBe(3);
});
