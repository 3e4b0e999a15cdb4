import UTIF from 'utif2';
import { expect, test } from 'vitest';
import { tiffPages } from './tiff.ts';

const PIXELS = Uint8Array.of(255, 0, 0, 255, 0, 0, 255, 255);
const tiff = () => new Uint8Array(UTIF.encodeImage(PIXELS, 2, 1));

test('a page is decoded', () => {
  expect(tiffPages(tiff()).map((decode) => decode())).toEqual([{ width: 2, height: 1, data: PIXELS }]);
});

test('a page for print is turned from inks into colours', () => {
  const inks = Uint8Array.of(0, 255, 255, 0, 255, 255, 0, 0);
  const [decode] = tiffPages(new Uint8Array(UTIF.encodeImage(inks, 2, 1, { t262: [5] })));
  expect(decode().data).toEqual(PIXELS);
});

test('a directory that leads back to itself is refused', () => {
  const file = new DataView(tiff().buffer);
  const first = file.getUint32(4);
  file.setUint32(first + 2 + file.getUint16(first) * 12, first);
  expect(() => tiffPages(new Uint8Array(file.buffer))).toThrow('too many pages');
});
