import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import parseRange from 'range-parser';
import { MAX_PLAYLIST_BYTES, mayBePlaylist, narrowPlaylist } from '../streaming/playlist.ts';
import { codingsOf, collect, decoded } from '../warc/content-coding.ts';
import { type Fields, withPlainContentType } from '../warc/http-head.ts';
import type { Capture } from './capture.ts';

type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

const OF_THE_CONNECTION = /^(?:connection|keep-alive|transfer-encoding|trailer|upgrade|content-length|proxy-.*)$/;
const FIELD_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

async function* slice(bytes: Bytes, start: number, end: number): AsyncGenerator<Uint8Array> {
  let position = 0;
  for await (const chunk of bytes) {
    if (position + chunk.length > start) yield chunk.subarray(Math.max(0, start - position), end + 1 - position);
    position += chunk.length;
    if (position > end) return;
  }
}

/** Sends a browser a stored payload, or with the range of it that was asked for. */
export async function sendPayload(
  response: ServerResponse,
  stored: {
    capture: Capture;
    status: number;
    fields: Fields;
    payload: Bytes;
    range: string | undefined;
    decode?: boolean;
  },
): Promise<void> {
  const { capture, range } = stored;
  let { status, payload } = stored;
  let fields = withPlainContentType(stored.fields.without(OF_THE_CONNECTION));
  let size: number | undefined = capture.size;

  if (mayBePlaylist(capture.url, capture.mime) && size < MAX_PLAYLIST_BYTES) {
    const playlist = narrowPlaylist(await collect(decoded(payload, codingsOf(fields)), MAX_PLAYLIST_BYTES));
    [payload, size, fields] = [[playlist], playlist.length, fields.without(/^content-encoding$/)];
  } else if (stored.decode && codingsOf(fields).length > 0) {
    [payload, size, fields] = [decoded(payload, codingsOf(fields)), undefined, fields.without(/^content-encoding$/)];
  }

  const canSeek = status === 200 && size !== undefined && codingsOf(fields).length === 0;
  const ranges = range && canSeek ? parseRange(size ?? 0, range, { combine: true }) : undefined;
  const [wanted] = typeof ranges === 'object' && ranges.length === 1 ? ranges : [];
  if (canSeek) fields = fields.with({ 'Accept-Ranges': 'bytes' });
  if (wanted) {
    fields = fields.with({ 'Content-Range': `bytes ${wanted.start}-${wanted.end}/${size}` });
    [status, payload, size] = [206, slice(payload, wanted.start, wanted.end), wanted.end - wanted.start + 1];
  } else if (ranges === -1) {
    fields = fields.with({ 'Content-Range': `bytes */${size}` });
    [status, payload, size] = [416, [], 0];
  }

  const sendable = fields.with({ 'Content-Length': size?.toString() }).list.filter(([name]) => FIELD_NAME.test(name));
  response.writeHead(
    status,
    sendable.flatMap(([name, value]) => [name, value.replace(/[^\t -~\x80-\xff]/g, '')]),
  );
  if (Array.isArray(payload)) response.end(payload[0]);
  else await pipeline(payload, response);
}
