import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import * as files from '../../e2e/harness/documents.ts';
import { Describer } from './describer.ts';
import { bytesWanted } from './description.ts';
import { readDvi } from './dvi/dvi.ts';
import { readRtf } from './office/rtf.ts';
import { uncompress } from './uncompress.ts';

const { bytes, source, tex } = files;
const describer = new Describer();
afterAll(() => describer.close());
const read = (...args) => describer.describe(source(...args));
const PAGE = source('<title>Next</title>');

test.each([
  ['<!DOCTYPE html><p>Not found', 'report.pdf', 'application/pdf', 'text/html'],
  ['Not found', 'report.pdf', 'application/pdf', 'text/plain'],
  ['Words first <p>', 'page', 'text/html', 'text/html'],
  ['<p>As an example', 'notes', 'text/plain', 'text/plain'],
  ['<html><p>A page on %PDF-1.4\n%', 'page', 'text/html', 'text/html'],
  ['a,b\r\n1,2', 'TABLE.CSV', undefined, 'text/csv'],
  ['<?xml version="1.0"?><rss/>', 'feed', undefined, 'application/xml'],
  ['\0\x01\x02', 'data', 'application/x-own', 'application/x-own'],
])('%j named %s and served as %s is %s', async (content, name, contentType, mime) => {
  expect((await read(content, name, contentType)).mime).toBe(mime);
});

test('plain text is the same however its lines end', async () => {
  expect((await read('Café  \r\nat\rsea\n')).text).toBe('Café\nat\nsea');
});

test('an empty or cut file says so', async () => {
  expect((await read('')).thin).toBe('The file is empty.');
  expect(await describer.describe({ ...PAGE, size: 1e9 })).toMatchObject({
    elements: { title: ['Next'] },
    thin: expect.stringMatching(/too large/),
  });
});

test('of a file over the limit, little is asked for', () => {
  const sizes = [50_000_000, 1_000_000_000, Infinity];
  expect(sizes.map((size) => bytesWanted('application/pdf', size))).toEqual([50_000_000, 4_000_000, 100_000_000]);
});

test('gzip unpacks no further than the limit', async () => {
  const bomb = Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(10_000_000))));
  expect((await read(bomb)).thin).toMatch(/only its first 100 MB/);
});

test('Unix compress is undone', async () => {
  const packed = Buffer.from(
    'H52QZcSIARHGDRkQZti8ucMCRMCBBQ8mXNjwIUGDCBUydCjwokSNFTtGzEiRI0SMEzdaHJky5MmPJVeiBAkC',
    'base64',
  );
  expect(await read(packed, 'notes.txt.Z')).toMatchObject({
    mime: 'text/plain',
    text: 'ebb and flow, '.repeat(9).trim(),
  });
  expect(uncompress(packed, 7).toString()).toBe('ebb and');
});

const ENDLESS = '%!\n{} loop\n';
/** Millions of boxes that are never closed. */
const SWELLING = files.dvi(Buffer.alloc(40_000_000, 141));

test.each([
  ['time', { seconds: 3 }, ENDLESS, /more than 3 seconds/],
  ['heap', { heapMegabytes: 48 }, SWELLING, /too much memory/],
  ['memory', { totalMegabytes: 100, heapMegabytes: 4000 }, SWELLING, /too much memory/],
])('a file over the limit of %s is given up, and the next is read', async (_, limits, content, reason) => {
  const limited = new Describer(undefined, limits);
  const [bad, next] = await Promise.all([limited.describe(source(content)), limited.describe(PAGE)]);
  expect(bad.thin).toMatch(reason);
  expect(next.elements.title).toEqual(['Next']);
  await limited.close();
});

test('many calls at once each get their own description, also over a close', async () => {
  const titles = Array.from({ length: 200 }, (_, at) => `Tide ${at}`);
  const descriptions = titles.map((title) => read(`<title>${title}</title>`));
  await describer.close();
  expect((await Promise.all(descriptions)).map(({ elements }) => elements.title[0])).toEqual(titles);
});

const DVI = files.dvi(bytes(tex.font(0, 'cmr10', 10), tex.line(12, tex.words('Ebb \x7fand flow'))));
const RTF = bytes(String.raw`{\rtf1{\info{\title A}}\uc1 \'e9{\*\x b}\bin1 c\par}`);
const WHOLE = [
  DVI,
  RTF,
  files.compound({
    ...files.wordStreams('Ebb', 'flow'),
    '\x05SummaryInformation': files.propertySet(1252, { 2: 'A' }),
  }),
  files.zip({ 'word/document.xml': '<w:p><w:t>Ebb</w:t></w:p>' }),
  files.jpeg(8, 8, files.exif({ 315: 'Writer' })),
  files.pdf(files.postScript([files.show('Ebb', 10, 72, 700)])),
  bytes('\x1f\x9d\x90', 'any codes will do for this'),
  bytes('<html><script type="application/ld+json">{"@graph":[{"author":{"name":"A"}}]}</script><h1>Ebb</h1>'),
];

function damaged(whole, keep = 0) {
  const change = fc.tuple(fc.integer({ min: keep, max: whole.length - 1 }), fc.nat(255));
  const length = fc.option(fc.integer({ min: keep, max: whole.length }), { nil: undefined, freq: 2 });
  return fc.tuple(fc.array(change, { maxLength: 12 }), length).map(([changes, end]) => {
    const copy = Buffer.from(whole);
    for (const [at, value] of changes) copy[at] = value;
    return copy.subarray(0, end);
  });
}

test('no damage to a file costs the worker', async () => {
  await fc.assert(
    fc.asyncProperty(fc.oneof(...WHOLE.map((whole) => damaged(whole))), async (content) => {
      expect((await read(content)).thin ?? '').not.toMatch(/given up|^The file could not be read/);
    }),
    { numRuns: 400 },
  );
});

test('the DVI and RTF readers take any bytes after the header', () => {
  fc.assert(fc.property(damaged(DVI, 42), (content) => readDvi(content).pages >= 0));
  fc.assert(fc.property(damaged(RTF), (content) => readRtf(content).text.length <= content.length));
});
