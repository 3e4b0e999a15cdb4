// These parsers are fed through a real archive, which must be whole afterwards.
import assert from 'node:assert/strict';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Archive } from '../../../electron/archive/archive.ts';
import { verifyArchive } from '../../../electron/archive/verify.ts';
import { fullRecordOf } from '../../../electron/catalog/full-record.ts';
import { idOf } from '../../../electron/catalog/identity.ts';
import { Workspace } from '../../../electron/engine/workspace.ts';
import { openHandOver } from '../../../electron/exchange/hand-over/open.ts';
import { importArchives } from '../../../electron/exchange/import/import-archives.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { newProfile } from '../../harness/capture.ts';
import { zip } from '../../harness/documents.ts';
import { byRecord, http, record, revisit, sha1 } from '../../harness/foreign.ts';
import { scratch } from '../../harness/scratch.ts';
import { inZip } from './samples.js';

const URL = 'http://example.org/';
const PAGE = '<title>Tides</title><a href="a">Ebb</a>';
const id = (number) => ({ 'WARC-Record-ID': `<urn:uuid:00000000-0000-4000-8000-00000000000${number}>` });
const MESSAGES = [
  http(`${PAGE.length.toString(16)};x\r\n${PAGE}\r\n0\r\n\r\n`, { 'Transfer-Encoding': 'chunked' }),
  Buffer.concat([Buffer.from('HTTP/1.1 100 Continue\r\n\r\n'), http('', { Location: '/a' }, '301 Moved')]),
];
const RECORDS = [
  record('warcinfo', undefined, 'isPartOf: Tides\r\n', id(1)),
  record('request', URL, 'GET / HTTP/1.1\r\nReferer: http://example.org/a\r\n\r\n', id(2)),
  record('response', URL, MESSAGES[0], { ...id(3), 'WARC-Payload-Digest': sha1(PAGE) }),
  record('metadata', URL, 'via: http://example.org/a\r\nhopsFromSeed: LE\r\n', id(4)),
  revisit(URL, { ...id(5), 'WARC-Payload-Digest': sha1(PAGE), 'WARC-Refers-To-Date': '2014-03-25T12:00:00Z' }),
];
const ARC = `filedesc://a.arc 0.0.0.0 20040605100000 text/plain 9\n1 0 Test\n\n${URL} 192.0.2.1 20040605100000 text/html ${http(PAGE).length}\n${http(PAGE).toString()}\n`;
const own = (one) => Buffer.from(one.toString().replace('WARC/1.0', 'WARC/1.1'));

const KEY = 'example.org/film.mp4';
const values = [{ text: 'Tides', origin: 'entered' }];
const stamp = { id: 'a', at: '2020-01-01T00:00:00.000Z', author: 'a', replaced: null };
const row = { url: URL, columns: { title: 'Tides', access: 'Embargoed until 2030-01-01' }, extra: { Creator: 'Unit' } };
const draft = { elements: { 'date.created': ['2004-06-05'] }, technical: {} };
const standIn = { key: KEY, kind: 'leftOut', url: `${URL}film.mp4`, mime: '', time: 1e12, seed: URL, draft };
const received = { number: 7, parent: null, inherited: { creator: values }, access: 'Open', standIn };
const settings = { template: 'ours', mandatory: {}, vocabularies: {} };
const MANIFEST = JSON.stringify({
  format: 1,
  archive: 'Tides',
  fields: [{ record: idOf(KEY), element: 'title', entries: [{ ...stamp, value: values }] }],
  records: { [idOf(KEY)]: received },
  seeds: [row],
  settings,
  templates: { ours: { name: 'Ours', elements: [{ name: 'title', label: 'Title' }] } },
  vocabularies: { seas: { name: 'Seas', terms: [{ label: 'North Sea' }] } },
});
const lines = (all) => all.map((line) => `${JSON.stringify(line)}\n`).join('');
const JOURNAL = lines([
  { ...stamp, kind: 'seed', key: URL, value: { ...row, settings: { depth: 2 } } },
  { ...stamp, kind: 'defaults', key: 'settings', value: { delayMs: 100 } },
  { ...stamp, kind: 'received', key: idOf(KEY), value: received },
  { ...stamp, kind: 'element', key: `${idOf(KEY)} title`, value: values, step: 'b' },
  { ...stamp, kind: 'signOff', key: `1 ${URL}`, value: null },
]);
const registration = { datestamp: 1e12, fingerprint: 'a', wasOpen: 1, closedUntil: 0, mime: '', collection: null };
const REGISTER = lines([3, 4].map((number) => ({ ...registration, number, id: `a${number}`, seeds: `["${URL}"]` })));

let home;

/** Opens an archive that holds `files`. A name that begins with `../` lies beside it. */
async function withArchive(files, use) {
  home ??= { folder: scratch(), profile: newProfile() };
  const folder = join(home.folder, 'archive');
  rmSync(folder, { recursive: true, force: true });
  for (const [name, content] of Object.entries({ 'stillweb.json': '{"format": 1}', ...files })) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  const workspace = await Workspace.open(await Archive.write(folder), home.profile);
  await use(workspace, join(folder, Object.keys(files)[0])).finally(() => workspace.close());
}

async function showAll({ catalog }) {
  await catalog.catchUp();
  for (const one of catalog.records.each()) fullRecordOf(catalog, one);
}

function imported(name, ...samples) {
  const use = async ({ archive }, path) => {
    await importArchives(archive, [path]);
    assert.deepEqual((await verifyArchive(archive)).damaged, []);
  };
  return { samples, read: (bytes) => withArchive({ [`../${name}`]: bytes }, use) };
}

export const ARCHIVE_PARSERS = {
  warc: imported(
    'a.warc',
    Buffer.concat(RECORDS),
    ...MESSAGES.map((inner) => ({ inner, wrap: (block) => record('response', URL, block, id(1)) })),
  ),
  arc: imported('a.arc', ARC),
  gzip: imported(
    'a.warc.gz',
    byRecord(RECORDS),
    gzipSync(Buffer.concat(RECORDS)),
    ...RECORDS.map((inner, at) => ({ inner, wrap: (changed) => byRecord(RECORDS.with(at, changed)) })),
  ),
  wacz: imported(
    'a.wacz',
    ...inZip({
      'archive/a.warc.gz': byRecord(RECORDS),
      'pages/pages.jsonl': lines([{ format: 'json-pages-1.0' }, { url: URL, ts: stamp.at, title: 'Tides', depth: 0 }]),
      'datapackage.json': '{"resources": [{"path": "archive/a.warc.gz", "hash": "sha256:00", "bytes": 9}]}',
    }),
  ),
  storedWarc: {
    samples: [byRecord(RECORDS.map(own)), { inner: own(RECORDS[2]), wrap: gzipSync }],
    read: (bytes) => withArchive({ 'warcs/a.warc.gz.open': bytes }, ({ archive }) => verifyArchive(archive)),
  },
  handOver: {
    samples: [{ inner: MANIFEST, wrap: (manifest) => zip({ 'stillweb/hand-over.json': manifest }) }],
    read: (bytes) =>
      withArchive({ '../a.stillweb': bytes }, (workspace, path) =>
        openHandOver(workspace, path, UNWATCHED).finally(() => showAll(workspace).catch(assert.ifError)),
      ),
  },
  journal: { samples: [JOURNAL], read: (bytes) => withArchive({ 'journal.jsonl': bytes }, showAll) },
  register: {
    samples: [REGISTER],
    read: (bytes) => withArchive({ 'catalog/register.jsonl': bytes, 'journal.jsonl': JOURNAL }, showAll),
  },
};
