// Reads HTTP messages as other programs store them: with their chunk framing or without, decoded or not.
import { isUtf8 } from 'node:buffer';
import { brotliDecompressSync, constants } from 'node:zlib';
import { codeOf } from '../../../shared/problem.ts';
import { readHead } from '../../warc/framing.ts';
import { type Field, Fields, type HttpHead, parseHead } from '../../warc/http-head.ts';
import { chunksOf, partOf, type Span, textAt } from '../../warc/span.ts';

const MAX_HEAD_BYTES = 250_000;
const MAX_INTERIMS = 5;
const SAMPLE_BYTES = 1024;
const STATUS_LINE = /^(?:HTTP\/[\d.]+|HTTP|ICY) +([1-9]\d\d)\b/i;
const REQUEST_LINE = /^[A-Z-]+ \S/;

export interface Message {
  head: HttpHead;
  /** The body is as it was stored, with any chunk framing. */
  body: Span;
  /** Yields the body without chunk framing. */
  payload(): AsyncGenerator<Buffer, void>;
  isCutShort: boolean;
}

/** Reads the head, which may be all that the block holds and then may lack its blank line. */
async function readHttpHead(block: Span) {
  const parse = (bytes: Buffer) => parseHead(bytes, { isLenient: true });
  const parsed = await readHead(block, 0, MAX_HEAD_BYTES, parse);
  if (parsed || block.size >= MAX_HEAD_BYTES) return parsed;
  return parse(Buffer.from(`${(await textAt(block, 0, block.size)).trimEnd()}\n\n`, 'latin1'));
}

/** Yields the chunks' contents, and returns how they end. */
async function* chunksIn(body: Span): AsyncGenerator<Span, 'whole' | 'cutShort' | 'notChunked'> {
  for (let at = 0; ; ) {
    const text = await textAt(body, at, 256);
    const [line, size] =
      text.match(at === 0 ? /^([\da-f]{1,16}) *(?:;.*)?\r\n/i : /^\r?\n([\da-f]{1,16}) *(?:;.*)?\r?\n/i) ?? [];
    if (!line || !size) return at > 0 && /^[\r\n\da-f]*$/i.test(text) ? 'cutShort' : 'notChunked';
    const start = at + line.length;
    at = start + Number.parseInt(size, 16);
    if (at === start) return 'whole';
    yield partOf(body, start, Math.min(at, body.size));
  }
}

async function framingOf(body: Span) {
  const chunks = chunksIn(body);
  for (;;) {
    const next = await chunks.next();
    if (next.done) return next.value;
  }
}

function readsAsBrotli(sample: Buffer): boolean {
  if (sample.length > 8 && isUtf8(sample.subarray(0, 64)) && !/[\0-\x08\x0e-\x1f]/.test(sample.toString('latin1')))
    return false;
  try {
    brotliDecompressSync(sample, { finishFlush: constants.BROTLI_OPERATION_FLUSH, maxOutputLength: 1 << 16 });
    return true;
  } catch (error) {
    return codeOf(error) === 'ERR_BUFFER_TOO_LARGE';
  }
}

/** Programs that record in a browser get the body decoded, and some keep the field that says otherwise. */
function isStillCoded(coding: string, sample: Buffer): boolean {
  if (sample.length === 0) return true;
  if (/gzip$/i.test(coding)) return sample[0] === 0x1f;
  if (/zstd$/i.test(coding)) return sample[0] === 0x28 && sample[1] === 0xb5;
  if (/deflate$/i.test(coding)) return /[\0-\x08\x0e-\x1f\x80-\xff]/.test(sample.toString('latin1', 0, 32));
  return !/br$/i.test(coding) || readsAsBrotli(sample);
}

/** Returns undefined if the block is no such message. Fields that no longer apply are renamed. */
export async function readMessage(
  block: Span,
  kind: 'request' | 'response',
  interims = 0,
): Promise<Message | undefined> {
  const found = await readHttpHead(block);
  const first = found?.head.line ?? '';
  if (!found || !(kind === 'request' ? REQUEST_LINE : STATUS_LINE).test(first)) return undefined;
  const body = partOf(block, found.length);
  const isInterim = /^10[023]$/.test(first.match(STATUS_LINE)?.[1] ?? '');
  const final = isInterim && interims < MAX_INTERIMS && (await readMessage(body, kind, interims + 1));
  if (final) return final;

  const { fields } = found.head;
  const framing = /chunked/i.test(fields.get('transfer-encoding') ?? '') ? await framingOf(body) : 'notChunked';
  async function* payload() {
    if (framing === 'notChunked') return yield* chunksOf(body);
    for await (const chunk of chunksIn(body)) yield* chunksOf(chunk);
  }
  const sample = ((await payload().next()).value ?? Buffer.alloc(0)).subarray(0, SAMPLE_BYTES);
  const list = fields.list.map(([name, value]): Field => {
    const isObsolete =
      /^transfer-encoding$/i.test(name) || (/^content-encoding$/i.test(name) && !isStillCoded(value.trim(), sample));
    return [isObsolete ? `X-Archive-Orig-${name}` : name, value];
  });
  const line = first.replace(/ +/, ' ');
  return { head: { line, fields: new Fields(list) }, body, payload, isCutShort: framing === 'cutShort' };
}
