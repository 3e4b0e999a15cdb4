import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Decision } from '../../shared/api/eprints.ts';
import type { Catalog, Classifier } from '../catalog/catalog.ts';
import type { Task } from '../task.ts';
import { gather, type Intake, reconsider, ungathered } from './candidates.ts';
import { judgeFiles } from './judging.ts';
import { clusterFiles } from './merge/clusters.ts';
import type { SeedStore } from '../seeds/seed-store.ts';
import { followPaperSites } from './sites.ts';
import { arrangeSome, followCorrections } from './works/arrange.ts';
import { correctionsIn } from './works/corrections.ts';
import { followDecisions, recordDecisions } from './works/decisions.ts';
import type { Feed } from '../archive/journal/journal.ts';
import type { Step } from './tables/files.ts';
import { type EprintTables, eprintTables } from './tables/tables.ts';

export type RunJob = (label: string, work: (task: Task) => Promise<void>) => Promise<void>;

interface Writer {
  seeds: SeedStore;
  runningCrawl(): string | undefined;
  /** Judging runs as a job of its own where this is given, so that it is shown and can be stopped. */
  runJob?: RunJob;
}

/**
 * Turns what crawls have fetched into works, as a part of the catalog's catching up. Each file is gathered, judged,
 * merged and arranged, and the cache knows its next step, so the work may be stopped anywhere.
 */
export class Eprints implements Classifier {
  readonly tables: EprintTables;
  private readonly decisions: Feed;
  private readonly paperSites: Feed;
  private readonly corrections: Feed;
  private readonly intake: Intake;
  private hasCrawled: boolean;
  /** These were the withdrawals when the crawls were last gathered. */
  private gatheredWithdrawals: string;
  private readonly gathering = pLimit(1);

  constructor(
    private readonly catalog: Catalog,
    private readonly writer?: Writer,
  ) {
    this.tables = eprintTables(catalog.archive.cache);
    this.decisions = followDecisions(catalog.archive.journal, this.tables.files);
    this.paperSites = followPaperSites(catalog.archive.journal, this.tables.candidates, writer?.seeds);
    this.corrections = followCorrections(catalog.archive.journal, this.tables, correctionsIn(catalog));
    catalog.archive.journal.onChange(() => this.corrections.deliver());
    this.intake = { tables: this.tables, classify: (url, classification) => catalog.classify(url, classification) };
    this.hasCrawled = ungathered(catalog.archive, this.tables.candidates).length > 0;
    this.gatheredWithdrawals = this.withdrawals;
  }

  get isJudging(): boolean {
    const isGathering = this.gathering.activeCount > 0 || (this.hasCrawled && !this.writer?.runningCrawl());
    return isGathering || this.isWaiting('judge', 'merge', 'arrange');
  }

  get isBehind(): boolean {
    const feeds = [this.decisions, this.paperSites];
    return this.isJudging || feeds.some(({ isBehind }) => isBehind) || this.withdrawals !== this.gatheredWithdrawals;
  }

  /** Returns the test by which a starting crawl learns whether an earlier one has fetched an address. */
  known(): (url: string) => Promise<boolean> {
    this.hasCrawled = true;
    let gathered: Promise<void> | undefined;
    return async (url) => {
      await (gathered ??= this.gather());
      return this.tables.files.isKnown(url);
    };
  }

  async catchUp(task: Task): Promise<void> {
    const { catalog } = this;
    this.corrections.deliver();
    if (!this.isBehind) return;
    this.followSites();
    if (this.hasCrawled || this.withdrawals !== this.gatheredWithdrawals) await this.gather();
    const judge = (shown: Task) =>
      judgeFiles(catalog, this.tables.files, { ...shown, signal: AbortSignal.any([shown.signal, task.signal]) });
    if (this.isWaiting('judge')) await (this.writer?.runJob?.('Judging e-prints', judge) ?? judge(task));
    if (this.isWaiting('merge')) await clusterFiles(this.tables.files, task);
    await this.arrange(task.signal);
  }

  /** Resolves with what undoes the decisions, once the works show them. */
  async decide(decisions: Decision[]): Promise<Decision[]> {
    const undoing = recordDecisions(this.catalog.archive.journal, decisions);
    await this.arrange();
    return undoing;
  }

  /** Drops what was found in documents that lost a version to an erasure, and has the crawls taken in anew. */
  forget(urls: Iterable<string>, crawls: string[]): void {
    for (const crawl of crawls) this.tables.candidates.forget(crawl);
    for (const url of urls) reconsider(this.catalog.archive, this.intake, url);
    this.hasCrawled = true;
  }

  private followSites(): void {
    if (!this.paperSites.isBehind) return;
    const sites = () => [...this.tables.candidates.sites()].join(' ');
    const before = sites();
    this.paperSites.deliver();
    this.hasCrawled ||= sites() !== before;
  }

  reread(url: string): void {
    this.tables.files.retry(url);
  }

  private get withdrawals(): string {
    return JSON.stringify(this.catalog.archive.holdings.withdrawals());
  }

  private async arrange(signal?: AbortSignal): Promise<void> {
    const { catalog } = this;
    this.decisions.deliver();
    while (arrangeSome(catalog.archive.cache, this.intake.classify, correctionsIn(catalog)))
      await setImmediate(undefined, { signal });
  }

  private gather(): Promise<void> {
    const { archive } = this.catalog;
    return this.gathering(async () => {
      const { withdrawals } = this;
      const running = this.writer?.runningCrawl();
      for (const crawl of ungathered(archive, this.tables.candidates))
        if (crawl !== running) await gather(archive, this.intake, crawl);
      this.gatheredWithdrawals = withdrawals;
      this.hasCrawled =
        ungathered(archive, this.tables.candidates).length > 0 || this.writer?.runningCrawl() !== undefined;
    });
  }

  private isWaiting(...steps: Step[]): boolean {
    return steps.some((step) => this.tables.files.nextAt(step));
  }
}
