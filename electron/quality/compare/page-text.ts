// Reads the text of two captures of a page in the same way, so that they can be compared.
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { storedExchange } from '../../capture/recorder.ts';
import { renderingOf } from '../../archive/rendering.ts';
import { extract } from '../../crawl/extract/extract.ts';
import { Describer } from '../../documents/describer.ts';
import { bytesWanted, MAX_DOCUMENT_BYTES } from '../../documents/description.ts';
import { isHtmlType } from '../../markup/html.ts';

export type Pair<Item> = [before: Item, after: Item];

export function both<Item, Result>([before, after]: Pair<Item>, use: (item: Item) => Promise<Result>) {
  return Promise.all([use(before), use(after)]);
}

export function isMarkup({ mime }: Capture): boolean {
  return isHtmlType(mime);
}

async function documentTexts(archive: Archive, documents: Pair<Capture>): Promise<Pair<string>> {
  const describer = new Describer();
  const read = async (capture: Capture) => {
    const contentType = capture.mime ?? undefined;
    const bytes = await archive.content(capture, bytesWanted(contentType, MAX_DOCUMENT_BYTES));
    return (await describer.describe({ name: capture.url, contentType, size: bytes.length, bytes })).text;
  };
  return both(documents, read).finally(() => describer.close());
}

export async function textsOf(archive: Archive, pages: Pair<Capture>): Promise<Pair<string>> {
  if (!pages.every(isMarkup)) return documentTexts(archive, pages);
  const [before, after] = pages.map((page) => renderingOf(archive, page, 'text'));
  if (before && after)
    return both([before, after], async (text) => String(await archive.content(text, MAX_DOCUMENT_BYTES)));
  return both(
    pages,
    async (page) => (await extract(archive, await storedExchange(archive, page), 'document', [])).text,
  );
}
