import type { Reason } from '../../shared/reasons.ts';
import type { Entry } from './frontier/entry.ts';
import type { PageQueue } from './ranking/page-queue.ts';
import type { Frontier } from './tables/frontier.ts';

/** A browser opens this many connections to one host. */
const JOBS_PER_HOST = 6;
const JOBS_IN_ALL = 300;

/** Runs the frontier's entries, hosts side by side, until none is left or the crawl is stopped. */
export class Scheduler {
  /** These hosts may have queued entries, and are served in this order. */
  private readonly ready = new Set<string>();
  private readonly jobs = new Map<string, number>();
  private readonly timers = new Set<NodeJS.Timeout>();
  private running = 0;
  private isDue = false;
  private onIdle = () => {};
  private job: ((entry: Entry) => Promise<void>) | undefined;

  constructor(
    private readonly frontier: Frontier,
    private readonly queue: PageQueue,
    private readonly signal: AbortSignal,
    private readonly fail: (error: unknown) => void,
  ) {
    queue.onWork = (host) => this.wake(host);
    signal.addEventListener('abort', () => {
      for (const timer of this.timers) clearTimeout(timer);
      this.timers.clear();
      this.wake();
    });
  }

  run(job: (entry: Entry) => Promise<void>): Promise<void> {
    this.job = job;
    for (const host of this.queue.open()) this.ready.add(host);
    return new Promise((resolve) => {
      this.onIdle = resolve;
      this.wake();
    });
  }

  /** Keeps the crawl running until this work ends, and fails the crawl if the work fails. */
  track(work: Promise<unknown>, host?: string): void {
    this.running++;
    if (host) this.jobs.set(host, (this.jobs.get(host) ?? 0) + 1);
    void work.catch(this.fail).finally(() => {
      this.running--;
      const left = host ? (this.jobs.get(host) ?? 1) - 1 : 0;
      if (host && left > 0) this.jobs.set(host, left);
      else if (host) this.jobs.delete(host);
      this.wake(host);
    });
  }

  /** Queues the entry again after a delay, during which it does not count as a job of its host. */
  retryLater(entry: Entry, delayMs: number, reason: Reason | null): void {
    this.frontier.finish(entry, 'waiting', reason);
    if (this.signal.aborted) return;
    const timer = setTimeout(() => {
      this.timers.delete(timer);
      this.track(
        Promise.resolve().then(() => this.frontier.find(entry)?.state === 'waiting' && this.frontier.retry(entry)),
      );
    }, delayMs);
    this.timers.add(timer);
  }

  private wake(host?: string): void {
    if (host) this.ready.add(host);
    if (this.isDue) return;
    this.isDue = true;
    setImmediate(() => {
      this.isDue = false;
      try {
        if (!this.signal.aborted) this.startJobs();
        if (this.running === 0 && !this.signal.aborted && this.queue.advance()) return;
      } catch (error) {
        this.fail(error);
      }
      if (this.running === 0 && this.timers.size === 0) this.onIdle();
    });
  }

  /** Starts one entry of each host in turn, so that a host with a long queue holds up no other. */
  private startJobs(): void {
    if (!this.job) return;
    for (const host of this.ready) {
      if (this.running >= JOBS_IN_ALL) return;
      this.ready.delete(host);
      const entry = (this.jobs.get(host) ?? 0) < JOBS_PER_HOST ? this.queue.take(host) : undefined;
      if (!entry) continue;
      this.track(this.job(entry), host);
      this.ready.add(host);
    }
  }
}
