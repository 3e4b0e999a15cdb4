// Works out how long to wait before a request is repeated.
import { type HttpHead, statusOf } from '../../warc/http-head.ts';

/** A server that asks for a longer pause is not waited for. */
export const MAX_RETRY_AFTER_MS = 600_000;

export interface RetryPolicy<Result> {
  retries: number;
  /** Replaces `retries` after a timeout, since each such attempt takes long. */
  stallRetries?: number;
  /** Replaces the network's wait before the first retry. */
  firstWaitMs?: number;
  /** Tells whether a result calls for another attempt, as a thrown FetchFailure does. */
  isFailure?(result: Result): boolean;
  /** A thrown ServerBusy is waited out this many times. These waits use up no retry. */
  maxPauses?: number;
  /** Receives the length of such a pause when it begins, and null when it ends. */
  onPause?(ms: number | null): void;
}

/** The server has asked for a pause with Retry-After. */
export class ServerBusy extends Error {
  constructor(readonly pauseMs: number) {
    super(`The server asks for a pause of ${pauseMs} ms.`);
  }
}

/** The wait doubles with each attempt that has failed. */
export function backoffMs(firstWaitMs: number, attempts: number): number {
  return firstWaitMs * 2 ** attempts;
}

export function isBusy(head: HttpHead): boolean {
  const status = statusOf(head);
  return status === 429 || status === 503;
}

/** Reads Retry-After, which is seconds or a date. A date is measured by the server's own clock. */
export function retryAfterMs({ fields }: HttpHead, now = Date.now()): number | undefined {
  const value = fields.get('retry-after')?.trim() ?? '';
  if (/^\d+(?:\.\d+)?$/.test(value)) return Number(value) * 1000;
  const wait = Date.parse(value) - (Date.parse(fields.get('date') ?? '') || now);
  return Number.isNaN(wait) ? undefined : Math.max(0, wait);
}

export function asksForLongPause(head: HttpHead): boolean {
  return (retryAfterMs(head) ?? 0) > MAX_RETRY_AFTER_MS;
}
