import { createHash } from 'node:crypto';
import { createReadStream, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { WARCParser } from 'warcio';
import { restrictionsOf } from '../../../electron/exchange/export/restrictions.ts';
import { Selection } from '../../../electron/exchange/export/selection.ts';
import { ACCESS } from '../../../shared/metadata/elements.ts';
import { capture } from '../../harness/capture.ts';
import { stillweb } from '../../harness/command.ts';
import { exportedFrom, reimported } from '../../harness/exports.ts';
import { cutOff, picture } from '../../harness/faulty-site.ts';
import { newId, openArchive, record, response, revisit, saved, sha1 } from '../../harness/foreign.ts';
import { scratch } from '../../harness/scratch.ts';
import { edit, setSeedAccess } from '../../harness/serving.ts';
import { links, page, reply, scripted, serve } from '../../harness/site.ts';

const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex');
const site = await serve({
  '/open/': scripted(
    `<title>Open</title><link rel=stylesheet href=/style.css>${links('a', 'b')}`,
    `get('/api', { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: '{"q":null}' }).then(show)`,
  ),
  '/open/a': page('<title>Anchors</title><link rel=stylesheet href=/style.css>'),
  '/open/b': page(`<title>Buoys</title>bittern ${links('c')}`),
  '/open/c': page('<title>Cleats</title>'),
  '/hush/': scripted('<title>Merger</title><link rel=stylesheet href=/style.css>', `get('/figures').then(show)`),
  '/figures': reply('text/plain', 'marmalade'),
  '/api': reply('text/plain', 'posted'),
  '/style.css': reply('text/css', 'body { background: url(/paper.png) }'),
  '/paper.png': reply('image/png', 'paper'),
});
const [OPEN, HUSH] = [`${site.url}open/`, `${site.url}hush/`];
let held;

beforeAll(async () => {
  const { folder } = await capture([HUSH, OPEN]);
  await capture(OPEN, { folder });
  held = await openArchive(folder);
  await held.catalog.catchUp();
});
afterAll(() => held.close());

const exported = (format, choice = {}, from = held, ...rest) => exportedFrom(from, format, choice, ...rest);

test('a WACZ lists and hashes its files, and another archive gets the same from it', async () => {
  const wacz = await exported('wacz');
  const { resources, wacz_version } = JSON.parse(wacz.files['datapackage.json']);
  expect([wacz_version, resources.length]).toEqual(['1.1.1', Object.keys(wacz.files).length - 2]);
  for (const { path, bytes, hash } of [...resources, JSON.parse(wacz.files['datapackage-digest.json'])]) {
    expect([bytes ?? wacz.files[path].length, hash]).toEqual([
      wacz.files[path].length,
      `sha256:${sha256(wacz.files[path])}`,
    ]);
  }
  expect(readFileSync(wacz.path).includes(wacz.files[resources[0].path])).toBe(true);
  expect(wacz.lines('pages/pages.jsonl')).toHaveLength(1 + held.pages().length);

  const copy = await reimported(wacz);
  const sorted = (rows) => rows.map((row) => JSON.stringify(row)).sort();
  expect([copy.urls(), sorted(copy.pages())]).toEqual([held.urls(), sorted(held.pages())]);
  expect(copy.archive.captures.at(`urn:thumbnail:${OPEN}`)).toHaveLength(2);
  await copy.close();
  expect(await held.import(wacz.path)).toMatchObject({ captures: 0, pages: 0 });
  expect(held.workspace.summaries()).toHaveLength(2);
});

test('each line of the indexes leads another reader to its record', async () => {
  const { files, lines, path } = await exported('warc');
  const cdxj = lines(Object.keys(files).find((name) => /^collections\/[\w-]+\/indexes\/index.cdxj$/.test(name)));
  const [heading, ...cdx] = lines('index.cdx');
  const paths = Object.fromEntries(lines('path-index.txt').map((line) => line.split('\t')));
  expect([heading, cdx.length]).toEqual([' CDX N b a m s k r M S V g', cdxj.length]);
  for (const index of [cdxj, cdx]) expect(index).toEqual(index.toSorted());
  // ReplayWeb.page cannot follow the revisit of a POST.
  const posts = cdxj.filter((line) => line.includes(')/api?__wb_method=post&q=null '));
  expect(posts).toEqual(Array(2).fill(expect.stringContaining('"mime":"text/plain"')));

  const entries = cdxj.map((line) => JSON.parse(line.slice(line.indexOf(' {'))));
  const columns = cdx
    .map((line) => line.split(' '))
    .map(([, , url, , , digest, , , length, offset, filename]) => ({ url, digest, length, offset, filename }));
  for (const { url, digest, filename, offset, length } of [...entries, ...columns]) {
    const start = Number(offset);
    const found = await WARCParser.parse(
      createReadStream(join(path, paths[filename]), { start, end: start + Number(length) - 1 }),
    );
    expect([found.warcTargetURI, found.warcPayloadDigest]).toEqual([url, digest]);
  }
});

test('the index lists what replay shows, and no try that a patch has made good', async () => {
  let isMended = false;
  const until = (faulty) => (request) => (isMended ? picture('red') : faulty(request));
  const patchy = await serve({
    '/': page(`<img src="cut.svg"><img src="shut.svg"><img src="gone.svg">${links('never')}`),
    '/cut.svg': until(cutOff),
    '/shut.svg': until(() => page('Forbidden', {}, 403)),
    '/never': () => {},
  });
  // A capture that was stopped is patched by a separate crawl.
  const meanwhile = async (crawl) => {
    await vi.waitFor(() => expect(crawl.summary().counts).toMatchObject({ queued: 1, pages: 1 }), 20_000);
    await crawl.stop();
  };
  const { folder, pages } = await capture(patchy.url, { retries: 0, meanwhile });
  isMended = true;
  await stillweb(['patch', '--archive', folder]);
  const from = await openArchive(folder);
  await from.catalog.catchUp();
  const wacz = await exported('wacz', {}, from);
  const listed = wacz.lines('indexes/index.cdxj').map((line) => JSON.parse(line.slice(line.indexOf(' {'))));
  const pictures = listed.filter(({ url }) => url.endsWith('.svg'));
  expect(pictures.map(({ url, status }) => `${new URL(url).pathname} ${status}`)).toEqual([
    '/cut.svg 200',
    '/gone.svg 404',
    '/shut.svg 200',
  ]);
  expect(pictures[0].digest).toBe(pictures[2].digest);
  expect(wacz.text).toContain('Forbidden');
  expect(await from.replayed(`${patchy.url}shut.svg`, { time: pages[0].time })).toContain('<svg');
  await from.close();
});

test('a bag’s manifests hold, and it has all that a deposit needs', async () => {
  const [{ id }] = held.workspace.summaries();
  const signOff = {
    capture: id,
    seed: OPEN,
    at: new Date().toISOString(),
    verdict: 'accepted',
    name: 'Curator',
    note: '',
    findings: [],
  };
  held.workspace.reviews.sign(id, new Map([[OPEN, signOff]]));
  const { files, lines } = await exported('bagit');
  const payload = Object.keys(files).filter((name) => name.startsWith('data/'));
  const tags = ['bagit.txt', 'bag-info.txt', 'manifest-sha256.txt'];
  const manifest = (names) => names.map((name) => `${sha256(files[name])}  ${name}`).sort();
  expect([lines('manifest-sha256.txt').sort(), lines('tagmanifest-sha256.txt').sort()]).toEqual([
    manifest(payload),
    manifest(tags),
  ]);
  expect(lines('bag-info.txt')).toContain(
    `Payload-Oxum: ${payload.reduce((sum, name) => sum + files[name].length, 0)}.${payload.length}`,
  );

  const documentation = `data/metadata/submissionDocumentation/${id}`;
  expect(JSON.parse(files[`${documentation}/sign-off.json`])).toEqual([signOff]);
  expect(JSON.parse(files[`${documentation}/settings.json`]).seeds).toMatchObject([
    { url: OPEN, settings: { delayMs: 0 } },
  ]);
  for (const name of [
    `${documentation}/crawl.log`,
    `${documentation}/report.html`,
    'data/metadata/records/marcxml.xml',
  ])
    expect(files[name].toString()).toContain('127.0.0.1');
  const [[first], [whole], [warc]] = parse(files['data/metadata/metadata.csv']);
  expect([first, whole, warc in files]).toEqual(['filename', 'data/objects', true]);
});

test('a seed or a record goes with all that it needs, though another fetched it first, and with no more', async () => {
  const paths = (archive) => [...new Set(archive.urls())].map((url) => new URL(url).pathname).sort();
  const ofSeed = await reimported(await exported('wacz', { seeds: [OPEN.replace('http://', '')] }));
  expect(paths(ofSeed)).toEqual(expect.arrayContaining(['/api', '/open/c', '/paper.png', '/style.css']));
  expect(paths(ofSeed).filter((path) => /hush|figures/.test(path))).toEqual([]);
  await ofSeed.catalog.catchUp();

  for (const from of [held, ofSeed]) {
    const ofRecord = await reimported(await exported('wacz', { query: { text: 'Anchors' } }, from));
    expect(paths(ofRecord)).toEqual(['/open/a', '/paper.png', '/style.css']);
    await ofRecord.close();
  }
  await ofSeed.close();
});

test('what is restricted is in no part of any export, unless it is included by name', async () => {
  setSeedAccess(held.workspace, HUSH, 'Restricted');
  await edit(held, `${OPEN}b`, { [ACCESS]: ['Embargoed until 2999-01-01'] });
  await edit(held, `${OPEN}c`, { [ACCESS]: ['Open'] });
  await held.catalog.catchUp();
  const restrictions = await restrictionsOf(new Selection(held.catalog, {}));
  expect(restrictions.map(({ title, access }) => [title, access])).toEqual([
    [HUSH, 'Restricted'],
    ['Buoys', 'Embargoed until 2999-01-01'],
  ]);
  for (const format of ['wacz', 'warc', 'bagit']) {
    const { text, withheld } = await exported(format);
    expect(text).toContain('Cleats');
    expect(text.match(/.{0,40}(?:hush|Merger|figures|marmalade|Buoys|bittern|open\/b).{0,40}/gi)).toBeNull();
    expect(withheld.captures).toBeGreaterThanOrEqual(4);
  }
  const { text, withheld } = await exported('bagit', { include: [HUSH] });
  expect([text.includes('marmalade'), text.includes('bittern'), withheld.records]).toEqual([true, false, 1]);
  await expect(exported('wacz', { records: [`${OPEN}b`], seeds: [] })).rejects.toThrow(/restricted/);
});

test('a revisit takes its original along or, if that may not leave, becomes a full response', async () => {
  const [one, other, id] = ['http://one.test/', 'http://other.test/', newId()];
  const from = await openArchive();
  await from.import(
    saved(
      'x.warc',
      response(one, '<title>Same</title>'),
      revisit(other, { 'WARC-Payload-Digest': sha1('<title>Same</title>'), 'WARC-Record-ID': id }, { block: '' }),
      record('metadata', other, 'seed: \r\nfetchTimeMs: 12\r\n', { 'WARC-Concurrent-To': id }),
    ),
  );
  await from.catalog.catchUp();
  for (const urls of [[one, other], [other]]) {
    const wacz = await exported('wacz', { seeds: [other] }, from);
    expect([wacz.text.includes('WARC-Type: revisit'), wacz.text.includes(one)]).toEqual([
      urls.length > 1,
      urls.length > 1,
    ]);
    expect(wacz.text).toContain('fetchTimeMs');
    const copy = await reimported(wacz);
    expect([copy.urls(), await copy.replayed(other)]).toEqual([urls, '<title>Same</title>']);
    await copy.close();
    setSeedAccess(from.workspace, one, 'Restricted');
  }

  const warc = join(from.folder, 'warcs', readdirSync(join(from.folder, 'warcs'))[0]);
  const bytes = readFileSync(warc);
  bytes[from.archive.captures.at(other)[0].offset + 60] ^= 1;
  writeFileSync(warc, bytes);
  await expect(exported('wacz', {}, from)).rejects.toThrow(/is damaged at byte/);
  await from.close();
});

test.each(['wacz', 'bagit'])('a %s that is stopped at any stage leaves nothing', async (format) => {
  for (const share of [0.1, 0.9]) {
    const stop = new AbortController();
    const path = join(scratch(), 'out');
    const task = { signal: stop.signal, report: (done) => done > share && stop.abort() };
    await expect(exported(format, {}, held, task, path)).rejects.toThrow();
    expect(readdirSync(dirname(path))).toEqual([]);
  }
});

test('the command works beside a writer, and refuses what would lose something', async () => {
  const out = join(scratch(), 'records.xml');
  const run = (format, path, ...more) =>
    stillweb(['export', '--archive', held.folder, '--format', format, '--out', path, ...more]);
  const [done, unknown, occupied, inside] = await Promise.all([
    run('mods', out, '--seed', OPEN, '--include', `${OPEN}b`, '--json'),
    run('zip', out),
    run('bagit', dirname(held.folder)),
    run('wacz', join(held.folder, 'journal.jsonl')),
  ]);
  expect([JSON.parse(done.out), existsSync(out)]).toMatchObject([{ records: 4, withheld: { records: 0 } }, true]);
  expect([unknown, occupied, inside].map(({ code, errors }) => [code, errors.length])).toEqual([
    [2, 1],
    [1, 1],
    [1, 1],
  ]);
});
