// What the window of exact replay adds to an archive, and whose that is.
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Archive } from '../../electron/archive/archive.ts';
import { ExactWindows } from '../../electron/engine/exact-windows.ts';
import { Workspace } from '../../electron/engine/workspace.ts';
import { importFiles } from '../../electron/exchange/import/import-files.ts';
import { UNWATCHED } from '../../electron/task.ts';
import { toTimestamp } from '../../shared/url/timestamp.ts';
import { capture, newProfile, readRecords, testNetwork } from '../harness/capture.ts';
import { exportedFrom, reimported } from '../harness/exports.ts';
import { stillweb } from '../harness/command.ts';
import { response, saved } from '../harness/foreign.ts';
import { person, until } from '../harness/person.ts';
import { anything, page, reply, scripted, serve } from '../harness/site.ts';

const RECORD = { type: 'record', isOn: true };
const STOP = { type: 'record', isOn: false };
const reader = person();
const { evaluate, sees, press, readBar } = reader;

let harbour;
let ferries;
let captured;
let workspace;
let windows;

const versionOf = (url) => workspace.archive.captures.at(url).at(-1);
const fetchInPage = (url, options = {}) => evaluate(`get('${url}', ${JSON.stringify(options)}).then(show)`);

async function found(text) {
  await workspace.catalog.catchUp();
  return workspace.catalog.finder.search({ text, facets: [], offset: 0, limit: 10 }).hits.map(({ url }) => url);
}

beforeAll(async () => {
  harbour = await serve({
    '/': scripted('<title>Harbour</title>', `get('/notice').then(show)`),
    '/notice': reply('text/plain', 'Not yet', {}, 404),
    '*': anything,
  });
  ferries = await serve({
    '/': scripted('<title>Ferries</title><iframe src="/frame"></iframe>Ferries', ''),
    '*': anything,
  });
  captured = await capture([harbour.url, ferries.url], { depth: 0 });
  workspace = await Workspace.open(await Archive.write(captured.folder), newProfile());
  windows = new ExactWindows(
    workspace,
    () => ({ browser: reader.browser, network: testNetwork() }),
    () => {},
  );
  await windows.open(harbour.url, '');
  await sees('Not yet');
});

afterAll(() => windows?.close());

test('only the bar’s own host name commands the window', async () => {
  expect((await reader.askBar(RECORD, '127.0.0.1')).statusCode).toBe(403);
  expect((await reader.askBar({ type: 'go', url: 'about:blank' })).statusCode).toBe(400);
  expect(await readBar()).toMatchObject({ recording: 'off', url: harbour.url, lacks: [`${harbour.url}notice`] });
});

test('Record fetches only what is lacking, for the capture of the seed whose page is on show', async () => {
  const before = [harbour.log.length, ferries.log.length];
  harbour.routes['/notice'] = page('Gale warning');
  await press(RECORD);
  await sees('Gale warning');
  await press({ type: 'go', url: ferries.url });
  await sees('Ferries');
  await fetchInPage('/timetable');
  await sees('content of /timetable');
  expect((await press(STOP)).notice.message).toBe('Recorded 2 addresses.');
  expect([harbour, ferries].map((site, at) => site.asked().slice(before[at]))).toEqual([['/notice'], ['/timetable']]);

  for (const [{ url }, path] of [
    [harbour, 'notice'],
    [ferries, 'timetable'],
  ]) {
    const part = versionOf(url + path);
    expect(workspace.archive.holdings.holdersOf(part)).toMatchObject([{ seed: url, via: url }]);
    expect(workspace.record(part.crawl).folder.settings.patchOf).toBe(captured.summary.id);
    expect(workspace.record(part.crawl).summary()).toMatchObject({
      state: 'finished',
      seeds: [{ status: 'complete' }],
    });
  }
});

test('a snapshot is found with its page, and leaves the archive only with it', async () => {
  expect(await found('timetable')).toEqual([]);
  expect((await press({ type: 'snapshot' })).notice.message).toBe('The snapshot is kept.');
  expect(await found('timetable')).toEqual([ferries.url]);
  const text = versionOf(`urn:snapshot-text:${ferries.url}`);
  expect(String(await workspace.archive.content(text, Infinity))).toContain('content of /frame');
  const copy = await reimported(await exportedFrom(workspace, 'wacz'));
  await copy.catalog.catchUp();
  expect(copy.catalog.finder.search({ text: 'timetable', limit: 5 }).hits.map(({ url }) => url)).toEqual([ferries.url]);
  await copy.close();
  workspace.changeSeeds([], [{ url: ferries.url, settings: {}, extra: {}, columns: { access: 'Restricted' } }]);
  expect(workspace.catalog.access.allowsCapture(text)).toBe(false);
});

test('what was patched is shown with Record off', async () => {
  const asked = harbour.log.length;
  await press({ type: 'go', url: harbour.url });
  await sees('Gale warning');
  const { time } = versionOf(harbour.url);
  expect(await readBar()).toMatchObject({ lacks: [], capturedAt: toTimestamp(time), canGoBack: true });
  expect(harbour.log.length).toBe(asked);
});

test('another date shows that version, with the clock of its day', async () => {
  const script = `document.cookie = 'seen=yes; expires=' + new Date(Date.now() + 60_000).toUTCString();
    document.write(['Old harbour', new Date().getFullYear(), document.cookie].join(' '))`;
  await importFiles(
    workspace.catalog,
    [saved('old.warc', response(harbour.url, `<script>${script}</script>`))],
    UNWATCHED,
  );
  const [old, latest] = (await readBar()).versions;
  await press({ type: 'date', timestamp: old });
  await sees('Old harbour 2014 seen=yes');
  await press({ type: 'date', timestamp: latest });
  await sees('Gale warning');
});

test('a log-in restricts the later recordings and snapshots of its window too', async () => {
  await press(RECORD);
  await fetchInPage('/login', { method: 'POST', body: 'password=canary' });
  await sees('content of /login');
  await workspace.running.stop();
  await until(async () => (await readBar()).recording === 'off');
  await press(RECORD);
  await fetchInPage('/berths');
  await sees('content of /berths');
  await press(STOP);
  await press({ type: 'snapshot' });
  expect(versionOf(`${harbour.url}berths`).restricted).toBe(1);
  expect(versionOf(`urn:snapshot:${harbour.url}`).restricted).toBe(1);
  expect(await found('berths')).toEqual([]);
});

test('a snapshot is erased with a part that it shows', async () => {
  await windows.close();
  await workspace.close();
  const archive = ['--archive', captured.folder];
  const erased = await stillweb(['erase', ...archive, '--url', `${ferries.url}timetable`, '--reason', 'Asked to']);
  expect(erased.code).toBe(0);
  const snapshots = readRecords(captured.folder).filter(({ url }) => url?.startsWith('urn:snapshot'));
  expect(snapshots.map(({ url }) => url)).toEqual([`urn:snapshot:${harbour.url}`, `urn:snapshot-text:${harbour.url}`]);
  expect((await stillweb(['verify', ...archive])).code).toBe(0);
});
