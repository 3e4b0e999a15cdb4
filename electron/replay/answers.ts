// Decides what the viewer is told of a capture. The engine and a published site's service worker both answer by this.
import type { ShownVersion } from '../../shared/api/replay-frame.ts';
import { isWebUrl } from '../../shared/url/address.ts';
import { fromTimestamp, toTimestamp } from '../../shared/url/timestamp.ts';
import type { Capture } from '../archive/capture.ts';
import type { WebRequest } from '../capture/network/upstream.ts';
import { Fields, type HttpHead, redirectTarget } from '../warc/http-head.ts';
import { recordedPixelRatio } from '../warc/pixel-ratio.ts';
import { PIXEL_RATIO_FIELD, REFRESH_FIELD } from './in-browser/paths.ts';

/** These fields would act on the replay origin, reach the network, or pose as our instructions to wabac. */
const WITHHELD =
  /^(?:set-cookie2?|clear-site-data|location|refresh|content-security-policy.*|x-frame-options|cross-origin-.*|access-control-.*|permissions-policy|feature-policy|document-.*|report-to|reporting-endpoints|nel|alt-svc|strict-transport-security|www-authenticate|service-worker-allowed|speculation-rules|x-dns-prefetch-control|x-orig-.*|x-redirect-.*|x-proxy-.*|x-stillweb-.*|memento-datetime|etag|expires|vary|content-disposition)$/;
/** A sandboxed frame can show these types. It has no plug-ins, and so no PDF viewer. */
export const SHOWABLE =
  /^(?:text\/(?:html|plain|css|xml|javascript)|application\/(?:xhtml\+xml|xml|json|javascript)|image\/(?!tiff|jp2)|(?:audio|video)\/(?:mp4|mpeg|webm|ogg|wav))/;

/** The service worker draws this type itself. */
const TIFF = 'image/tiff';

/** These headers protect anyone who opens the bytes other than through the service worker. */
export const INERT = { 'Content-Security-Policy': "sandbox; default-src 'none'", 'Cache-Control': 'no-store' };

export function wantsPage({ fields }: WebRequest): boolean {
  return fields.get('accept')?.startsWith('text/html') ?? false;
}

/** Reads `TIMESTAMP/URL`, as it stands in the paths of replay. */
export function parseDatedUrl(path: string): { time: number; url: string } | undefined {
  const [, timestamp, address] = path.match(/^(\d{0,17})(?:id_)?\/(.+)$/s) ?? [];
  const url = address === undefined ? null : URL.parse(address);
  if (!url || !isWebUrl(url)) return undefined;
  return { time: fromTimestamp(timestamp ?? ''), url: Object.assign(url, { hash: '' }).href };
}

/** Reads a path below the replay origin. `raw` is for wabac, `capture` for the frame's date, and `copy` for saving. */
export function parseRoute(path: string): { route: string; time: number; url: string } | undefined {
  const [, route = '', rest = ''] = path.match(/^(raw|capture|copy)\/(.*)$/s) ?? [];
  const wanted = parseDatedUrl(rest);
  return wanted && { route, ...wanted };
}

/** Tells whether a page was asked for, and the capture is a file that a frame cannot show. */
export function isUnshowable({ status, mime }: Capture, request: WebRequest): boolean {
  return wantsPage(request) && status === 200 && !SHOWABLE.test(mime ?? 'text/html') && mime !== TIFF;
}

/** wabac cuts a range that starts at 0 itself, and takes the length of what it gets for the whole. */
export function rangeFor({ status }: Capture, { fields }: WebRequest): string | undefined {
  return status === 200 ? fields.get('range')?.replace(/^bytes=0-.*/, '') : undefined;
}

function resolvedRefresh(fields: Fields, url: string): string | undefined {
  const [, delay, target] = fields.get('refresh')?.match(/^\s*([\d.]+)\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)/i) ?? [];
  const resolved = target && URL.parse(target, url)?.href;
  return resolved ? `${delay}; url=${resolved}` : undefined;
}

/** Returns the header with which a capture goes to wabac. `record` has the WARC record's own fields. */
export function rawFields(record: Fields, head: HttpHead, capture: Capture, request: WebRequest): Fields {
  const cookies = head.fields.all('set-cookie').filter((cookie) => !/;\s*httponly/i.test(cookie));
  // A page's Link header is dropped because it preconnects. Others keep it, as scripts read it for paging.
  const kept = wantsPage(request) ? head.fields.without(/^link$/) : head.fields;
  return kept.without(WITHHELD).with({
    ...INERT,
    [REFRESH_FIELD]: resolvedRefresh(head.fields, capture.url),
    [PIXEL_RATIO_FIELD]: recordedPixelRatio(record)?.toString(),
    'X-Orig-Ts': toTimestamp(capture.time),
    // fetch() would follow a redirect, and wabac replaces an error page with its own, so both travel on a 200.
    'X-Redirect-Status': capture.status === 200 ? undefined : String(capture.status),
    'X-Orig-Location': redirectTarget(head, capture.url),
    'X-Proxy-Set-Cookie': cookies.map((cookie) => cookie.split(';')[0]).join(',') || undefined,
  });
}

/** Returns the header with which a capture is saved as a file. */
export function copyFields(head: HttpHead | undefined, { url }: Capture): Fields {
  const sent = head?.fields.get('content-disposition')?.match(/filename\*?=.*/i)?.[0];
  const name = new URL(url).pathname.split('/').at(-1) || 'index.html';
  return (head?.fields ?? new Fields()).without(/^(?!content-(?:type|encoding)$)/).with({
    ...INERT,
    'Content-Disposition': `attachment; ${sent ?? `filename*=UTF-8''${name.replace(/[^\w.%-]/g, '_')}`}`,
  });
}

export function shownVersionOf(capture: Capture | undefined): ShownVersion {
  return {
    capturedAt: capture ? toTimestamp(capture.time) : null,
    cutShort: Boolean(capture?.truncated),
    isWithdrawn: capture?.withdrawn ? true : undefined,
  };
}

/** A replayed page may load only from its own origin. `limits` adds directives that depend on the host. */
export function replayPolicy(limits: string[]): string {
  return [
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: mediastream:",
    "object-src 'none'",
    ...limits,
  ].join('; ');
}

/** This page holds the captured one. Its addresses are relative, since replay may lie below a folder. */
export const FRAME_PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Replay</title>
<meta http-equiv="Content-Security-Policy" content="${replayPolicy([])}">
<style>html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0; background: white }</style>
<body><script src="frame.js"></script>`;
