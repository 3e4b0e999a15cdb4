import type { Capture } from '../../archive/capture.ts';
import { renderingOf } from '../../archive/rendering.ts';
import { scriptErrorsField } from '../../archive/script-errors.ts';
import { revisitOf } from '../../capture/originals.ts';
import { routeRecord } from '../../capture/recorder.ts';
import { Block } from '../../warc/block.ts';
import { type NewRecord, newRecord, warcFields } from '../../warc/record.ts';
import { ROUTE } from '../../warc/route.ts';
import type { CrawlContext } from '../context.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import type { Discovery } from '../frontier/entry.ts';
import type { ShownPage } from '../visits/shown-page.ts';

const RENDERING_TYPES = { thumbnail: 'image/jpeg', text: 'text/plain; charset=utf-8' };

export function marksOf({ restricted, url }: Capture): Record<string, string | undefined> {
  return { 'Stillweb-Access': restricted ? 'restricted' : undefined, [ROUTE]: url.includes('#') ? 'true' : undefined };
}

/** Returns the capture of the route at the entry's address, which is written once in a crawl. */
export async function storeRoute(
  { archive, writer }: CrawlContext,
  seed: CrawlSeed,
  entry: Discovery,
  document: Capture,
): Promise<Capture> {
  const find = () => archive.captures.inCrawl(document.crawl, entry.url).find(({ time }) => time === document.time);
  if (!find()) await writer.write([await routeRecord(archive, document, entry.url)]);
  const route = find();
  if (!route) throw new Error(`The record of ${entry.url} was written but not indexed.`);
  seed.hold(route, entry);
  return route;
}

/** Counts a page that an earlier capture has too. It is unchanged if its bytes and its rendered text are the same. */
function countRepeat({ archive, originals }: CrawlContext, seed: CrawlSeed, page: Capture, text: Block | undefined) {
  const latest = archive.pages.latestAt(page.url);
  if (!latest) return;
  const earlier = archive.captures.byId(latest.capture);
  if (!earlier || earlier.crawl === page.crawl || !originals.mayReferTo(earlier.crawl)) return;
  const isSame =
    earlier.digest === page.digest && renderingOf(archive, earlier, 'text')?.digest === text?.payloadDigest;
  seed.learned.repeated[isSame ? 'unchanged' : 'changed']++;
}

/** Builds the record of a rendering, which is a revisit if an earlier capture has the same. */
async function renderingRecord(
  { originals }: CrawlContext,
  page: Capture,
  kind: keyof typeof RENDERING_TYPES,
  block: Block,
  extra: Record<string, string> = {},
): Promise<NewRecord> {
  const url = `urn:${kind}:${page.url}`;
  const fields = { 'WARC-Target-URI': url, ...marksOf(page), 'WARC-Concurrent-To': page.recordId, ...extra };
  // The index looks for a route's original under the address of its document.
  const original = url.includes('#') ? undefined : await originals.find(url, block, page.restricted === 1);
  if (original) return revisitOf(original, Date.now(), Buffer.alloc(0), fields);
  return newRecord('resource', Date.now(), block, { ...fields, 'Content-Type': RENDERING_TYPES[kind] });
}

/** Writes what makes a capture a page, and what only the browser could see at the time. */
export async function writePageRecords(
  context: CrawlContext,
  seed: CrawlSeed,
  entry: Discovery,
  capture: Capture,
  { title, text, thumbnail, errors }: Pick<ShownPage, 'title'> & Partial<ShownPage>,
): Promise<void> {
  const { archive, writer, echoes } = context;
  if (capture.restricted) echoes.checkText(capture, `${title}\n${text ?? ''}`);
  if (archive.pages.isListed(capture, entry.depth)) return;
  const words = text ? Block.of(Buffer.from(text)) : undefined;
  countRepeat(context, seed, capture, words);
  const records: NewRecord[] = [];
  if (thumbnail)
    records.push(
      await renderingRecord(context, capture, 'thumbnail', Block.of(thumbnail), errors && scriptErrorsField(errors)),
    );
  if (words) records.push(await renderingRecord(context, capture, 'text', words));
  await writer.write([...records, pageRecord(capture, seed.url, entry, title)]);
}

/** Builds the metadata record that marks a capture as a page. */
export function pageRecord(
  capture: Capture,
  seed: string,
  { depth, hops, via }: Pick<Discovery, 'depth' | 'hops' | 'via'>,
  title: string,
): NewRecord {
  const about = warcFields.write({ title, seed, depth: String(depth), hopsFromSeed: hops, via: via ?? undefined });
  return newRecord('metadata', Date.now(), Block.of(about), {
    'WARC-Target-URI': capture.url,
    ...marksOf(capture),
    'WARC-Refers-To': capture.recordId,
    'Content-Type': warcFields.type,
  });
}
