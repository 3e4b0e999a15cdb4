import type { Picture } from './description.ts';
import { ZIPPED_OFFICE } from './identify.ts';
import { type Content, rethrowIfFatal } from './reading.ts';

async function draw({ mime, bytes }: Content, page: number, width: number): Promise<Picture | undefined> {
  if (ZIPPED_OFFICE.test(mime)) {
    return page === 1 ? (await import('./office/zipped.ts')).thumbnailIn(bytes) : undefined;
  }
  if (mime === 'application/pdf') return (await import('./pdf/render.ts')).renderPage(bytes, page, width);
  if (mime === 'image/tiff') return (await import('./media/tiff.ts')).renderTiff(bytes, page, width);
  if (mime !== 'application/postscript') return undefined;
  return (await import('./postscript/postscript.ts')).renderPostScript(bytes, page, width);
}

export function pictureOf(content: Content, page: number, width: number): Promise<Picture | undefined> {
  return draw(content, page, width).catch(rethrowIfFatal);
}
