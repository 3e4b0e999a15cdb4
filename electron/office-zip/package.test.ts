import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { ZipFile } from 'yazl';
import { Package } from './package.ts';

function zip(parts, { compress = true, forceZip64Format = false } = {}) {
  const file = new ZipFile();
  for (const [name, content] of Object.entries(parts)) {
    file.addBuffer(Buffer.from(content), name, { compress, forceZip64Format });
  }
  file.end({ forceZip64Format, comment: 'A comment' });
  return buffer(file.outputStream);
}

test('parts come back as they were packed: stored or deflated, with ZIP64 or without', async () => {
  const parts = fc.dictionary(fc.stringMatching(/^p[a-z]{1,5}\.xml$/), fc.uint8Array(), { maxKeys: 4 });
  const options = fc.record({ compress: fc.boolean(), forceZip64Format: fc.boolean() });
  await fc.assert(
    fc.asyncProperty(parts, options, async (parts, options) => {
      const read = new Package(await zip(parts, options), /./, 10_000);
      const found = read.names(/./).map((name) => [name, new Uint8Array(read.bytes(name.toUpperCase()))]);
      expect(Object.fromEntries(found)).toEqual(parts);
    }),
    { numRuns: 40, seed: 1 },
  );
});

test('the parts of an embedded ZIP file are not its own', async () => {
  const file = await zip({ 'a.xml': 'outer', 'b.xlsx': await zip({ 'a.xml': 'inner' }) }, { compress: false });
  expect(new Package(file, /\.xml$/, 1000).text('a.xml')).toBe('outer');
});

test('a part that is larger than it says is held to the limit', async () => {
  const file = await zip({ 'a.xml': 'small', 'b.xml': Buffer.alloc(100_000) });
  file.writeUInt32LE(10, file.lastIndexOf('PK\x01\x02') + 24);
  const read = new Package(file, /./, 50_000);
  expect([read.isTooLarge, read.names(/./)]).toEqual([true, ['a.xml']]);
});
