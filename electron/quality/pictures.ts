import jpeg from 'jpeg-js';
import pixelmatch from 'pixelmatch';

/** This is above the noise that JPEG adds to the same picture. */
const THRESHOLD = 0.1;

export interface PictureDifference {
  /** This share of the pixels differs. */
  share: number;
  /** These are both pictures as RGBA. */
  pixels: { before: Uint8Array; after: Uint8Array };
  /** Returns a JPEG of the later picture, with the differences in red. */
  marked(): Buffer;
}

/** Returns undefined if the two JPEGs differ in size, as another tool's pictures do. */
export function comparePictures(earlier: Uint8Array, later: Uint8Array): PictureDifference | undefined {
  const read = (bytes: Uint8Array) => jpeg.decode(bytes, { useTArray: true, maxResolutionInMP: 4 });
  const [before, after] = [read(earlier), read(later)];
  const { width, height } = after;
  if (before.width !== width || before.height !== height) return undefined;
  const marks = new Uint8Array(after.data.length);
  const options = { threshold: THRESHOLD, includeAA: true, alpha: 0.3 };
  return {
    share: pixelmatch(after.data, before.data, marks, width, height, options) / (width * height),
    pixels: { before: before.data, after: after.data },
    marked: () => jpeg.encode({ data: marks, width, height }, 85).data,
  };
}
