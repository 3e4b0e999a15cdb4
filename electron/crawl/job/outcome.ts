import { STATUS_CODES } from 'node:http';
import type { Reason } from '../../../shared/reasons.ts';
import { FetchFailure } from '../../capture/network/failure.ts';
import type { Exchange } from '../../capture/recorder.ts';
import { isRedirect, isServerFault, statusOf } from '../../warc/http-head.ts';
import type { CrawlContext } from '../context.ts';
import { FAILURE_CODES, SKIP_CODES } from '../folder/crawl-log.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import type { Discovery, State } from '../frontier/entry.ts';
import { asksForLongPause, isBusy } from '../fetch/backoff.ts';
import { Skipped } from '../frontier/skipped.ts';

/** These say that the site did not answer, and so nothing of whether a guessed address exists. */
const NOT_ANSWERED = [408, 502, 504];

/** Describes the result of one attempt to fetch an entry. */
export interface Outcome {
  state: State;
  reason: Reason | null;
  isWorthRetrying: boolean;
}

export function statusReason(url: string, status: number): Reason {
  return { code: 'status', host: new URL(url).host, status, phrase: STATUS_CODES[status] ?? '' };
}

export function outcomeOfResponse({ hops, role }: Discovery, { head, failure, capture }: Exchange): Outcome {
  const status = statusOf(head);
  if (failure) return { state: 'failed', reason: { code: 'cutShort', failure: failure.reason }, isWorthRetrying: true };
  if (status < 300) return { state: 'captured', reason: null, isWorthRetrying: false };
  if (isRedirect(status)) return { state: 'redirected', reason: null, isWorthRetrying: false };
  const reason = statusReason(capture.url, status);
  const wasGuess = role === 'sitemap' || /XR*$/.test(hops) || capture.url.endsWith('/favicon.ico');
  if (wasGuess && !isBusy(head) && !NOT_ANSWERED.includes(status))
    return { state: 'absent', reason, isWorthRetrying: false };
  const isFault = isServerFault(status);
  return {
    state: isFault ? 'failed' : 'broken',
    reason,
    isWorthRetrying: isFault && (role === 'page' || !asksForLongPause(head)),
  };
}

/** Rethrows any error but a skip or a fetch failure, since that is a fault of the crawl itself. */
export function outcomeOfError(error: unknown): Outcome {
  if (error instanceof Skipped) return { state: error.state, reason: error.reason, isWorthRetrying: false };
  if (!(error instanceof FetchFailure)) throw error;
  return {
    state: error.kind === 'private' ? 'private' : 'failed',
    reason: error.reason,
    isWorthRetrying: error.isWorthRetrying,
  };
}

/** Logs a skip or a failure. Only an address that gave a response has been logged already. */
export function logFailure({ log }: CrawlContext, seed: CrawlSeed, found: Discovery, error: unknown): void {
  const line = { ...found, seed: seed.url };
  if (error instanceof FetchFailure)
    log.write({ ...line, status: FAILURE_CODES[error.kind], annotations: [`err=${error.kind}`] });
  if (error instanceof Skipped)
    log.write({ ...line, status: SKIP_CODES[error.state] ?? FAILURE_CODES.connect, annotations: [error.state] });
}
