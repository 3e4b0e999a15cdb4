// Builds the page that shows a TIFF, which the browser cannot.
import { toBase64 } from '@exodus/bytes/base64.js';
import { type Pixels, tiffPages } from '../../../../shared/tiff.ts';
import { unreadablePictureNotice } from '../../notices.ts';

const MAX_PAGES = 30;
const STYLE = `html { color-scheme: light dark; font: 14px system-ui, sans-serif; text-align: center }
img { display: block; max-width: 100%; margin: 0.5rem auto; background: white }`;

async function pngOf({ width, height, data }: Pixels): Promise<string> {
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d')?.putImageData(new ImageData(new Uint8ClampedArray(data), width, height), 0, 0);
  return toBase64(new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer()));
}

export async function tiffPage(url: string, bytes: Uint8Array): Promise<string> {
  try {
    const pages = tiffPages(bytes);
    let body = '';
    for (const [at, decode] of pages.slice(0, MAX_PAGES).entries()) {
      body += `<img alt="Page ${at + 1} of ${pages.length}" src="data:image/png;base64,${await pngOf(decode())}">`;
    }
    if (pages.length > MAX_PAGES)
      body += `<p>These are ${MAX_PAGES} of its ${pages.length} pages. Save a copy to see all.`;
    return `<!doctype html><html lang="en"><title>Picture</title><style>${STYLE}</style>${body}`;
  } catch {
    return unreadablePictureNotice(url);
  }
}
