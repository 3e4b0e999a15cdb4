// A WACZ's list of pages becomes a metadata record for each, as Heritrix writes them, so that it outlasts the import.
import { createReadStream } from 'node:fs';
import { z } from 'zod';
import { asRequested } from '../../../shared/url/address.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { cleanTitle } from '../../crawl/extract/html.ts';
import { Block } from '../../warc/block.ts';
import { IMPORTED_FROM } from '../../warc/imported.ts';
import { type NewRecord, newRecord, warcFields } from '../../warc/record.ts';
import type { ImportedCrawls } from './imported-crawls.ts';
import { setAside } from './record-importer.ts';
import type { Source } from '../../warc/lenient/source.ts';

const MAX_LINE_LENGTH = 20_000_000;

const maybe = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const listedPage = z.object({
  url: z.string(),
  ts: maybe(z.string()),
  title: maybe(z.string()),
  text: maybe(z.string()),
  seed: maybe(z.boolean()),
  depth: maybe(z.int().min(0)),
});
type ListedPage = z.infer<typeof listedPage>;

/** Skips the header and any line that is faulty or too long. Such a page is then found as in a bare WARC. */
async function* pagesIn(path: string): AsyncGenerator<ListedPage> {
  let pending = '';
  async function* text() {
    yield* createReadStream(path, 'utf8') as AsyncIterable<string>;
    yield '\n';
  }
  for await (const chunk of text()) {
    const [first = '', ...others] = chunk.split('\n');
    const lines = [pending.length < MAX_LINE_LENGTH ? pending + first : pending, ...others];
    pending = lines.pop() ?? '';
    for (const line of lines) yield* parse(line);
  }
}

function parse(line: string): ListedPage[] {
  try {
    return [listedPage.parse(JSON.parse(line))];
  } catch {
    return [];
  }
}

function recordsFor(archive: Archive, page: ListedPage, capture: Capture, source: Source): NewRecord[] {
  const common = { [IMPORTED_FROM]: source.name, 'Stillweb-Access': capture.restricted ? 'restricted' : undefined };
  const about = warcFields.write({
    page: 'true',
    title: cleanTitle(page.title ?? '') || undefined,
    seed: page.seed ? '' : undefined,
    depth: page.depth?.toString(),
  });
  const note = newRecord('metadata', capture.time, Block.of(about), {
    ...common,
    'WARC-Target-URI': capture.url,
    'WARC-Refers-To': capture.recordId,
    'Content-Type': warcFields.type,
  });
  const textUrl = `urn:text:${capture.url}`;
  if (!page.text || archive.captures.inCrawl(capture.crawl, textUrl).length > 0) return [setAside(note)];
  const text = newRecord('resource', capture.time, Block.of(Buffer.from(page.text)), {
    ...common,
    'WARC-Target-URI': textUrl,
    'WARC-Concurrent-To': capture.recordId,
    'Content-Type': 'text/plain; charset=utf-8',
  });
  return [text, setAside(note)];
}

/** Applies a page list to the captures of this import, and to no others. */
export async function importPageList(archive: Archive, crawls: ImportedCrawls, path: string, source: Source) {
  for await (const page of pagesIn(path)) {
    source.signal.throwIfAborted();
    const distance = ({ time }: Capture) => Math.abs(time - Date.parse(page.ts ?? '')) || 0;
    const nearestAt = (url: string) =>
      archive.captures
        .at(url)
        .filter(({ crawl, requestKey }) => crawls.folders.has(crawl ?? '') && !requestKey)
        .sort((one, other) => distance(one) - distance(other))[0];
    // A route has its fragment in the index too.
    const capture = nearestAt(page.url) ?? nearestAt(asRequested(page.url));
    if (!capture) continue;
    const { page: isListed, hopsfromseed: hops, depth } = archive.captures.metadata.hintsOf(capture);
    // Our own page records say more than the list does.
    const isNoted = (hops !== undefined && depth !== undefined) || isListed === 'true';
    if (!isNoted)
      await crawls.write(recordsFor(archive, page, capture, source), crawls.folders.get(capture.crawl ?? ''));
  }
}
