// Loads Chromium's PDF library. Its wrapper gives no text positions, so its C functions are called directly.
import { readFileSync } from 'node:fs';
import { PDFiumModule } from '@hyzyla/pdfium';
import { installedFile } from '../../installation.ts';

type Call = (...numbers: number[]) => number;
type Name =
  | `FPDF_${'InitLibrary' | 'LoadMemDocument' | 'GetLastError' | 'GetPageCount' | 'CloseDocument'}`
  | `FPDF_${'LoadPage' | 'ClosePage' | 'GetPageWidth' | 'GetPageHeight' | 'RenderPageBitmap' | 'GetPageBoundingBox'}`
  | `FPDFBitmap_${'Create' | 'FillRect' | 'GetBuffer' | 'Destroy'}`
  | `FPDFText_${'LoadPage' | 'ClosePage' | 'CountChars' | 'GetUnicode' | 'IsGenerated' | 'IsHyphen' | 'GetTextObject'}`
  | `FPDFText_${'GetFontSize' | 'GetMatrix' | 'GetCharOrigin' | 'GetCharBox' | 'GetLooseCharBox' | 'GetFontInfo'}`
  | `FPDFPage${'_CountObjects' | '_GetObject' | 'Obj_GetType' | 'Obj_GetBounds'}`
  | 'FPDFTextObj_GetFont';

interface Memory {
  HEAPU8: Uint8Array;
  HEAPF32: Float32Array;
  HEAPF64: Float64Array;
  wasmExports: { malloc: Call; free: Call };
}

const wasmBinary = new Uint8Array(readFileSync(installedFile('dist', 'pdfium.wasm'))).buffer;
export const pdfium = (await PDFiumModule({ wasmBinary })) as unknown as Record<`_${Name}`, Call> & Memory;
pdfium._FPDF_InitLibrary();

/** Calls write their numeric results into this memory. */
export const SCRATCH = pdfium.wasmExports.malloc(64);
export const floatAt = (index: number) => pdfium.HEAPF32[SCRATCH / 4 + index] ?? 0;
export const doubleAt = (index: number) => pdfium.HEAPF64[SCRATCH / 8 + index] ?? 0;

const PASSWORD_ERRORS = [4, 5];

export class Encrypted extends Error {}

export function withDocument<Result>(bytes: Uint8Array, use: (document: number) => Result): Result {
  const copy = pdfium.wasmExports.malloc(bytes.length);
  pdfium.HEAPU8.set(bytes, copy);
  const document = pdfium._FPDF_LoadMemDocument(copy, bytes.length, 0);
  try {
    if (document) return use(document);
    throw PASSWORD_ERRORS.includes(pdfium._FPDF_GetLastError()) ? new Encrypted() : new Error('no pages were found');
  } finally {
    pdfium._FPDF_CloseDocument(document);
    pdfium.wasmExports.free(copy);
  }
}

/** Lends a page, numbered from 1, to `use`. Returns undefined if it is missing or damaged. */
export function withPage<Result>(document: number, number: number, use: (page: number) => Result): Result | undefined {
  const page = pdfium._FPDF_LoadPage(document, number - 1);
  if (!page) return undefined;
  try {
    return use(page);
  } finally {
    pdfium._FPDF_ClosePage(page);
  }
}
