import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MAX_PICTURE_TILES, pictureTiles } from './image-pyramids.ts';
import { MAX_MAP_TILES, mapTiles } from './map-tiles.ts';

const dzi = (width, height) =>
  `<?xml version="1.0"?><Image TileSize="254" Overlap="1" Format="png"><Size Width="${width}" Height="${height}"/></Image>`;
const info = (version, rest) =>
  JSON.stringify({ '@context': `http://iiif.io/api/image/${version}/context.json`, width: 600, height: 301, ...rest });
const iiifTiles = (version, rest) => pictureTiles(info(version, rest), 'http://a.org/p/info.json').addresses;

describe('zoomable pictures', () => {
  test('Deep Zoom has a level for each halving', () => {
    const { addresses } = pictureTiles(dzi(600, 200), 'http://a.org/d/scan.dzi?v=2');
    expect(addresses).toHaveLength(9 + 2 + 3);
    expect([addresses[0], addresses.at(-1)]).toEqual(['/d/scan_files/0/0_0.png?v=2', '/d/scan_files/10/2_0.png?v=2']);
    const json = { Image: { Url: 't/', Format: 'jpg', TileSize: '256', Size: { Width: '1', Height: '1' } } };
    expect(pictureTiles(JSON.stringify(json), 'http://a.org/s.js').addresses).toEqual(['t/0/0_0.jpg']);
  });

  test('IIIF sizes are spelled as each version has them', () => {
    const tiles = [{ width: 512, scaleFactors: [1, 2] }];
    const spelled = (file, ...parts) => parts.map((part) => `http://a.org/p/${part}/0/${file}.jpg`);
    const byWidth = ['full/300,', '0,0,512,301/512,', '512,0,88,301/88,'];
    expect(iiifTiles(2, { tiles })).toEqual(spelled('default', ...byWidth));
    expect(iiifTiles(1, { tile_width: 512, scale_factors: [1, 2] })).toEqual(spelled('native', ...byWidth));
    expect(iiifTiles(3, { tiles, sizes: [{ width: 300, height: 150 }] })).toEqual(
      spelled('default', 'full/300,151', 'full/300,150', '0,0,512,301/512,301', '512,0,88,301/88,301'),
    );
    expect(iiifTiles(3, { sizes: [{ width: 600, height: 301 }] })).toEqual(spelled('default', 'full/max'));
  });

  test('the IIIF regions of a level cover the picture exactly', () => {
    const length = fc.integer({ min: 1, max: 3000 });
    fc.assert(
      fc.property(length, length, fc.constantFrom(1, 2, 8), (width, height, scale) => {
        const areas = iiifTiles(2, { width, height, tiles: [{ width: 256, scaleFactors: [scale] }] }).map((url) => {
          const [, , w = width, h = height] = url.split('/').at(-4).split(',');
          return w * h;
        });
        expect(areas.reduce((sum, area) => sum + area)).toBe(width * height);
      }),
      { seed: 1 },
    );
  });

  test('a huge picture is cut at the limit, and other files are no description', () => {
    const huge = pictureTiles(dzi(2e9, 2e9), 'http://a.org/s.dzi');
    expect([huge.addresses.length, huge.isWhole]).toEqual([MAX_PICTURE_TILES, false]);
    for (const text of [dzi(0, 5), dzi('x', 5), '{"iiif":', '{"about":"iiif","width":5,"height":5}']) {
      expect(pictureTiles(text, 'http://a.org/s')).toBeUndefined();
    }
  });
});

describe('maps', () => {
  const SCHEMES = [
    (z, x, y) => `http://a.org/v2/${z}/${x}/${y}@2x.png`,
    (z, x, y) => `https://${'abc'[(x + y) % 3]}.tile.a.org/${z}/${y}_${x}.jpg`,
    (z, x, y) => `http://127.0.0.1:81/t?layer=7&x=${x}&y=${y}&z=${z}`,
  ];
  const square = (scheme, z, x, y, side) =>
    Array.from({ length: side * side }, (_, at) => scheme(z, x + (at % side), y + Math.floor(at / side)));

  test('the area of the first view is filled on every level that was seen, and on none deeper', () => {
    const place = fc.integer({ min: 40, max: 1000 });
    fc.assert(
      fc.property(fc.constantFrom(...SCHEMES), place, place, (scheme, x, y) => {
        const levels = [0, 1, 2].map((deeper) => square(scheme, 10 + deeper, x << deeper, y << deeper, 2));
        const { references, notes } = mapTiles(levels.flat(), 'page');
        const all = [...levels.flat(), ...references.map(({ url }) => url)];
        expect(new Set(all).size).toBe(all.length);
        expect(all).toEqual(
          expect.arrayContaining([...square(scheme, 12, x * 4, y * 4, 8), scheme(9, x >> 1, y >> 1)]),
        );
        expect(all).not.toContain(scheme(13, x * 8, y * 8));
        expect(notes).toEqual([]);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  test('a deep map is cut at the budget, and says so', () => {
    const requested = [0, 1, 12].flatMap((deeper) => square(SCHEMES[0], 5 + deeper, 9 << deeper, 9 << deeper, 3));
    const { references, notes } = mapTiles(requested, 'page');
    expect(references).toHaveLength(MAX_MAP_TILES);
    expect(notes).toEqual([{ code: 'budgetSpent', url: 'page', budget: '1,000 map tiles' }]);
  });

  test('numbered pictures and described pyramids are no map', () => {
    const dated = [1, 2, 3].flatMap((month) => square((_, x, y) => `http://a.org/2024/${month}/${x}-${y}`, 0, 7, 7, 3));
    const scan = [9, 10].flatMap((level) =>
      square((z, x, y) => `http://a.org/s_files/${z}/${x}_${y}.jpg`, level, 0, 0, 2),
    );
    expect(mapTiles([...dated, 'http://a.org/s.dzi', ...scan], 'page').references).toEqual([]);
  });
});
