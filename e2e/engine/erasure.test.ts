import { cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { erasedAddresses, listErasures } from '../../electron/archive/erasures.ts';
import { StagedSwap } from '../../electron/archive/staged-swap.ts';
import { Engine } from '../../electron/engine/engine.ts';
import { handlersOf } from '../../electron/engine/handlers/handlers.ts';
import { importFiles } from '../../electron/exchange/import/import-files.ts';
import { findCapture } from '../../electron/replay/lookup.ts';
import { UNWATCHED } from '../../electron/task.ts';
import { Fields } from '../../electron/warc/http-head.ts';
import { newProfile, readRecords, testNetwork } from '../harness/capture.ts';
import { stillweb } from '../harness/command.ts';
import { postScript, scanOf, show } from '../harness/documents.ts';
import { png } from '../harness/files.ts';
import { byRecord, record, response, revisit, saved, sha1 } from '../harness/foreign.ts';
import { files, listed, paper } from '../harness/papers.ts';
import { scratch } from '../harness/scratch.ts';
import { edit, setSeedAccess, startServing } from '../harness/serving.ts';
import { links, page, reply, scripted, serve } from '../harness/site.ts';
import { filesWith } from '../harness/traces.ts';

async function open(folder = scratch()) {
  const engine = new Engine({ profile: newProfile(), network: testNetwork(), emit() {} });
  await engine.openFolder(folder, { create: true });
  const api = handlersOf(engine);
  const { workspace } = engine.session;
  const { archive, catalog } = workspace;
  await catalog.catchUp();
  const own = {
    engine,
    api,
    workspace,
    archive,
    catalog,
    folder,
    async capture(urls, settings = {}, kind = 'full') {
      await api['seeds.add']({ lines: urls, settings: { delayMs: 0, retries: 0, ...settings } });
      const { id } = await api['crawls.start']({ seeds: urls, kind });
      await workspace.running?.done;
      await catalog.catchUp();
      return id;
    },
    erase: (target) => api['erasure.run']({ target, reason: 'Asked for' }),
    async replayed(url) {
      const found = findCapture(archive.captures, { url, method: 'GET', fields: new Fields() }, Date.now());
      return found && (await archive.content(found, Infinity)).toString();
    },
    async judge(capture, verdict) {
      const seeds = workspace.record(capture).seeds.map(({ url }) => url);
      await api['quality.signOff']({ capture, seeds, judgement: { verdict, name: 'Ann', note: '' } });
      await catalog.catchUp();
    },
    state: () => ({
      captures: [...archive.captures.onTheWeb()]
        .map((one) => JSON.stringify([{ ...one, id: 0, original: 0 }, archive.holdings.holdersOf(one).length]))
        .sort(),
      pages: new Set(archive.pages.byDepth().map((one) => ({ ...one, id: 0, capture: 0 }))),
      records: [...catalog.records.each()].map(({ url, elements, seeds, closedUntil }) => [
        url,
        elements,
        seeds,
        closedUntil,
      ]),
      crawls: workspace.summaries(),
    }),
    /** Checks fixity, and that a rebuild of the cache changes nothing. */
    async closeSound() {
      expect((await api['fixity.check']()).damaged).toEqual([]);
      const before = own.state();
      await engine.close();
      rmSync(join(folder, 'cache'), { recursive: true });
      const rebuilt = await open(folder);
      expect(rebuilt.archive.warnings).toEqual([]);
      expect(rebuilt.state()).toEqual(before);
      await rebuilt.engine.close();
    },
  };
  return own;
}

const warcsOf = (folder) => readdirSync(join(folder, 'warcs'));
const roomOf = (folder) => warcsOf(folder).reduce((sum, name) => sum + statSync(join(folder, 'warcs', name)).size, 0);
const address = (url, isPrefix = false) => ({ url, isPrefix });

test('a seed goes from a shared crawl, and what its neighbour holds stays', async () => {
  const { url } = await serve({
    '/b/': page(`<title>Wrongword</title><img src="/logo.png"><img src="/own.png">${links('person', 'in/both')}`),
    '/b/person': scripted('<meta name="author" content="authorword">', `show('rendered' + 'word')`),
    '/b/in/both': page('<title>Both</title>sharedword'),
    '/b/in/': page(`keptword<img src="/logo.png">${links('next')}`),
    '/b/in/next': page(links('both')),
    '/logo.png': reply('image/png', png(200, 200)),
    '/own.png': reply('image/png', png(200, 200, 20)),
  });
  const [b, kept] = [`${url}b/`, `${url}b/in/`];
  const own = await open();
  const { api, folder, catalog, workspace } = own;
  const id = await own.capture([b, kept]);
  await api['quality.check']({ capture: id });
  await api['fixity.check']();
  await edit(own, `${b}person`, { creator: ['authorword', 'Someone'] });
  setSeedAccess(workspace, b, 'Restricted');
  const words = ['Wrongword', 'wrongword', 'renderedword', 'authorword'];
  for (const word of words) expect(filesWith(folder, word)).not.toEqual([]);

  const room = roomOf(folder);
  const absent = address(`${b}absent`);
  await expect(api['erasure.preview']({ targets: [absent] })).rejects.toThrow('holds nothing');
  await expect(api['erasure.preview']({ targets: [{ seed: b }, address('no address')] })).rejects.toThrow('no address');
  const [preview, ...others] = await api['erasure.preview']({ targets: [absent, { seed: b }] });
  expect(others).toEqual([]);
  expect(preview).toMatchObject({ pages: 2, records: 3, warcs: 1, stays: { seeds: [kept] } });
  expect(preview.stays.sample).toEqual(expect.arrayContaining([`${url}logo.png`, `${kept}both`]));
  const erasure = await own.erase({ seed: b });
  expect(Math.abs(room - roomOf(folder) - preview.bytes)).toBeLessThan(100);
  expect(listErasures(own.archive.journal)).toEqual([{ ...erasure, reason: 'Asked for', versions: preview.versions }]);

  for (const word of words) expect(filesWith(folder, word)).toEqual([]);
  expect(filesWith(join(folder, 'crawls'), 'person')).toEqual([]);
  expect(filesWith(join(folder, 'checks'), 'person')).toEqual([]);
  expect(filesWith(folder, `seed: ${b}\r`)).toEqual([]);
  expect(filesWith(join(folder, 'crawls'), ` ${b} `)).toEqual([]);
  expect(await own.replayed(`${kept}both`)).toContain('sharedword');
  expect(catalog.records.byUrl(`${kept}both`).seeds).toEqual([kept]);
  expect(workspace.summaries()[0].seeds).toMatchObject([{ url: kept, status: 'complete', counts: { pages: 3 } }]);
  expect(workspace.seeds.list().map((row) => row.url)).toEqual([kept]);
  expect(catalog.access.allowsSeed(b)).toBe(false);
  expect((await api['quality.assess']({ capture: id })).findings).toEqual([]);
  await own.closeSound();
});

test('an erased picture takes the thumbnails that show it, and is no gap', async () => {
  const shown = (more = '') => scripted(`<img src="/face.png">${more}`, `show('text')`);
  const site = await serve({
    '/': shown(links('two')),
    '/two': shown(),
    '/face.png': reply('image/png', png(200, 200)),
  });
  const own = await open();
  const capture = await own.capture([site.url]);
  const renderings = () => readRecords(own.folder).flatMap(({ url }) => /^urn:(\w+)/.exec(url)?.[1] ?? []);
  expect(renderings().sort()).toEqual(['text', 'text', 'thumbnail', 'thumbnail']);
  await own.erase(address(`https://${site.url.slice(7)}face.png`));
  expect(renderings()).toEqual(['text', 'text']);

  site.log.length = 0;
  await own.api['quality.check']({ capture });
  expect((await own.api['quality.assess']({ capture })).findings).toEqual([]);
  expect(site.asked()).toEqual([]);
  const [erased] = erasedAddresses(own.archive.journal);
  expect([erased.covers(`${site.url}face.png`), erased.covers(site.url)]).toEqual([true, false]);

  // A reviewer's note goes with its page.
  const notes = { [site.url]: 'keptnote', [`${site.url}two`]: 'gonenote' };
  for (const [url, note] of Object.entries(notes))
    await own.api['quality.setNote']({ capture, url, isFlagged: true, note });
  await own.erase(address(`${site.url}two`));
  expect((await own.api['quality.assess']({ capture })).notes).toMatchObject([{ note: 'keptnote' }]);
  expect(readFileSync(join(own.folder, 'journal.jsonl'), 'utf8')).not.toContain('gonenote');
  await own.closeSound();
});

test('later captures keep their originals, and only the WARCs concerned are replaced', async () => {
  const site = await serve({ '/': page('keptword') });
  const other = await serve({ '/': page('otherword') });
  const own = await open();
  const first = await own.capture([site.url]);
  for (const url of [site.url, site.url]) await own.capture([url]);
  const untouched = await own.capture([other.url]);
  const identity = () =>
    statSync(
      join(
        own.folder,
        'warcs',
        warcsOf(own.folder).find((name) => name.includes(untouched)),
      ),
    ).ino;
  const before = identity();
  const server = await startServing(own.folder);
  onTestFinished(() => void server.kill());
  const served = async () => (await fetch(`${server.base}/replay/2099id_/${site.url}`)).text();
  expect(await served()).toContain('keptword');

  await own.erase({ seed: site.url, crawl: first });
  const [original, later, ...rest] = readRecords(own.folder).filter(
    ({ url, type }) => url === site.url && /^res|^rev/.test(type),
  );
  expect([original.type, later.type, rest]).toEqual(['response', 'revisit', []]);
  expect(later.fields['WARC-Refers-To']).toBe(original.fields['WARC-Record-ID']);
  expect([identity(), existsSync(join(own.folder, 'crawls', first))]).toEqual([before, false]);
  expect(await served()).toContain('keptword');
  await own.erase(address(site.url));
  expect(await served()).not.toContain('keptword');
  expect(filesWith(own.folder, 'keptword')).toEqual([]);
  server.kill();
  await server.exited;
  await own.closeSound();
});

test('dates take one version, and its drafted values leave the edits that stay', async () => {
  const site = await serve({ '/': page(`<meta name="author" content="Good">${links('sub')}`), '/sub': page('Below') });
  const own = await open();
  await own.capture([site.url]);
  const from = Date.now();
  site.routes['/'] = page(`<meta name="author" content="luckyspin">${links('sub')}`);
  await own.capture([site.url]);
  for (const url of [`${site.url}sub`, site.url]) await edit(own, url, { creator: ['luckyspin', 'Typed'] });
  await own.catalog.catchUp();

  expect(await own.erase({ ...address(site.url), from })).toMatchObject({ versions: 1, records: 0 });
  expect(filesWith(own.folder, 'luckyspin')).toEqual([]);
  expect(await own.replayed(site.url)).toContain('Good');
  expect(own.catalog.records.byUrl(`${site.url}sub`).elements.creator).toMatchObject([{ text: 'Typed' }]);
  await own.closeSound();
});

test('a page that is erased still closes the pages below it', async () => {
  const site = await serve({ '/': page(links('staff')), '/staff': page(links('ann')), '/ann': page('Ann') });
  const own = await open();
  await own.capture([site.url]);
  await edit(own, `${site.url}staff`, { 'admin.access': ['Restricted'] });
  await own.erase(address(`${site.url}staff`));
  expect([own.catalog.access.allowsUrl(`${site.url}ann`), own.catalog.access.allowsUrl(site.url)]).toEqual([
    false,
    true,
  ]);
  await own.closeSound();
});

test('a folder goes from an import with its twins and its loose records', async () => {
  const own = await open();
  const [ann, logo] = ['http://example.test/ann', 'the same bytes'];
  const warc = byRecord([
    response('http://example.test/', `<title>Home</title>${links('ann', 'anna')}`),
    record('request', ann, 'GET /ann HTTP/1.1\r\nX-Mark: goneword\r\n\r\n'),
    response(ann, '<title>goneword</title>'),
    response('https://www.example.test/ann/cv', '<title>goneword</title>.'),
    response(`${ann}/logo.txt`, logo, { 'Content-Type': 'text/plain' }),
    record('metadata', `${ann}/lost`, 'note: goneword\r\n'),
    record('resource', `urn:pageinfo:${ann}`, '{"title": "goneword"}', { 'Content-Type': 'application/json' }),
    record('resource', `urn:textFinal:${ann}`, 'goneword', { 'Content-Type': 'text/plain' }),
    response(`${ann}a`, '<title>keptword</title>'),
    revisit('http://example.test/logo.txt', { 'WARC-Payload-Digest': sha1(logo) }),
  ]);
  await importFiles(own.catalog, [saved('other.warc.gz', warc)], UNWATCHED);
  const [preview] = await own.api['erasure.preview']({ targets: [address(ann, true)] });
  expect(preview).toMatchObject({
    versions: 3,
    stays: { revisits: 1 },
  });
  await own.erase(address(ann, true));
  expect(filesWith(own.folder, 'goneword')).toEqual([]);
  expect(await own.replayed(`${ann}a`)).toContain('keptword');
  expect(await own.replayed('http://example.test/logo.txt')).toBe(logo);
  await own.closeSound();
});

test('a stopped capture goes on after an erasure, and does not fetch the address again', async () => {
  let stop;
  const site = await serve({
    '/': page(links('gone', 'slow')),
    '/gone': page('goneword'),
    '/slow': ({ hits }) => (hits > 1 ? page('Late') : void stop()),
  });
  const own = await open();
  const reached = new Promise((resolve) => (stop = resolve));
  const capturing = own.capture([site.url]);
  await reached;
  await vi.waitFor(() => expect(own.archive.pages.byDepth()).toHaveLength(2));
  await expect(own.erase(address(`${site.url}gone`))).rejects.toThrow('while a capture is running');
  await own.api['crawls.stop']();
  const id = await capturing;
  await own.erase(address(`${site.url}gone`));
  await own.api['crawls.resume']({ id });
  await own.workspace.running.done;
  await own.catalog.catchUp();
  expect(warcsOf(own.folder).map((name) => name.split(id)[1])).toEqual(['-00000-v2.warc.gz', '-00001.warc.gz']);
  expect(filesWith(own.folder, 'goneword')).toEqual([]);
  await own.closeSound();
});

async function smallArchive() {
  const site = await serve({ '/': page(`keptword${links('gone')}`), '/gone': page('<title>goneword</title>') });
  const own = await open();
  await own.capture([site.url]);
  return { ...own, url: `${site.url}gone` };
}

test('a damaged WARC, or a copy of one, is named and nothing is lost', async () => {
  const { folder, erase, url, engine, archive } = await smallArchive();
  const [name] = warcsOf(folder);
  const [path, copy] = [name, name.replace('.warc', ' (1).warc')].map((file) => join(folder, 'warcs', file));
  cpSync(path, copy);
  await expect(erase(address(url))).rejects.toThrow('Delete that copy first');
  rmSync(copy);
  const bytes = readFileSync(path);
  bytes[bytes.length >> 1] ^= 0xff;
  writeFileSync(path, bytes);
  await expect(erase(address(url))).rejects.toThrow(new RegExp(`${name}.*nothing was erased. Restore`));
  expect([readFileSync(path), warcsOf(folder), listErasures(archive.journal)]).toEqual([bytes, [name], []]);
  expect(StagedSwap.isPending(folder)).toBe(false);
  await engine.close();
});

test.each([
  ['seal', true],
  ['install', false],
  ['removeReplaced', false],
  ['close', false],
])('an erasure that dies before “%s” leaves the old state or the new to a reader', async (step, isOld) => {
  const { folder, erase, url, engine } = await smallArchive();
  const left = scratch();
  const dying = vi.spyOn(StagedSwap.prototype, step).mockImplementationOnce(() => {
    cpSync(folder, left, { recursive: true });
    throw new Error('The process dies here.');
  });
  await expect(erase(address(url))).rejects.toThrow('dies here');
  dying.mockRestore();
  await engine.close();
  const { out, errors } = await stillweb(['list', '--archive', left]);
  expect([out.includes(url), filesWith(left, 'goneword').length > 0, errors]).toEqual([isOld, isOld, []]);
  expect(StagedSwap.isPending(left)).toBe(false);
  await (await open(left)).closeSound();
});

test('a discarded test leaves no word behind', async () => {
  const site = await serve({ '/': page('<title>testword</title>') });
  const own = await open();
  await own.api['crawls.judgeTest']({ id: await own.capture([site.url], {}, 'test'), keep: false });
  expect([filesWith(own.folder, 'testword'), listErasures(own.archive.journal), own.workspace.summaries()]).toEqual([
    [],
    [],
    [],
  ]);
  await own.closeSound();
});

test('a withdrawn or erased document leaves the works, and its earlier version stands again', async () => {
  const pdf = (seed, title) => files.pdf(paper(seed, title, 'Ann Example'));
  const site = await serve(listed({ '/one.pdf': pdf(1, 'Tides of Small Lakes') }));
  const own = await open();
  const settings = { kind: 'eprints' };
  const titles = () => {
    const { works } = own.api['eprints.works']({ verdict: 'kept', filter: '', order: 'title', offset: 0, limit: 9 });
    return works.map(({ title }) => title);
  };
  await own.capture([site.url], settings);
  Object.assign(
    site.routes,
    listed({ '/one.pdf': pdf(2, 'Casinos of Large Towns'), '/two.pdf': pdf(3, 'Ice on Rivers') }),
  );
  await own.api['eprints.harvest']({ urls: [site.url], refresh: true });
  const { id } = await own.workspace.running.done;
  await own.catalog.catchUp();
  const isKnown = () => own.workspace.eprints.tables.files.isKnown(`${site.url}two.pdf`);
  const both = [['Casinos of Large Towns', 'Ice on Rivers'], true];
  expect([titles(), isKnown()]).toEqual(both);
  await own.judge(id, 'rejected');
  expect([titles(), isKnown()]).toEqual([['Tides of Small Lakes'], false]);
  await own.judge(id, 'accepted');
  expect([titles(), isKnown()]).toEqual(both);
  await own.erase({ seed: site.url, crawl: id });
  expect([titles(), isKnown()]).toEqual([['Tides of Small Lakes'], false]);
  for (const word of ['Casinos', 'casinos']) expect(filesWith(own.folder, word)).toEqual([]);
  await own.closeSound();
});

test('an open e-print’s record takes nothing from a restricted copy', async () => {
  const stamped = paper(1, 'Tides of Small Lakes', 'Ann Example', ['doi:10.1234/closed']);
  const site = await serve(
    listed({
      '/open.pdf': files.pdf(paper(1, 'Tides of Small Lakes', 'Ann Example')),
      '/closed.dvi': files.dvi(stamped),
    }),
  );
  const own = await open();
  await own.capture([site.url], { kind: 'eprints' });
  await edit(own, `${site.url}closed.dvi`, { 'admin.access': ['Restricted'] });
  await own.catalog.catchUp();
  const [{ id }] = own.api['eprints.works']({ verdict: 'kept', filter: '', order: 'title', offset: 0, limit: 9 }).works;
  expect(own.api['eprints.work']({ id })).toMatchObject({ doi: '10.1234/closed', sourceCount: 2 });
  const lead = own.catalog.records.byUrl(`${site.url}open.pdf`);
  expect([lead.collection !== null, JSON.stringify(lead.elements).includes('closed')]).toEqual([true, false]);
  await own.engine.close();
});

test('the command previews, erases, and names what is wrong with its arguments', async () => {
  const { folder, url, engine } = await smallArchive();
  await engine.close();
  const run = (...args) => stillweb(['erase', '--archive', folder, '--json', ...args]);
  for (const [code, message, ...args] of [
    [2, 'with --seed or --url', '--reason', 'x'],
    [2, 'say why', '--url', url],
    [2, 'cannot be used with', '--url', url, '--seed', url, '--reason', 'x'],
    [2, 'Give a date', '--url', url, '--from', '2026-02-30', '--reason', 'x'],
    [1, 'from those dates', '--url', url, '--to', '2001', '--reason', 'x'],
    [1, 'is not a seed', '--seed', url, '--reason', 'x'],
  ])
    expect(await run(...args)).toMatchObject({ code, errors: [expect.stringContaining(message)] });
  expect(JSON.parse((await run('--url', url, '--dry-run')).out)).toMatchObject({ versions: 1, sample: [url] });
  const today = new Date().toISOString().slice(0, 10);
  expect(JSON.parse((await run('--url', url, '--to', today, '--reason', 'Why')).out)).toMatchObject({
    pages: 1,
    reason: 'Why',
  });
  expect(filesWith(folder, 'goneword')).toEqual([]);
});

test('an erased version takes its words out of the index, and its scanned text out of the archive and the backup', async () => {
  const own = await open();
  const { api, catalog, folder } = own;
  const scan = (words) => scanOf(postScript([show(words, 24, 72, 700)]));
  const versionsAt = (year, word, scanned) => {
    const fields = { 'WARC-Date': `${year}-01-01T00:00:00Z` };
    return [
      response('http://a.test/', `<title>Home</title><nav>menu${word}</nav><p>${word}`, {}, fields),
      response('http://a.test/scan.pdf', scan(scanned), { 'Content-Type': 'application/pdf' }, fields),
    ];
  };
  const records = [
    ...versionsAt(2001, 'earlyword', 'Minutes about lighthouses'),
    ...versionsAt(2002, 'lateword', 'Minutes about harbours'),
  ];
  await importFiles(catalog, [saved('site.warc.gz', byRecord(records))], UNWATCHED);
  await catalog.catchUp();
  await catalog.scans.read(UNWATCHED);
  await catalog.catchUp();
  const words = ['earlyword', 'lighthouses', 'lateword', 'harbours'];
  const found = () => words.filter((text) => catalog.finder.search({ text }).total > 0);
  const backup = scratch();
  await api['backups.run']({ folder: backup });
  expect(found()).toEqual(words);
  expect(filesWith(backup, 'lighthouses')).toEqual([expect.stringMatching(/ocr/)]);

  await own.erase({ ...address('http://a.test/', true), to: Date.UTC(2001, 6) });
  expect((await api['backups.run']({ folder: backup })).faults).toEqual([]);
  expect(found()).toEqual(['lateword', 'harbours']);
  for (const place of [folder, backup]) {
    expect(['earlyword', 'lighthouses'].flatMap((word) => filesWith(place, word))).toEqual([]);
    expect(filesWith(place, 'harbours')).toContainEqual(expect.stringMatching(/ocr/));
  }
  await own.engine.close();
});

test('the next backup loses what was erased', async () => {
  const { api, erase, url, engine } = await smallArchive();
  const folder = scratch();
  const backingUp = api['backups.run']({ folder });
  await expect(erase(address(url))).rejects.toThrow('Backing up');
  await backingUp;
  expect(filesWith(folder, 'goneword')).not.toEqual([]);
  await erase(address(url));
  expect((await api['backups.run']({ folder })).faults).toEqual([]);
  expect(filesWith(folder, 'goneword')).toEqual([]);
  await engine.close();
});

test('erasing the capture that a repeat has reused leaves the repeat its text and picture, and no list of visits', async () => {
  const site = await serve({ '/': scripted('<title>Harbour</title>', `show('her' + 'ring')`) });
  const own = await open();
  const first = await own.capture([site.url]);
  const second = await own.capture([site.url]);
  const renderings = () =>
    ['text', 'thumbnail'].map((kind) => own.archive.captures.inCrawl(second, `urn:${kind}:${site.url}`)[0]);
  expect(renderings().map(({ type }) => type)).toEqual(['revisit', 'revisit']);
  await own.erase({ seed: site.url, crawl: first });
  expect(renderings()).toMatchObject([
    { type: 'resource', mime: 'text/plain' },
    { type: 'resource', mime: 'image/jpeg' },
  ]);
  expect((await own.archive.content(renderings()[0], Infinity)).toString()).toContain('herring');
  expect(readdirSync(join(own.folder, 'visits'))).toEqual([]);
  await own.closeSound();
});

test('a page is rendered afresh once its capture has been rejected', async () => {
  const site = await serve({ '/': scripted('<title>Harbour</title>', `show('her' + 'ring')`) });
  const own = await open();
  const visits = () => readFileSync(join(own.folder, 'visits', readdirSync(join(own.folder, 'visits'))[0]), 'utf8');
  await own.capture([site.url]);
  const kept = visits();
  const second = await own.capture([site.url]);
  expect(visits()).toBe(kept);
  await own.judge(second, 'rejected');
  await own.capture([site.url]);
  expect(visits()).not.toBe(kept);
  await own.closeSound();
});
