import type { IncomingMessage } from 'node:http';
import type { Operator } from '../../shared/api/operator.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture-index.ts';
import { VERSION } from '../installation.ts';
import { Block, MEMORY_LIMIT } from '../warc/block.ts';
import { ACCEPTED_CODINGS, codingsOf, collect, endsEarly } from '../warc/content-coding.ts';
import { Fields, type HttpHead, mimeOf, serializeHead, statusOf } from '../warc/http-head.ts';
import { newRecord } from '../warc/record.ts';
import { requestKey } from '../warc/request-key.ts';
import type { WarcWriter } from '../warc/writer.ts';
import { describeFailure, FetchFailure } from './network/failure.ts';
import type { Reach } from './network/reach.ts';
import type { Upstream, WebRequest } from './network/upstream.ts';

export const USER_AGENT = `Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36 Stillweb/${VERSION}`;

/** Without these the server sends the whole body, whatever the browser had cached or wanted first. */
const NOT_FORWARDED = /^(?:host|connection|keep-alive|proxy-.*|te|upgrade|transfer-encoding|expect|range|if-.*)$/;
const SECRET = /^(?:cookie|authorization)$/;

const LIVE_STREAM_MS = 2000;
const UNSIZED_MEDIA_MS = 600_000;
const MAX_UNSIZED_BYTES = 8_000_000_000;

/** An answer that is in the archive. */
export interface Exchange {
  capture: Capture;
  head: HttpHead;
  /** Still in its Content-Encoding. Absent where it has to be read from the WARC. */
  payload?: Buffer;
  /** Why the body is not whole, if it should have been. */
  failure?: FetchFailure;
}

/** Reads an answer back. Its cookies went into the jar when it was new, and may have changed since. */
export function storedExchange(archive: Archive, capture: Capture): Promise<Exchange> {
  return archive.open(capture, async ({ http, payload }) => {
    if (!http) throw new Error(`The record of ${capture.url} holds no HTTP answer.`);
    const head = { ...http, fields: http.fields.without(/^set-cookie$/) };
    return { capture, head, payload: capture.size <= MEMORY_LIMIT ? await collect(payload, Infinity) : undefined };
  });
}

export interface RecordOptions {
  reach: Reach;
  signal: AbortSignal;
  onHead(head: HttpHead): void;
  /** How much longer a body of unknown length is followed once `signal` says that nobody waits for it. */
  linger?: { signal: AbortSignal; ms: number };
}

export function userAgent(operator: Operator | undefined): string {
  return operator?.url ? `${USER_AGENT} (+${operator.url})` : USER_AGENT;
}

/** The request as it goes out, alike for the browser and for plain fetches. */
export function outgoing(request: WebRequest, operator: Operator | undefined): WebRequest {
  const own = Fields.of({ Host: new URL(request.url).host, Connection: 'keep-alive' });
  const given = request.fields.without(NOT_FORWARDED).with({
    'User-Agent': userAgent(operator),
    From: operator?.email || undefined,
    'Accept-Encoding': ACCEPTED_CODINGS,
    'Content-Length': request.method === 'POST' ? String(request.body?.length ?? 0) : undefined,
  });
  return { ...request, fields: new Fields([...own.list, ...given.list]) };
}

/** Node has taken the chunk framing off the body, so the field that announces it is renamed. */
function headOf(response: IncomingMessage): HttpHead {
  const fields = Fields.fromRaw(response.rawHeaders).list.map(([name, value]): [string, string] => [
    /^transfer-encoding$/i.test(name) ? `X-Archive-Orig-${name}` : name,
    value,
  ]);
  const line = `HTTP/${response.httpVersion} ${response.statusCode} ${response.statusMessage}`;
  return { line, fields: new Fields(fields) };
}

/** How long a body that may never end is followed. */
function timeLimitOf({ fields }: HttpHead): number | undefined {
  const mime = mimeOf(fields.get('content-type')) ?? '';
  const isRadio = fields.list.some(([name]) => /^icy-/i.test(name));
  if (isRadio || mime === 'text/event-stream' || mime === 'multipart/x-mixed-replace') return LIVE_STREAM_MS;
  return /^(?:audio|video)\//.test(mime) ? UNSIZED_MEDIA_MS : undefined;
}

/** Sends requests and writes each, with its answer, to the crawl's WARCs. */
export class Recorder {
  constructor(
    private readonly archive: Archive,
    private readonly crawl: string,
    private readonly upstream: Upstream,
    private readonly writer: WarcWriter,
  ) {}

  async record(given: WebRequest, options: RecordOptions): Promise<Exchange> {
    const request = outgoing(given, this.upstream.network.operator);
    const url = new URL(request.url);
    const time = Date.now();
    const { response, ip } = await this.upstream.send(request, options.reach, options.signal);
    const head = headOf(response);
    const block = new Block(serializeHead(head), this.archive.paths.downloads);
    try {
      options.onHead(head);
      const { truncated, failure } = await receive(response, head, block, url, options);
      const common = { 'WARC-Target-URI': request.url, 'WARC-IP-Address': ip };
      const unverified = url.protocol === 'https:' && !options.reach.verifyCertificate;
      const answer = newRecord('response', time, block, {
        ...common,
        'Content-Type': 'application/http; msgtype=response',
        'WARC-Truncated': truncated,
        'Stillweb-Certificate': unverified ? 'not-verified' : undefined,
      });
      const removed = request.fields.list.map(([name]) => name).filter((name) => SECRET.test(name.toLowerCase()));
      const line = `${request.method} ${url.pathname}${url.search} HTTP/1.1`;
      const asked = Block.of(
        request.body ?? Buffer.alloc(0),
        serializeHead({ line, fields: request.fields.without(SECRET) }),
      );
      const question = newRecord('request', time, asked, {
        ...common,
        'Content-Type': 'application/http; msgtype=request',
        'WARC-Concurrent-To': answer.fields.get('warc-record-id'),
        'Stillweb-Removed-Fields': removed.join(', ') || undefined,
      });
      await this.writer.write([question, answer]);

      const key = requestKey(request.method, request.fields.get('content-type'), request.body);
      const capture = this.archive.captures
        .inCrawl(this.crawl, request.url, key)
        .find(({ recordId }) => recordId === answer.fields.get('warc-record-id'));
      if (!capture) throw new Error(`The record of ${request.url} was written but not indexed.`);
      return { capture, head, payload: block.inMemory(), failure };
    } finally {
      response.destroy();
      await block.discard();
    }
  }
}

function cutShort(url: URL): FetchFailure {
  return new FetchFailure('broken', `${url.host} sent only a part of the file. Try again later.`);
}

/** A body that ended in good order may still be a range that nobody asked for, or half of a gzip stream. */
async function isCutShort(head: HttpHead, block: Block): Promise<boolean> {
  const { fields } = head;
  if (statusOf(head) === 206)
    return fields.get('content-range') !== `bytes 0-${block.payloadSize - 1}/${block.payloadSize}`;
  const isDelimited = fields.get('content-length') ?? fields.get('x-archive-orig-transfer-encoding');
  return !isDelimited && block.payloadSize > 0 && endsEarly(block.payload(), codingsOf(fields).at(-1));
}

async function receive(
  response: IncomingMessage,
  head: HttpHead,
  block: Block,
  url: URL,
  { signal, linger }: RecordOptions,
): Promise<{ truncated?: string; failure?: FetchFailure }> {
  const isSized = head.fields.get('content-length') !== undefined;
  let cut: 'time' | 'length' | undefined;
  const timers: NodeJS.Timeout[] = [];
  const cutAfter = (ms: number | undefined) => {
    if (isSized || ms === undefined) return;
    timers.push(
      setTimeout(() => {
        cut = 'time';
        response.destroy();
      }, ms),
    );
  };
  const onAbandoned = () => cutAfter(linger?.ms);
  cutAfter(timeLimitOf(head));
  if (linger?.signal.aborted) onAbandoned();
  linger?.signal.addEventListener('abort', onAbandoned);

  const chunks = response[Symbol.asyncIterator]() as AsyncIterator<Buffer>;
  try {
    while (isSized || block.payloadSize < MAX_UNSIZED_BYTES) {
      // Only the network's errors mark the record. The disk's stop the crawl.
      const next = await chunks.next().catch((error: unknown) => describeFailure(error, url, undefined));
      if (cut) return { truncated: cut };
      if (next instanceof FetchFailure) {
        signal.throwIfAborted();
        return { truncated: next.kind === 'stalled' ? 'time' : 'disconnect', failure: next };
      }
      if (next.done) return (await isCutShort(head, block)) ? { truncated: 'unspecified', failure: cutShort(url) } : {};
      await block.append(next.value);
    }
    return { truncated: 'length' };
  } finally {
    for (const timer of timers) clearTimeout(timer);
    linger?.signal.removeEventListener('abort', onAbandoned);
  }
}
