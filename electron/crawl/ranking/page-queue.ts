import type { Archive } from '../../archive/archive.ts';
import type { CrawlLog } from '../folder/crawl-log.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import type { Entry } from '../frontier/entry.ts';
import type { Frontier } from '../tables/frontier.ts';
import { QueuedEntries } from '../tables/queued-entries.ts';
import { type JobResult, type Lane, type LaneDependencies, LimitedLane, OpenLane } from './lane.ts';
import { Novelty } from './novelty.ts';

function hostOf({ url }: Entry): string {
  return new URL(url).host;
}

/** Gives the scheduler each host's next entry: the parts of pages first, and then the pages by likely worth. */
export class PageQueue {
  /** This is called with each host that may have gained work. */
  onWork: (host: string) => void = () => {};
  private readonly dependencies: LaneDependencies;
  private readonly lanes = new Map<string, Lane>();
  /** Lists the lanes that may have pages of each host, in the order of their next turns. */
  private readonly lanesOfHost = new Map<string, Set<Lane>>();
  /** Holds the entries that a lane has chosen, until their host has room. */
  private readonly chosen = new Map<string, Entry[]>();
  private isOpen = false;

  constructor(
    archive: Archive,
    private readonly frontier: Frontier,
    private readonly seeds: CrawlSeed[],
    log: CrawlLog,
  ) {
    const entries = archive.cache.table(QueuedEntries, frontier.crawl);
    this.dependencies = { frontier, entries, log, novelty: new Novelty() };
    frontier.onQueued = (entry) => {
      if (!this.isOpen) return;
      if (entry.priority >= 0) this.laneOf(entry)?.add(entry);
      this.onWork(hostOf(entry));
    };
  }

  /** Starts a run, and returns the hosts with work. */
  open(): string[] {
    const hosts = this.frontier.reopen();
    for (const entry of this.dependencies.entries.pages()) this.laneOf(entry)?.add(entry);
    this.isOpen = true;
    return hosts;
  }

  take(host: string): Entry | undefined {
    return this.frontier.together(() => this.dependencies.entries.startPart(host) ?? this.takePage(host));
  }

  /** Must be called when the job of an entry from `take` has ended. */
  finish(entry: Entry, result: JobResult): void {
    if (entry.priority >= 0) this.laneOf(entry)?.finish(entry.id, result);
    // The seed's next round may have waited for this job, and may lie on another host.
    const lane = this.lanes.get(String(entry.seed));
    if (lane) this.distribute(lane);
  }

  /** Starts any round that waited for a part which has left the queue without a job. Tells whether there was one. */
  advance(): boolean {
    return [...this.lanes.values()].filter((lane) => this.distribute(lane)).length > 0;
  }

  private takePage(host: string): Entry | undefined {
    while (true) {
      const next = this.chosen.get(host)?.shift();
      if (!next && !this.refill(host)) return undefined;
      if (!next) continue;
      const started = this.dependencies.entries.start(next.id);
      if (started) return started;
      // A rule has excluded it, or a redirect has led to it.
      this.laneOf(next)?.finish(next.id);
    }
  }

  /** Returns false if none of the host's lanes has anything to start. */
  private refill(host: string): boolean {
    const lanes = this.lanesOfHost.get(host) ?? new Set();
    for (const lane of lanes) {
      lanes.delete(lane);
      if (!this.distribute(lane)) continue;
      lanes.add(lane);
      return true;
    }
    return false;
  }

  private distribute(lane: Lane): boolean {
    const entries = lane.next();
    for (const entry of entries) {
      const host = hostOf(entry);
      const list = this.chosen.get(host) ?? [];
      list.push(entry);
      this.chosen.set(host, list);
      this.onWork(host);
    }
    return entries.length > 0;
  }

  private laneOf(entry: Entry): Lane | undefined {
    const seed = this.seeds[entry.seed];
    if (!seed) return undefined;
    const host = hostOf(entry);
    const isLimited = seed.settings.maxPages !== null;
    const key = isLimited ? String(seed.index) : `${seed.index} ${host}`;
    const lane = this.lanes.get(key) ?? new (isLimited ? LimitedLane : OpenLane)(seed, this.dependencies);
    this.lanes.set(key, lane);
    this.lanesOfHost.set(host, (this.lanesOfHost.get(host) ?? new Set<Lane>()).add(lane));
    return lane;
  }
}
