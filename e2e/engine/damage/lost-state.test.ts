import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Archive } from '../../../electron/archive/archive.ts';
import { Database } from '../../../electron/archive/cache/database.ts';
import { DiskTrouble } from '../../../electron/archive/disk-problem.ts';
import { dispatcherOf } from '../../../electron/engine/dispatcher.ts';
import { Engine } from '../../../electron/engine/engine.ts';
import { capture, newProfile, testNetwork } from '../../harness/capture.ts';
import { startCommand } from '../../harness/command.ts';
import { clockOffBy, newArchive, overwrite, siteOfPages } from '../../harness/damage.ts';
import { copyOf, scratch } from '../../harness/scratch.ts';
import { harvestOai } from '../../harness/serving.ts';
import { page, reply, serve } from '../../harness/site.ts';

const review = (archive, verdict) => archive.json('review', '--verdict', verdict, '--name', 'Ada', '--note', 'Seen');
const saying = (words) => [expect.stringContaining(words)];

/** Ruins the first page of one table or index, so that the damage shows only when that is used. */
function ruinTable(folder, name) {
  const path = join(folder, 'cache', 'index.sqlite');
  const db = new Database(path, 1000);
  db.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  const { rootpage } = db.get('SELECT rootpage FROM sqlite_schema WHERE name = ?', name);
  db.close();
  overwrite(path, ((rootpage - 1) * 4096 + 0.5) / statSync(path).size, Buffer.alloc(4096));
}

test('a journal that is restored from a backup warns once', async () => {
  const archive = newArchive();
  await archive.capture((await siteOfPages(1)).url);
  const journal = join(archive.folder, 'journal.jsonl');
  const backup = readFileSync(journal);
  await review(archive, 'accepted');
  writeFileSync(journal, backup);
  expect(await archive.run('search', 'ledger')).toMatchObject({ code: 0, errors: saying('has lost 1 entry') });
  expect(await archive.exportAs('wacz')).toMatchObject({ code: 0, errors: [] });
  expect((await review(archive, 'gaps')).signOffs).toMatchObject([{ verdict: 'gaps' }]);
});

test('a register with zeros at its end is written again, and no datestamp changes', async () => {
  const archive = newArchive();
  await archive.capture((await siteOfPages(3)).url);
  const path = join(archive.folder, 'catalog', 'register.jsonl');
  const lines = () =>
    new Set(
      readFileSync(path, 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line))
        .map(({ id, number, datestamp }) => `${id} ${number} ${datestamp}`),
    );
  const before = lines();
  overwrite(path, 0.5, Buffer.alloc(statSync(path).size));
  await review(archive, 'accepted');
  expect(lines()).toEqual(before);
});

test('a damaged frontier file gives a warning and no false finding, and Resume writes it anew', async () => {
  const site = await siteOfPages(3);
  const archive = newArchive();
  const { id } = await archive.capture(site.url);
  overwrite(join(archive.folder, 'crawls', id, 'frontier.jsonl.gz'), 0.5, Buffer.from('rot'));
  archive.deleteCache();
  const { out, errors } = await archive.run('check', '--no-replay', '--json');
  expect(errors).toEqual(saying('frontier.jsonl.gz is damaged'));
  expect(JSON.parse(out).findings).toMatchObject([{ severity: 'note', title: expect.stringContaining('is damaged') }]);
  expect((await archive.json('resume')).seeds[0]).toMatchObject({ status: 'complete', counts: { pages: 4 } });
  expect(site.asked().filter((path) => path === site.paths[0])).toHaveLength(1);
  expect(await archive.run('verify')).toMatchObject({ code: 0, errors: [] });
});

test('every command goes on after damage to the cache or the lock', async () => {
  const site = await siteOfPages(3);
  const sound = newArchive();
  await sound.capture(site.url);
  const { out: listed } = await sound.run('list');
  const cases = {
    warcs: async (archive) => expect(await archive.hits('ledger')).toBe(4),
    records: async (archive) => expect(await archive.hits('ledger')).toBe(4),
    captures: async (archive) => expect((await archive.run('list')).out).toBe(listed),
    holdings: async (archive) => expect((await archive.exportAs('wacz', '--seed', site.url)).code).toBe(0),
    pages: async (archive) => expect((await review(archive, 'accepted')).pages).toBe(4),
    metadata: async (archive) => expect((await archive.capture(site.url)).seeds[0].status).toBe('complete'),
    capturesByNearKey: async (archive) => expect(await (await archive.serve()).text(site.url)).toContain('ledger'),
  };
  for (const [table, check] of Object.entries(cases)) {
    const archive = newArchive(copyOf(sound.folder));
    ruinTable(archive.folder, table);
    writeFileSync(join(archive.folder, 'stillweb.lock'), randomBytes(9000));
    await check(archive);
  }
});

test('the window rebuilds a damaged or deleted cache, and reads a WARC that is put back', async () => {
  const archive = newArchive();
  await archive.capture((await siteOfPages(2)).url);
  const [warc] = archive.warcs();
  const backup = readFileSync(warc);
  const notices = [];
  const emit = (event, payload) => event === 'notice' && notices.push(payload.message);
  const engine = new Engine({ profile: newProfile(), network: testNetwork(), emit });
  onTestFinished(() => engine.close());
  const query = { seed: null, filter: 'Home', order: 'url', offset: 0, limit: 10 };
  const homePages = async () => (await dispatcherOf(engine)('pages.list', query)).value?.total;
  const eventually = () => expect.poll(homePages, { timeout: 30_000 }).toBe(1);

  ruinTable(archive.folder, 'pages');
  await engine.openFolder(archive.folder);
  await eventually();
  archive.deleteCache();
  await vi.waitUntil(() => existsSync(join(archive.folder, 'cache', 'index.sqlite')), { timeout: 30_000 });
  await eventually();

  await engine.closeArchive();
  rmSync(warc);
  archive.deleteCache();
  await engine.openFolder(archive.folder);
  expect(notices.at(-1)).toContain('.warc.gz is missing');
  expect(await homePages()).toBe(0);
  writeFileSync(warc, backup);
  await eventually();
});

test('a capture goes on when its cache is deleted', async () => {
  const site = await siteOfPages(3);
  const archive = newArchive();
  const searches = [];
  site.routes[site.paths[1]] = async () => {
    archive.deleteCache();
    searches.push(await archive.run('search', 'ledger'));
    return reply('text/plain', 'ledger '.repeat(500_000));
  };
  expect((await archive.capture(site.url)).seeds[0]).toMatchObject({ status: 'complete', counts: { pages: 4 } });
  expect(searches).toMatchObject([{ code: 0, out: expect.stringContaining('Home') }]);
  expect(await archive.hits('ledger')).toBe(4);
});

test.each([
  ['ahead', 10, 0],
  ['behind', 0, -10],
])('with a clock %s, the capture that was made last is the latest', async (_, firstOffset, secondOffset) => {
  const site = await serve({ '/': page('<title>Earlier</title>earlier') });
  const { folder } = newArchive();
  const [then, now] = [firstOffset, secondOffset].map((years) => newArchive(folder, clockOffBy(years)));
  await then.capture(site.url);
  site.routes['/'] = page('<title>Later</title>later <a href="/new">New</a>');
  site.routes['/new'] = page('new');
  const { out, errors } = await now.run('capture', site.url, '--delay', '0', '--json');
  expect(errors).toContainEqual(expect.stringContaining('Check this computer’s clock'));
  now.deleteCache();
  expect((await review(now, 'accepted')).capture).toBe(JSON.parse(out).id);

  const isRemoved = async (word) => 'removed' in (await now.json('search', word)).hits[0].history;
  expect([await isRemoved('earlier'), await isRemoved('later')]).toEqual([true, false]);
  const server = await newArchive(folder).serve();
  expect(await server.text(site.url)).toContain('later');
  expect(await (await fetch(`${server.base}/timegate/${site.url}`)).text()).toContain('later');
  const { items } = await harvestOai(server.base, { verb: 'ListIdentifiers', metadataPrefix: 'oai_dc' });
  const register = readFileSync(join(folder, 'catalog', 'register.jsonl'), 'utf8')
    .trim()
    .split('\n');
  const datestamps = register.map((line) => JSON.parse(line).datestamp);
  expect(items).toHaveLength(2);
  expect(datestamps).toEqual(datestamps.toSorted((one, other) => one - other));
});

test('an archive in a synced folder says so once, keeps its cache in the profile, and has one writer', async () => {
  const synced = scratch();
  mkdirSync(join(synced, '.stfolder'));
  const folder = join(synced, 'archive');
  const [mine, theirs] = [scratch(), scratch()].map((profile) => ({ STILLWEB_PROFILE: profile }));
  const site = await siteOfPages(1);
  const { errors } = await newArchive(folder, mine).run('capture', site.url, '--delay', '0');
  expect(errors).toContainEqual(
    expect.stringContaining(`Syncthing syncs, so its cache is kept on this computer, in ${mine.STILLWEB_PROFILE}`),
  );
  expect(await newArchive(folder, mine).run('search', 'ledger')).toMatchObject({ code: 0, errors: [] });
  expect(existsSync(join(folder, 'cache'))).toBe(false);

  const stalling = await serve({ '/': () => undefined });
  const writer = startCommand(['capture', stalling.url, '--archive', folder], mine);
  await vi.waitUntil(() => stalling.asked().includes('/'), { timeout: 60_000 });
  const other = newArchive(folder, theirs);
  expect(await other.run('capture', site.url)).toMatchObject({ code: 1, errors: saying(`process ${writer.pid} on`) });
  expect(await other.hits('ledger')).toBe(2);
  expect(other.warcs().at(-1)).toMatch(/\.open$/);
  writer.kill('SIGKILL');
  await writer.exited;
  expect((await other.capture(site.url)).seeds[0].status).toBe('complete');
});

test('a WARC on a drive that is unplugged is not taken for lost', async () => {
  const site = await serve({ '/': page('Minutes') });
  const { folder } = await capture(site.url);
  const archive = await Archive.read(folder);
  onTestFinished(() => archive.close());
  const [home] = archive.captures.at(site.url);
  renameSync(folder, `${folder}-unplugged`);
  await expect(archive.content(home, 1000)).rejects.toBeInstanceOf(DiskTrouble);
  renameSync(`${folder}-unplugged`, folder);
  expect(String(await archive.content(home, 1000))).toContain('Minutes');
  expect(archive.damage.faults()).toEqual([]);
});
