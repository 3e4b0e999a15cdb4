import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Capture } from '../../../archive/capture.ts';
import { sendPayload } from '../../../archive/send-payload.ts';
import { SHOWABLE } from '../../../replay/answers.ts';
import { Fields, redirectTarget } from '../../../warc/http-head.ts';
import { replayUrl, type Site } from '../site.ts';

/** No script runs, and nothing loads but what a relative address finds in this archive. */
const POLICY = [
  'sandbox allow-downloads',
  "default-src 'none'",
  "img-src 'self' data:",
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self' data:",
  "media-src 'self'",
  "frame-src 'self'",
  "form-action 'none'",
].join('; ');

/** Sends a capture's own status and body to a program, or to a browser that cannot run the replay pane. */
export async function sendStoredBytes(
  { archive, base }: Site,
  capture: Capture,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  response.setHeader('Content-Security-Policy', POLICY);
  response.setHeader('X-DNS-Prefetch-Control', 'off');
  if (request.headers.range) await archive.records.checkForRange(capture);
  return archive.open(capture, ({ http, payload, payloadFrom }) => {
    const target = http && redirectTarget(http, capture.url);
    const stored = http?.fields ?? Fields.of({ 'Content-Type': capture.mime ?? undefined });
    const fields = stored.without(/^(?!content-(?:type|encoding|language)$|last-modified$)/).with({
      Location: target && replayUrl(base, { time: capture.time, url: target }),
      'Content-Disposition': target || SHOWABLE.test(capture.mime ?? 'text/html') ? undefined : 'attachment',
    });
    // A revisit with "not modified" comes with its original's body.
    const status = capture.status && capture.status >= 200 && capture.status !== 304 ? capture.status : 200;
    return sendPayload(response, {
      capture,
      status,
      fields,
      payload,
      payloadFrom,
      range: request.headers.range,
      decode: true,
    });
  });
}
