import { availableParallelism } from 'node:os';
import pLimit from 'p-limit';
import { messageOf } from '../../../shared/problem.ts';
import { type Certificate, makeCertificate } from '../network/certificate.ts';
import { DrivenTab, VisitFailure } from './driven-tab.ts';
import { VisitHistory } from './visit-history.ts';
import { TabProxy } from './proxy.ts';
import type { Browser, BrowserSource } from './tab.ts';

const TABS = Math.min(8, Math.max(4, availableParallelism()));
/** A visit that lasts this long is waiting for its site, not for the processor, and makes room for another. */
const WAITING_AFTER_MS = 3000;
/** Renderers and their caches grow, so a tab is replaced after this many pages. */
const VISITS_PER_TAB = 150;

/** Lends out the tabs of one browser, which starts when first needed and again after a crash. */
export class TabPool {
  readonly visitHistory = new VisitHistory();
  private readonly limit: ReturnType<typeof pLimit>;
  private readonly idle: DrivenTab[] = [];
  private readonly all = new Set<DrivenTab>();
  private certificate: Promise<Certificate> | undefined;
  private browser: Promise<Browser> | undefined;
  private waiting = 0;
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
      let lent = 0;
      const lending = setTimeout(() => this.adjustConcurrency((lent = 1)), WAITING_AFTER_MS);
      let isReusable = false;
      try {
        const result = await work(tab);
        isReusable = true;
        return result;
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
    this.limit.concurrency = this.size + Math.min(this.waiting, this.size * 2);
  }

  private async take(seed: string | undefined): Promise<DrivenTab> {
    this.idle.sort((one, other) => Number(one.cacheOwner === seed) - Number(other.cacheOwner === seed));
    for (let tab = this.idle.pop(); tab; tab = this.idle.pop()) {
      if (!tab.isGone) return tab;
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
