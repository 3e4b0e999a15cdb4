import { setTimeout as sleep } from 'node:timers/promises';
import { type HttpHead, statusOf } from '../../warc/http-head.ts';
import { Skipped } from '../frontier/skipped.ts';
import { backoffMs, isBusy, MAX_RETRY_AFTER_MS, retryAfterMs } from './backoff.ts';

const MAX_BACKOFF_DOUBLINGS = 5;
const MAX_EXTRA_GAP_MS = 10_000;

/** Paces the requests to one host. */
export class Host {
  /** This is set once the host is given up for this run. */
  closed: Skipped | undefined;
  /** These folders are given up, while the rest of the host still responds. */
  readonly closedFolders = new Map<string, Skipped>();
  /** While this is pending, the host is being probed and gets no other request. */
  inspection: Promise<void> | undefined;
  readonly firstRequestAt = Date.now();
  private pausedUntil = 0;
  private busyResponses = 0;
  /** This is added to the delay after a 429, and shrinks with each good response. */
  private extraGapMs = 0;
  private lastPacedResponse = 0;
  private turns: Promise<void> = Promise.resolve();

  constructor(
    readonly name: string,
    private readonly retryMs: number,
    private readonly signal: AbortSignal,
  ) {}

  get pauseMs(): number {
    return Math.max(0, this.pausedUntil - Date.now());
  }

  /**
   * Waits until the host may get a request, and returns the function to call on its response. With a gap, one
   * request at a time awaits its response, and the next goes out `gapMs` after that.
   */
  async turn(wantedGapMs: number, isPaced: boolean): Promise<() => void> {
    await this.available();
    const gapMs = wantedGapMs + (isPaced ? this.extraGapMs : 0);
    if (gapMs === 0) return () => {};

    let pass = () => {};
    const before = this.turns;
    this.turns = new Promise((resolve) => (pass = resolve));
    try {
      await before;
      const left = this.lastPacedResponse + gapMs - Date.now();
      if (left > 0) await sleep(left, undefined, { signal: this.signal });
      await this.available();
    } catch (error) {
      pass();
      throw error;
    }
    let isReleased = false;
    return () => {
      if (!isReleased) this.lastPacedResponse = Date.now();
      isReleased = true;
      pass();
    };
  }

  async unpaused(): Promise<void> {
    while (this.pauseMs > 0) await sleep(this.pauseMs, undefined, { signal: this.signal });
  }

  /** Backs off when the host says that it is busy. */
  onResponse(head: HttpHead, isPage: boolean): void {
    if (!isBusy(head)) {
      this.busyResponses = 0;
      this.extraGapMs = this.extraGapMs < 20 ? 0 : this.extraGapMs * 0.9;
      return;
    }
    // Requests that were under way together count as one refusal.
    if (this.pauseMs === 0) {
      this.busyResponses++;
      if (statusOf(head) === 429)
        this.extraGapMs = Math.min(MAX_EXTRA_GAP_MS, Math.max(this.retryMs / 2, this.extraGapMs * 2));
    }
    const backoff = backoffMs(this.retryMs, Math.min(this.busyResponses, MAX_BACKOFF_DOUBLINGS));
    const wait = retryAfterMs(head) ?? backoff;
    if (wait <= MAX_RETRY_AFTER_MS) this.pausedUntil = Math.max(this.pausedUntil, Date.now() + wait);
    else if (isPage) this.closed = new Skipped('blocked', { code: 'longPause', host: this.name, ms: wait });
  }

  private async available(): Promise<void> {
    while (!this.closed && (this.inspection || this.pauseMs > 0)) await (this.inspection ?? this.unpaused());
    this.signal.throwIfAborted();
    if (this.closed) throw this.closed;
  }
}
