import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { keepForCatalog } from '../archive/document-source.ts';
import { Block, MEMORY_LIMIT } from '../warc/block.ts';
import { collect } from '../warc/content-coding.ts';
import { type HttpHead, serializeHead, statusOf } from '../warc/http-head.ts';
import { JSON_METADATA, pixelRatioMetadata } from '../warc/pixel-ratio.ts';
import { type NewRecord, newRecord } from '../warc/record.ts';
import { requestKey, variantOf } from '../warc/request-key.ts';
import { ROUTE } from '../warc/route.ts';
import type { WarcWriter } from '../warc/writer.ts';
import type { FetchFailure } from './network/failure.ts';
import type { LiveResponse } from './network/upstream.ts';
import { type Originals, revisitOf, type Validated } from './originals.ts';
import { type ReceiveOptions, receive } from './receive.ts';
import { redactRequest, redactResponse } from './redaction.ts';

/** Holds a response that is in the archive. */
export interface Exchange {
  capture: Capture;
  head: HttpHead;
  /** The payload is still in its Content-Encoding. It is absent if it must be read from the WARC. */
  payload?: Buffer;
  /** This says why the body was cut short, unless that was intended. */
  failure?: FetchFailure;
}

/** Reads a stored response. Set-Cookie is left out, since the jar may hold newer values by now. */
export function storedExchange(archive: Archive, capture: Capture): Promise<Exchange> {
  return archive.open(capture, async ({ http, payload }) => {
    if (!http) throw new Error(`The record of ${capture.url} holds no HTTP answer.`);
    const head = { ...http, fields: http.fields.without(/^set-cookie$/) };
    return { capture, head, payload: capture.size <= MEMORY_LIMIT ? await collect(payload, Infinity) : undefined };
  });
}

export interface RecordOptions extends ReceiveOptions {
  secrecy: { isRestricted: boolean; isSignedIn: boolean; isLogIn: boolean };
  /** This is true for the crawler's own request for a page, which follows from the warcinfo and the page's metadata. */
  isPage?: boolean;
  /** This is set if the request was conditional. */
  validated?: Validated;
}

/** Writes each response, with its request, to the WARCs of a crawl or harvest. */
export class Recorder {
  constructor(
    private readonly archive: Archive,
    private readonly crawl: string,
    private readonly writer: WarcWriter,
    private readonly originals: Originals,
  ) {}

  async record(
    { request, time, reach, head, body, protocol, ip }: LiveResponse,
    options: RecordOptions,
  ): Promise<Exchange> {
    const url = new URL(request.url);
    const { isRestricted, isSignedIn, isLogIn } = options.secrecy;
    const stored = isSignedIn ? redactResponse(head) : { kept: head, removed: [] };
    const block = new Block(serializeHead(stored.kept), this.archive.paths.downloads);
    try {
      const { truncated, failure } = await receive(body, head, block, url, options);
      const common = {
        'WARC-Target-URI': request.url,
        'WARC-IP-Address': ip,
        'WARC-Protocol': protocol === 'h2' ? protocol : undefined,
        'Stillweb-Access': isRestricted ? 'restricted' : undefined,
      };
      const unverified = url.protocol === 'https:' && !reach.verifyCertificate;
      const fields = {
        ...common,
        'Content-Type': 'application/http; msgtype=response',
        'WARC-Truncated': truncated,
        [JSON_METADATA]: pixelRatioMetadata(head.fields),
        'Stillweb-Certificate': unverified ? 'not-verified' : undefined,
        'Stillweb-Removed-Fields': stored.removed.join(', ') || undefined,
      };
      const unmodified = statusOf(head) === 304 ? options.validated?.original : undefined;
      const original =
        unmodified ?? (truncated ? undefined : await this.originals.find(request.url, block, isRestricted));
      const responseRecord = original
        ? revisitOf(original, time, block.head, fields, unmodified && 'server-not-modified')
        : newRecord('response', time, block, fields);

      const { kept, removed } = redactRequest(request, isSignedIn, isLogIn);
      const line = `${kept.method} ${url.pathname}${url.search} HTTP/1.1`;
      const requestRecord = newRecord(
        'request',
        time,
        Block.of(kept.body ?? Buffer.alloc(0), serializeHead({ line, fields: kept.fields })),
        {
          ...common,
          'Content-Type': 'application/http; msgtype=request',
          'WARC-Concurrent-To': responseRecord.fields.get('warc-record-id'),
          'Stillweb-Removed-Fields': removed.join(', ') || undefined,
        },
      );
      // The request for an unchanged page would be a quarter of what a repeat stores, and says nothing of its own.
      const isImplied =
        options.isPage &&
        original &&
        !unmodified &&
        !isSignedIn &&
        statusOf(head) === 200 &&
        variantOf(request.url, kept.fields, head.fields.all('vary')) === '{}';
      await this.writer.write(isImplied ? [responseRecord] : [requestRecord, responseRecord]);

      const capture = this.archive.captures
        .inCrawl(this.crawl, request.url, requestKey(kept.method, kept.fields.get('content-type'), kept.body))
        .find(({ recordId }) => recordId === responseRecord.fields.get('warc-record-id'));
      if (!capture) throw new Error(`The record of ${request.url} was written but not indexed.`);
      if (unmodified) return await storedExchange(this.archive, capture);
      const payload = block.inMemory();
      keepForCatalog(capture, head.fields, payload);
      return { capture, head, payload, failure };
    } finally {
      await block.discard();
    }
  }
}

/** Builds the record of a route: a revisit of its document, with the same time. */
export async function routeRecord(archive: Archive, document: Capture, url: string): Promise<NewRecord> {
  const { head } = await storedExchange(archive, document);
  const original = document.type === 'revisit' ? archive.captures.originalOf(document) : document;
  return revisitOf(original ?? document, document.time, serializeHead(head), {
    'WARC-Target-URI': url,
    'Content-Type': 'application/http; msgtype=response',
    'Stillweb-Access': document.restricted ? 'restricted' : undefined,
    [ROUTE]: 'true',
  });
}
