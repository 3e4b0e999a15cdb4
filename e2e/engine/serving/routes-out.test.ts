// Tries every route out of an archive for what is restricted or embargoed, beside open twins that must leave.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Archive } from '../../../electron/archive/archive.ts';
import { Workspace } from '../../../electron/engine/workspace.ts';
import { saveAccessAddress } from '../../../electron/exchange/access-address.ts';
import { runExport } from '../../../electron/exchange/export/export.ts';
import { EXPORT_FORMATS } from '../../../electron/exchange/export/formats.ts';
import { Selection } from '../../../electron/exchange/export/selection.ts';
import { writeChanges } from '../../../electron/exchange/hand-over/write.ts';
import { importArchives } from '../../../electron/exchange/import/import-archives.ts';
import { siteIdOf } from '../../../electron/exchange/publish/publication.ts';
import { METADATA_FORMATS } from '../../../electron/exchange/serving/oai/metadata-formats.ts';
import { ROUTES } from '../../../electron/exchange/serving/routes.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { seedRow } from '../../../shared/api/seeds.ts';
import { paper, picture, section, unpacked, unpackedAt } from '../../harness/canaries.ts';
import { capture, newProfile } from '../../harness/capture.ts';
import { stillweb } from '../../harness/command.ts';
import { scratch } from '../../harness/scratch.ts';
import {
  askOai,
  askProxy,
  edit,
  harvestOai,
  pagesForVisitors,
  setSeedAccess,
  startServing,
} from '../../harness/serving.ts';
import { freePort, links, page, scripted, serve } from '../../harness/site.ts';

// Each pair is built alike: a record's folder, a whole seed, and an e-print.
const OPEN = { record: 'bandicoot', seed: 'platypus', eprint: 'lyrebird' };
const CLOSED = { record: 'cassowary', seed: 'kookaburra', eprint: 'pademelon' };

let workspace;
let server;
let proxyPort;
let main;
let seeds;
let stored;
let restricted;
let servedBefore;

const found = (text, words) => Object.values(words).filter((word) => text.toLowerCase().includes(word));

/** With the lines that give a word away, so that a failure shows the leak. */
function expectNoneOf(text, words = Object.values(CLOSED)) {
  const leaks = text.match(new RegExp(`.{0,150}(?:${words.join('|')}).{0,50}`, 'gi')) ?? [];
  expect(leaks.slice(0, 10)).toEqual([]);
}

/** Headers and body, less the address that was asked for: whoever asks knows that. */
async function answerAt(prefix, url, headers = {}) {
  const answer = await fetch(prefix + url, { headers, redirect: 'manual' });
  const body = unpacked(Buffer.from(await answer.arrayBuffer()));
  const text = `${JSON.stringify([...answer.headers])}\n${body}`.replaceAll(url, '');
  return {
    status: answer.status,
    text,
    isDated: /memento-datetime|x-orig-ts|datetime=|"capturedAt":"|attachment/.test(text),
  };
}

async function exported(name, choice = {}, { catalog, profile } = workspace) {
  await catalog.catchUp();
  const path = join(scratch(), `out${EXPORT_FORMATS[name].extension}`);
  await runExport(new Selection(catalog, choice, profile), EXPORT_FORMATS[name], path, UNWATCHED);
  return { path, text: unpackedAt(path) };
}

beforeAll(async () => {
  const { record, eprint } = CLOSED;
  main = await serve({
    '/': page(`<title>Home</title>${links('/visitors/', '/staff/', '/gallery')}`),
    '/gallery': scripted('<title>Gallery</title><img src="/portrait.svg">', `show('shown')`),
    '/portrait.svg': picture(record),
    ...section('/visitors/', OPEN.record),
    ...section('/staff/', record),
  });
  const lab = await serve({
    '/': page(links('/a.pdf', '/b.pdf')),
    '/a.pdf': paper(OPEN.eprint),
    '/b.pdf': paper(eprint),
  });
  seeds = {};
  for (const [name, { seed }] of Object.entries({ open: OPEN, closed: CLOSED }))
    seeds[name] = `${(await serve(section(`/${seed}/`, seed))).url}${seed}/`;

  const rows = [main.url, seeds.open, seeds.closed, { url: lab.url, kind: 'eprints' }];
  const { folder } = await capture(rows);
  // The second capture is made of revisits.
  await capture(rows, { folder });
  const review = await stillweb(['review', '--archive', folder, '--verdict', 'gaps', '--name', 'The reviewer']);
  expect(review.code).toBe(0);
  workspace = await Workspace.open(await Archive.write(folder), newProfile());
  const { catalog, eprints, archive } = workspace;
  const row = (url, access = '') => seedRow.parse({ url, columns: { access, notes: `On ${url}` } });
  workspace.changeSeeds([], [row(main.url), row(seeds.open), row(seeds.closed)]);
  await catalog.catchUp();
  await eprints.decide(
    ['a', 'b'].map((name) => ({ kind: 'eprintVerdict', key: `${lab.url}${name}.pdf`, value: 'kept' })),
  );
  await catalog.catchUp();

  proxyPort = await freePort();
  server = await startServing(folder, '--proxy-port', proxyPort);
  servedBefore = await harvestOai(server.base, { verb: 'ListRecords', metadataPrefix: 'oai_dc' });
  restricted = [`${main.url}staff/`, `${main.url}portrait.svg`, `${lab.url}b.pdf`];
  workspace.changeSeeds([], [row(seeds.closed, 'Embargoed until 2999-01-01')]);
  for (const url of restricted)
    await edit(workspace, url, { 'admin.access': ['Restricted'], rights: [`For ${record}`] });
  stored = [...new Set(Array.from(archive.captures.onTheWeb(), ({ url }) => url))];
});

afterAll(async () => {
  server?.kill();
  await workspace?.close();
});

// The catalog has not caught up with the change here, and `serve` is another process.
describe('served, straight after the change', () => {
  const isClosed = (url) =>
    [...restricted, new URL('/', seeds.closed).href].some((closed) => url.startsWith(closed)) ||
    found(url, CLOSED).length > 0;

  test('these are all the routes that there are', () => {
    expect(Object.keys(ROUTES).sort()).toEqual([
      '',
      'assets',
      'collections',
      'index.html',
      'lists',
      'oai',
      'opensearch',
      'proxy',
      'records',
      'replay',
      'schemas',
      'search.html',
      'sites',
      'thumbnails',
      'timegate',
      'timemap',
    ]);
  });

  test('the pages for visitors', async () => {
    const text = await pagesForVisitors(server.base, workspace.catalog, Object.values(seeds));
    expect(found(text, OPEN)).toEqual(Object.values(OPEN));
    expectNoneOf(text);
    const picture = (seed) => fetch(`${server.base}/thumbnails/${siteIdOf(seed)}.jpg`);
    expect([(await picture(seeds.open)).status, (await picture(seeds.closed)).status]).toEqual([200, 404]);
    for (const word of Object.values(CLOSED))
      expect(await (await fetch(`${server.base}/search.html?q=${word}`)).text()).toContain('Nothing was found');
  });

  test.each([
    ['replay/9999/'],
    ['replay/9999/', { Accept: 'text/html' }],
    ['replay/9999id_/'],
    ['timegate/'],
    ['timemap/link/'],
    ['raw/9999id_/'],
    ['copy/9999/'],
    ['capture/9999/'],
  ])('%s %j', async (route, headers) => {
    const viewer = await answerAt(`${server.base}/replay/9999/`, main.url, { Accept: 'text/html' });
    const origin = /^(?:raw|copy|capture)/.test(route) ? viewer.text.match(/frame-src ([^;]+)/)[1] : server.base;
    const twins = (url) => [url, url.replace('http:', 'https:'), `${url}?nocache=123`];
    const given = [];
    for (const url of stored.flatMap((one) => (isClosed(one) ? twins(one) : one))) {
      const { text, isDated } = await answerAt(`${origin}/${route}`, url, headers);
      expectNoneOf(text);
      if (isDated) given.push(url);
    }
    expect(stored.filter(isClosed).length).toBeGreaterThan(20);
    expect(given).toEqual(stored.filter((url) => !isClosed(url)));
  });

  test('the proxy', async () => {
    const ca = await (await fetch(`${server.base}/proxy/certificate.crt`)).text();
    const twins = (url) => [url, url.replace('http:', 'https:'), `${url}?nocache=123`];
    const given = [];
    for (const url of stored.flatMap((one) => (isClosed(one) ? twins(one) : one))) {
      const { headers, body } = await askProxy(proxyPort, url, { ca });
      expectNoneOf(JSON.stringify(headers) + unpacked(body));
      if (headers['memento-datetime']) given.push(url);
    }
    expect(given).toEqual(stored.filter((url) => !isClosed(url)));
  });

  test.each(Object.keys(METADATA_FORMATS))('OAI-PMH as %s', async (metadataPrefix) => {
    const { xml, items } = await harvestOai(server.base, { verb: 'ListRecords', metadataPrefix });
    expect(found(unpacked(Buffer.from(xml)), OPEN)).toEqual(Object.values(OPEN));
    expectNoneOf(unpacked(Buffer.from(xml)));
    expect(found(servedBefore.xml, CLOSED)).toEqual(Object.values(CLOSED));
    expect(items.map(({ identifier }) => identifier)).toEqual(servedBefore.items.map(({ identifier }) => identifier));

    const get = (identifier) => askOai(server.base, { verb: 'GetRecord', metadataPrefix, identifier });
    for (const url of stored.filter(isClosed)) expect((await get(url)).error).toBe('idDoesNotExist');
    for (const { identifier } of items.filter(({ isDeleted }) => isDeleted))
      expect((await get(identifier)).xml).not.toContain('<metadata>');
    expect((await get(`${main.url}${OPEN.record}.json`)).xml).toContain('<metadata>');
  });

  test('the sets of OAI-PMH', async () => {
    const { xml } = await askOai(server.base, { verb: 'ListSets' });
    expect(xml).toContain(seeds.open);
    expectNoneOf(xml);
  });

  test('OpenSearch', async () => {
    const search = async (q) => (await fetch(`${server.base}/opensearch?count=100&q=${q}`)).text();
    for (const word of Object.values(OPEN)) expect(await search(word)).toContain('<entry>');
    for (const word of Object.values(CLOSED)) expect(await search(word)).toContain('totalResults>0<');
    expectNoneOf(await search(''));
  });
});

describe.each(Object.keys(EXPORT_FORMATS))('exported as %s', (name) => {
  const controls = {
    bibtex: ['eprint'],
    ris: ['eprint'],
    browsertrix: ['seed'],
    heritrix: ['seed'],
    ead: ['seed'],
    archivesspace: ['seed'],
  };
  const kinds = controls[name] ?? Object.keys(OPEN);

  test.each(['everything', 'seeds', 'records'])('%s', async (way) => {
    const all = [...workspace.catalog.records.each()];
    const choices = { seeds: [...new Set(all.map(({ seed }) => seed))], records: all.map(({ id }) => id) };
    const { text } = await exported(name, { [way]: choices[way] });
    expect(found(text, OPEN)).toEqual(expect.arrayContaining(kinds.map((kind) => OPEN[kind])));
    expectNoneOf(text);
    expectNoneOf(text, [`urn:\\w+:${main.url}(?:staff/|gallery)`, new URL(seeds.closed).host]);
  });

  test('what is included by name leaves, and nothing else', async () => {
    const kind = kinds.includes('seed') ? 'seed' : 'eprint';
    const { text } = await exported(name, { include: [kind === 'seed' ? seeds.closed : restricted.at(-1)] });
    expect(found(text, CLOSED)).toEqual([CLOSED[kind]]);
  });
});

test('the bag does hold logs, a report and the sign-off', async () => {
  const { text } = await exported('bagit');
  for (const part of ['crawl.log', 'report.html', 'The reviewer', `${OPEN.record}-gone`]) expect(text).toContain(part);
});

test('the command’s report, and its bag of the accepted captures', async () => {
  const run = (...args) => stillweb([...args, '--archive', workspace.archive.path]);
  const { out } = await run('report', '--format', 'html');
  expect(out).toContain(seeds.open);
  expectNoneOf(out);
  expect((await run('report', '--json', '--include', seeds.closed)).out).toContain(seeds.closed);
  const bag = join(scratch(), 'bag');
  expect((await run('export', '--format', 'bagit', '--accepted', '--out', bag)).out).toMatch(
    /^Exported (?!.*not signed)/,
  );
  expectNoneOf(unpackedAt(bag));
});

test('a file of changes', async () => {
  await edit(workspace, `${main.url}visitors/`, { rights: [`For ${OPEN.record}`] });
  const path = join(scratch(), 'changes');
  await writeChanges(workspace.catalog, path);
  expect(unpackedAt(path)).toContain(OPEN.record);
  expectNoneOf(unpackedAt(path));
});

test('exported records link to their replay once there is a public address', async () => {
  expect((await exported('marcxml')).text).not.toContain('/replay/');
  const settings = { port: 8080, toNetwork: false, publicUrl: 'https://archive.test', isOn: false };
  workspace.profile.update({ serving: { [workspace.archive.path]: settings } });
  expect((await exported('marcxml')).text).toContain('>https://archive.test/replay/');
});

test('records in every format link by the access address, once there is one', async () => {
  saveAccessAddress(workspace.archive, 'https://wayback.test/all/{timestamp}/{url}');
  const link = new RegExp(`https://wayback.test/all/\\d{14}/${main.url}gallery`);
  const choice = { records: [`${main.url}gallery`] };
  for (const name of ['dc', 'mods', 'marcxml', 'goddard', 'xlsx', 'csv', 'bibtex', 'ris', 'bagit', 'files'])
    expect((await exported(name, choice)).text, name).toMatch(link);
  for (const path of [`oai?verb=GetRecord&metadataPrefix=mods&identifier=${main.url}gallery`, 'opensearch?q=gallery'])
    expect(await (await fetch(new URL(path, server.base))).text(), path).toMatch(link);
  saveAccessAddress(workspace.archive, '');
  expect((await exported('mods', choice)).text).toContain('>https://archive.test/replay/');
});

test('what was imported is held back like what was captured', async () => {
  const copy = await Workspace.open(await Archive.create(scratch()), newProfile());
  const warcs = workspace.archive.paths.warcs;
  await importArchives(
    copy.archive,
    readdirSync(warcs).map((name) => join(warcs, name)),
  );
  await copy.catalog.catchUp();
  setSeedAccess(copy, seeds.closed, 'Restricted');
  for (const url of restricted) await edit(copy, url, { 'admin.access': ['Restricted'] });
  const { text } = await exported('bagit', {}, copy);
  await copy.close();
  expect(found(text, OPEN)).toEqual(Object.values(OPEN));
  expectNoneOf(text);
});
