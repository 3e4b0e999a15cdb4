import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { BarState } from '../../../shared/api/exact.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Reason } from '../../../shared/reasons.ts';
import type { SeedCrawl } from '../../archive/tables/holding-index.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import type { CrawlTools } from '../../crawl/assemble.ts';
import type { Crawl } from '../../crawl/crawl.ts';
import { keyOfSeedCrawl } from '../../crawl/holdings/withdrawals.ts';
import type { Browsing, HandRecorder } from '../../crawl/job/by-hand.ts';

/** What is under way when Record is switched off gets this long to end. */
const FINISHING_MS = 5000;

export type StartCrawl = (byHand: NonNullable<CrawlTools['byHand']>) => Crawl;

interface Run {
  crawl: Crawl;
  recorder: HandRecorder;
  /** A patch has the key of the seed's crawl that it adds to. */
  key?: string;
  fetches: Set<Promise<unknown>>;
}

/** A request that was not sent, or that failed, is still to be answered. */
interface Fetched {
  isSent: boolean;
  failure?: Reason;
}

interface Owner {
  patchOf(seedCrawl: SeedCrawl): StartCrawl;
  onChange(): void;
  /** The recording has ended by no press of the bar's button. */
  onEnded(problem: unknown): void;
}

/** Holds a window's Record switch. A patch is begun only when something lacks, and anew for each seed's crawl. */
export class Recording {
  state: BarState['recording'] = 'off';
  /** A recording by hand is a capture of its own, and so takes nothing from the archive. */
  takesAll = false;
  count = 0;
  readonly pending = new Set<WebRequest>();
  private run: Run | undefined;
  private readonly serially = pLimit(1);

  constructor(private readonly owner: Owner) {}

  beginPatching(): void {
    this.state = 'on';
    this.count = 0;
    this.owner.onChange();
  }

  async beginCapture(start: StartCrawl): Promise<Crawl> {
    const { crawl } = await this.serially(() => this.start(start));
    this.takesAll = true;
    this.beginPatching();
    return crawl;
  }

  async fetch(request: WebRequest, response: ServerResponse, browsing: Browsing, holder?: SeedCrawl): Promise<Fetched> {
    this.pending.add(request);
    this.owner.onChange();
    try {
      const sent = await this.serially(async () => {
        const run = this.state === 'on' ? await this.runFor(holder) : undefined;
        // Record may have been switched off while the crawl was starting.
        if (!run || this.state !== 'on') return undefined;
        // The crawl reports its own faults.
        const done = run.recorder.record(request, response, browsing).catch(() => undefined);
        run.fetches.add(done);
        return { done: done.finally(() => run.fetches.delete(done)) };
      });
      return { isSent: sent !== undefined, failure: await sent?.done };
    } catch (error) {
      this.switchOff();
      this.owner.onEnded(error);
      return { isSent: false };
    } finally {
      this.pending.delete(request);
      this.owner.onChange();
    }
  }

  /** No further request leaves from this moment. It resolves when the crawl has ended. */
  async end({ isPatient } = { isPatient: true }): Promise<void> {
    if (this.state === 'on') this.state = 'finishing';
    this.owner.onChange();
    if (!isPatient) void this.run?.crawl.stop();
    await this.serially(() => this.finish());
    this.switchOff();
  }

  private switchOff(): void {
    this.state = 'off';
    this.takesAll = false;
    this.owner.onChange();
  }

  private async runFor(holder: SeedCrawl | undefined): Promise<Run | undefined> {
    if (this.takesAll || !holder || this.run?.key === keyOfSeedCrawl(holder)) return this.run;
    await this.finish();
    return this.start(this.owner.patchOf(holder), keyOfSeedCrawl(holder));
  }

  private async start(startCrawl: StartCrawl, key?: string): Promise<Run> {
    let onReady = (_recorder: HandRecorder) => {};
    const ready = new Promise<HandRecorder>((resolve) => (onReady = resolve));
    const crawl = startCrawl(async (recorder) => {
      onReady(recorder);
      if (!recorder.signal.aborted) await once(recorder.signal, 'abort');
    });
    const failed = crawl.done.then(({ error }) => new Problem(error ?? 'The recording was stopped.'));
    const recorder = await Promise.race([ready, failed]);
    if (recorder instanceof Problem) throw recorder;
    const run = { crawl, recorder, key, fetches: new Set<Promise<unknown>>() };
    this.run = run;
    // The app's own window can stop it too, and so can a full disk.
    void crawl.done.then(({ error }) => {
      if (this.run !== run) return;
      this.run = undefined;
      this.switchOff();
      this.owner.onEnded(error === null ? undefined : new Problem(error));
    });
    return run;
  }

  private async finish(): Promise<void> {
    const { run } = this;
    if (!run) return;
    await Promise.race([Promise.all(run.fetches), sleep(FINISHING_MS, undefined, { ref: false })]);
    this.run = undefined;
    const { error } = await run.crawl.stop();
    if (error !== null) this.owner.onEnded(new Problem(error));
  }
}
