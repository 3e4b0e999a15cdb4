// This worker thread reads the text in one scanned page at a time.
import { workerData } from 'node:worker_threads';
import { type Pixels, tiffPages } from '../../../shared/tiff.ts';
import { handleRequests, yieldToMainThread } from '../../thread/worker-side.ts';
import type { Source } from '../description.ts';
import { identify } from '../identify.ts';
import type { Content } from '../reading.ts';
import { type LanguageFiles, loadTesseract, type Recognize } from './tesseract.ts';
import { layoutOfTable } from './word-table.ts';

const DOTS_PER_POINT = 300 / 72;
/** PostScript is drawn as wide as a letter page at 300 dots to the inch. */
const POSTSCRIPT_WIDTH = 2550;

export interface OcrRequest {
  source: Source;
  /** Pages are numbered from 1. With 0, the languages are only loaded. */
  page: number;
}

interface Scan {
  picture: Uint8Array;
  /** This is the size of a pixel in points. */
  scale: number;
}

/** Returns the pixels as a PGM file, in grey on white paper. */
function greyPicture({ width, height, data }: Pixels, hasAlpha: boolean): Uint8Array {
  const head = Buffer.from(`P5\n${width} ${height}\n255\n`);
  const file = Buffer.concat([head], head.length + width * height);
  for (let at = 0, to = head.length; to < file.length; at += 4, to++) {
    const ink = 255 - ((data[at] ?? 0) + 2 * (data[at + 1] ?? 0) + (data[at + 2] ?? 0)) / 4;
    file[to] = 255 - (hasAlpha ? (ink * (data[at + 3] ?? 0)) / 255 : ink);
  }
  return file;
}

async function scanOfPdf(bytes: Uint8Array, number: number): Promise<Scan | undefined> {
  const { pdfium, withDocument, withPage } = await import('../pdf/pdfium.ts');
  const { withPixels } = await import('../pdf/render.ts');
  return withDocument(bytes, (document) =>
    withPage(document, number, (page) => {
      const points = pdfium._FPDF_GetPageWidth(page);
      return withPixels(page, points * DOTS_PER_POINT, (pixels) => {
        return { picture: greyPicture(pixels, false), scale: points / pixels.width };
      });
    }),
  );
}

async function scanOf({ mime, bytes }: Content, page: number): Promise<Scan | undefined> {
  const scale = 1 / DOTS_PER_POINT;
  if (mime === 'application/pdf') return scanOfPdf(bytes, page);
  if (mime === 'application/postscript') {
    const drawn = await (await import('../postscript/postscript.ts')).renderPostScript(bytes, page, POSTSCRIPT_WIDTH);
    return drawn && { picture: drawn.bytes, scale };
  }
  if (mime !== 'image/tiff') return { picture: bytes, scale };
  const pixels = tiffPages(bytes)[page - 1]?.();
  return pixels && { picture: greyPicture(pixels, true), scale };
}

let loading: Promise<Recognize> | undefined;

yieldToMainThread();
handleRequests(async ({ source, page }: OcrRequest) => {
  const recognize = await (loading ??= loadTesseract(workerData as LanguageFiles));
  const scan = page > 0 ? await scanOf(await identify(source), page) : undefined;
  return layoutOfTable((scan && recognize(scan.picture)) ?? '', scan?.scale ?? 1);
});
