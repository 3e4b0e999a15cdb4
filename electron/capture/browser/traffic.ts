import { nearKey } from '../../../shared/url/near-key.ts';
import { POLLING_AFTER } from '../in-page/protocol.ts';
import type { VisitHistory } from './visit-history.ts';

const TIMEOUT_MS = 15_000;
/** This shorter timeout applies once a page has run into the long one. */
const SHORT_TIMEOUT_MS = 500;
/** The page may take this long to bring a request to the proxy, or to read the response. */
const HANDOVER_MS = 500;

/**
 * Tells when no request of a visit is pending. The proxy sees all requests, but late. The page announces its own
 * at once, but not its workers', and not always their end.
 */
export class Traffic {
  private readonly atProxy = new Map<object, string>();
  private readonly announced = new Set<string>();
  private readonly repeats = new Map<string, number>();
  private lastChange = 0;
  private timeoutMs = TIMEOUT_MS;
  private wake: (() => void) | undefined;
  /** Grows with every request that is worth waiting for. */
  count = 0;
  /** Counts the open requests, including those that are no longer waited for. */
  openAtProxy = 0;
  /** This becomes true when a request is too slow to be waited for. */
  hasGivenUp = false;

  constructor(private readonly visitHistory: VisitHistory) {}

  /** Returns the function to call when the request has its response. */
  reachedProxy(url: string, body: string, isMedia: boolean): () => void {
    const token = {};
    this.openAtProxy++;
    if (!isMedia && this.isAwaited('proxy', url, body)) this.atProxy.set(token, url);
    return () => {
      this.openAtProxy--;
      if (this.atProxy.delete(token)) this.changed();
    };
  }

  announce(id: string, url: string, body: string): void {
    if (url.startsWith('http') && this.isAwaited('page', url, body)) this.announced.add(id);
  }

  finished(id: string): void {
    if (this.announced.delete(id)) this.changed();
  }

  /** A worker has started, whose requests are not announced. */
  expectMore(): void {
    this.changed();
  }

  /** Resolves when nothing is pending and nothing has changed for `lingerMs`, or at the timeout. */
  async quiet(lingerMs: number, canStop = () => false): Promise<void> {
    const deadline = performance.now() + this.timeoutMs;
    for (let now = performance.now(); now < deadline; now = performance.now()) {
      if (canStop()) return;
      const needed = this.announced.size > 0 ? Math.max(HANDOVER_MS, lingerMs) : lingerMs;
      const left = this.atProxy.size > 0 ? Infinity : this.lastChange + needed - now;
      if (left <= 0) return this.announced.clear();
      await this.change(Math.min(left, deadline - now));
    }
    // A request that has only outlasted the short timeout may be an ordinary one.
    if (this.timeoutMs === TIMEOUT_MS) for (const url of this.atProxy.values()) this.visitHistory.noteSlow(url);
    this.atProxy.clear();
    this.announced.clear();
    this.timeoutMs = SHORT_TIMEOUT_MS;
    this.hasGivenUp = true;
  }

  /** Waits for the page's load event, which media and stalled requests can hold back for good. */
  async untilLoaded(loaded: Promise<void>): Promise<void> {
    let isLoaded = false;
    void loaded.then(() => {
      isLoaded = true;
      this.wake?.();
    });
    await this.quiet(HANDOVER_MS, () => isLoaded);
    // What arrived before the event has had its effect, and needs no more time.
    this.lastChange = 0;
  }

  private isAwaited(side: string, url: string, body: string): boolean {
    const key = `${side} ${nearKey(url)} ${body.slice(0, 2000)}`;
    const times = (this.repeats.get(key) ?? 0) + 1;
    this.repeats.set(key, times);
    const isSlow = this.visitHistory.isSlow(url);
    this.hasGivenUp ||= isSlow;
    if (times > POLLING_AFTER || isSlow) return false;
    this.count++;
    this.changed();
    return true;
  }

  private changed(): void {
    this.lastChange = performance.now();
    this.wake?.();
  }

  private change(timeoutMs: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, timeoutMs);
      this.wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
