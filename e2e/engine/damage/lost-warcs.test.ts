import { randomBytes } from 'node:crypto';
import { copyFileSync, readFileSync, renameSync, rmSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test, vi } from 'vitest';
import { capture, readRecords } from '../../harness/capture.ts';
import { startCommand } from '../../harness/command.ts';
import { newArchive, overwrite, siteOfPages } from '../../harness/damage.ts';
import { scratch } from '../../harness/scratch.ts';
import { harvestOai } from '../../harness/serving.ts';
import { page, serve } from '../../harness/site.ts';

const noise = (bytes) => randomBytes(bytes).toString('hex');
const naming = (path) => expect.arrayContaining([expect.stringContaining(basename(path))]);
const REFUSED = (path) => ({
  code: 1,
  errors: expect.arrayContaining([expect.stringMatching(`incomplete: ${basename(path)}`)]),
});

test.each([
  ['removed', 'with'],
  ['removed', 'without'],
  ['cut short', 'with'],
  ['cut short', 'without'],
])('a WARC that is %s, %s the cache, is named until it is put back or its loss is accepted', async (how, cached) => {
  const [site, other] = [await siteOfPages(6, () => noise(500)), await siteOfPages(0)];
  const archive = newArchive();
  await archive.capture(other.url);
  await archive.capture(site.url, '--depth', '0');
  await archive.run('deeper');
  await archive.run('review', '--verdict', 'accepted', '--name', 'Ada');
  const warc = archive.warcs().at(-1);
  const backup = readFileSync(warc);
  const lose = () => {
    if (how === 'removed') rmSync(warc);
    else truncateSync(warc, backup.length >> 1);
    if (cached === 'without') archive.deleteCache();
  };
  lose();

  for (const command of ['list', 'check']) expect((await archive.run(command)).errors).toEqual(naming(warc));
  const { findings } = await archive.json('check', '--no-replay');
  expect(findings).toContainEqual(
    expect.objectContaining({ severity: 'fault', title: expect.stringContaining(basename(warc)) }),
  );
  for (const choice of [['bagit', '--accepted'], ['wacz', '--seed', site.url], ['warc'], ['crate']])
    expect(await archive.exportAs(...choice)).toMatchObject(REFUSED(warc));
  expect((await archive.exportAs('wacz', '--seed', other.url)).code).toBe(0);

  const server = await archive.serve();
  const { items } = await harvestOai(server.base, { verb: 'ListIdentifiers', metadataPrefix: 'oai_dc' });
  expect(items.map(({ isDeleted }) => isDeleted)).toEqual(Array(8).fill(false));
  const pages = () => Promise.all(site.paths.map((path) => server.replay(site.origin + path)));
  const lost = (await pages()).filter(({ status }) => status !== 200);
  expect(lost.length).toBeGreaterThan(1);
  for (const response of lost) expect(await response.text()).toContain(basename(warc));

  writeFileSync(warc, backup);
  expect((await pages()).map(({ status }) => status)).toEqual(Array(6).fill(200));
  server.kill();
  await server.exited;
  expect(await archive.hits('ledger')).toBe(8);
  expect(await archive.exportAs('bagit', '--accepted')).toMatchObject({ code: 0, errors: [] });

  lose();
  expect((await archive.run('verify', '--accept-loss')).code).toBe(0);
  const lacks = expect.stringMatching(new RegExp(`Left out as lost: \\d captures, since ${basename(warc)}`));
  expect(await archive.exportAs('bagit', '--accepted')).toMatchObject({ code: 0, errors: [], out: lacks });
});

test('revisits need their lost original, until a later capture holds the same bytes', async () => {
  const site = await siteOfPages(1);
  const archive = newArchive();
  await archive.capture(site.url);
  await sleep(1100);
  await archive.capture(site.url);
  await archive.run('review', '--verdict', 'accepted', '--name', 'Ada');
  const [first] = archive.warcs();
  rmSync(first);
  archive.deleteCache();
  expect(await archive.exportAs('bagit', '--accepted')).toMatchObject(REFUSED(first));
  expect((await archive.json('check', '--no-replay')).findings[0].title).toContain(basename(first));

  await archive.capture(site.url);
  expect((await archive.exportAs('bagit', '--accepted')).code).toBe(0);
  expect(await archive.hits('ledger')).toBe(2);
});

test.each([
  ['gzipped', true],
  ['plain', false],
])('a flipped bit in a %s WARC is never served, hides no other record, and is mended by a capture', async (_, gzip) => {
  const site = await siteOfPages(5, (number) => noise(number === 2 ? 100_000 : 10));
  const url = site.origin + site.paths[2];
  const archive = newArchive();
  await capture(site.url, { folder: archive.folder, gzip });
  const [warc] = archive.warcs();
  overwrite(warc, 0.5, Buffer.from('rot'));
  const server = await archive.serve();
  const response = await server.replay(url);
  expect([response.status, await response.text()]).toEqual([503, expect.stringContaining(basename(warc))]);

  archive.deleteCache();
  for (const _opening of [1, 2]) expect((await archive.run('list')).errors).toEqual(naming(warc));
  expect(await archive.hits('ledger')).toBe(5);
  expect(await archive.exportAs('wacz')).toMatchObject(REFUSED(warc));
  const [{ timestamp }] = (await archive.json('search', `url:${site.paths[2].slice(1)}`)).hits;

  await sleep(1100);
  await archive.capture(site.url);
  for (const time of ['2099', timestamp]) expect(await server.text(url, time)).toBe(site.routes[site.paths[2]].body);
  await archive.run('verify', '--accept-loss');
  const folder = scratch();
  expect((await archive.run('export', '--format', 'warc', '--out', join(folder, 'warcs'))).out).toContain('as lost');
});

test('an earlier version is served in place of a damaged one, under its own date', async () => {
  const site = await serve({ '/': page('first') });
  const archive = newArchive();
  await archive.capture(site.url);
  site.routes['/'] = page(noise(100_000));
  await sleep(1100);
  await archive.capture(site.url);
  overwrite(archive.warcs()[1], 0.5, Buffer.from('rot'));
  const response = await (await archive.serve()).replay(site.url);
  const [earlier] = (await archive.run('list')).out.split('\n').filter((line) => line.endsWith(site.url));
  expect([await response.text(), response.url]).toEqual([
    page('first').body,
    expect.stringContaining(earlier.slice(0, 14)),
  ]);
});

test('no range of a large damaged file is served', async () => {
  const site = await serve({
    '/film': { status: 200, headers: { 'Content-Type': 'video/mp4' }, body: randomBytes(18e6) },
  });
  const archive = newArchive();
  await capture(`${site.url}film`, { folder: archive.folder, gzip: false });
  overwrite(archive.warcs()[0], 0.1, Buffer.from('rot'));
  const { base } = await archive.serve();
  const response = await fetch(`${base}/replay/2099id_/${site.url}film`, {
    headers: { Range: 'bytes=1000000-3000000' },
  });
  expect(response.status).toBe(503);
});

test('zeros at the end of the open WARC and of every log are cut off, and their pages are fetched again', async () => {
  const site = await siteOfPages(30, () => noise(300));
  site.routes[site.paths[20]] = ({ hits }) => (hits === 1 ? undefined : page('ledger at last'));
  const archive = newArchive();
  const child = startCommand(['capture', site.url, '--delay', '0', '--archive', archive.folder]);
  await vi.waitUntil(() => site.asked().includes(site.paths[20]), { timeout: 60_000 });
  await sleep(500);
  child.kill('SIGKILL');
  await child.exited;
  const [open] = archive.warcs();
  overwrite(open, 0.7, Buffer.alloc(Math.ceil(statSync(open).size * 0.3)));
  const crawl = join('crawls', basename(open).replace(/^stillweb-|-\d+\.warc.*/g, ''));
  for (const name of ['journal.jsonl', join(crawl, 'crawl.log'), join(crawl, 'holdings.jsonl')])
    overwrite(join(archive.folder, name), 1, Buffer.alloc(700));

  expect((await archive.json('resume')).seeds[0]).toMatchObject({ status: 'complete', counts: { pages: 31 } });
  expect(await archive.run('verify')).toMatchObject({ code: 0, errors: [] });
  expect(await archive.hits('ledger')).toBe(31);
  expect(readFileSync(join(archive.folder, crawl, 'crawl.log')).includes(0)).toBe(false);
});

test('a resumed capture does not take the name of its missing WARC', async () => {
  const site = await siteOfPages(2);
  const archive = newArchive();
  await archive.capture(site.url, '--depth', '0');
  const [warc] = archive.warcs();
  const away = join(scratch(), 'away');
  renameSync(warc, away);
  await archive.run('deeper');
  expect(archive.warcs()).not.toContain(warc);
  renameSync(away, warc);
  expect((await archive.run('verify')).code).toBe(0);
});

test.each([
  ' (1).warc.gz',
  '.warc (conflicted copy 2027-01-01 101010).gz',
  ' (Ada’s conflicted copy 2027-01-01).warc.gz',
])('NAME%s is taken for a copy, and stands in for a missing file', async (ending) => {
  const archive = newArchive();
  await archive.capture((await siteOfPages(1)).url);
  const [warc] = archive.warcs();
  const { out } = await archive.run('list');
  const copy = warc.replace('.warc.gz', ending);
  copyFileSync(warc, copy);
  archive.deleteCache();
  expect(await archive.run('list')).toMatchObject({ out, errors: [expect.stringContaining('is a copy of')] });
  rmSync(warc);
  expect(await archive.run('list')).toMatchObject({ out, errors: [] });
  expect(readRecords(archive.folder)[0].file).toBe(basename(warc));
});
