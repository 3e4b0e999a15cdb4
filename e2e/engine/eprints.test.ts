import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { Archive } from '../../electron/archive/archive.ts';
import { Engine } from '../../electron/engine/engine.ts';
import { handlersOf } from '../../electron/engine/handlers/handlers.ts';
import { formatNamed, runExport } from '../../electron/exchange/export/export.ts';
import { Selection } from '../../electron/exchange/export/selection.ts';
import { UNWATCHED } from '../../electron/task.ts';
import { newProfile, testNetwork } from '../harness/capture.ts';
import { stillweb } from '../harness/command.ts';
import { asPostScript, essay, files, listed, paper, talk } from '../harness/papers.ts';
import { scratch } from '../harness/scratch.ts';
import { askOai, edit, startServing } from '../harness/serving.ts';
import { freePort, links, page, redirect, reply, serve } from '../harness/site.ts';
import { elementsOf, named, texts } from '../harness/xml.ts';

const TIDES = paper(1, 'Tides of Small Lakes', 'Ann Example and Bo Sample');
const ICE = paper(2, 'Ice & <Snow> on Rivers', 'A. Example and Cy Test');
let pdfs;

beforeAll(() => {
  pdfs = { tides: files.pdf(TIDES), ice: files.pdf(ICE), essay: files.pdf(essay(3, 'Some Thoughts', 'Bo Sample')) };
});
afterEach(() => vi.useRealTimers());

async function openEngine(folder = scratch()) {
  const engine = new Engine({ profile: newProfile(), network: testNetwork(), emit() {} });
  await engine.open(() => Archive.create(folder));
  const api = handlersOf(engine);
  const { workspace } = engine.session;
  const settle = async () => {
    await workspace.running?.done;
    await workspace.catalog.catchUp();
    return api['eprints.overview']({});
  };
  const harvest = async (urls, refresh = false) => {
    await api['seeds.add']({ lines: urls, settings: { kind: 'eprints', delayMs: 0, retries: 0 } });
    await api['eprints.harvest']({ urls, refresh });
    return (await settle()).funnel;
  };
  const works = (verdict = 'kept', more = {}) =>
    api['eprints.works']({ verdict, filter: '', order: 'title', offset: 0, limit: 99, ...more }).works.map(({ id }) => {
      const work = api['eprints.work']({ id });
      return Object.assign(work, { paths: work.sources.map(({ url }) => new URL(url).pathname).sort() });
    });
  return { engine, api, workspace, folder, settle, harvest, works };
}

test('a harvest finds, judges and merges, and the next fetches only what is new', async () => {
  let signature = 0;
  const ann = await serve(
    listed(
      {
        '/tides.pdf': pdfs.tides,
        '/old/t.ps.gz': files.psGz(TIDES),
        '/talk.pdf': files.pdf(talk('Tides of Small Lakes', 'Ann Example')),
        '/scan.pdf': files.scan(),
        '/broken.pdf': reply('application/pdf', pdfs.ice.body.subarray(0, 300)),
        '/gone.pdf': page('Not found', {}, 404),
        '/moved.pdf': page('We have a new site'),
        '/huge.pdf': reply('application/pdf', '%PDF-', { 'Content-Length': 200_000_000 }),
        '/download': () => redirect(`/store?signature=${++signature}`),
        '/store': pdfs.ice,
        '/photo.jpg': reply('image/jpeg', 'picture'),
        '/film': reply('video/mp4', 'film'),
      },
      ['/store'],
    ),
  );
  const unlisted = await serve({
    '/~bo/': page('<embed src="/files/draft.dvi#page=2">' + links('untyped', `${ann.origin}/elsewhere.pdf`)),
    '/files/draft.dvi': files.dvi(TIDES),
    '/~bo/untyped': reply('application/octet-stream', pdfs.ice.body),
  });
  const sites = [ann.url, `${unlisted.url}~bo/`];
  const { engine, api, harvest, works } = await openEngine();

  expect(await harvest(sites)).toMatchObject({
    found: 11,
    known: 0,
    failed: 4,
    fetched: 7,
    rejected: 1,
    doubtful: 1,
    merged: 3,
    kept: 2,
  });
  expect(ann.asked()).not.toContain('/photo.jpg');
  expect(ann.asked()).not.toContain('/elsewhere.pdf');
  expect(works()).toMatchObject([
    { title: 'Ice & <Snow> on Rivers', paths: ['/store', '/~bo/untyped'] },
    {
      title: 'Tides of Small Lakes',
      authors: ['Ann Example', 'Bo Sample'],
      year: 1998,
      paths: ['/files/draft.dvi', '/old/t.ps.gz', '/tides.pdf'],
    },
  ]);
  expect(new Set(works()[1].sources.map(({ site }) => site))).toEqual(new Set(sites));
  expect(works('kept', { author: 'Ann Example' })).toHaveLength(2);
  expect(works('kept', { author: 'Al Example' })).toHaveLength(1);
  expect(works('kept', { filter: 'SNOW test' })).toHaveLength(1);
  expect(api['eprints.coauthors']({ author: 'Ann Example' }).map(({ name }) => name)).toEqual(['Bo Sample', 'Cy Test']);
  const [crawl] = api['eprints.overview']({}).harvests;
  const failed = api['eprints.candidates']({ crawl, stage: 'failed', offset: 0, limit: 9 });
  expect(failed.map(({ reason }) => reason.match(/damaged|404|100 MB|web page/)?.[0])).toEqual([
    'damaged',
    '404',
    '100 MB',
    'web page',
  ]);

  ann.log.length = 0;
  ann.routes['/broken.pdf'] = pdfs.essay;
  expect(await harvest(sites)).toMatchObject({ found: 11, known: 7, failed: 3, fetched: 1, doubtful: 1 });
  expect(ann.asked().filter((path) => /tides|old|talk|scan|download|store/.test(path))).toEqual([]);
  await engine.close();
});

test('verdicts, splits and joins outlast a refresh, new copies and the cache', async () => {
  const site = await serve(
    listed({ '/a.pdf': pdfs.tides, '/a.dvi': files.dvi(TIDES), '/b.pdf': pdfs.ice, '/c.pdf': pdfs.essay }),
  );
  const first = await openEngine();
  const { api, works } = first;
  await first.harvest([site.url]);
  await api['eprints.judge']({ id: works('doubtful')[0].id, verdict: 'kept' });
  await api['eprints.judge']({ id: works()[0].id, verdict: 'rejected' });
  await api['eprints.split']({ url: `${site.url}a.dvi` });
  const having = (path) => works().find(({ paths }) => paths.includes(path)).id;
  await api['eprints.undo'](await api['eprints.join']({ id: having('/a.pdf'), other: having('/c.pdf') }));
  await api['eprints.join']({ id: having('/a.dvi'), other: having('/c.pdf') });
  expect(() => api['eprints.split']({ url: `${site.url}a.pdf` })).toThrow('only source');

  Object.assign(site.routes, {
    '/b-copy.pdf': pdfs.ice,
    '/a-copy.pdf': pdfs.tides,
    '/a.pdf': reply('application/pdf', 'Oops'),
  });
  expect(await first.harvest([site.url], true)).toMatchObject({ known: 0, fetched: 6 });
  const outcome = ({ works: list }) => [
    list()
      .map(({ paths }) => paths.join())
      .sort(),
    list('rejected').map(({ paths }) => paths),
  ];
  const expected = [['/a-copy.pdf,/a.pdf', '/a.dvi,/c.pdf'], [['/b-copy.pdf', '/b.pdf']]];
  expect(outcome(first)).toEqual(expected);
  await first.engine.close();

  rmSync(join(first.folder, 'cache'), { recursive: true });
  site.log.length = 0;
  const second = await openEngine(first.folder);
  expect(await second.harvest([site.url])).toMatchObject({ known: 6, fetched: 0 });
  expect(site.asked().filter((path) => /pdf|dvi/.test(path))).toEqual([]);
  expect(outcome(second)).toEqual(expected);
  await second.engine.close();
});

test('a web site that is added keeps what it captures, and the documents that it has are judged', async () => {
  const site = await serve(listed({ '/a.pdf': pdfs.tides, '/b.pdf': pdfs.ice }));
  const { engine, api, workspace, settle, works } = await openEngine();
  await api['seeds.add']({ lines: [site.url], settings: { delayMs: 0 } });
  await api['crawls.start']({ seeds: [site.url], kind: 'full' });
  await settle();
  expect(works()).toEqual([]);

  const [asked, before] = [site.asked().length, workspace.seeds.get(site.url).settings];
  await api['seeds.add']({ lines: [site.url], settings: { kind: 'eprints', repeat: 'daily' } });
  await settle();
  expect(workspace.seeds.get(site.url).settings).toEqual({ ...before, findsPapers: true });
  expect([api['eprints.sites'](), site.asked().length]).toMatchObject([[{ isWebSite: true, works: 2 }], asked]);

  await api['eprints.judge']({ id: works()[0].id, verdict: 'rejected' });
  await api['eprints.changeSites']({ urls: [site.url], findsPapers: false });
  expect(await settle()).toMatchObject({ harvests: [], works: { kept: 0, rejected: 0 } });
  await api['eprints.changeSites']({ urls: [site.url], findsPapers: true });
  expect((await settle()).works).toMatchObject({ kept: 1, rejected: 1 });
  await engine.close();
});

test('a corrected work is found, sorted and cited as it is shown, and the bag of a repeat holds its papers', async () => {
  const site = await serve(listed({ '/a.pdf': pdfs.tides, '/b.pdf': pdfs.ice, '/c.pdf': pdfs.essay }));
  const { engine, api, workspace, harvest, works } = await openEngine();
  async function exported(format, choice) {
    const [path, selection] = [join(scratch(), 'out'), new Selection(workspace.catalog, choice)];
    await runExport(selection, formatNamed(format), path, UNWATCHED);
    return { path, notes: selection.notes };
  }
  await harvest([site.url]);
  await api['eprints.judge']({ id: works('doubtful')[0].id, verdict: 'kept' });
  await edit(workspace, `${site.url}a.pdf`, { title: ['A Lake’s Ebb'], creator: ['Di New'], 'date.created': ['2031'] });
  const titles = (more) => works('kept', more).map(({ title }) => title);
  expect([titles()[0], titles({ order: 'year' })[0]]).toEqual(['A Lake’s Ebb', 'A Lake’s Ebb']);
  expect([titles({ filter: 'ebb' }), titles({ author: 'Di New' })]).toEqual([['A Lake’s Ebb'], ['A Lake’s Ebb']]);
  expect([titles({ author: 'Ann Example' }).length, api['eprints.coauthors']({ author: 'Bo Sample' })]).toEqual([
    1,
    [],
  ]);

  // A date of the record's other than its own is not the paper's year.
  await edit(workspace, `${site.url}b.pdf`, { 'date.created': [], 'date.modified': ['2011'] });
  await workspace.catalog.catchUp();
  const bibtex = readFileSync((await exported('bibtex', {})).path, 'utf8');
  const years = works().flatMap(({ year }) => (year ? String(year) : []));
  expect(bibtex.match(/(?<=year = \{)\d+/g).sort()).toEqual(years.sort());

  expect(await harvest([site.url])).toMatchObject({ known: 3, fetched: 0 });
  const [{ id: capture }] = api['crawls.list']();
  await api['quality.signOff']({ capture, seeds: [site.url], judgement: { verdict: 'accepted', name: 'R', note: '' } });
  const { path, notes } = await exported('bagit', { accepted: { capture } });
  expect(readFileSync(join(path, 'data/objects/indexes/index.cdxj'), 'utf8').match(/\w\.pdf(?= )/g)).toEqual([
    'a.pdf',
    'b.pdf',
    'c.pdf',
  ]);
  expect(readFileSync(join(path, 'data/metadata/records/dc.xml'), 'utf8')).toContain('A Lake’s Ebb');
  expect(notes).toContainEqual(expect.stringMatching(/earlier captures.*3 documents/));
  await engine.close();
});

test('a site that was down is listed and tried again by itself, unless it is retired', async () => {
  const [port, retired] = [await freePort(), `http://127.0.0.1:${await freePort()}/`];
  const { engine, api, harvest, settle } = await openEngine();
  await harvest([`http://127.0.0.1:${port}/`, retired]);
  await api['eprints.changeSites']({ urls: [retired], retired: true });
  expect(api['eprints.sites']()).toMatchObject([{ wasDown: true }, { isRetired: true, dueAt: null }]);

  await serve(listed({ '/a.pdf': pdfs.tides }), { port });
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_700_000, shouldAdvanceTime: true });
  engine.session.crawls.startDue();
  await settle();
  expect(api['crawls.list']()[0].seeds).toHaveLength(1);
  expect(api['eprints.sites']()[0]).toMatchObject({ wasDown: false, dueAt: null, works: 1 });
  await engine.close();
});

test('without Ghostscript a PostScript file waits, and the next harvest reads it without fetching it', async () => {
  const site = await serve({ '/a.ps': reply('text/plain', asPostScript(TIDES)) });
  const folder = scratch();
  const browser = { STILLWEB_BROWSER: process.execPath };
  const run = (env) => stillweb(['capture', `${site.url}a.ps`, '--eprints', '--archive', folder], env);
  const without = await run({ ...browser, PATH: scratch() });
  expect(without.errors).toEqual([expect.stringContaining('1 PostScript file waits for review. Install Ghostscript')]);
  expect(await run(browser)).toMatchObject({ code: 0, errors: [], out: expect.stringContaining('1 already known') });
  const { out } = await stillweb(['eprints', '--archive', folder, '--json']);
  expect(JSON.parse(out)).toMatchObject({ title: 'Tides of Small Lakes', sources: [`${site.url}a.ps`] });
});

test('each open work is one hit, one OAI record and one citation, also after the cache is deleted', async () => {
  const closed = files.pdf(paper(4, 'Secret Springs', 'Ann Example'));
  const site = await serve(
    listed({
      '/a.dvi': files.dvi(TIDES),
      '/a.pdf': pdfs.tides,
      '/b.pdf': pdfs.ice,
      '/c.pdf': closed,
      '/d.pdf': pdfs.essay,
    }),
  );
  const { engine, workspace, folder, harvest, works } = await openEngine();
  await harvest([site.url]);
  await edit(workspace, `${site.url}c.pdf`, { 'admin.access': ['restricted'] });
  await edit(workspace, `${site.url}a.pdf`, { title: ['Tides, Corrected'] });
  expect(works().map(({ title }) => title)).toContain('Tides, Corrected');
  await engine.close();
  rmSync(join(folder, 'cache'), { recursive: true });

  const server = await startServing(folder);
  const get = async (url) => elementsOf(await (await fetch(url)).text());
  try {
    const [{ attributes }] = named(await get(`${server.base}/opensearch?collection=E-prints`), 'Url');
    const address = attributes.template
      .replace('{searchTerms}', 'author:example')
      .replace('{count?}', '1')
      .replace(/\{.*?\}/g, '');
    const feed = await get(address);
    const next = (elements) => named(elements, 'link').find((link) => link.attributes.rel === 'next')?.attributes.href;
    const last = await get(next(feed));
    expect([texts(feed, 'totalResults'), next(last)]).toEqual([['2'], undefined]);
    const titles = [feed, last].flatMap((elements) => texts(named(elements, 'entry')[0].inside, 'title'));
    expect(titles.sort()).toEqual(['Ice & <Snow> on Rivers', 'Tides, Corrected']);
    expect(texts(await get(`${server.base}/opensearch?q=secret+springs`), 'totalResults')).toEqual(['0']);
    expect((await fetch(`${server.base}/opensearch?q=a&start=-1`)).status).toBe(400);
    const { items } = await askOai(server.base, {
      verb: 'ListRecords',
      metadataPrefix: 'oai_dc',
      set: 'collection:e-prints',
    });
    expect(items.filter(({ isDeleted }) => !isDeleted)).toHaveLength(2);
  } finally {
    server.kill();
  }

  const out = join(scratch(), 'works.ris');
  const said = await stillweb(['export', '--archive', folder, '--format', 'ris', '--out', out]);
  expect(said.out).toContain('Withheld as restricted: 1 record');
  expect(readFileSync(out, 'utf8').match(/(?<=UR {2}- .*\/)\w\.\w+|^ER/gm)).toEqual([
    'a.pdf',
    'a.dvi',
    'ER',
    'b.pdf',
    'ER',
  ]);
});
