// Sums up what a request brought, so that two visits can be compared.
import { hash } from 'node:crypto';
import { TRANSCRIPT_TYPE } from '../../../shared/websocket.ts';
import { isNavigation } from '../../capture/browser/proxy.ts';
import { isCachedByTab } from '../../capture/browser/respond-to-tab.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import type { Exchange } from '../../capture/recorder.ts';
import { redirectTarget } from '../../warc/http-head.ts';
import type { State } from '../frontier/entry.ts';

/** A browser acts on these header fields of a document or a part. */
const HEEDED =
  /^(?:content-(?:type|encoding|security-policy)|location|link|refresh|x-frame-options|x-content-type-options)$|^access-control-|^cross-origin-/;
/** A script may read any field of its own response. These speak only of the way that the response took. */
const OF_DELIVERY =
  /^(?:date|age|expires|etag|last-modified|connection|keep-alive|via|server|nel|alt-svc|content-length)$|cache|cookie|timing|timer|runtime|report|served|limit|-ray$|-id$|^x-archive-/;

export interface RequestResult {
  /** This is the same for two responses that a page cannot tell apart. */
  signature: string;
  /** This is true if the tab keeps the response for its later pages. */
  isCached?: boolean;
  isDocument?: boolean;
  redirectsTo?: string;
}

/** A request has no result if it was put off, or if its response is not known to be whole. */
export interface SentRequest {
  request: WebRequest;
  result: Promise<RequestResult | undefined>;
}

export function shortHashOf(value: unknown): string {
  return hash('sha256', JSON.stringify(value), 'base64').slice(0, 22);
}

export function signatureOf({ capture, head }: Pick<Exchange, 'capture' | 'head'>, isReadByScript = false): string {
  const counts = (name: string) => HEEDED.test(name) || (isReadByScript && !OF_DELIVERY.test(name));
  const fields = head.fields.list
    .map(([name, value]) => [name.toLowerCase(), value] as const)
    .filter(([name]) => counts(name));
  const lines = fields.map((field) => field.join(': ')).sort();
  return shortHashOf([capture.status, capture.digest, lines]);
}

/** `state` says why a request without a response was refused or failed. */
export function resultOf(request: WebRequest, state: State, exchange: Exchange | undefined): RequestResult | undefined {
  if (request.pageSocket) return undefined;
  if (!exchange) return { signature: state };
  const { capture, head } = exchange;
  if (capture.truncated || capture.mime === TRANSCRIPT_TYPE) return undefined;
  const isCached = isCachedByTab(request, capture);
  const redirectsTo = redirectTarget(head, capture.url);
  return {
    signature: signatureOf(exchange, !isCached && !isNavigation(request)),
    isCached,
    isDocument: isNavigation(request) && !redirectsTo && /html|xml/.test(capture.mime ?? 'html'),
    redirectsTo,
  };
}
