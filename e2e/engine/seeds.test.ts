// Takes seeds through collections, permissions and changes of address, by the window's contract.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Archive } from '../../electron/archive/archive.ts';
import { Engine } from '../../electron/engine/engine.ts';
import { handlersOf } from '../../electron/engine/handlers/handlers.ts';
import { backUp } from '../../electron/exchange/backup/backup.ts';
import { UNWATCHED } from '../../electron/task.ts';
import { methods } from '../../shared/api/contract.ts';
import { FIELDS } from '../../shared/sheet/fields.ts';
import { newProfile, testNetwork } from '../harness/capture.ts';
import { stillweb } from '../harness/command.ts';
import { exportedFrom } from '../harness/exports.ts';
import { scratch } from '../harness/scratch.ts';
import { links, page, serve } from '../harness/site.ts';

async function openEngine() {
  const passedOver = [];
  const emit = (event, payload) => event === 'crawls.passedOver' && passedOver.push(...payload);
  const engine = new Engine({ profile: newProfile(), network: testNetwork(), emit });
  onTestFinished(() => engine.close());
  await engine.open(() => Archive.create(scratch()));
  const handlers = handlersOf(engine);
  const call = async (name, input?) => handlers[name](methods[name].input.parse(input));
  const { workspace, crawls } = engine.session;
  await call('seeds.setDefaults', { delayMs: 0, retries: 0 });
  const edit = (url, change, isUndo = false) => {
    const before = workspace.seeds.find(url);
    return call('sheet.edit', [{ before, after: change(before), isUndo }]);
  };
  return {
    engine,
    workspace,
    passedOver,
    call,
    edit,
    write: (url, field, text) => edit(url, (row) => FIELDS[field].write(row, text)),
    importLines: (...lines) =>
      call('sheet.import', {
        name: 'seeds.csv',
        base64: Buffer.from(lines.join('\n')).toString('base64'),
        choices: {},
      }),
    capture: async (seeds, kind = 'full') => {
      await call('crawls.start', { seeds, kind });
      const summary = await crawls.ended();
      await workspace.catalog.catchUp();
      return summary;
    },
    statuses: async () => (await call('sites.list')).map(({ status }) => status),
  };
}

function serveFolders() {
  const answer = ({ path }) => {
    const word = `about${path.replace(/\W/g, '')}`;
    return page(`<title>${word}</title><meta name="description" content="On ${word}">${word} ${links('more')}`);
  };
  return serve({ '/tpyo/': page('Not here', {}, 404), '*': answer });
}

test('a seed keeps its place, history and access when its address changes', async () => {
  const site = await serveFolders();
  const [first, typo, right, next, last] = ['first', 'tpyo', 'right', 'next', 'last'].map(
    (name) => `${site.url}${name}/`,
  );
  const { workspace, call, edit, write, importLines, capture } = await openEngine();
  const move = (from, url, isUndo?) => edit(from, (row) => ({ ...row, url }), isUndo);
  const workbook = ['URL,Title,Repeat', `${first},First,`, `${typo},Second,Yearly`, `${last},Third,`];
  await importLines(...workbook);
  await capture([typo], 'test');
  await move(typo, right);
  expect((await call('sites.list'))[1]).toMatchObject({ url: right, name: 'Second', status: 'planned' });
  expect((await capture([typo])).seeds).toMatchObject([{ url: right, status: 'complete' }]);

  await move(right, `${site.url}slip/`);
  await move(`${site.url}slip/`, right, true);
  await move(right, next);
  await importLines(...workbook);
  expect((await call('seeds.add', { lines: [right], settings: {} })).notes).toEqual([expect.stringContaining(next)]);
  expect(await call('sites.list')).toMatchObject([
    { url: first },
    { url: next, formerUrls: [right, typo], status: 'captured', lastCapture: { pages: 2 }, dueAt: expect.any(Number) },
    { url: last },
  ]);
  await expect(move(last, typo)).rejects.toThrow(`${typo} is a former address of ${next}`);

  const exported = async (choice) => (await exportedFrom(workspace, 'warc', choice)).text;
  expect(await exported({ seeds: [next] })).toContain('aboutrightmore');
  await write(next, 'access', 'Restricted');
  await expect(exported({})).rejects.toThrow('restricted');
  expect(await exported({ include: [next] })).toContain('aboutrightmore');

  await call('seeds.releaseAddress', { url: right });
  await call('seeds.add', { lines: [right], settings: {} });
  expect(await call('seeds.find', { url: right })).toMatchObject({ url: right, columns: { access: 'Restricted' } });
  expect(await call('seeds.find', { url: typo })).toMatchObject({ url: next, lastCapture: null });

  await move(right, `${site.url}gone/`);
  await workspace.eraser.erase({ seed: `${site.url}gone/` }, 'Asked for', UNWATCHED);
  expect(workspace.archive.captures.at(`${right}more`)).toEqual([]);
  expect(workspace.catalog.access.allowsSeed(right)).toBe(false);
});

test('a collection hands down its settings, schedule and closure, through a renaming and a removal', async () => {
  const [one, both] = ['http://one.test/', 'http://both.test/'];
  const { workspace, call, edit, write, importLines } = await openEngine();
  const workbook = ['URL,Collection,Depth', `${one},Arts,`, `${both},Maps; ARTS,5`];
  await importLines(...workbook);
  const arts = { access: 'closed', settings: { depth: 1, scope: 'host', repeat: 'termly' } };
  await expect(call('collections.save', { name: 'arts' })).rejects.toThrow('already is a collection “Arts”');
  await expect(call('collections.save', { name: 'A; B' })).rejects.toThrow('semicolon');
  await call('collections.save', { name: 'Maps', replaces: 'Maps', settings: { scope: 'page', repeat: 'yearly' } });
  await call('collections.save', { ...arts, name: 'Fine arts', replaces: 'arts' });
  await importLines(...workbook);
  expect(await call('collections.list')).toMatchObject([
    { name: 'Fine arts', access: 'Restricted', seeds: [one, both] },
    { name: 'Maps', seeds: [both] },
  ]);
  expect(workspace.seeds.getAll([one, both]).map(({ settings }) => settings)).toMatchObject([
    { depth: 1, scope: 'host', repeat: 'termly' },
    { depth: 5, scope: 'page', repeat: 'termly' },
  ]);

  const allowed = () => [one, both].map((url) => workspace.catalog.access.allowsSeed(url));
  expect(allowed()).toEqual([false, false]);
  await call('collections.save', { name: 'Open arts', replaces: 'Fine arts', access: 'Open' });
  expect(allowed()).toEqual([true, true]);
  await call('collections.save', { ...arts, name: 'Arts', replaces: 'Open arts' });
  await edit(one, (row) => FIELDS.collection.write(row, ''), true);
  await call('collections.remove', { name: 'Arts' });
  expect(allowed()).toEqual([true, false]);
  await write(both, 'access', '');
  expect([allowed(), await call('collections.list')]).toMatchObject([[true, true], [{ name: 'Maps' }]]);
});

test('permissions decide what is captured, and go into the bag with their letters and its collection’s record', async () => {
  const site = await serveFolders();
  const urls = ['granted', 'asked', 'refused', 'expired', 'paused'].map((name) => `${site.url}${name}/`);
  const { engine, workspace, passedOver, call, edit, write, importLines, capture, statuses } = await openEngine();
  const cells = [
    'Yes,Owner’s permission,Ann,2999-1-2,',
    'pending,Legal deposit,,,',
    'Denied,,,,',
    'Granted,,,2001-01-01,',
    ',,,,yes',
  ];
  await importLines(
    'URL,Collection,Permission,Basis,Contact,Expiry,Paused',
    ...urls.map((url, at) => `${url},Town,${cells[at]}`),
  );
  expect((await capture(urls)).seeds.map(({ url }) => url)).toEqual(urls.slice(0, 2));
  expect(passedOver).toEqual(['refused', 'expired', 'paused'].map((why) => ({ url: `${site.url}${why}/`, why })));
  expect(await statuses()).toEqual(['captured', 'captured', 'refused', 'expired', 'paused']);
  await expect(capture([urls[2]], 'test')).rejects.toThrow('Nothing was captured');
  await expect(capture([urls[2]], 'byHand')).rejects.toThrow('permission was refused');
  expect(site.asked().filter((path) => /refused|expired|paused/.test(path))).toEqual([]);

  const job = await exportedFrom(workspace, 'heritrix');
  expect([job.seeds, job.notes[0]]).toEqual([2, '3 seeds were passed over: 1 refused, 1 expired, 1 paused.']);

  const path = join(scratch(), 'Ann’s reply.EML');
  writeFileSync(path, 'You may.');
  const letter = await call('letters.keep', { upload: engine.session.uploads.borrow(path) });
  await edit(urls[0], (row) => ({ ...row, letter }));
  const describedAs = ({ files }) =>
    parse(files['data/metadata/metadata.csv'], { columns: true, group_columns_by_name: true })[0];
  expect(describedAs(await exportedFrom(workspace, 'bagit'))['dc.description']).toBeUndefined();
  expect(describedAs(await exportedFrom(workspace, 'bagit', { seeds: [urls[0]] }))).toMatchObject({
    'dc.description': 'On aboutgranted',
    'dc.relation': 'Town',
  });

  await call('institution.set', { name: 'Northfield Library', country: 'NZ' });
  await call('collections.save', {
    name: 'Town',
    replaces: 'Town',
    record: { description: 'The town', subject: 'Law; Life' },
  });
  await write(urls[1], 'access', 'Embargoed until 2998-01-01');
  const bag = await exportedFrom(workspace, 'bagit', { collections: ['Town'], include: [urls[1]] });
  expect(describedAs(bag)).toMatchObject({
    'dc.description': 'The town',
    'dc.subject': ['Law', 'Life'],
    'dc.publisher': 'Northfield Library',
  });
  expect(bag.lines('bag-info.txt')).toEqual(
    expect.arrayContaining(['Source-Organization: Northfield Library', 'External-Description: The town']),
  );
  const rights = parse(bag.files['data/metadata/rights.csv'], { columns: true });
  expect(rights.toSorted((one, other) => one.basis.localeCompare(other.basis))).toMatchObject([
    {
      basis: 'license',
      grant_restriction: 'allow',
      end_date: '2999-01-02',
      note: expect.stringContaining('contact: Ann'),
    },
    { basis: 'policy', grant_act: 'disseminate', grant_restriction: 'disallow', grant_end_date: '2998-01-01' },
    { basis: 'statute', grant_restriction: 'conditional', jurisdiction: 'NZ', citation: 'Legal deposit' },
  ]);
  expect(rights.every(({ file }) => file in bag.files)).toBe(true);
  expect(String(bag.files[`data/${rights.find(({ doc_id_value }) => doc_id_value).doc_id_value}`])).toBe('You may.');
  expect((await exportedFrom(workspace, 'bagit')).text).not.toContain(urls[1]);

  const backup = await backUp(workspace.archive, scratch(), UNWATCHED);
  expect(readdirSync(join(backup.path, 'permissions'))).toEqual([letter.file]);
  writeFileSync(join(workspace.archive.paths.permissions, letter.file), 'You may not.');
  await expect(exportedFrom(workspace, 'bagit')).rejects.toThrow('is damaged');
  expect((await backUp(workspace.archive, backup.path, UNWATCHED)).faults).toEqual([
    expect.stringContaining('damaged'),
  ]);
  expect(readFileSync(join(backup.path, 'permissions', letter.file), 'utf8')).toBe('You may.');

  const copy = await openEngine();
  await copy.call('imports.run', { uploads: [copy.engine.session.uploads.borrow(join(bag.path, rights[0].file))] });
  await copy.call('seeds.addImported', { collection: 'Gift' });
  expect(await copy.call('sites.list')).toMatchObject(
    [0, 1].map(() => ({ status: 'imported', collections: ['Gift'] })),
  );
  expect(await copy.call('seeds.imported')).toEqual([]);
  const { out } = await stillweb(['import', join(bag.path, rights[0].file), '--archive', scratch(), '--add-seeds']);
  expect(out).toContain('2 seeds added');
});

test('a seed that is refused in the middle of a capture is left, and is taken up again once it is granted', async () => {
  const { workspace, call, write, importLines, capture, engine } = await openEngine();
  const site = await serve({
    '/': async () => {
      await write(site.url, 'permission', 'Refused');
      return page(links('one', 'two'));
    },
    '*': ({ path }) => page(path),
  });
  await importLines(site.url);
  const { id, seeds } = await capture([site.url]);
  expect(seeds).toMatchObject([
    { status: 'incomplete', warnings: [expect.stringContaining('permission was refused')] },
  ]);
  await workspace.resume(id, engine.tools).done;
  expect(site.asked()).not.toContain('/one');
  const older = { name: 'old.csv', base64: btoa(`URL,Permission\n${site.url},Granted`), choices: {} };
  expect((await call('sheet.preview', older)).warnings).toMatchObject([
    { text: expect.stringContaining('as refused') },
  ]);
  await call('sheet.import', older);
  await call('crawls.resume', { id });
  expect((await engine.session.crawls.ended()).seeds).toMatchObject([{ status: 'complete', counts: { pages: 3 } }]);
});

test('a capture that was missed is due no more once it is made, nor while its collection is paused', async () => {
  const site = await serveFolders();
  const { engine, call, importLines, capture } = await openEngine();
  await importLines('URL,Collection', `${site.url},Town`);
  const town = { name: 'Town', replaces: 'Town' };
  await call('collections.save', { ...town, settings: { repeat: 'termly' } });
  await capture([site.url]);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 130 * 86_400_000, shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  await engine.reopen();
  await call('collections.save', { ...town, settings: { repeat: 'termly', paused: true } });
  expect(await call('crawls.missed')).toEqual([]);
  await call('collections.save', { ...town, settings: { repeat: 'termly' } });
  expect(await call('crawls.missed')).toMatchObject([{ url: site.url }]);
  await call('crawls.start', { seeds: [site.url] });
  await engine.session.crawls.ended();
  expect(await call('crawls.missed')).toEqual([]);
});

test('the command passes over a refused seed with a word, and fails if that leaves none', async () => {
  const site = await serveFolders();
  const [folder, file] = [scratch(), join(scratch(), 'seeds.csv')];
  writeFileSync(file, `URL,Permission\n${site.url}yes/,Granted\n${site.url}no/,Refused`);
  const run = (seeds) => stillweb(['capture', seeds, '--archive', folder, '--delay', '0', '--json']);
  const { code, out, errors } = await run(file);
  expect([code, errors]).toEqual([
    0,
    [expect.stringContaining(`${site.url}no/ was passed over, since permission was refused`)],
  ]);
  expect(JSON.parse(out).passedOver).toEqual([{ url: `${site.url}no/`, why: 'refused' }]);
  expect(await run(`${site.url}no/`)).toMatchObject({
    code: 1,
    errors: [expect.stringContaining('Nothing was captured')],
  });
  expect(site.asked()).not.toContain('/no/');
});
