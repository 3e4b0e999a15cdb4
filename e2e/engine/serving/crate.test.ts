// Self-describing resources, with the real `file` and exiftool.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { encode } from 'jpeg-js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Archive } from '../../../electron/archive/archive.ts';
import { editRecord } from '../../../electron/catalog/editing/editor.ts';
import { Workspace } from '../../../electron/engine/workspace.ts';
import { makeCrate, crateResourceOf } from '../../../electron/exchange/crate/crate.ts';
import { EXPORT_FORMATS } from '../../../electron/exchange/export/formats.ts';
import { runExport } from '../../../electron/exchange/export/export.ts';
import { Selection } from '../../../electron/exchange/export/selection.ts';
import { startSharedServer } from '../../../electron/exchange/serving/server.ts';
import { UNWATCHED } from '../../../electron/task.ts';
import { capture, newProfile } from '../../harness/capture.ts';
import { ROOT, scratch } from '../../harness/scratch.ts';
import { links, page, reply, serve } from '../../harness/site.ts';
import { elementsOf, named, texts, validate } from '../../harness/xml.ts';

const SCHEMA = join(ROOT, 'resources', 'schemas', 'crate.xsd');
const PHOTO = encode({ width: 120, height: 90, data: Buffer.alloc(120 * 90 * 4) }).data;
const LARGE = Buffer.alloc(5_000_001);
const PDF = `%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792]>> endobj
trailer <</Root 1 0 R>>`;
const ANALYSERS = [
  { label: 'Missing', command: 'stillweb-no-such-program', versionCommand: '', mimePattern: 'image/*' },
  { label: 'file', command: 'file --brief {file}', versionCommand: 'file --version', mimePattern: '*' },
  { label: 'ExifTool', command: 'exiftool', versionCommand: 'exiftool -ver', mimePattern: 'image/*' },
];

let site;
let workspace;
let server;

beforeAll(async () => {
  site = await serve({
    '/': page(links('/-ver', '/report.pdf', '/large.bin', '/packed.txt', '/broken.txt', '/private.txt')),
    '/-ver': reply('image/jpeg', PHOTO, { 'Set-Cookie': 'visit=hunter2', 'X-Api-Key': 'hunter2', ETag: '"a&<b>"' }),
    '/report.pdf': reply('application/octet-stream', PDF),
    '/large.bin': reply('application/octet-stream', LARGE),
    '/packed.txt': reply('text/plain', gzipSync('unpacked'), { 'Content-Encoding': 'gzip' }),
    '/broken.txt': reply('text/plain', gzipSync('unpacked').fill(7, 10), { 'Content-Encoding': 'gzip' }),
    '/private.txt': reply('text/plain', 'not for you'),
  });
  const profile = newProfile();
  profile.update({ analysers: ANALYSERS });
  workspace = await Workspace.open(await Archive.write((await capture(site.url)).folder), profile);
  const { catalog } = workspace;
  await catalog.catchUp();
  await editRecord(catalog, catalog.records.byUrl(`${site.url}private.txt`), { 'admin.access': ['Restricted'] });
  server = await startSharedServer({ catalog, profile }, { port: 0, toNetwork: false, publicUrl: '' });
});
afterAll(async () => {
  server?.close();
  await workspace?.close();
});

const ask = async (query) =>
  (await fetch(`${server.addresses[0]}/oai?${new URLSearchParams(query).toString()}`)).text();
const getRecord = (path) => ask({ verb: 'GetRecord', metadataPrefix: 'crate', identifier: site.url + path });

async function crateAt(path) {
  const [xml] = (await getRecord(path)).match(/<crate .*<\/crate>/s);
  validate(SCHEMA, [xml]);
  const all = elementsOf(xml);
  const [content] = named(all, 'crateContent');
  const descriptions = named(all, 'description').map(({ inside }) =>
    Object.fromEntries(inside.map(({ name, text }) => [name, text])),
  );
  return {
    xml,
    all,
    content,
    bytes: Buffer.from(texts(content.inside, 'data').join(''), 'base64'),
    by: Object.fromEntries(descriptions.map((one) => [one.label, one])),
  };
}

test('a picture comes with its headers, its bytes and what each analyser said', async () => {
  const { xml, all, bytes, by } = await crateAt('-ver');
  const [stored] = workspace.archive.captures.near(`${site.url}-ver`, '');
  expect([texts(all, 'uri'), texts(all, 'mimeType'), bytes]).toEqual([[stored.url], ['image/jpeg'], PHOTO]);
  expect(stored.recordId).toBe(`<urn:uuid:${texts(all, 'uuid')[0]}>`);
  expect(named(all, 'header')).toContainEqual(
    expect.objectContaining({ attributes: { name: 'ETag' }, text: '"a&<b>"' }),
  );
  expect(xml).not.toMatch(/hunter2|cookie/i);

  expect(by.Checksums.data).toContain(`SHA-256: ${createHash('sha256').update(PHOTO).digest('hex')}`);
  expect(by['Image details'].data).toContain('Width: 120 pixels');
  expect(by.Missing.error).toContain('was not found');
  expect(by.file).toMatchObject({ exec: 'file --brief {file}', version: expect.stringMatching(/^file-\d/) });
  expect(by.file.data).toMatch(/^JPEG image data.*120x90/);
  expect(by.ExifTool).toMatchObject({
    version: expect.stringMatching(/^\d+\.\d+$/),
    data: expect.stringMatching(/Image Size +: 120x90/),
  });
});

test('a PDF is known by its content, and only the programs for its type are run', async () => {
  const { by } = await crateAt('report.pdf');
  expect(Object.keys(by)).toEqual(['Checksums', 'File type', 'PDF details', 'file']);
  expect(by['File type'].data).toContain('By its content: application/pdf');
  expect(by['PDF details'].data).toContain('Pages: 1');
});

test('a large file is given by a reference that leads to its bytes', async () => {
  const { content, bytes, by } = await crateAt('large.bin');
  expect(bytes).toHaveLength(0);
  const fetched = await (await fetch(texts(content.inside, 'ref')[0])).arrayBuffer();
  expect(by.Checksums.data).toContain(`MD5: ${createHash('md5').update(Buffer.from(fetched)).digest('hex')}`);
  expect(fetched.byteLength).toBe(LARGE.length);
});

test('a Content-Encoding is undone, or named where it cannot be', async () => {
  expect(await crateAt('packed.txt')).toMatchObject({ bytes: Buffer.from('unpacked') });
  expect(await crateAt('broken.txt')).toMatchObject({ content: { attributes: { contentEncoding: 'gzip' } } });
});

test('what is restricted has no crate', async () => {
  expect(await getRecord('private.txt')).toContain('idDoesNotExist');
  const { id } = workspace.catalog.records.byUrl(`${site.url}private.txt`);
  const listed = texts(elementsOf(await ask({ verb: 'ListIdentifiers', metadataPrefix: 'crate' })), 'identifier');
  const answer = await ask({
    verb: 'GetRecord',
    metadataPrefix: 'crate',
    identifier: listed.find((one) => one.endsWith(id)),
  });
  expect(answer).toContain('status="deleted"');
  expect(answer).not.toContain('<crate');
});

test('an export holds a crate of each open record, and a restricted one only by name', async () => {
  const exported = async (choice) => {
    const selection = new Selection(workspace.catalog, choice, workspace.profile);
    const summary = await runExport(selection, EXPORT_FORMATS.crate, join(scratch(), 'all.xml'), UNWATCHED);
    return { ...summary, xml: readFileSync(summary.path, 'utf8') };
  };
  const { xml, records, withheld, notes } = await exported({});
  validate(SCHEMA, [xml]);
  expect([named(elementsOf(xml), 'crate').length, records, withheld.records]).toEqual([6, 6, 1]);
  expect(texts(elementsOf(xml), 'ref')).toEqual([
    workspace.archive.captures.near(`${site.url}large.bin`, '')[0].recordId.slice(1, -1),
  ]);
  expect(notes).toEqual([expect.stringContaining('by reference'), expect.stringContaining('failed on 1 resource')]);
  expect(xml).not.toContain(btoa('not for you'));
  const chosen = [`${site.url}private.txt`];
  expect((await exported({ records: chosen, include: chosen })).xml).toContain(btoa('not for you'));
});

test('a stored file that is damaged is noted', async () => {
  const { catalog, archive } = workspace;
  const subject = crateResourceOf(catalog, catalog.records.byUrl(`${site.url}-ver`));
  const path = join(archive.paths.warcs, subject.capture.warc);
  const whole = readFileSync(path);
  writeFileSync(path, Buffer.from(whole).fill(0, subject.capture.offset, subject.capture.offset + 40));
  const { data, analyses } = await makeCrate(catalog, subject, []);
  writeFileSync(path, whole);
  expect([data, analyses]).toMatchObject([undefined, [{ error: expect.stringContaining('cannot be read') }]]);
});
