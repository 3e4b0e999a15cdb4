import { readPages } from '../print/pages.ts';
import { NEEDS_PASSWORD, type Reading } from '../reading.ts';
import { Tags } from '../tags/tags.ts';
import { printedPage } from './page.ts';
import { Encrypted, pdfium, withDocument } from './pdfium.ts';

export function readPdfPages(bytes: Uint8Array, tags: Tags, isReversed = false): Reading {
  return withDocument(bytes, (document) => {
    const count = pdfium._FPDF_GetPageCount(document);
    return readPages(count, (number) => printedPage(document, isReversed ? count + 1 - number : number), tags);
  });
}

export async function readPdf(bytes: Buffer): Promise<Reading> {
  const tags = new Tags();
  try {
    const reading = readPdfPages(bytes, tags);
    const facts = await (await import('./properties.ts')).addProperties(tags, bytes);
    return { ...reading, technical: { ...reading.technical, ...facts } };
  } catch (error) {
    if (error instanceof Encrypted) return NEEDS_PASSWORD;
    throw error;
  }
}
