import fc from 'fast-check';
import { expect, test } from 'vitest';
import { extractContent } from './content.ts';
import { manifestFiles } from './iiif-manifest.ts';

const HOST = 'http://example.org';
const picture = (number) => `${HOST}/image/${number}`;

const VERSIONS = {
  2: (numbers) => ({
    '@context': 'http://iiif.io/api/presentation/2/context.json',
    '@type': 'sc:Manifest',
    sequences: [
      {
        canvases: numbers.map((number) => ({
          '@id': `${HOST}/canvas/${number}`,
          thumbnail: `${HOST}/small/${number}`,
          images: [
            {
              resource: {
                '@id': `${picture(number)}/full/full/0/default.jpg`,
                '@type': 'dctypes:Image',
                service: { '@id': `${picture(number)}/`, profile: 'http://iiif.io/api/image/2/level1.json' },
              },
            },
          ],
        })),
      },
    ],
  }),
  3: (numbers) => ({
    '@context': 'http://iiif.io/api/presentation/3/context.json',
    type: 'Manifest',
    partOf: [{ id: `${HOST}/collection`, type: 'Collection' }],
    items: numbers.map((number) => ({
      id: `${HOST}/canvas/${number}`,
      thumbnail: [{ id: `${HOST}/small/${number}`, type: 'Image' }],
      items: [{ items: [{ body: { type: 'Image', service: [{ id: picture(number), type: 'ImageService3' }] } }] }],
    })),
  }),
};

const read = (manifest) =>
  extractContent(Buffer.from(JSON.stringify(manifest)), { url: `${HOST}/manifest`, format: 'json', searchTerms: [] });

test.each(['2', '3'])('a manifest of version %s yields the picture and thumbnail of every canvas', (version) => {
  fc.assert(
    fc.property(fc.uniqueArray(fc.nat(999), { maxLength: 20 }), (numbers) => {
      const { references, notes } = read(VERSIONS[version](numbers));
      const expected = numbers.flatMap((number) => [`${picture(number)}/info.json`, `${HOST}/small/${number}`]);
      expect(references.map(({ url }) => url).sort()).toEqual(expected.sort());
      expect(notes).toEqual([]);
    }),
    { seed: 15, numRuns: 30 },
  );
});

test('a file without an image service is taken as it is', () => {
  const body = { type: 'Choice', items: [{ id: `${HOST}/talk.mp3`, type: 'Sound' }] };
  const manifest = { ...VERSIONS[3]([]), items: [{ items: [{ items: [{ body }] }] }] };
  expect(read(manifest).references).toMatchObject([{ url: `${HOST}/talk.mp3`, kind: 'embed' }]);
});

test('a long manifest says that its budget ran out, and a collection is not followed', () => {
  const { references, notes } = read(VERSIONS[3](Array.from({ length: 101 }, (_, at) => at)));
  expect(references.filter(({ url }) => url.endsWith('info.json'))).toHaveLength(100);
  expect(notes).toMatchObject([{ code: 'budgetSpent', budget: '100 zoomable pictures' }]);
  expect(manifestFiles(JSON.stringify({ ...VERSIONS[3]([1]), type: 'Collection' }))).toBeUndefined();
});
