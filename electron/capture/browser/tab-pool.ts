import { availableParallelism, totalmem } from 'node:os';
import pLimit from 'p-limit';
import { messageOf } from '../../../shared/problem.ts';
import { formatBytes } from '../../../shared/quantities.ts';
import { type Certificate, makeCertificate } from '../network/certificate.ts';
import { DrivenTab, VisitFailure } from './driven-tab.ts';
import { MAX_PAGE_BYTES, MemoryGuard, type Shortage } from './memory-guard.ts';
import { VisitHistory } from './visit-history.ts';
import { TabProxy } from './proxy.ts';
import type { Browser, BrowserSource } from './tab.ts';

/** The machine has this much memory for each tab, most of which is left to other programs. */
const BYTES_PER_TAB = 1_500_000_000;
const TABS = Math.min(8, Math.max(4, availableParallelism()), Math.ceil(totalmem() / BYTES_PER_TAB));
/** A visit that lasts this long is waiting for its site, not for the processor, and makes room for another. */
const WAITING_AFTER_MS = 3000;
/** Renderers and their caches grow, so a tab is replaced after this many pages. */
const VISITS_PER_TAB = 150;
/** After pages have taken too much memory together, they are visited one at a time for this long. */
const SINGLY_MS = 60_000;

const SHORTAGE_WORDS: Record<Shortage, string> = {
  oversized: `The page took more than ${formatBytes(MAX_PAGE_BYTES)} of memory, and was ended.`,
  crowded: 'The page was ended, since it and others took too much memory together.',
};

/** Lends out the tabs of one browser, which starts when first needed and again after a crash. */
export class TabPool {
  readonly visitHistory = new VisitHistory();
  private readonly limit: ReturnType<typeof pLimit>;
  private readonly idle: DrivenTab[] = [];
  private readonly all = new Set<DrivenTab>();
  private certificate: Promise<Certificate> | undefined;
  private browser: Promise<Browser> | undefined;
  private readonly guard = new MemoryGuard(
    () => (this.limit.activeCount > 0 ? this.browser : undefined),
    () => this.visitSingly(),
  );
  private waiting = 0;
  private singlyUntil = 0;
  private isClosed = false;

  constructor(
    private readonly source: BrowserSource,
    private readonly timeoutMs: number,
    private readonly size = TABS,
  ) {
    this.limit = pLimit(size);
  }

  /** Prefers a tab that has the files of `seed` in its cache. */
  use<Result>(work: (tab: DrivenTab) => Promise<Result>, seed?: string): Promise<Result> {
    return this.limit(async () => {
      const tab = await this.take(seed);
      void this.guard.watch();
      let lent = 0;
      const lending = setTimeout(() => this.adjustConcurrency((lent = 1)), WAITING_AFTER_MS);
      let isReusable = false;
      try {
        const result = await work(tab);
        isReusable = true;
        return result;
      } catch (error) {
        const shortage = error instanceof VisitFailure && error.kind === 'crashed' && this.guard.shortage;
        throw shortage ? new VisitFailure(shortage, SHORTAGE_WORDS[shortage]) : error;
      } finally {
        clearTimeout(lending);
        this.adjustConcurrency(-lent);
        if (isReusable && ++tab.visits < VISITS_PER_TAB && this.idle.length < this.size) this.idle.push(tab);
        else await this.discard(tab);
      }
    });
  }

  async close(): Promise<void> {
    this.isClosed = true;
    const tabs = [...this.all].map((tab) => this.discard(tab));
    await this.browser?.then((browser) => browser.close()).catch(() => {});
    await Promise.all(tabs);
  }

  private adjustConcurrency(change: number): void {
    this.waiting += change;
    const isSingly = performance.now() < this.singlyUntil;
    this.limit.concurrency = isSingly ? 1 : this.size + Math.min(this.waiting, this.size * 2);
  }

  private visitSingly(): void {
    this.singlyUntil = performance.now() + SINGLY_MS;
    this.adjustConcurrency(0);
  }

  private async take(seed: string | undefined): Promise<DrivenTab> {
    this.idle.sort((one, other) => Number(one.cacheOwner === seed) - Number(other.cacheOwner === seed));
    for (let tab = this.idle.pop(); tab; tab = this.idle.pop()) {
      if (!tab.isGone && (!tab.holdsSignIn || tab.cacheOwner === seed)) return tab;
      await this.discard(tab);
    }
    this.certificate ??= makeCertificate();
    const certificate = await this.certificate;
    const browser = await this.runningBrowser(certificate);
    const proxy = new TabProxy(certificate);
    let tab: DrivenTab | undefined;
    try {
      tab = new DrivenTab(await browser.openTab(await proxy.listen()), proxy, this.timeoutMs);
      this.all.add(tab);
      await tab.prepare();
      this.refuseIfClosed();
      return tab;
    } catch (error) {
      if (tab) await this.discard(tab);
      else proxy.close();
      throw new VisitFailure('crashed', `The browser could not open a tab (${messageOf(error).split('\n')[0]}).`);
    }
  }

  private async runningBrowser(certificate: Certificate): Promise<Browser> {
    const known = this.browser;
    if (known && (await known).isRunning()) return known;
    this.refuseIfClosed();
    if (!this.browser || this.browser === known) this.browser = this.source.launch(certificate);
    return this.browser;
  }

  private refuseIfClosed(): void {
    if (this.isClosed) throw new VisitFailure('crashed', 'The browser was closed.');
  }

  private discard(tab: DrivenTab): Promise<void> {
    this.all.delete(tab);
    return tab.close();
  }
}
