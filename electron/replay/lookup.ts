import { nearKey } from '../../shared/url/near-key.ts';
import type { Capture } from '../archive/capture.ts';
import type { CaptureIndex } from '../archive/tables/capture-index.ts';
import type { WebRequest } from '../capture/network/upstream.ts';
import { isRedirect } from '../warc/http-head.ts';
import { matchesVariant, requestKey } from '../warc/request-key.ts';

export const VISIT_MS = 10_000;

export interface Found {
  capture: Capture;
  /** `near`: the address differs in scheme, `www.`, session ID, cache buster or the order of its parameters. */
  match: 'exact' | 'near';
}

/** Whether a capture may be shown. */
export type CaptureRule = (capture: Capture) => boolean;

export const isKept: CaptureRule = ({ withdrawn }) => !withdrawn;

/** Sorts by the first score in which two captures differ, the lowest first. */
function best(captures: Capture[], scores: (capture: Capture) => number[]): Capture | undefined {
  const scored = captures.map((capture) => ({ capture, scores: scores(capture) }));
  const compare = (one: number[], other: number[]) =>
    one.map((score, at) => score - (other[at] ?? 0)).find(Boolean) ?? 0;
  return scored.sort((one, other) => compare(one.scores, other.scores))[0]?.capture;
}

function choose(captures: Capture[], request: WebRequest, time: number): Capture | undefined {
  // An answer that is cut short, or says "try again", is shown only if there is no other.
  const isFaulty = ({ truncated, status }: Capture) =>
    Number(Boolean(truncated) || status === 429 || (status ?? 0) >= 500);
  const nearest = best(captures, (capture) => [isFaulty(capture), Math.abs(capture.time - time)]);
  // An imported file may hold the captures of years.
  const isSameVisit = ({ crawl, stated, time }: Capture) =>
    crawl === nearest?.crawl && (!stated || Math.abs(time - nearest.time) < VISIT_MS);
  // Within one crawl an address is asked for again only after a refusal or a cookie gate, or in another form.
  return best(captures.filter(isSameVisit), (capture) => [
    isFaulty(capture),
    Math.floor((capture.status ?? 200) / 100),
    Number(capture.status === 206),
    Number(!matchesVariant(capture.variant, capture.url, request.fields.without(/^origin$/))),
    Number(request.fields.get('accept')?.startsWith('text/html') && capture.mime !== 'text/html') || 0,
    capture.stated ? Math.abs(capture.time - time) : 0,
    -capture.id,
  ]);
}

/** The capture that answers a request at a moment. Another address never stands in, unless it names the same thing. */
export function findCapture(
  index: CaptureIndex,
  request: WebRequest,
  time: number,
  allows: CaptureRule = isKept,
): Found | undefined {
  const { url, method, fields, body } = request;
  const keys = [requestKey(method, fields.get('content-type'), body), ...(method === 'HEAD' ? [''] : [])];
  const stored = keys.flatMap((key) => index.near(url, key));
  const candidates = stored.filter(allows);
  const exact = choose(
    candidates.filter((capture) => capture.url === url),
    request,
    time,
  );
  if (exact) return { capture: exact, match: 'exact' };
  // No twin stands in for what is withheld.
  if (stored.some((capture) => capture.url === url)) return undefined;

  // A twin's redirect most likely leads to the very address that is missing.
  const twins = candidates.filter((capture) => {
    return !isRedirect(capture.status ?? 0) && nearKey(capture.url, capture.time) === nearKey(url, capture.time);
  });
  const near = choose(twins, request, time);
  return near && { capture: near, match: 'near' };
}
