import QuickLRU from 'quick-lru';
import { nearKey } from '../../../shared/url/near-key.ts';

const PATIENCE_MS = 15_000;
/** For a page that has once outlasted all patience. */
const SHORT_PATIENCE_MS = 500;
/** How long the page may take to bring a request to the proxy, or to read the answer. */
const HANDOVER_MS = 500;
const POLLING_AFTER = 3;

/** Addresses that never answer, such as long polls. Only the first page that uses one waits for it. */
export class SlowAddresses {
  private readonly paths = new QuickLRU<string, true>({ maxSize: 1000 });

  add(url: string): void {
    this.paths.set(url.replace(/\?.*/, ''), true);
  }

  has(url: string): boolean {
    return this.paths.has(url.replace(/\?.*/, ''));
  }
}

/**
 * The requests of one visit. The proxy sees them all but late; the page announces its own at once, but not
 * its workers', and not always their end. Together they tell when nothing is under way.
 */
export class Traffic {
  private readonly atProxy = new Map<object, string>();
  private readonly announced = new Set<string>();
  private readonly repeats = new Map<string, number>();
  private lastChange = 0;
  private patience = PATIENCE_MS;
  private wake: (() => void) | undefined;
  /** Grows with every request that is worth waiting for. */
  count = 0;
  /** Also counts those that are no longer waited for. */
  openAtProxy = 0;

  constructor(private readonly slow: SlowAddresses) {}

  /** Returns what to call when the request is answered. */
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

  /** A frame has started a request that the page's own announcements do not cover. */
  expectMore(): void {
    this.changed();
  }

  /** Resolves when nothing is pending and nothing has changed for `lingerMs`, or when patience runs out. */
  async quiet(lingerMs: number): Promise<void> {
    const deadline = performance.now() + this.patience;
    for (let now = performance.now(); now < deadline; now = performance.now()) {
      const needed = this.announced.size > 0 ? Math.max(HANDOVER_MS, lingerMs) : lingerMs;
      const left = this.atProxy.size > 0 ? Infinity : this.lastChange + needed - now;
      if (left <= 0) return this.announced.clear();
      await this.change(Math.min(left, deadline - now));
    }
    for (const url of this.atProxy.values()) this.slow.add(url);
    this.atProxy.clear();
    this.announced.clear();
    this.patience = SHORT_PATIENCE_MS;
  }

  /** What arrived before the page's load event has had its effect. */
  loaded(): void {
    this.lastChange = 0;
  }

  private isAwaited(side: string, url: string, body: string): boolean {
    const key = `${side} ${nearKey(url)} ${body.slice(0, 2000)}`;
    const times = (this.repeats.get(key) ?? 0) + 1;
    this.repeats.set(key, times);
    if (times > POLLING_AFTER || this.slow.has(url)) return false;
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
