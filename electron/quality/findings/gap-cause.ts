// Works out why the archive lacks something that a page requests.
import type { Part } from '../../../shared/api/page-in-view.ts';
import type { Cause } from '../../../shared/api/quality.ts';
import type { Reason } from '../../../shared/reasons.ts';
import { isHarmfulLink } from '../../../shared/scope/harm.ts';
import { TRANSCRIPT_TYPE } from '../../../shared/websocket.ts';
import type { Capture } from '../../archive/capture.ts';
import type { State } from '../../crawl/frontier/entry.ts';
import { statusReason } from '../../crawl/job/outcome.ts';
import { findCapture } from '../../replay/lookup.ts';
import { Fields } from '../../warc/http-head.ts';
import { isNoise } from '../check/noise.ts';
import type { AssessedCrawl, AssessedPage } from './assessed-crawl.ts';

/** A response this small is an acknowledgement, or a picture of one pixel. */
const RECEIPT_BYTES = { image: 100, other: 20 };
const LIVE_STREAM = /^(?:text\/event-stream|multipart\/x-mixed-replace)$/;

export interface GapCause {
  cause: Cause;
  reason: Reason;
  /** This is the address's state in the frontier, if the crawl met it. */
  state?: State;
}

const BY_STATE: Partial<Record<State, Cause>> = {
  blocked: 'blocked',
  robots: 'blocked',
  private: 'outOfScope',
  outOfScope: 'outOfScope',
  excluded: 'outOfScope',
  leftOut: 'outOfScope',
  trap: 'outOfScope',
};

const REFUSALS = [401, 403, 407, 429, 451];
/** A visitor of the live site would have met these failures too. */
const SITE_FAILURES: Reason['code'][] = ['dns', 'unreachable', 'certificate', 'tls'];

function causeOfFailure(reason: Reason): Cause {
  if (reason.code === 'status' || reason.code === 'importedStatus')
    return REFUSALS.includes(reason.status) ? 'blocked' : 'broken';
  return SITE_FAILURES.includes(reason.code) ? 'broken' : 'cutShort';
}

export function causeOfEntry(state: State, given: Reason | null): GapCause {
  const reason = given ?? { code: state === 'outOfScope' ? 'partOutOfScope' : 'notReached' };
  return { state, reason, cause: BY_STATE[state] ?? causeOfFailure(reason) };
}

/** Returns undefined if the stored response is what the page wants. */
export function causeInResponse({ url, status, truncated, mime }: Capture, as: Part['as']): GapCause | undefined {
  if (truncated && !LIVE_STREAM.test(mime ?? '') && mime !== TRANSCRIPT_TYPE)
    return { cause: 'cutShort', reason: { code: 'truncated', truncated } };
  if (status === 200 && as === 'file' && mime === 'text/html')
    return { cause: 'broken', reason: { code: 'pageForFile' } };
  // Scripts check whether the reader is signed in, and a 401 is their normal result.
  if (status === 401 && as === 'data') return undefined;
  if (status !== null && status >= 400) {
    const reason = statusReason(url, status);
    return { cause: causeOfFailure(reason), reason };
  }
  return undefined;
}

/** Recognizes an unlisted tracker: its address changes with each visit, and its responses are nearly empty. */
export function isBeacon({ archive, allows }: Pick<AssessedCrawl, 'archive' | 'allows'>, { url, key }: Part): boolean {
  if (!key && !url.includes('?')) return false;
  const path = url.replace(/\?.*/, '');
  const responses = archive.captures.ofPath(path, 20).filter(allows);
  const isReceipt = ({ mime, size }: Capture) => size <= RECEIPT_BYTES[mime?.startsWith('image/') ? 'image' : 'other'];
  return responses.length > 0 && responses.every(isReceipt);
}

function entryOf({ patches, record }: AssessedCrawl, seedUrl: string, { url, key }: Part) {
  for (const crawl of [...patches, record]) {
    const seed = crawl.findSeed(seedUrl);
    for (const role of ['embed', 'frame'] as const) {
      const entry = seed && crawl.frontier.find({ seed: seed.index, role, url, requestKey: key });
      if (entry) return entry;
    }
  }
  return undefined;
}

/** Returns undefined if the archive has the part by now, or if no reader would miss it. */
export function causeOfPart(
  assessed: AssessedCrawl,
  page: AssessedPage,
  part: Part,
  seedUrl = page.seeds[0],
): GapCause | undefined {
  const { url, key, as } = part;
  const { captures } = assessed.archive;
  if (isNoise(url)) return undefined;
  const stored = key
    ? captures.near(url, key).findLast(assessed.allows)
    : findCapture(captures, { url, method: 'GET', fields: new Fields() }, page.time, assessed.allows);
  if (stored) return causeInResponse(stored, as);

  const entry = entryOf(assessed, seedUrl, part);
  // Patch must not fetch again what was erased.
  if (entry?.reason?.code === 'erased') return undefined;
  if (entry?.state === 'harmful' || isHarmfulLink(url) || isBeacon(assessed, part)) return undefined;
  if (entry && !['captured', 'redirected', 'absent'].includes(entry.state))
    return causeOfEntry(entry.state, entry.reason);
  const seed = assessed.record.findSeed(seedUrl);
  const refusal = seed?.judge({ seed: seed.index, role: 'embed', url, depth: page.depth, hops: 'E', via: page.url });
  if (refusal) return causeOfEntry(refusal.state, refusal.reason);
  return { cause: 'neverAsked', reason: { code: 'neverRequested' } };
}
