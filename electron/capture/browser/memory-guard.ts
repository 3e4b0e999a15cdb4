// Ends the pages that take too much memory. A page in that state answers no command, so its process is killed.
import { totalmem } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Renderer } from './tab.ts';

const MB = 1_000_000;
export const MAX_PAGE_BYTES = 1000 * MB;
/** A renderer takes about this much whatever it shows, and shares most of it with the others. */
export const BASE_BYTES = 200 * MB;
const POLL_MS = 200;
/** Outside Linux, measuring may start a program. It then takes a tenth of the time at most. */
const REST_FACTOR = 9;
/** A tab hears of its renderer's end within this time. */
const NOTICE_MS = 3000;

/** `oversized` says that one page took too much, and `crowded` that several did so together. */
export type Shortage = 'oversized' | 'crowded';

/** Returns the renderer that must go, if any. `sharedBytes` is what all of them may take beyond their base. */
export function findVictim(
  renderers: Renderer[],
  sharedBytes: number,
): { pid: number; shortage: Shortage } | undefined {
  const [largest] = renderers.toSorted((one, other) => other.bytes - one.bytes);
  if (!largest) return undefined;
  if (largest.bytes > MAX_PAGE_BYTES) return { pid: largest.pid, shortage: 'oversized' };
  const taken = renderers.reduce((sum, { bytes }) => sum + Math.max(0, bytes - BASE_BYTES), 0);
  return taken > sharedBytes ? { pid: largest.pid, shortage: 'crowded' } : undefined;
}

/** Watches one pool's browser while any of its tabs is in use. */
export class MemoryGuard {
  private readonly sharedBytes = Math.max(MAX_PAGE_BYTES, totalmem() / 16);
  private lastKill: { shortage: Shortage; at: number } | undefined;
  private isWatching = false;

  constructor(
    /** Returns the browser, or undefined if no tab is in use. */
    private readonly busyBrowser: () => Promise<Browser> | undefined,
    private readonly onCrowded: () => void,
  ) {}

  /** This explains a crash that has just happened, if the guard caused it. */
  get shortage(): Shortage | undefined {
    const { lastKill } = this;
    return lastKill && performance.now() - lastKill.at < NOTICE_MS ? lastKill.shortage : undefined;
  }

  async watch(): Promise<void> {
    if (this.isWatching) return;
    this.isWatching = true;
    for (let browser = this.busyBrowser(); browser; browser = this.busyBrowser()) {
      const started = performance.now();
      // The browser or the renderer may end by itself meanwhile.
      await this.check(browser).catch(() => {});
      const restMs = process.platform === 'linux' ? 0 : (performance.now() - started) * REST_FACTOR;
      await sleep(Math.max(POLL_MS, restMs), undefined, { ref: false });
    }
    this.isWatching = false;
  }

  private async check(browser: Promise<Browser>): Promise<void> {
    const victim = findVictim(await (await browser).renderers(), this.sharedBytes);
    if (!victim) return;
    this.lastKill = { shortage: victim.shortage, at: performance.now() };
    if (victim.shortage === 'crowded') this.onCrowded();
    process.kill(victim.pid, 'SIGKILL');
  }
}
