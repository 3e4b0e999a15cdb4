import { encode } from 'jpeg-js';
import type { Pixels } from '../../../shared/tiff.ts';
import type { Picture } from '../description.ts';
import { pdfium, withDocument, withPage } from './pdfium.ts';

const MAX_SIDE = 4000;
const WHITE = 0xffffffff;
const WITH_ANNOTATIONS = 0x01;
const RED_FIRST = 0x10;

/** Lends the pixels of a page to `use`. They lie in the library's memory, and last no longer than that. */
export function withPixels<Result>(page: number, wanted: number, use: (pixels: Pixels) => Result): Result {
  const shape = pdfium._FPDF_GetPageHeight(page) / pdfium._FPDF_GetPageWidth(page);
  const width = Math.max(1, Math.round(Math.min(wanted, MAX_SIDE, MAX_SIDE / shape)));
  const height = Math.max(1, Math.min(Math.round(width * shape), MAX_SIDE));
  const bitmap = pdfium._FPDFBitmap_Create(width, height, 0);
  try {
    pdfium._FPDFBitmap_FillRect(bitmap, 0, 0, width, height, WHITE);
    pdfium._FPDF_RenderPageBitmap(bitmap, page, 0, 0, width, height, 0, WITH_ANNOTATIONS | RED_FIRST);
    const start = pdfium._FPDFBitmap_GetBuffer(bitmap);
    return use({ data: pdfium.HEAPU8.subarray(start, start + width * height * 4), width, height });
  } finally {
    pdfium._FPDFBitmap_Destroy(bitmap);
  }
}

export function renderPage(pdf: Uint8Array, number: number, width: number): Picture | undefined {
  const asJpeg = (pixels: Pixels) => ({ mime: 'image/jpeg', bytes: new Uint8Array(encode(pixels, 85).data) });
  return withDocument(pdf, (document) => withPage(document, number, (page) => withPixels(page, width, asJpeg)));
}
