// Why the archive lacks something that a page asks for.
import { STATUS_CODES } from 'node:http';
import type { Part } from '../../../shared/api/page-in-view.ts';
import type { Cause } from '../../../shared/api/quality.ts';
import { isHarmfulLink } from '../../../shared/scope/harm.ts';
import type { Capture } from '../../archive/capture.ts';
import type { State } from '../../crawl/frontier/entry.ts';
import { findCapture } from '../../replay/lookup.ts';
import { Fields } from '../../warc/http-head.ts';
import { isNoise } from '../check/noise.ts';
import type { AssessedCrawl, AssessedPage } from './assessed-crawl.ts';

/** An answer this small says "thank you", or is a picture of one pixel. */
const RECEIPT_BYTES = { image: 100, other: 20 };
const LIVE_STREAM = /^(?:text\/event-stream|multipart\/x-mixed-replace)$/;

export interface GapCause {
  cause: Cause;
  reason: string;
  /** What the crawl made of the address, if it met it. */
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

function causeOfFailure(reason: string): Cause {
  if (/ answer(?:s|ed) (?:40[137]|429|451)\b/.test(reason)) return 'blocked';
  return / answer(?:s|ed) \d|No host named|does not answer|certificate|No secure/.test(reason) ? 'broken' : 'cutShort';
}

export function causeOfEntry(state: State, reason: string | null): GapCause {
  const said =
    reason || (state === 'outOfScope' ? 'It lies outside the seed’s scope.' : 'The capture ended before it.');
  return { state, reason: said, cause: BY_STATE[state] ?? causeOfFailure(said) };
}

/** Nothing if the stored answer is what the page wants. */
export function causeInResponse({ url, status, truncated, mime }: Capture, as: Part['as']): GapCause | undefined {
  if (truncated && !LIVE_STREAM.test(mime ?? ''))
    return { cause: 'cutShort', reason: `Only its beginning was stored (${truncated}).` };
  if (status === 200 && as === 'file' && mime === 'text/html')
    return { cause: 'broken', reason: 'The site answers 200, but with a page in place of the file.' };
  // Scripts ask whether the reader is signed in, and are told no.
  if (status === 401 && as === 'data') return undefined;
  if (status !== null && status >= 400) {
    const reason = `${new URL(url).host} answers ${status} ${STATUS_CODES[status] ?? ''}`.trim().concat('.');
    return { cause: causeOfFailure(reason), reason };
  }
  return undefined;
}

/** A tracker that no list knows gives itself away: it names each visit anew, and was never told anything back. */
export function isBeacon({ archive }: Pick<AssessedCrawl, 'archive'>, { url, key }: Part): boolean {
  if (!key && !url.includes('?')) return false;
  const path = url.replace(/\?.*/, '');
  const answers = archive.captures.ofPath(path, 20);
  const isReceipt = ({ mime, size }: Capture) => size <= RECEIPT_BYTES[mime?.startsWith('image/') ? 'image' : 'other'];
  return answers.length > 0 && answers.every(isReceipt);
}

function entryOf({ patches, record }: AssessedCrawl, seedUrl: string, { url, key }: Part) {
  for (const crawl of [...patches, record]) {
    const seed = crawl.seeds.find((one) => one.url === seedUrl);
    for (const role of ['embed', 'frame'] as const) {
      const entry = seed && crawl.frontier.find({ seed: seed.index, role, url, requestKey: key });
      if (entry) return entry;
    }
  }
  return undefined;
}

/** Nothing if the archive has the part by now, or if no reader would miss it. */
export function causeOfPart(assessed: AssessedCrawl, page: AssessedPage, part: Part): GapCause | undefined {
  const { url, key, as } = part;
  const { captures } = assessed.archive;
  if (isNoise(url)) return undefined;
  const stored = key
    ? captures.near(url, key).at(-1)
    : findCapture(captures, { url, method: 'GET', fields: new Fields() }, page.time)?.capture;
  if (stored) return causeInResponse(stored, as);

  const entry = entryOf(assessed, page.seed, part);
  if (entry?.state === 'harmful' || isHarmfulLink(url) || isBeacon(assessed, part)) return undefined;
  if (entry && !['captured', 'redirected', 'absent'].includes(entry.state))
    return causeOfEntry(entry.state, entry.reason);
  const seed = assessed.record.seeds.find((one) => one.url === page.seed);
  const refusal = seed?.judge({ seed: seed.index, role: 'embed', url, depth: page.depth, hops: 'E', via: page.url });
  if (refusal) return causeOfEntry(refusal.state, refusal.message);
  return { cause: 'neverAsked', reason: 'The page asks for it in replay, but did not during the capture.' };
}
