import type { Capture } from '../../archive/capture.ts';
import { scriptErrorsField } from '../../archive/script-errors.ts';
import type { Visit } from '../../capture/browser/visit.ts';
import { routeRecord } from '../../capture/recorder.ts';
import { Block } from '../../warc/block.ts';
import { type NewRecord, newRecord, warcFields } from '../../warc/record.ts';
import { ROUTE } from '../../warc/route.ts';
import type { CrawlContext } from '../context.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import type { Discovery } from '../frontier/entry.ts';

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

/** Writes what makes a capture a page, and what only the browser could see at the time. */
export async function writePageRecords(
  { archive, writer, echoes }: CrawlContext,
  seed: CrawlSeed,
  entry: Discovery,
  capture: Capture,
  { title, text, thumbnail, errors }: Pick<Visit, 'title'> & Partial<Visit>,
): Promise<void> {
  if (capture.restricted) echoes.checkText(capture, `${title}\n${text ?? ''}`);
  if (archive.pages.isListed(capture, entry.depth)) return;
  const now = Date.now();
  const resource = (kind: string, type: string, content: Buffer) =>
    newRecord('resource', now, Block.of(content), {
      'WARC-Target-URI': `urn:${kind}:${capture.url}`,
      ...marksOf(capture),
      'WARC-Concurrent-To': capture.recordId,
      ...(kind === 'thumbnail' && errors && scriptErrorsField(errors)),
      'Content-Type': type,
    });
  await writer.write([
    ...(thumbnail ? [resource('thumbnail', 'image/jpeg', thumbnail)] : []),
    ...(text ? [resource('text', 'text/plain; charset=utf-8', Buffer.from(text))] : []),
    pageRecord(capture, seed.url, entry, title),
  ]);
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
