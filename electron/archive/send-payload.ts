import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { MAX_PLAYLIST_BYTES, mayBePlaylist, narrowPlaylist } from '../streaming/playlist.ts';
import { type Bytes, codingsOf, collect, decoded } from '../warc/content-coding.ts';
import type { Fields } from '../warc/http-head.ts';
import type { OpenedRecord } from '../warc/reader.ts';
import { partFor, sendableFields } from './byte-range.ts';
import type { Capture } from './capture.ts';

interface Stored {
  capture: Capture;
  fields: Fields;
  payload: Bytes;
  decode?: boolean;
}

async function* slice(bytes: Bytes, start: number, size: number): AsyncGenerator<Uint8Array> {
  let position = 0;
  for await (const chunk of bytes) {
    if (position + chunk.length > start) yield chunk.subarray(Math.max(0, start - position), start + size - position);
    position += chunk.length;
    if (position >= start + size) return;
  }
}

/** Returns a payload as a browser gets it. Its size is unknown while it is being decoded. */
export async function preparePayload({ capture, fields, payload, decode }: Stored) {
  const [codings, plain] = [codingsOf(fields), fields.without(/^content-encoding$/)];
  if (mayBePlaylist(capture.url, capture.mime) && capture.size < MAX_PLAYLIST_BYTES) {
    const playlist = narrowPlaylist(await collect(decoded(payload, codings), MAX_PLAYLIST_BYTES));
    return { payload: [playlist] as Bytes, size: playlist.length, fields: plain };
  }
  if (decode && codings.length > 0) return { payload: decoded(payload, codings), size: undefined, fields: plain };
  return { payload, size: capture.size, fields };
}

/** Sends a browser a stored payload, or the range of it that was asked for. */
export async function sendPayload(
  response: ServerResponse,
  stored: Stored & Pick<OpenedRecord, 'payloadFrom'> & { status: number; range: string | undefined },
): Promise<void> {
  let { payload, size, fields } = await preparePayload(stored);
  let { status } = stored;
  if (status === 200 && size !== undefined && codingsOf(fields).length === 0) {
    const part = partFor(stored.range, size);
    [status, size, fields] = [part.status, part.size, fields.with(part.fields)];
    const rest = status === 206 && payload === stored.payload ? await stored.payloadFrom?.(part.start) : undefined;
    if (status === 206) payload = rest ? slice(rest, 0, size) : slice(payload, part.start, size);
    else if (status === 416) payload = [];
  }
  response.writeHead(status, sendableFields(fields, size).flat());
  if (Array.isArray(payload)) response.end(payload[0]);
  else await pipeline(payload, response);
}
