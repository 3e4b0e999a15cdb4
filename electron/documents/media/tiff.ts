import { encode } from 'jpeg-js';
import { type Pixels, tiffPages } from '../../../shared/tiff.ts';
import type { Picture } from '../description.ts';

const OPAQUE = 255;

/** Averages each square of `step` pixels, on white paper. */
function reduced({ width, height, data }: Pixels, step: number): Pixels {
  const size = { width: Math.ceil(width / step), height: Math.ceil(height / step) };
  const result = new Uint8Array(size.width * size.height * 4).fill(OPAQUE);
  for (let at = 0; at < size.width * size.height; at++) {
    const [left, top] = [(at % size.width) * step, Math.floor(at / size.width) * step];
    const [right, bottom] = [Math.min(width, left + step), Math.min(height, top + step)];
    for (let colour = 0; colour < 3; colour++) {
      let ink = 0;
      for (let y = top; y < bottom; y++) {
        for (let from = (y * width + left) * 4; from < (y * width + right) * 4; from += 4) {
          ink += (OPAQUE - (data[from + colour] ?? 0)) * (data[from + 3] ?? 0);
        }
      }
      result[at * 4 + colour] = OPAQUE - ink / OPAQUE / ((right - left) * (bottom - top));
    }
  }
  return { ...size, data: result };
}

/** The picture is less than twice as wide as `width`. */
export function renderTiff(bytes: Uint8Array, page: number, width: number): Picture | undefined {
  const pixels = tiffPages(bytes)[page - 1]?.();
  if (!pixels) return undefined;
  const step = Math.max(1, Math.floor(pixels.width / width));
  return { mime: 'image/jpeg', bytes: new Uint8Array(encode(reduced(pixels, step), 85).data) };
}

/** Returns undefined for a kind of TIFF that cannot be drawn. Its tags may be readable all the same. */
export function countTiffPages(bytes: Uint8Array): number | undefined {
  try {
    return tiffPages(bytes).length;
  } catch {
    return undefined;
  }
}
