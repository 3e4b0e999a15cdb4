import { nearKey } from '../../shared/url/near-key.ts';
import type { Archive } from '../archive/archive.ts';
import { type Capture, sequenceTime } from '../archive/capture.ts';
import type { WebRequest } from '../capture/network/upstream.ts';
import { Fields, isRedirect } from '../warc/http-head.ts';
import { languageDistance, matchesButForLanguage, requestKey } from '../warc/request-key.ts';
import type { CaptureLookup } from './source.ts';

export const VISIT_MS = 10_000;
/** A time that is this much later than every capture asks for the latest one, and not for a part of some page. */
const LONG_AFTER_MS = 86_400_000;

/** Decides whether a capture may be shown. */
export type CaptureRule = (capture: Capture) => boolean;

export const isKept: CaptureRule = ({ withdrawn }) => !withdrawn;

/** Returns the capture with the lowest scores, which are compared in order. */
function best(captures: Capture[], scores: (capture: Capture) => number[]): Capture | undefined {
  const scored = captures.map((capture) => ({ capture, scores: scores(capture) }));
  const compare = (one: number[], other: number[]) =>
    one.map((score, at) => score - (other[at] ?? 0)).find(Boolean) ?? 0;
  return scored.sort((one, other) => compare(one.scores, other.scores))[0]?.capture;
}

/** Leaves out damaged captures if a sound one is left. A missing file may come back, so nothing is shown in its place. */
export function preferSound(index: CaptureLookup, captures: Capture[]): Capture[] {
  const sound = captures.filter((capture) => {
    const loss = index.lossOf(capture);
    return !loss || index.damage.isShort(loss.warc);
  });
  return sound.length > 0 ? sound : captures;
}

/** A response that is truncated, or says "try again", is shown only if there is no other. */
function isFaulty({ truncated, status }: Capture): boolean {
  return Boolean(truncated) || status === 429 || (status ?? 0) >= 500;
}

/** Chooses among the captures that could answer a request. */
export function choose(
  index: CaptureLookup,
  stored: Capture[],
  request: WebRequest,
  time: number,
): Capture | undefined {
  const captures = preferSound(index, stored);
  const wantsLatest = captures.every((capture) => time - capture.time > LONG_AFTER_MS);
  const distance = (capture: Capture) => (wantsLatest ? -sequenceTime(capture) : Math.abs(capture.time - time));
  const nearest = best(captures, (capture) => [Number(isFaulty(capture)), distance(capture)]);
  if (!nearest || captures.length === 1) return nearest;
  // An imported file may hold the captures of years, and a patch mends only those that failed.
  const patches = nearest.stated && (nearest.status ?? 0) < 400 ? [] : index.patchesOf(nearest.crawl);
  const isSameVisit = ({ crawl, stated, time }: Capture) =>
    crawl === nearest.crawl ? !stated || Math.abs(time - nearest.time) < VISIT_MS : patches.includes(crawl ?? '');
  // Within one crawl an address is fetched again only after a failure or a cookie gate, or as another variant.
  return best(captures.filter(isSameVisit), (capture) => [
    Number(isFaulty(capture)),
    Number(index.lossOf(capture) !== undefined),
    Math.floor((capture.status ?? 200) / 100),
    Number(capture.status === 206),
    Number(!matchesButForLanguage(capture.variant, capture.url, request.fields.without(/^origin$/))),
    languageDistance(capture.variant, request.fields),
    Number(request.fields.get('accept')?.startsWith('text/html') && capture.mime !== 'text/html') || 0,
    capture.stated ? Math.abs(capture.time - time) : 0,
    -capture.id,
  ]);
}

/** Finds the capture for a request at a given time. Another address is used only if it has the same near key. */
export function findCapture(
  index: CaptureLookup,
  request: WebRequest,
  time: number,
  allows: CaptureRule = isKept,
): Capture | undefined {
  const { url, method, fields, body } = request;
  const keys = [requestKey(method, fields.get('content-type'), body), ...(method === 'HEAD' ? [''] : [])];
  const stored = keys.flatMap((key) => index.near(url, key));
  const candidates = stored.filter(allows);
  const exact = choose(
    index,
    candidates.filter((capture) => capture.url === url),
    request,
    time,
  );
  if (exact) return exact;
  // A near match never replaces a capture that is withheld.
  if (stored.some((capture) => capture.url === url)) return undefined;

  // A near match's redirect most likely leads to the very address that is missing.
  const nearMatches = candidates.filter((capture) => {
    return !isRedirect(capture.status ?? 0) && nearKey(capture.url, capture.time) === nearKey(url, capture.time);
  });
  return choose(index, nearMatches, request, time);
}

/** Tells whether replay answers a capture's own request, at its own time, with another capture: a later, better try. */
export function isSuperseded({ captures, pages }: Archive, capture: Capture, allows: CaptureRule): boolean {
  const { id, url, crawl, requestKey: key, variant, time } = capture;
  const tries = isFaulty(capture)
    ? captures.at(url)
    : [crawl, ...captures.patchesOf(crawl)].flatMap((one) => captures.inCrawl(one, url, key));
  const rivals = tries.filter((other) => other.requestKey === key && other.original !== 0 && allows(other));
  if (rivals.length < 2) return false;
  const isPage = pages.find(url, crawl)?.capture === id;
  const fields = Fields.of({ ...(isPage && { accept: 'text/html' }), ...JSON.parse(variant) });
  return (choose(captures, rivals, { url, method: 'GET', fields }, time)?.id ?? id) !== id;
}
