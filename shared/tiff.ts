// Decodes TIFF, which Chromium cannot show.
import UTIF from 'utif2';

/** A page of this size takes 400 MB as pixels. */
const MAX_PIXELS = 100_000_000;
const MAX_PAGES = 10_000;
const ENTRY_BYTES = 12;
const IS_REDUCED_COPY = 1;
const CMYK = 5;

/** Holds four bytes for each pixel: red, green, blue and alpha. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

/** The library would follow a circle of directories for ever. */
function checkDirectories(file: DataView): void {
  const isLittleEndian = file.getUint8(0) === 0x49;
  if (file.getUint16(2, isLittleEndian) !== 42) throw new Error('The file is no classic TIFF.');
  let offset = file.getUint32(4, isLittleEndian);
  for (let count = 0; offset !== 0; count++) {
    if (count === MAX_PAGES) throw new Error('The file has too many pages.');
    offset = file.getUint32(offset + 2 + file.getUint16(offset, isLittleEndian) * ENTRY_BYTES, isLittleEndian);
  }
}

function numberOf(directory: UTIF.IFD, tag: number): number {
  return Number((directory[`t${tag}`] as number[] | undefined)?.[0] ?? 0);
}

/** The library's own conversion needs a `window`, which no worker has. */
function fromInks(page: UTIF.IFD): Uint8Array {
  if (numberOf(page, 258) !== 8) throw new Error('The inks are not of eight bits.');
  const inksPerPixel = numberOf(page, 277);
  const paperLeft = (pixel: number, ink: number) => 1 - (page.data[pixel * inksPerPixel + ink] ?? 0) / 255;
  return new Uint8Array(page.width * page.height * 4).map((_, at) => {
    const [pixel, colour] = [at >> 2, at % 4];
    return colour === 3 ? 255 : Math.round(255 * paperLeft(pixel, colour) * paperLeft(pixel, 3));
  });
}

/** Returns a function for each page, which decodes it. Both throw on a file that cannot be read. */
export function tiffPages(bytes: Uint8Array): (() => Pixels)[] {
  const { buffer } = new Uint8Array(bytes);
  checkDirectories(new DataView(buffer));
  const isPage = (directory: UTIF.IFD, at: number) => at === 0 || !(numberOf(directory, 254) & IS_REDUCED_COPY);
  return UTIF.decode(buffer)
    .filter(isPage)
    .map((directory) => () => {
      const [width, height] = [numberOf(directory, 256), numberOf(directory, 257)];
      if (!(width * height > 0 && width * height <= MAX_PIXELS))
        throw new Error('The page has no size that can be drawn.');
      // The library keeps the pixels in the directory, so it gets a copy.
      const page = { ...directory };
      UTIF.decodeImage(buffer, page);
      return { width, height, data: numberOf(page, 262) === CMYK ? fromInks(page) : UTIF.toRGBA8(page) };
    });
}
