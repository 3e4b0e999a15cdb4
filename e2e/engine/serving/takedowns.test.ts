import { join } from 'node:path';
import { expect, test } from 'vitest';
import { restrictionsOf } from '../../../electron/exchange/export/restrictions.ts';
import { Selection } from '../../../electron/exchange/export/selection.ts';
import { addTakedown, liftCase, listCases, previewTakedown } from '../../../electron/takedowns/register.ts';
import { picture, paper, unpackedAt } from '../../harness/canaries.ts';
import { capture } from '../../harness/capture.ts';
import { stillweb } from '../../harness/command.ts';
import { prose } from '../../harness/faulty-site.ts';
import { byRecord, openArchive, response, saved } from '../../harness/foreign.ts';
import { scratch } from '../../harness/scratch.ts';
import { edit, harvestOai, startServing } from '../../harness/serving.ts';
import { links, page, redirect, reply, scripted, serve } from '../../harness/site.ts';

const hide = ({ archive }, url, { also = [], ...target } = {}) =>
  addTakedown(archive, { target: { url, isPrefix: false, ...target }, also, askedBy: 'Jo', reason: 'Privacy' });

const closedUrls = ({ archive, catalog }) =>
  [...archive.captures.onTheWeb()].filter((one) => !catalog.access.allowsCapture(one)).map(({ url }) => url);

async function imported(...records) {
  const opened = await openArchive();
  await opened.import(saved('pages.warc.gz', byRecord(records)));
  await opened.catalog.catchUp();
  return opened;
}

test('single addresses cover their twins in any case, on each of their sites', async () => {
  const twins = ['http://example.org/CV', 'https://www.example.org/cv', 'http://other.example.org/Notes?b=2&a=1'];
  const others = ['http://example.org/cv/old', 'http://example.org/notes?a=1&b=2', 'http://other.example.org/cv'];
  const opened = await imported(...[...twins, ...others].map((url) => response(url, `<title>${url}</title>`)));
  const { versions } = hide(opened, 'http://example.org/Cv', { also: ['http://other.example.org/notes?a=1&b=2'] });
  expect([closedUrls(opened), versions]).toEqual([twins, twins.length]);
  await opened.close();
});

test('a takedown covers the twins of its address, and ends at the edge of its folder', async () => {
  const twins = [
    'http://example.org/~jo/',
    'https://www.example.org/~jo/cv',
    'http://example.org/%7Ejo/photos',
    'http://example.org/~Jo/Notes;jsessionid=0123456789ABCDEF0123456789ABCDEF',
    'http://example.org/~jo?page=2',
  ];
  const others = ['http://example.org/', 'http://example.org/~joan/', 'http://other.example.org/~jo/'];
  const opened = await imported(...[...twins, ...others].map((url) => response(url, `<title>${url}</title>`)));
  const found = (text) => opened.catalog.finder.search({ text, limit: 50 }).hits.map(({ url }) => url);
  const { id, versions } = hide(opened, 'example.org/~jo', { isPrefix: true });
  expect(closedUrls(opened)).toEqual(twins);
  expect(versions).toBe(twins.length);
  await opened.catalog.catchUp();
  expect(found('access:restricted').sort()).toEqual(twins.toSorted());
  expect(found('access:open').sort()).toEqual(others.toSorted());

  liftCase(opened.archive, id, true);
  await opened.catalog.catchUp();
  expect([...closedUrls(opened), ...found('access:restricted')]).toEqual([]);
  await opened.close();
});

test('a record is closed when the version that it describes is covered, whoever opens or names it', async () => {
  const url = 'http://example.org/jo';
  const versionOf = (year) => response(url, `<title>${year}</title>`, {}, { 'WARC-Date': `${year}-06-01T00:00:00Z` });
  const opened = await imported(versionOf(2012), versionOf(2014));
  const { archive, catalog, workspace } = opened;
  await edit(workspace, url, { 'admin.access': ['Open'] });
  const access = catalog.access.including([url]);
  const state = () => [
    ...archive.captures.at(url).map((one) => access.allowsCapture(one)),
    access.allowsRecord(catalog.records.byUrl(url)),
  ];
  hide(opened, url, { to: Date.UTC(2013, 0) });
  expect(state()).toEqual([false, true, true]);
  hide(opened, url, { from: Date.UTC(2014, 0) });
  expect(state()).toEqual([false, false, false]);
  expect(await restrictionsOf(new Selection(catalog, {}))).toEqual([]);
  expect(() => hide(opened, url, { from: 2, to: 1 })).toThrow('The first date is later than the last');
  await opened.close();
});

test('the pages that show a covered picture keep their renderings in, and those below a covered page lose its author', async () => {
  const site = await serve({
    '/': page(`<title>Home</title>${links('/staff/', '/news')}`),
    '/staff/': scripted(
      `<title>Staff</title><meta name="author" content="Jo Marlin"><img src="/jo.svg">${links('/staff/desk', '/get-cv')}`,
      `document.body.append(Object.assign(new Image(), { src: ['/sig', 'nature.svg'].join('') }))`,
    ),
    '/staff/desk': page('<title>Desk</title>'),
    '/news': scripted('<title>News</title><img src="/jo.svg">', `show('news')`),
    '/jo.svg': picture('portrait'),
    '/signature.svg': picture('signature'),
    '/get-cv': redirect('/cv.pdf'),
    '/cv.pdf': paper('career'),
  });
  const opened = await openArchive((await capture(site.url)).folder);
  const { archive, catalog } = opened;
  const leaves = (url) => archive.captures.at(url).map((one) => catalog.access.allowsCapture(one));
  const deskValues = () => JSON.stringify(catalog.records.byUrl(`${site.url}staff/desk`).elements);
  await catalog.catchUp();
  const { linked } = await previewTakedown(catalog, { url: `${site.url}staff/`, isPrefix: false });
  expect(linked.map(({ url }) => url.replace(site.url, '')).sort()).toEqual(['cv.pdf', 'jo.svg', 'signature.svg']);
  expect(deskValues()).toContain('Marlin');

  const thumbnails = () => ['staff/', 'news'].flatMap((path) => leaves(`urn:thumbnail:${site.url}${path}`));
  const { id } = hide(opened, `${site.url}jo.svg`);
  expect(thumbnails()).toEqual([false, false]);
  expect(leaves(`${site.url}news`)).toEqual([true]);
  liftCase(archive, id, true);
  hide(opened, `${site.url}staff/`);
  expect(thumbnails()).toEqual([false, true]);
  expect(leaves(`urn:text:${site.url}staff/`)).toEqual([false]);
  await catalog.catchUp();
  expect(deskValues()).not.toContain('Marlin');
  await opened.close();
});

test('an erased address is closed when it is captured again, until a person lifts that', async () => {
  const site = await serve({ '/': page(links('/jo')), '/jo': page('<title>Jo</title>') });
  const url = `${site.url}jo`;
  const { folder } = await capture(site.url);
  const first = await openArchive(folder);
  await first.workspace.eraser.erase({ url, isPrefix: false, to: Date.now() }, 'Privacy');
  await first.close();
  await capture(site.url, { folder });
  const opened = await (await openArchive(folder)).rebuilt();
  expect(closedUrls(opened)).toEqual([url]);
  const [only] = listCases(opened.archive);
  expect(only).toMatchObject({ askedBy: null, erased: 1, versions: 1 });
  liftCase(opened.archive, only.id, true);
  expect(closedUrls(opened)).toEqual([]);
  await opened.close();
});

test('the command hides, lists and lifts, and a running server follows it', async () => {
  const site = await serve({ '/': page(links('/jo')), '/jo': page('<title>Jo</title>Cormorant') });
  const url = `${site.url}jo`;
  const { folder } = await capture(site.url);
  const run = (name, ...args) => stillweb([name, '--archive', folder, ...args]);
  const exported = async (...args) => {
    const out = join(scratch(), 'out.wacz');
    expect(await run('export', '--format', 'wacz', '--out', out, ...args)).toMatchObject({ code: 0 });
    return out;
  };
  const earlier = await exported();
  const server = await startServing(folder);
  const get = (path) => fetch(server.base + path);
  const total = async (query) => (await (await get(`/opensearch?q=${query}`)).text()).match(/totalResults>(\d+)/)[1];
  const deleted = async () => {
    const { items } = await harvestOai(server.base, { verb: 'ListIdentifiers', metadataPrefix: 'oai_dc' });
    return items.filter(({ isDeleted }) => isDeleted).length;
  };
  try {
    expect([await deleted(), await total('access:open')]).toEqual([0, '2']);
    expect((await run('takedown', '--url', url)).errors.join()).toContain('--asked-by');
    const hidden = await run('takedown', '--url', url, '--asked-by', 'Jo', '--reason', 'Privacy', '--json');
    const { id, exports } = JSON.parse(hidden.out);
    expect(exports.map(({ path }) => path)).toEqual([earlier]);
    expect((await get(`/replay/9999id_/${url}`)).status).toBe(404);
    expect(await deleted()).toBe(1);
    expect(await Promise.all(['access:restricted', 'cormorant', 'access:open'].map(total))).toEqual(['0', '0', '1']);
    expect(unpackedAt(await exported('--include', url))).not.toContain('Cormorant');
    expect((await run('search', 'access:restricted')).out).toContain(url);
    expect((await run('takedown', '--list')).out).toMatch(/1 version hidden.*Asked by Jo: Privacy.*out\.wacz/s);

    expect((await run('takedown', '--lift', 'nonsense')).errors.join()).toContain('There is no case nonsense');
    expect((await run('takedown', '--lift', id)).out).toContain('Lifted');
    expect(await (await get(`/replay/9999id_/${url}`)).text()).toContain('Cormorant');
    expect(await deleted()).toBe(0);
  } finally {
    server.kill();
  }
});

test('a takedown offers the data that a page’s script loads, and not its code', async () => {
  const site = await serve({
    '/': page('<script src="app.js"></script>'),
    '/app.js': reply('text/javascript', `fetch('staff' + '.md')`),
    '/staff.md': reply('text/markdown', '# Jo'),
  });
  const opened = await openArchive((await capture(site.url)).folder);
  await opened.catalog.catchUp();
  const { linked } = await previewTakedown(opened.catalog, { url: site.url, isPrefix: false });
  expect(linked.map(({ url }) => url)).toEqual([`${site.url}staff.md`]);
  await opened.close();
});

test('the command takes down the copies of a page with it', async () => {
  const post = `<title>Accounts</title><link rel=canonical href=/post>${prose(1)} ${links('/post?reply=1')}`;
  const site = await serve({
    '/': page(links('post', 'other')),
    '/post': ({ url }) => page(`${post} ${url.search && 'Leave a reply'}`),
    '/other': page(`<title>Other</title>${prose(2)}`),
  });
  const { folder } = await capture(site.url);
  await stillweb([
    'takedown',
    '--archive',
    folder,
    '--url',
    `${site.url}post`,
    '--asked-by',
    'Jo',
    '--reason',
    'Privacy',
  ]);
  const opened = await openArchive(folder);
  expect(closedUrls(opened)).toEqual([`${site.url}post`, `${site.url}post?reply=1`]);
  await opened.close();
});

test('one case holds more than a thousand copies, and lifting it opens them all', async () => {
  const post = `<title>Accounts</title><link rel=canonical href=/post>${prose(1)}`;
  const urls = Array.from({ length: 1100 }, (_, at) => `http://example.org/post${at ? `?reply=${at}` : ''}`);
  const { archive, close } = await imported(...urls.map((url) => response(url, post)));
  await close();
  const run = async (...args) =>
    JSON.parse((await stillweb(['takedown', '--archive', archive.path, '--json', ...args])).out);
  const { id, versions } = await run('--url', urls[0], '--asked-by', 'Jo', '--reason', 'Privacy');
  expect(versions).toBe(urls.length);
  await run('--lift', id);
  const opened = await openArchive(archive.path);
  expect(closedUrls(opened)).toEqual([]);
  await opened.close();
});
