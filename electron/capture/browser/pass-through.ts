import type { ServerResponse } from 'node:http';
import { pipeline } from 'node:stream/promises';
import { statusOf } from '../../warc/http-head.ts';
import { FetchFailure } from '../network/failure.ts';
import type { Reach } from '../network/reach.ts';
import type { Upstream, WebRequest } from '../network/upstream.ts';

const NOT_PASSED = /^(?:connection|keep-alive|alt-svc|x-archive-orig-transfer-encoding)$/;

/** Serves a visible browser from the live site, under the same guards as a crawl, and records nothing. */
export async function passThrough(
  upstream: Upstream,
  reach: Reach,
  request: WebRequest,
  response: ServerResponse,
  signal: AbortSignal,
): Promise<void> {
  try {
    const { head, body } = await upstream.send(request, reach, signal);
    response.writeHead(statusOf(head), head.fields.without(NOT_PASSED).list.flat());
    await pipeline(body, response);
  } catch (error) {
    // The person at the window is told why the page does not come.
    if (error instanceof FetchFailure)
      response.writeHead(502, { 'Content-Type': 'text/plain; charset=utf-8' }).end(error.message);
  }
}
