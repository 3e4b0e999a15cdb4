// Damage, a kill or a row that comes and goes must open nothing.
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { acceptLosses } from '../../../electron/crawl/damage/losses.ts';
import { seedRow } from '../../../shared/api/seeds.ts';
import { capture } from '../../harness/capture.ts';
import { startCommand, stillweb } from '../../harness/command.ts';
import { exportedFrom } from '../../harness/exports.ts';
import { openArchive } from '../../harness/foreign.ts';
import { scratch } from '../../harness/scratch.ts';
import { edit, setSeedAccess, startServing } from '../../harness/serving.ts';
import { links, page, redirect, reply, scripted, serve } from '../../harness/site.ts';

const RESTRICT = { 'admin.access': ['Restricted'] };
const openPaths = ({ archive, catalog }) =>
  [...archive.captures.onTheWeb()]
    .filter((one) => one.status === 200 && catalog.access.allowsCapture(one))
    .map(({ url }) => new URL(url).pathname)
    .sort();

/** `/minutes` lies below `/board` by a link alone, and in a later WARC. */
async function withRestrictedPage() {
  const site = await serve({
    '/': page(links('/board', '/news')),
    '/news': page('newsword'),
    '/board': page(links('/minutes')),
    '/minutes': page('minuteword'),
  });
  const folder = scratch();
  await stillweb(['capture', site.url, '--archive', folder, '--depth', 1, '--delay', 0]);
  await stillweb(['deeper', '--archive', folder]);
  const opened = await openArchive(folder);
  await opened.catalog.catchUp();
  await edit(opened.workspace, `${site.url}board`, RESTRICT);
  await opened.catalog.catchUp();
  expect(openPaths(opened)).toEqual(['/', '/news']);
  await opened.close();
  return { folder, site, journal: join(folder, 'journal.jsonl') };
}

test('losing the WARC of a restricted page opens nothing below it, even once the loss is accepted', async () => {
  const { folder } = await withRestrictedPage();
  rmSync(join(folder, 'warcs', readdirSync(join(folder, 'warcs')).sort()[0]));
  rmSync(join(folder, 'cache'), { recursive: true });
  const opened = await openArchive(folder);
  expect(openPaths(opened)).not.toContain('/minutes');
  await opened.catalog.catchUp();
  expect(openPaths(opened)).not.toContain('/minutes');
  acceptLosses(opened.archive);
  expect(openPaths(opened)).not.toContain('/minutes');
  await opened.close();
});

test.each([
  ['a flipped bit in its value', (text) => text.replace('Restricted', 'Restrictee')],
  ['a flipped bit in its key', (text) => text.replace('admin.access', 'admin.acbess')],
  ['a lost file', () => ''],
])('with %s the journal fails verify, and nothing leaves until the loss is accepted', async (_name, damage) => {
  const { folder, site, journal } = await withRestrictedPage();
  writeFileSync(journal, damage(readFileSync(journal, 'utf8')));
  for (let time = 0; time < 2; time++) {
    expect(await stillweb(['verify', '--archive', folder])).toMatchObject({
      code: 1,
      errors: expect.arrayContaining([expect.stringContaining('journal.jsonl')]),
    });
  }
  const refused = await stillweb(['export', '--format', 'warc', '--out', join(scratch(), 'out'), '--archive', folder]);
  expect(refused).toMatchObject({
    code: 1,
    errors: expect.arrayContaining([expect.stringContaining('nothing may leave')]),
  });

  const opened = await openArchive(folder);
  expect(opened.archive.warnings).toEqual([expect.stringContaining('nothing may leave')]);
  await opened.catalog.catchUp();
  expect(openPaths(opened)).toEqual([]);
  expect(opened.catalog.access.allowsCollection('Minutes')).toBe(false);
  const server = await startServing(folder);
  const statusOf = async (path) => (await fetch(server.base + path)).status;
  expect(await statusOf(`/replay/9999id_/${site.url}minutes`)).toBe(503);
  expect(await statusOf('/oai?verb=ListIdentifiers&metadataPrefix=oai_dc')).toBe(503);
  acceptLosses(opened.archive);
  expect(await statusOf(`/replay/9999id_/${site.url}news`)).toBe(200);
  server.kill();
  await opened.close();
});

test('a restricted row that is removed and pasted again is still restricted, in any spelling', async () => {
  const site = await serve({ '/board': redirect('/board/'), '/board/': page('boardword') });
  const url = `${site.url}board/`;
  const opened = await openArchive((await capture(url)).folder);
  const { workspace } = opened;
  setSeedAccess(workspace, url, 'Restricted');
  workspace.changeSeeds([url], []);
  expect(openPaths(opened)).toEqual([]);
  workspace.addSeeds([url.replace('http:', 'https:'), url.slice(0, -1)], {});
  expect(openPaths(opened)).toEqual([]);
  expect(workspace.addSeeds([url], {})).toMatchObject([{ columns: { access: 'Restricted' } }]);
  expect(openPaths(opened)).toEqual([]);
  setSeedAccess(workspace, url, 'Open');
  expect(openPaths(opened)).toEqual(['/board/']);
  await opened.close();
});

test('a row that is added after the capture closes its own address, and the index follows', async () => {
  const site = await serve({
    '/': page(`common ${links('/board', '/Board/Agenda', '/boardgames')}`),
    '/board': redirect('/board/'),
    '*': page('common'),
  });
  const opened = await openArchive((await capture(site.url)).folder);
  const { workspace, catalog } = opened;
  await catalog.catchUp();
  const rows = [{ url: site.url }, { url: `${site.url}board`, columns: { access: 'Restricted' } }];
  workspace.changeSeeds(
    [],
    rows.map((row) => seedRow.parse(row)),
  );
  expect(openPaths(opened)).toEqual(['/', '/boardgames']);
  await catalog.catchUp();
  const closed = [...catalog.records.each()].filter(({ closedUntil }) => closedUntil > 0);
  expect(closed.map(({ url }) => new URL(url).pathname).sort()).toEqual(['/Board/Agenda', '/board/']);
  await opened.close();
});

test('each of two seeds holds the file that its scripts load, though a tab has it from the other', async () => {
  const site = await serve({
    // The second seed needs the browser only when the first has left its tab.
    '/b/': () => new Promise((resolve) => setTimeout(resolve, 4000, scripted('', `import('/sha' + 'red.js')`))),
    '/a/': scripted('', `import('/sha' + 'red.js')`),
    '/shared.js': reply('text/javascript', '// sharedword'),
  });
  const opened = await openArchive((await capture([`${site.url}a/`, `${site.url}b/`])).folder);
  await opened.catalog.catchUp();
  expect((await exportedFrom(opened, 'warc', { seeds: [`${site.url}b/`] })).text).toContain('sharedword');
  await opened.close();
});

test('after a kill and without the cache, a page that two seeds reached belongs to both', async () => {
  const site = await serve({
    '/': page(links('/b/shared', '/last')),
    '/b/': page(links('shared')),
    '/b/shared': page(`sharedword ${links('never')}`),
    '/last': page('lastword'),
    '/b/never': () => {},
  });
  const folder = scratch();
  const child = startCommand([
    'capture',
    site.url,
    `${site.url}b/`,
    '--archive',
    folder,
    '--depth',
    'all',
    '--delay',
    0,
  ]);
  const holdings = () =>
    readFileSync(join(folder, 'crawls', readdirSync(join(folder, 'crawls'))[0], 'holdings.jsonl'), 'utf8');
  await expect.poll(() => holdings().match(/"url":"[^"]*shared"/g)?.length, { timeout: 30_000 }).toBe(2);
  // Its link is followed only once it has been listed as a page.
  await expect.poll(site.asked, { timeout: 30_000 }).toContain('/b/never');
  child.kill('SIGKILL');
  await once(child, 'exit');
  rmSync(join(folder, 'cache'), { recursive: true });
  const opened = await openArchive(folder);
  await opened.catalog.catchUp();
  for (const seed of [site.url, `${site.url}b/`])
    expect((await exportedFrom(opened, 'warc', { seeds: [seed] })).text).toContain('sharedword');
  const query = { filter: '', order: 'url', offset: 0, limit: 10 };
  expect(opened.archive.pages.list({ ...query, seeds: [`${site.url}b/`] }).pages.map(({ url }) => url)).toContain(
    `${site.url}b/shared`,
  );
  await opened.close();
});
