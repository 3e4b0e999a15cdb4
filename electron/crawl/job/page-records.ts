import type { Capture } from '../../archive/capture.ts';
import { scriptErrorsField } from '../../archive/script-errors.ts';
import { Block } from '../../warc/block.ts';
import { type NewRecord, newRecord, warcFields } from '../../warc/record.ts';
import type { CrawlContext } from '../context.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import type { Discovery } from '../frontier/entry.ts';

/** Writes what makes a capture a page, and what only the browser could see at the time. */
export async function writePageRecords(
  { archive, writer, echoes }: CrawlContext,
  seed: CrawlSeed,
  entry: Discovery,
  capture: Capture,
  { title, text, thumbnail, errors }: { title: string; text?: string; thumbnail?: Buffer; errors?: string[] },
): Promise<void> {
  if (capture.restricted) echoes.checkText(capture, `${title}\n${text ?? ''}`);
  if (archive.pages.isListed(capture, entry.depth)) return;
  const now = Date.now();
  const access = { 'Stillweb-Access': capture.restricted ? 'restricted' : undefined };
  const resource = (kind: string, type: string, content: Buffer) =>
    newRecord('resource', now, Block.of(content), {
      'WARC-Target-URI': `urn:${kind}:${capture.url}`,
      ...access,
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
    'Stillweb-Access': capture.restricted ? 'restricted' : undefined,
    'WARC-Refers-To': capture.recordId,
    'Content-Type': warcFields.type,
  });
}
