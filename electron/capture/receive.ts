// Reads a response's body to its end, or finds out why it was cut short.
import type { Block } from '../warc/block.ts';
import { codingsOf, reachesEnd } from '../warc/content-coding.ts';
import { type HttpHead, mimeOf, statusOf } from '../warc/http-head.ts';
import type { ResponseBody } from './network/connection.ts';
import { describeFailure, FetchFailure } from './network/failure.ts';

const LIVE_STREAM_MS = 2000;
const UNSIZED_MEDIA_MS = 600_000;
const MAX_UNSIZED_BYTES = 8_000_000_000;
const PAGE_END = /<\/html>\s*(?:<!--[^>]*-->\s*)*$/i;
const PAGE_END_BYTES = 1024;

export interface ReceiveOptions {
  signal: AbortSignal;
  /** Receives the size as it is declared and as it grows. It throws to leave the file out. */
  onSize(head: HttpHead, size: number): void;
  /** A body of unknown length is followed for `ms` more once `signal` says that nobody waits for it. */
  linger?: { signal: AbortSignal; ms: number };
}

/** Returns the time limit for a body that may never end. */
function timeLimitOf({ fields }: HttpHead): number | undefined {
  const mime = mimeOf(fields.get('content-type')) ?? '';
  const isRadio = fields.list.some(([name]) => /^icy-/i.test(name));
  if (isRadio || mime === 'text/event-stream' || mime === 'multipart/x-mixed-replace') return LIVE_STREAM_MS;
  return /^(?:audio|video)\//.test(mime) ? UNSIZED_MEDIA_MS : undefined;
}

function cutShort(url: URL): FetchFailure {
  return new FetchFailure('broken', { code: 'partialBody', host: url.host });
}

/** A body that ended in good order may still be a range that nobody asked for, or half of a gzip stream. */
async function isCutShort(head: HttpHead, block: Block): Promise<boolean> {
  const { fields } = head;
  if (statusOf(head) === 206)
    return fields.get('content-range') !== `bytes 0-${block.payloadSize - 1}/${block.payloadSize}`;
  const isDelimited = fields.get('content-length') ?? fields.get('x-archive-orig-transfer-encoding');
  const coding = codingsOf(fields).at(-1);
  return !isDelimited && coding !== undefined && (await reachesEnd(block.payload(), coding)) === false;
}

/** A body that ended before its announced end is whole if its compression or its markup says so. */
async function showsItsEnd({ fields }: HttpHead, block: Block): Promise<boolean> {
  const coding = codingsOf(fields).at(-1);
  if (coding !== undefined) return (await reachesEnd(block.payload(), coding)) === true;
  const isPage = (mimeOf(fields.get('content-type')) ?? 'text/html').includes('html');
  return isPage && PAGE_END.test(block.inMemory()?.subarray(-PAGE_END_BYTES).toString('latin1') ?? '');
}

export async function receive(
  response: ResponseBody,
  head: HttpHead,
  block: Block,
  url: URL,
  options: ReceiveOptions,
): Promise<{ truncated?: string; failure?: FetchFailure }> {
  const { signal, linger } = options;
  options.onSize(head, Number(head.fields.get('content-length') ?? 0));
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

  const chunks = response[Symbol.asyncIterator]();
  try {
    while (isSized || block.payloadSize < MAX_UNSIZED_BYTES) {
      // Only the network's errors mark the record. The disk's stop the crawl.
      const next = await chunks.next().catch((error: unknown) => describeFailure(error, url, undefined));
      if (cut) return { truncated: cut };
      if (next instanceof FetchFailure) {
        signal.throwIfAborted();
        if (response.isUnconfirmed && (await showsItsEnd(head, block))) return {};
        return { truncated: next.kind === 'stalled' ? 'time' : 'disconnect', failure: next };
      }
      if (next.done && response.truncated) return { truncated: response.truncated };
      if (next.done) return (await isCutShort(head, block)) ? { truncated: 'unspecified', failure: cutShort(url) } : {};
      await block.append(next.value);
      if (!isSized) options.onSize(head, block.payloadSize);
    }
    return { truncated: 'length' };
  } finally {
    for (const timer of timers) clearTimeout(timer);
    linger?.signal.removeEventListener('abort', onAbandoned);
  }
}
