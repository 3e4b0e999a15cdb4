import { grouped } from '../../../shared/grouped.ts';
import { webTarget, withoutFragment } from '../../../shared/url/address.ts';
import type { Capture } from '../../archive/capture.ts';
import type { Visit } from '../../capture/browser/visit.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { volatileFinder } from '../../capture/volatile/find-values.ts';
import { Block } from '../../warc/block.ts';
import { Fields } from '../../warc/http-head.ts';
import { type NewRecord, newRecord, warcFields } from '../../warc/record.ts';
import { requestKey } from '../../warc/request-key.ts';
import { MAX_BODY_BYTES, requestText, type VolatileNote, writeNote } from '../../warc/volatile-values.ts';
import type { CrawlContext } from '../context.ts';
import type { Reference } from '../extract/reference.ts';
import { marksOf } from './page-records.ts';

/** A page's requests are searched up to this many characters, so that a map or a game does not hold up the crawl. */
const MAX_SEARCHED = 150_000;

/** Returns the requests that the page's scripts may have composed. An address in its markup holds nothing volatile. */
function composedRequests({ requests, views }: Visit, markup: Reference[]): WebRequest[] {
  const written = new Set(markup.map(({ url }) => url));
  const sent = new Set(requests.map(({ url }) => url));
  const sized = new Set(views.flatMap(({ readings }) => readings.sizedAddresses));
  const cached = [...sized].filter((url) => !sent.has(url) && /^https?:/.test(url) && URL.canParse(url));
  return [...requests, ...cached.map((url): WebRequest => ({ url, method: 'GET', fields: new Fields() }))].filter(
    ({ url, method, body }) => (method === 'GET' ? !written.has(url) : (body?.length ?? 0) <= MAX_BODY_BYTES),
  );
}

function noteRecord(capture: Capture, note: VolatileNote): NewRecord {
  return newRecord('metadata', Date.now(), Block.of(writeNote(note)), {
    'WARC-Target-URI': capture.url,
    ...marksOf(capture),
    'WARC-Concurrent-To': capture.recordId,
    'Content-Type': warcFields.type,
  });
}

/**
 * Notes which values of a page's requests came from chance, the clock or the window, so that replay can match them.
 * Returns whether there were any.
 */
export async function writeVolatileNotes(
  { archive, writer }: CrawlContext,
  page: Capture,
  visit: Visit,
  markup: Reference[],
): Promise<boolean> {
  const documents = grouped(visit.views, (view) => (view.isFrame && webTarget(view.url)) || withoutFragment(page.url));
  const finders = [...documents].map(([url, views]) => ({
    url,
    find: volatileFinder(views.map(({ readings }) => readings)),
  }));
  const records = new Map<number, NewRecord>();
  let searched = 0;
  for (const request of composedRequests(visit, markup)) {
    const { url, method, fields, body } = request;
    const text = requestText(request);
    searched += text.length;
    if (searched > MAX_SEARCHED) break;
    const notes = finders.map(({ url: via, find }) => ({ via, values: find(text) }));
    const [note] = notes.sort((one, other) => other.values.length - one.values.length);
    if (!note?.values.length) continue;
    // A request whose body was redacted has another key, so no secret is noted.
    const [capture] = archive.captures.inCrawl(page.crawl, url, requestKey(method, fields.get('content-type'), body));
    // A router may have changed the page's address by then, which only a request to its own origin shows.
    const isSentFromHere = fields.get('referer') === capture?.referrer && capture?.referrer?.match(/^.+?\/\/.+?\/./);
    const via = isSentFromHere ? fields.get('referer') : undefined;
    if (capture) records.set(capture.id, noteRecord(capture, { ...note, via: via ?? note.via }));
  }
  if (records.size > 0) await writer.write([...records.values()]);
  return records.size > 0;
}
