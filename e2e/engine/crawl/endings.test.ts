import { expect, onTestFinished, test, vi } from 'vitest';
import { Archive } from '../../../electron/archive/archive.ts';
import { writeJsonFile } from '../../../electron/archive/json-file.ts';
import { Engine } from '../../../electron/engine/engine.ts';
import { handlersOf } from '../../../electron/engine/handlers/handlers.ts';
import { capture, newProfile, testNetwork } from '../../harness/capture.ts';
import { scratch } from '../../harness/scratch.ts';
import { anything, links, page, redirect, scripted, serve, wordsFor } from '../../harness/site.ts';

const FORM = '<form method="post"><input name="user"><input type="password" name="word"></form>';
const range = (count, make) => Array.from({ length: count }, (_, number) => make(number));

async function open(folder = scratch(), profile = newProfile()) {
  const engine = new Engine({ profile, network: testNetwork(), emit: () => {} });
  await engine.openFolder(folder, { create: true });
  onTestFinished(() => engine.closeArchive());
  const { workspace, crawls } = engine.session;
  const start = (url, settings = {}) => {
    workspace.addSeeds([url], { delayMs: 0, ...settings });
    return crawls.start([url], 'full').id;
  };
  return { api: handlersOf(engine), workspace, crawls, start, profile };
}

test.each([
  ['shows the form', '', page(FORM + links('/forgot-password'))],
  [
    'draws the form by script',
    '',
    scripted('', `document.body.innerHTML = '<form><input type="pass' + 'word"></form>'`),
  ],
  ['redirects to the form', '', redirect('/login')],
  ['redirects to a form outside its folder', 'staff/', redirect('/login')],
  ['asks for a password', '', page('Who?', { 'WWW-Authenticate': 'Basic realm="x"' }, 401)],
])('a seed that %s is blocked, and is captured after signing in', async (_name, folder, refusal) => {
  const inside = ({ path }) => page(`Inside ${path} ${links('more')}`);
  const site = await serve({
    '/login': page(FORM + links('/forgot-password')),
    '/forgot-password': page('Write to us'),
    '*': (request) => (request.headers.cookie ? inside(request) : refusal),
  });
  const { workspace, crawls, start, profile } = await open();
  const url = site.url + folder;
  const id = start(url);
  expect(await crawls.ended()).toMatchObject({ resumable: true, seeds: [{ status: 'blocked', needsSignIn: true }] });

  const cookie = { name: 'in', value: '1', domain: '127.0.0.1', path: '/', secure: false, httpOnly: true, expires: -1 };
  profile.secrets.update(url, { cookies: [cookie] });
  workspace.addSeeds([url], { signIn: true });
  crawls.resume(id);
  expect((await crawls.ended()).seeds).toMatchObject([{ status: 'complete', needsSignIn: false }]);
  expect(site.asked()).toContain(`/${folder}more`);
});

test('a site with a log-in box beside its content is complete', async () => {
  const site = await serve({ '/': page(FORM + links('news')), '/news': page('The mill has reopened') });
  expect((await capture(site.url)).seed).toMatchObject({ status: 'complete', needsSignIn: false });
});

test('an incomplete seed says why', async () => {
  const site = await serve({ '/': page(links('bad')), '/bad': page('', {}, 500) });
  expect((await capture(site.url, { retries: 0 })).seed).toMatchObject({
    status: 'incomplete',
    warnings: [expect.stringContaining('answers 500')],
  });
});

test('a site that has moved to another host says so, and names the new address', async () => {
  const there = await serve({ '*': page(links('more')) }, { host: '127.0.0.2' });
  const site = await serve({ '/': redirect(there.url, {}, 301) });
  expect((await capture(site.url)).seed).toMatchObject({
    status: 'incomplete',
    movedTo: there.url,
    warnings: [expect.stringContaining(`has moved to ${there.url}`)],
  });
});

test.each([
  ['refusals', page('Forbidden', {}, 403)],
  ['challenges', page('Just a moment')],
])('%s among the last good pages before a block are fetched on Resume', async (_name, refusal) => {
  const paths = range(30, (number) => `/p${number}`);
  let [count, isAngry] = [0, true];
  const own = ({ path }) => page(path === '/' ? links(...paths) : wordsFor(Number(path.slice(2)) + 1));
  const site = await serve({
    '*': (at) => (isAngry && (++count > 12 || [7, 8, 10].includes(count)) ? refusal : own(at)),
  });
  const first = await capture(site.url, { parallelPages: 1 });
  expect(first.seed.status).toBe('blocked');
  isAngry = false;
  const { responses } = await capture(site.url, { folder: first.folder, resume: first.summary.id });
  expect(paths.filter((path) => !responses.some(({ body }) => body.includes(own({ path }).body)))).toEqual([]);
});

test.each(['pause', 'stop'])('rules that are saved during a %s hold on Resume', async (how) => {
  const paths = range(40, (number) => `/site/${number < 20 ? 'early' : 'late'}?n=${number}`);
  const site = await serve({ '/site/': page(links(...paths, '/beside')), '*': anything });
  const { api, workspace, crawls, start } = await open();
  const url = `${site.url}site/`;
  const id = start(url, { delayMs: 30 });
  await vi.waitUntil(() => site.log.length > 4, { timeout: 30_000, interval: 5 });
  await (how === 'pause' ? api['crawls.pause']({ isPaused: true }) : crawls.stop());
  await vi.waitUntil(() => how === 'pause' || !workspace.running);
  const before = site.log.length + 1;
  const rules = [
    { type: 'regex', accept: false, value: 'late' },
    { type: 'regex', accept: true, value: 'beside' },
  ];
  workspace.addSeeds([url], { rules });
  await (how === 'pause' ? api['crawls.pause']({ isPaused: false }) : crawls.resume(id));
  expect((await crawls.ended()).counts.excluded).toBeGreaterThan(10);
  expect(site.asked().slice(before).join()).not.toContain('late');
  expect(site.asked()).toContain('/beside');
});

test('what was left alone is reported, and can be fetched', async () => {
  const views = range(80, (number) => `/list?view=${number}`);
  const site = await serve({
    '/': page(
      `<a href="/w?do=edit">Change</a><a href="/w?id=3">Delete</a><a href="/n?id=5">Pay scales</a>${links(...views)}`,
    ),
    '*': page('The same few words on every page'),
  });
  const { api, crawls, start } = await open();
  const id = start(site.url);
  const [seed] = (await crawls.ended()).seeds;
  expect(seed.warnings).toContainEqual(expect.stringContaining('2 links were left alone'));
  expect(site.asked().filter((path) => /^\/[wn]/.test(path))).toEqual(['/n?id=5']);

  for (const action of ['takeAll', 'fetchAnyway']) {
    const { findings } = await api['quality.assess']({ capture: id });
    const finding = findings.find(({ actions }) => actions.includes(action));
    await api['quality.repair']({ capture: id, finding: finding.id, action });
  }
  expect(site.asked()).toEqual(expect.arrayContaining([...views, '/w?id=3']));
  expect(site.asked()).not.toContain('/w?do=edit');
  expect(await api['quality.fetchAnyway']({ capture: id, url: `${site.url}w?do=edit` })).toBe('Captured 1 more page.');
  expect((await api['crawls.list']())[0].seeds).toMatchObject([{ status: 'complete', warnings: [] }]);
});

test.each([
  [1, 'obey'],
  [2, 'pages'],
])('an archive of format %i treats robots.txt by the policy “%s”', async (format, robots) => {
  const folder = scratch();
  (await Archive.create(folder)).close();
  writeJsonFile(`${folder}/stillweb.json`, { format, name: 'Old' });
  const { workspace } = await open(folder);
  const [{ url }] = workspace.addSeeds(['http://example.org/'], {});
  expect(workspace.seeds.get(url).settings.robots).toBe(robots);
});

test.each([
  [404, 'complete'],
  [502, 'incomplete'],
])('a seed whose sitemap answers %i is %s', async (status, ending) => {
  const site = await serve({ '/': page('Home'), '/sitemap.xml': page('No', {}, status) });
  expect((await capture(site.url, { retries: 0 })).seed.status).toBe(ending);
});

test('a page with more handlers than are tried says so', async () => {
  const rows = range(310, (at) => `<div onclick="location = 'it' + 'em${at}'">Item ${at}</div>`);
  const site = await serve({ '/': scripted(rows.join(''), '') });
  const { seed } = await capture(site.url, { depth: 0 });
  expect(seed.warnings).toContainEqual(expect.stringContaining('handlers'));
});
