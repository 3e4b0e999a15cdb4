import type { Picture } from '../description.ts';
import { readPdfPages } from '../pdf/pdf.ts';
import { renderPage } from '../pdf/render.ts';
import type { Reading } from '../reading.ts';
import { Tags } from '../tags/tags.ts';
import { commentsIn } from './comments.ts';
import { distil } from './ghostscript.ts';

const EPS_WITH_PREVIEW = 0xc6d3d0c5;

/** Returns the program without a preview picture or a printer's job control. */
function programIn(bytes: Buffer): Buffer {
  if (bytes.length >= 12 && bytes.readUInt32LE(0) === EPS_WITH_PREVIEW) {
    const start = bytes.readUInt32LE(4);
    return bytes.subarray(start, start + bytes.readUInt32LE(8));
  }
  return bytes.subarray(Math.max(bytes.indexOf('%!'), 0));
}

const isWhole = (pdf: Buffer) => pdf.subarray(-20).includes('%%EOF');

export async function readPostScript(bytes: Buffer): Promise<Reading> {
  const program = programIn(bytes);
  const { header, pages, isReversed } = commentsIn(program);
  const tags = new Tags();
  for (const [name, value] of header) tags.add(`ps.${name}`, value);
  const { pdf, trouble } = await distil(program);
  const printed = isWhole(pdf) ? readPdfPages(pdf, tags, isReversed) : { thin: 'The file prints no pages.' };
  return {
    ...printed,
    tags,
    pages: trouble ? pages : (printed.pages ?? pages),
    technical: { 'Made with': header.get('Creator') },
    ...(trouble && { lacks: undefined, ...trouble }),
  };
}

export async function renderPostScript(bytes: Buffer, page: number, width: number): Promise<Picture | undefined> {
  const program = programIn(bytes);
  const { pages, isReversed } = commentsIn(program);
  const { pdf } = await distil(program);
  return renderPage(pdf, isReversed && pages ? pages + 1 - page : page, width);
}
