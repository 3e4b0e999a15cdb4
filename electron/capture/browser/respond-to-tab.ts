import type { ServerResponse } from 'node:http';
import { TRANSCRIPT_TYPE } from '../../../shared/websocket.ts';
import type { Archive } from '../../archive/archive.ts';
import type { Capture } from '../../archive/capture.ts';
import { sendPayload } from '../../archive/send-payload.ts';
import { Fields, statusOf } from '../../warc/http-head.ts';
import type { WebRequest } from '../network/upstream.ts';
import type { Exchange } from '../recorder.ts';
import { isNavigation } from './proxy.ts';

/** These would lead the tab around the proxy, or make it save a page rather than show it. */
const NOT_FOR_THE_TAB = /^(?:alt-svc|strict-transport-security|content-disposition|nel|report-to|reporting-endpoints)$/;
const MAX_TRANSCRIPT_BYTES = 100_000_000;
const PAGE_PARTS = /^(?:image|font)\/|css|script/;

/** A subresource is stored once in a crawl, so the tab may cache it. All else must pass the proxy each time. */
export function isCachedByTab(request: WebRequest, { status, mime, truncated }: Capture): boolean {
  return status === 200 && PAGE_PARTS.test(mime ?? '') && !isNavigation(request) && !truncated;
}

/** Hands a tab what is stored. The archive keeps the fields as sent; only the tab's copy is changed. */
export async function respondToTab(
  archive: Archive,
  request: WebRequest,
  response: ServerResponse,
  { capture, head, payload }: Exchange,
  changes: { fields?: Record<string, string | undefined>; decode?: boolean } = {},
): Promise<void> {
  if (request.pageSocket && capture.mime === TRANSCRIPT_TYPE) {
    return request.pageSocket.playBack(await archive.content(capture, MAX_TRANSCRIPT_BYTES));
  }
  const status = statusOf(head);
  const kept = head.fields.without(NOT_FOR_THE_TAB).list.map(([name, value]): [string, string] => {
    return [name, /^content-security-policy$/i.test(name) ? value.replace(/\bsandbox\b[^;]*/gi, '') : value];
  });
  const fields = new Fields(kept).with({
    'Cache-Control': isCachedByTab(request, capture) ? 'max-age=86400' : 'no-store',
    Pragma: undefined,
    Age: undefined,
    Date: undefined,
    ...changes.fields,
  });
  const stored = { capture, status, fields, range: request.fields.get('range'), decode: changes.decode };
  if (payload) await sendPayload(response, { ...stored, payload: [payload] });
  else await archive.open(capture, (record) => sendPayload(response, { ...stored, payload: record.payload }));
}
