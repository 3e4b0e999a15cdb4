import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { editInBulk, previewBulk } from '../../../electron/catalog/editing/bulk-edit.ts';
import { undo } from '../../../electron/catalog/editing/editor.ts';
import { fullRecordOf } from '../../../electron/catalog/full-record.ts';
import { addObject } from '../../../electron/catalog/local-files.ts';
import { importRecordSheet, previewRecordSheet } from '../../../electron/catalog/sheet/read-records.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { blankRow } from '../../../shared/sheet/fields.ts';
import { capture } from '../../harness/capture.ts';
import { withCatalog } from '../../harness/catalog.ts';
import { stillweb } from '../../harness/command.ts';
import { png } from '../../harness/files.ts';
import { labSite, missionPage } from '../../harness/lab-site.ts';
import { copyOf, scratch } from '../../harness/scratch.ts';
import { links, page, reply, scripted, serve } from '../../harness/site.ts';

const WIND = '/missions/wind.html';
let site;
let captured;

beforeAll(async () => {
  site = await labSite();
  captured = (await capture(site.url, { maxFileBytes: 200_000 })).folder;
});

test('pages, documents, content images and left-out files get records; styles, backgrounds and icons do not', () =>
  withCatalog(copyOf(captured), ({ all, values, at }) => {
    expect(Object.fromEntries(all().map(({ url, kind }) => [url.slice(site.origin.length), kind]))).toEqual({
      '/': 'site',
      '/missions/': 'page',
      [WIND]: 'page',
      '/visit.html': 'page',
      '/tokyo.html': 'page',
      '/files/calibration.pdf': 'document',
      '/files/film.mp4': 'leftOut',
      '/media/orbiter.png': 'image',
    });
    expect(values('/files/calibration.pdf').title).toEqual(['Magnetometer Calibration Report']);
    expect(values('/media/orbiter.png')['format.extent']).toContain('320 × 200 pixels');
    expect(at('/files/film.mp4').draft.thin).toMatch(/Larger than 200 KB/);
  }));

test('values come down from the nearest higher page, and the row goes before the home page', () =>
  withCatalog(copyOf(captured), async ({ workspace, catalog, at, values, edit }) => {
    expect(at(WIND).elements['creator.code']).toEqual([
      { text: '692', origin: 'inherited', from: `${site.url}missions/` },
    ]);
    for (const path of ['/files/calibration.pdf', '/media/orbiter.png'])
      expect(values(path)['creator.code']).toEqual(['692']);
    expect(values('/visit.html')).toMatchObject({ 'creator.code': ['690'], creator: ['Heliophysics Laboratory'] });
    expect(values('/missions/').description).toBeUndefined();

    workspace.changeSeeds(
      [],
      [
        {
          ...blankRow(site.url),
          columns: { title: 'The laboratory', orgCode: '600' },
          extra: { 'dc:rights': 'Public domain' },
        },
      ],
    );
    await catalog.catchUp();
    expect(values('/')).toMatchObject({
      title: ['The laboratory'],
      'title.alternate': ['Home'],
      'creator.code': ['600'],
    });
    expect(at('/visit.html').elements['creator.code']).toEqual([{ text: '600', origin: 'inherited' }]);
    expect(values('/media/orbiter.png').rights).toEqual(['Public domain']);

    await edit('/missions/', { rights: [], 'creator.missionsProjects': ['Wind'] });
    expect(values('/media/orbiter.png').rights).toBeUndefined();
    expect(values('/media/orbiter.png')['creator.missionsProjects']).toEqual(['Wind']);
  }));

test('a recapture neither overwrites nor revives, and a rebuild keeps IDs, numbers and datestamps', async () => {
  const own = await labSite();
  const { folder } = await capture(own.url);
  await withCatalog(folder, ({ edit }) =>
    edit(WIND, { title: ['The Wind mission'], 'subject.uncontrolled': ['plasma', 'shocks'] }),
  );
  own.routes[WIND] = missionPage('Wind orbiter, extended', 'magnetism, dust', 'Now parked at the libration point.');
  await capture(own.url, { folder });
  const standing = ({ all, catalog }) =>
    all().map(({ id, number, elements }) => [id, number, elements, catalog.register.entries.of(id).datestamp]);

  const before = await withCatalog(folder, (opened) => {
    const { at, find, catalog } = opened;
    expect(at(WIND).elements).toMatchObject({
      title: [{ text: 'The Wind mission', origin: 'entered' }],
      'subject.uncontrolled': [
        { text: 'plasma', origin: 'extracted' },
        { text: 'shocks', origin: 'entered' },
      ],
    });
    expect([find('libration'), find('upstream'), find('magnetism')]).toEqual([
      ['The Wind mission'],
      ['The Wind mission'],
      [],
    ]);
    expect(fullRecordOf(catalog, at(WIND)).captures.map(({ isChanged }) => isChanged)).toEqual([true, true]);
    expect(fullRecordOf(catalog, at('/visit.html')).captures.map(({ isChanged }) => isChanged)).toEqual([false, true]);
    return standing(opened);
  });
  rmSync(join(folder, 'cache'), { recursive: true });
  expect(await withCatalog(folder, standing)).toEqual(before);
});

test('a bulk edit does what its preview says, and undo spares what was changed since', () =>
  withCatalog(copyOf(captured), async ({ catalog, find, edit, values }) => {
    const numbers = catalog.finder.numbers({ text: 'code:692' });
    const change = { element: 'subject', action: 'add', text: '92 Solar Physics', replacement: '' };
    const preview = await previewBulk(catalog, numbers, change, UNWATCHED);
    expect(find('subject:"solar physics"')).toEqual([]);
    const { step, records } = await editInBulk(catalog, numbers, change, UNWATCHED);
    expect([records, preview.records]).toEqual([5, 5]);
    expect(find('subject:"solar physics"', { order: 'number' })).toEqual(preview.examples.map(({ title }) => title));

    await edit(WIND, { subject: ['93 Space Radiation'] });
    const undone = await undo(catalog, step);
    expect(undone).toMatchObject({ records: 4, kept: 1 });
    expect([find('subject:"solar physics"'), values(WIND).subject]).toEqual([[], ['93 Space Radiation']]);
    await undo(catalog, undone.step);
    expect(find('subject:"solar physics"')).toHaveLength(4);
  }));

test('search folds, ranks, marks, filters and counts', () =>
  withCatalog(copyOf(captured), async ({ catalog, find, edit }) => {
    expect(find('wind')[0]).toBe('Wind orbiter');
    expect([find('CAFE strasse'), find('望遠鏡'), find('the perihelion of a magnetometer')]).toEqual([
      ['Visiting the café'],
      ['観測'],
      ['Magnetometer Calibration Report'],
    ]);
    expect([find('"plasma magnetism"'), find('code:69'), find('title:upstream'), find('…')]).toEqual([[], [], [], []]);
    expect(find('perihelion OR entrance -nord')).toEqual(['Magnetometer Calibration Report']);
    const marked = (text) =>
      catalog.finder
        .search({ text })
        .hits[0].snippet.filter(({ isMatch }) => isMatch)
        .map((part) => part.text);
    expect([marked('strasse'), marked('望遠鏡'), marked('upstr*')]).toEqual([['Straße'], ['望遠鏡'], ['upstream']]);

    const codes = async () =>
      catalog.finder.facets({ text: '', facets: [] }).find(({ name }) => name === 'code').values;
    expect(await codes()).toEqual([
      { value: '692', count: 5 },
      { value: '690', count: 3 },
    ]);
    await edit('/tokyo.html', { 'creator.code': ['692'], 'admin.reviewed': ['yes'] });
    expect((await codes())[0].count).toBe(6);
    expect(find('', { facets: [{ name: 'code', value: '692' }], isReviewed: true })).toEqual(['観測']);
    expect(catalog.finder.search({ lacking: ['title', 'description'], limit: 1 }).total).toBe(7);
    expect(find('', { lacking: [] })).toEqual([]);
  }));

test('what scripts wrote and what a frame holds can be found', async () => {
  const other = await serve({
    '/': page(`<title>Start</title>${links('/app')}<iframe src="/inner"></iframe>`),
    '/app': scripted('<title>Loading</title>', `document.title = 'Tide ' + 'tables'; show('spring' + 'flood')`),
    '/inner': page('<title>Inner</title><p>barnacles'),
  });
  const { folder } = await capture(other.url);
  await withCatalog(folder, ({ find }) =>
    expect([find('springflood'), find('barnacles title:inner')]).toEqual([['Tide tables'], ['Inner']]),
  );
});

test('a broken file has a record that says why, and a discarded capture leaves none', async () => {
  const other = await serve({
    '/': page(links('/torn.pdf')),
    '/torn.pdf': reply('application/pdf', '%PDF-1.4\n1 0 obj'),
  });
  const { folder, summary } = await capture(other.url, { kind: 'test' });
  await withCatalog(folder, async ({ workspace, catalog, at, all, find }) => {
    expect(at('/torn.pdf').draft.thin).toMatch(/\w+ .*\./);
    expect(find('torn')).toContain('torn.pdf');
    await workspace.judgeTest(summary.id, false);
    await catalog.catchUp();
    expect([all(), find('')]).toEqual([[], []]);
  });
});

test('a local file is stored once, and outlives the cache', async () => {
  const folder = scratch();
  const file = join(scratch(), 'Launch photo, 50%.png');
  writeFileSync(file, png(200, 100));
  await withCatalog(folder, async ({ workspace }) => {
    const first = await addObject(workspace, file);
    expect([first.isNew, await addObject(workspace, file)]).toEqual([true, { id: first.id, isNew: false }]);
    await expect(addObject(workspace, folder)).rejects.toThrow(/is not a file/);
  });
  rmSync(join(folder, 'cache'), { recursive: true });
  const { out } = await stillweb(['search', 'launch', '--archive', folder, '--json']);
  expect(JSON.parse(out)).toMatchObject({
    total: 1,
    hits: [{ title: 'Launch photo, 50%.png', kind: 'file', mime: 'image/png' }],
  });
});

test('a template with a comma too many is read, and one that cannot be read stops every review', () =>
  withCatalog(copyOf(captured), async ({ catalog: { templates, archive }, edit }) => {
    const folder = join(archive.paths.catalog, 'templates');
    const write = (elements) =>
      writeFileSync(join(folder, 'ours.json'), `{"name": "Ours",\n"elements": [${elements}]}`);
    const review = () => edit(WIND, { 'admin.reviewed': ['yes'] });
    mkdirSync(folder, { recursive: true });
    templates.saveSettings({ template: 'ours', mandatory: {}, vocabularies: {} });
    await expect(review()).rejects.toThrow(/ours\.json is missing/);
    for (const [elements, cause] of [
      ['{"name": "rights", "label": "Terms", "isMandatory": true,},', /Terms must be filled in/],
      ['{"name": "rights",, "label": "Terms"}', /ours\.json cannot be used \(invalid character ',' in line 2/],
      ['{"name": "rights", "label": "Terms", "mandatory": true}', /elements\.0: .*"mandatory"/],
      ['{"name": "My title", "label": "Title"}', /elements\.0\.name: Name an element/],
    ]) {
      write(elements);
      await expect(review()).rejects.toThrow(cause);
    }
    const problems = [];
    expect([templates.templates(problems).length, problems.length]).toEqual([3, 1]);
  }));

test('a bulk edit counts the records that inherit it, and gives the value to those that only inherited it', () =>
  withCatalog(copyOf(captured), async ({ catalog, at, all, edit }) => {
    async function bulk(paths, element, action, text = '') {
      const numbers = paths.map((path) => at(path).number);
      const shown = () => all().map((record) => JSON.stringify([record.elements[element], record.closedUntil]));
      const change = { element, action, text, replacement: '' };
      const [before, preview] = [shown(), await previewBulk(catalog, numbers, change, UNWATCHED)];
      expect(await editInBulk(catalog, numbers, change, UNWATCHED)).toMatchObject(preview);
      await catalog.catchUp();
      expect(shown().filter((now, place) => now !== before[place])).toHaveLength(preview.records + preview.heirs);
      return [preview.records, preview.heirs];
    }
    // The missions have a code of their own, and so shield the four records below them.
    expect(await bulk(['/'], 'creator.code', 'set', '100')).toEqual([1, 2]);
    expect(await bulk(['/', WIND], 'rights', 'add', 'CC0')).toEqual([2, 6]);
    expect(await bulk(['/missions/'], 'subject', 'add', 'Not inherited')).toEqual([1, 0]);
    expect(await bulk(['/missions/'], 'admin.access', 'set', 'Restricted')).toEqual([1, 4]);
    expect(await bulk(['/visit.html'], 'rights', 'set', 'CC0')).toEqual([1, 0]);
    await edit('/tokyo.html', { 'admin.reviewed': ['yes'] });
    expect(await bulk(['/'], 'rights', 'clear')).toEqual([1, 3]);
    expect(at('/visit.html').elements.rights).toEqual([{ text: 'CC0', origin: 'entered' }]);
  }));

test('no record is left reviewed with a mandatory element empty, by the form, a bulk edit or a sheet', () =>
  withCatalog(copyOf(captured), async ({ catalog, at, all, edit }) => {
    catalog.templates.saveSettings({ template: 'goddard-core', mandatory: { description: true }, vocabularies: {} });
    const bulk = (element, action, text) =>
      editInBulk(catalog, catalog.finder.numbers({}), { element, action, text }, UNWATCHED);
    await expect(edit('/', { 'admin.reviewed': ['yes'] })).rejects.toThrow(/Description must be filled in/);
    expect(await bulk('admin.reviewed', 'set', 'yes')).toMatchObject({
      records: 1,
      notes: [expect.stringMatching(/^7 records/)],
    });
    expect(await bulk('description', 'clear', '')).toMatchObject({
      records: 0,
      notes: [expect.stringMatching(/^1 record/)],
    });

    const rows = [`${at('/').id},yes,,CC0`, `${at('/visit.html').id},yes,The way in,`, `${at(WIND).id},yes,,`];
    const sheet = Buffer.from(['ID,Reviewed,Description,Rights', ...rows].join('\n'));
    const preview = await previewRecordSheet(catalog, 'a.csv', sheet, UNWATCHED);
    expect(preview).toMatchObject({ records: 2, heirs: 4 });
    expect(preview.notes).toEqual([
      expect.stringMatching(/^Row 2: .*filled in/),
      expect.stringMatching(/^Row 4: .*emptied/),
    ]);
    expect(await importRecordSheet(catalog, 'a.csv', sheet, UNWATCHED)).toMatchObject(preview);
    const reviewed = all().filter(({ isReviewed }) => isReviewed);
    expect(reviewed.map(({ elements }) => elements.description.length)).toEqual([1, 1]);
  }));

test('the command takes a minus, and says where a query cannot be read', async () => {
  const search = (...words) => stillweb(['search', ...words, '--archive', captured, '--json']);
  expect(JSON.parse((await search('-magnetometer', 'code:692')).out).total).toBe(4);
  expect(await search('solar "wind')).toMatchObject({
    code: 1,
    out: '',
    errors: [expect.stringMatching(/character 7 .*not closed/)],
  });
  expect((await search('solar', '--limt')).code).toBe(2);
});
