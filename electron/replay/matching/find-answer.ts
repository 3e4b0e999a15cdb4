// Finds the answer to a page's request, also if that holds another random value, time or window than at capture.
import { withoutFragment } from '../../../shared/url/address.ts';
import type { Capture } from '../../archive/capture.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { requestKey } from '../../warc/request-key.ts';
import { MAX_BODY_BYTES, requestText, type VolatileNote } from '../../warc/volatile-values.ts';
import { type CaptureRule, choose, findCapture, isKept } from '../lookup.ts';
import type { ReplaySource } from '../source.ts';
import { volatileValuesIn } from './captured-request.ts';
import { choosesContent } from './content-choice.ts';
import { followsClock, substitutionsIn } from './substitutions.ts';

/** A request is compared with this many captured ones, of which fewer may need their body read. */
const MAX_COMPARED = { GET: 500, other: 60 };

interface Candidate {
  capture: Capture;
  notes: VolatileNote[];
}

/** The viewer's service worker passes the true address of the page in a field of its own. */
function referrerOf({ fields }: WebRequest): string | null {
  const stated = URL.parse(fields.get('x-proxy-referer') ?? fields.get('referer') ?? '');
  return stated && withoutFragment(stated.href);
}

/** Returns the captures of the requests that the asking page made, those nearest to `time` first. */
async function candidatesFor({ captures }: ReplaySource, request: WebRequest, time: number): Promise<Candidate[]> {
  const { origin, pathname } = new URL(request.url);
  const page = referrerOf(request);
  const site = page && `${new URL(page).origin}/`;
  const isCrossOrigin = site !== `${origin}/`;
  // A browser tells another origin only from which site a request comes, so no more than that can count.
  const isAnyPage = page === null || (isCrossOrigin && page === site);
  const nearest = { time, limit: MAX_COMPARED.GET };
  const all = [
    ...(page ? await captures.volatileFrom(origin, { url: page, isPrefix: isAnyPage }, nearest) : []),
    ...(await captures.ofPathFrom(origin + pathname, [page, isCrossOrigin ? site : page], nearest)),
  ];
  const distinct = [...new Map(all.map((capture) => [capture.id, capture])).values()];
  return distinct
    .filter((capture) => (capture.requestKey.split(' ')[0] || 'GET') === request.method)
    .sort((one, other) => Math.abs(one.time - time) - Math.abs(other.time - time))
    .map((capture) => ({ capture, notes: captures.metadata.volatileNotesOf(capture) }))
    .filter(({ capture, notes }) => {
      const isNotedHere = notes.some(({ via }) => via === page);
      return isAnyPage || isNotedHere || capture.referrer === page || notes.length === 0;
    })
    .slice(0, request.method === 'GET' ? MAX_COMPARED.GET : MAX_COMPARED.other);
}

async function matches(archive: ReplaySource, { capture, notes }: Candidate, wanted: string, time: number) {
  const text = await archive.requestText(capture);
  const values = text === undefined ? [] : volatileValuesIn(text, capture.time, notes);
  if (text === undefined || values.length === 0) return false;
  const changes = substitutionsIn(wanted, text, values)?.filter((one) => one.wanted !== one.value);
  if (!changes) return false;
  // The page's clock is set to its capture or to the chosen date, unless it is the visitor's own.
  const clocks = [capture.time, time, Date.now()];
  if (changes.some((one) => one.source === 'clock' && !followsClock(one, capture.time, clocks))) return false;
  return !(await choosesContent(archive, { capture, text, values }, changes));
}

/** Works like `findCapture`. If that finds nothing, it looks among the requests that the asking page made at capture. */
export async function findAnswer(
  archive: ReplaySource,
  request: WebRequest,
  time: number,
  allows: CaptureRule = isKept,
): Promise<Capture | undefined> {
  const { captures } = archive;
  const { url, method, fields, body } = request;
  const found = findCapture(captures, request, time, allows);
  if (found || (body?.length ?? 0) > MAX_BODY_BYTES) return found;
  // Nothing stands in for a capture that is withheld.
  const own = captures.near(url, requestKey(method, fields.get('content-type'), body));
  if (own.some((capture) => capture.url === url)) return undefined;

  const wanted = requestText(request);
  const matching: Capture[] = [];
  for (const candidate of await candidatesFor(archive, request, time)) {
    // The candidates of one visit come together, and those of other visits lie further from the time.
    if (matching[0] && matching[0].crawl !== candidate.capture.crawl) break;
    if (allows(candidate.capture) && (await matches(archive, candidate, wanted, time)))
      matching.push(candidate.capture);
  }
  return choose(captures, matching, request, time);
}
