import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { collect, decoded, reachesEnd } from './content-coding.ts';
import { Fields, mimeOf, withPlainContentType } from './http-head.ts';

const SEEDED = { seed: 15, numRuns: 150 };
const [RAW, RUN] = [0, 1];

function zstdBlock(type, size, content, isLast) {
  const header = Buffer.alloc(3);
  header.writeUIntLE((size << 3) | (type << 1) | Number(isLast), 0, 3);
  return Buffer.concat([header, content]);
}

/** `window` is the frame's window descriptor, in which 0x58 stands for 2 MB. */
const zstdFrame = (blocks, window = 0x58) => Buffer.concat([Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0, window), ...blocks]);
const storedZstd = (bytes) => zstdFrame([zstdBlock(RAW, bytes.length, bytes, true)]);

function namedGzip(bytes) {
  const plain = gzipSync(bytes);
  plain[3] = 4 | 8 | 16 | 2;
  return Buffer.concat([plain.subarray(0, 10), Buffer.from('\x02\0abname\0comment\0cc'), plain.subarray(10)]);
}

function split(bytes, size) {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) => bytes.subarray(at * size, (at + 1) * size));
}

const decode = (pieces, coding) => collect(decoded(pieces, [coding]), Infinity);
const packer = fc.constantFrom(
  ['gzip', gzipSync],
  ['gzip', namedGzip],
  ['deflate', deflateSync],
  ['deflate', deflateRawSync],
  ['br', brotliCompressSync],
  ['zstd', storedZstd],
);
const content = fc
  .tuple(fc.string({ minLength: 1, maxLength: 60 }), fc.constantFrom(1, 20, 2000))
  .map(([text, times]) => Buffer.from(text.repeat(times)));
const pieceSize = fc.constantFrom(7, 100, 1_000_000);

test('a stream is decoded whatever follows it, and however it is split', async () => {
  const after = fc.constantFrom('', '\n', '\n<!-- cached -->', '\0\0\0', '\x1f');
  await fc.assert(
    fc.asyncProperty(packer, content, after, pieceSize, async ([coding, pack], bytes, text, size) => {
      const pieces = split(Buffer.concat([pack(bytes), Buffer.from(text)]), size);
      expect((await decode(pieces, coding)).equals(bytes)).toBe(true);
      expect(await reachesEnd(pieces, coding)).toBe(true);
    }),
    SEEDED,
  );
});

test('a stream that is cut yields a beginning, and reaches its end only if that is all', async () => {
  await fc.assert(
    fc.asyncProperty(packer, content, fc.nat(), pieceSize, async ([coding, pack], bytes, cut, size) => {
      const packed = pack(bytes);
      const pieces = split(packed.subarray(0, 1 + (cut % (packed.length - 1))), size);
      const found = await decode(pieces, coding);
      expect(found.equals(bytes.subarray(0, found.length))).toBe(true);
      if (found.length < bytes.length) expect(await reachesEnd(pieces, coding)).toBe(false);
    }),
    SEEDED,
  );
});

test('gzip needs no right trailer, and may have several members', async () => {
  const packed = gzipSync('Words');
  const bare = packed.subarray(0, -8);
  for (const pieces of [[bare], [bare, Buffer.alloc(8, 1)]]) {
    expect(String(await decode(pieces, 'gzip'))).toBe('Words');
    expect(await reachesEnd(pieces, 'gzip')).toBe(true);
  }
  expect(String(await decode([Buffer.concat([packed, packed]), packed], 'gzip'))).toBe('WordsWordsWords');
});

test('all that precedes a cut is yielded, also to a slow reader', async () => {
  const bytes = Buffer.from('Words '.repeat(20_000));
  let size = 0;
  for await (const chunk of decoded([gzipSync(bytes, { finishFlush: 2 })], ['gzip'])) {
    size += chunk.length;
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
  expect(size).toBe(bytes.length);
});

test('the output of the zstd program is decoded, in several frames too', async () => {
  const frame = Buffer.from(
    '28b52ffd0458e50000a854686520717569636b2062726f776e20666f782e20010061623599ec7c9e5d',
    'hex',
  );
  const skippable = Buffer.from('502a4d18020000000000', 'hex');
  const text = 'The quick brown fox. '.repeat(40);
  expect(String(await decode(split(Buffer.concat([frame, skippable, frame]), 5), 'zstd'))).toBe(text + text);
});

test('a zstd bomb is given up on at the limit, and a huge window is refused', async () => {
  const run = zstdBlock(RUN, 131_072, Buffer.of(97), false);
  const bomb = zstdFrame(Array(100_000).fill(run));
  expect(await collect(decoded([bomb], ['zstd']), 1_000_000)).toHaveLength(1_000_000);
  await expect(decode([zstdFrame([run], 0x90)], 'zstd')).rejects.toThrow('more memory');
});

test.each([
  [['text/plain', 'text/html'], 'text/html'],
  [['text/html; charset=koi8-r', 'text/html'], 'text/html; charset=koi8-r'],
  [['text/plain; charset=koi8-r, Text/HTML, */*', 'html'], 'text/html'],
  [['text/html charset=utf-8'], 'text/html'],
  [['multipart/mixed; boundary="a,b/c"'], 'multipart/mixed; boundary="a,b/c"'],
  [['html'], undefined],
])('the Content-Types %j mean %s', (values, meant) => {
  const fields = new Fields(values.map((value) => ['Content-Type', value]));
  expect(withPlainContentType(fields).all('content-type')).toEqual(meant ? [meant] : []);
  expect(mimeOf(fields.get('content-type'))).toBe(meant?.split(';')[0] ?? null);
});
