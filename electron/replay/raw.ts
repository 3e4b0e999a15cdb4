// Serves captures to wabac's service worker, which rewrites them and hands them to the page.
import type { ServerResponse } from 'node:http';
import { toTimestamp } from '../../shared/url/timestamp.ts';
import type { Archive } from '../archive/archive.ts';
import type { Capture } from '../archive/capture.ts';
import { sendPayload } from '../archive/send-payload.ts';
import { LostContent } from '../archive/warc-damage.ts';
import type { WebRequest } from '../capture/network/upstream.ts';
import { type Fields, type HttpHead, redirectTarget } from '../warc/http-head.ts';
import { recordedPixelRatio } from '../warc/pixel-ratio.ts';
import { PIXEL_RATIO_FIELD, REPLAY_PREFIX } from './in-browser/paths.ts';
import type { Found } from './lookup.ts';
import { withEchoesReplaced } from './matching/echoes.ts';
import { fileNotice, lossNotice, missingNotice } from './notices.ts';

/** These fields would act on the replay origin, reach the network, or pose as our instructions to wabac. */
const WITHHELD =
  /^(?:set-cookie2?|clear-site-data|location|refresh|content-security-policy.*|x-frame-options|cross-origin-.*|access-control-.*|permissions-policy|feature-policy|document-.*|report-to|reporting-endpoints|nel|alt-svc|strict-transport-security|www-authenticate|service-worker-allowed|speculation-rules|x-dns-prefetch-control|x-orig-.*|x-redirect-.*|x-proxy-.*|memento-datetime|etag|expires|vary|content-disposition)$/;
/** A sandboxed frame can show these types. It has no plug-ins, and so no PDF viewer. */
export const SHOWABLE =
  /^(?:text\/(?:html|plain|css|xml|javascript)|application\/(?:xhtml\+xml|xml|json|javascript)|image\/(?!tiff|jp2)|(?:audio|video)\/(?:mp4|mpeg|webm|ogg|wav))/;

/** The service worker draws this type itself. */
const TIFF = 'image/tiff';

const LOST_STATUS = 503;

/** These headers protect anyone who opens the bytes other than through the service worker. */
export const INERT = { 'Content-Security-Policy': "sandbox; default-src 'none'", 'Cache-Control': 'no-store' };

export function wantsPage({ fields }: WebRequest): boolean {
  return fields.get('accept')?.startsWith('text/html') ?? false;
}

export function sendNotice(response: ServerResponse, status: number, html: string): void {
  response.writeHead(status, { ...INERT, 'Content-Type': 'text/html; charset=utf-8' }).end(html);
}

/** Rewrites the Refresh header's address, which wabac leaves as it is. */
function replayedRefresh(fields: Fields, url: string, timestamp: string): string | undefined {
  const [, delay, target] = fields.get('refresh')?.match(/^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i) ?? [];
  const resolved = target && URL.parse(target, url)?.href;
  return resolved ? `${delay}; url=${REPLAY_PREFIX}${timestamp}mp_/${resolved}` : undefined;
}

function fieldsFor(head: HttpHead, { capture, match }: Found, request: WebRequest): Fields {
  const timestamp = toTimestamp(capture.time);
  const cookies = head.fields.all('set-cookie').filter((cookie) => !/;\s*httponly/i.test(cookie));
  // A page's Link header is dropped because it preconnects. Others keep it, as scripts read it for paging.
  const kept = wantsPage(request) ? head.fields.without(/^link$/) : head.fields;
  return kept.without(WITHHELD).with({
    ...INERT,
    Refresh: replayedRefresh(head.fields, capture.url, timestamp),
    'X-Orig-Ts': timestamp,
    // fetch() would follow a redirect, and wabac replaces an error page with its own, so both travel on a 200.
    'X-Redirect-Status': capture.status === 200 ? undefined : String(capture.status),
    'X-Orig-Location': redirectTarget(head, capture.url),
    'X-Proxy-Set-Cookie': cookies.map((cookie) => cookie.split(';')[0]).join(',') || undefined,
    'X-Stillweb-Match': match,
  });
}

/**
 * Runs `send`, and says so if the capture's content is lost. Damage that has only just been found may leave another
 * version to be shown, so the client is then sent to `retryAt`.
 */
export async function sendUnlessLost(
  { captures }: Archive,
  capture: Capture,
  { response, retryAt, isForWabac }: { response: ServerResponse; retryAt: string; isForWabac?: boolean },
  send: () => Promise<void>,
): Promise<void> {
  const wasKnown = captures.lossOf(capture) !== undefined;
  try {
    await send();
  } catch (error) {
    if (!(error instanceof LostContent) || response.headersSent) throw error;
    response.removeHeader('Memento-Datetime');
    if (!wasKnown && captures.lossOf(capture)) response.writeHead(307, { ...INERT, Location: retryAt }).end();
    else {
      // wabac would replace an error page with its own, so for it the status travels on a 200.
      if (isForWabac) response.setHeader('X-Redirect-Status', LOST_STATUS);
      sendNotice(response, isForWabac ? 200 : LOST_STATUS, lossNotice(capture.url, error.message));
    }
  }
}

export async function sendRaw(
  archive: Archive,
  request: WebRequest,
  found: Found | undefined,
  response: ServerResponse,
): Promise<void> {
  if (!found && wantsPage(request)) return sendNotice(response, 404, missingNotice(request.url));
  if (!found) return void response.writeHead(404, { ...INERT, 'Content-Type': 'text/plain' }).end();
  const { capture } = found;
  const isFile = capture.status === 200 && !SHOWABLE.test(capture.mime ?? 'text/html') && capture.mime !== TIFF;
  if (wantsPage(request) && isFile && !archive.captures.lossOf(capture)) {
    return sendNotice(response, 200, fileNotice(capture));
  }
  const send = () => sendCapture(archive, request, found, response);
  return sendUnlessLost(archive, capture, { response, retryAt: response.req.url ?? '/', isForWabac: true }, send);
}

async function sendCapture(
  archive: Archive,
  request: WebRequest,
  found: Found,
  response: ServerResponse,
): Promise<void> {
  const { capture } = found;
  // wabac cuts a range that starts at 0 itself, and takes the length of what it gets for the whole.
  const range = capture.status === 200 ? request.fields.get('range')?.replace(/^bytes=0-.*/, '') : undefined;
  if (range) await archive.records.checkWhole(capture);
  const renamed = await withEchoesReplaced(archive, capture, request);
  await archive.open(capture, async ({ fields: recordFields, http, payload }) => {
    if (!http) throw new Error(`The record of ${capture.url} holds no HTTP answer.`);
    const ratio = { [PIXEL_RATIO_FIELD]: recordedPixelRatio(recordFields)?.toString() };
    const options = {
      capture,
      status: 200,
      fields: fieldsFor(http, found, request).with(ratio),
      payload,
      range,
      decode: true,
    };
    if (!renamed) return sendPayload(response, options);
    const fields = options.fields.without(/^content-encoding$/);
    return sendPayload(response, {
      ...options,
      fields,
      payload: [renamed],
      capture: { ...capture, size: renamed.length },
    });
  });
}
