import { setImmediate } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Decision } from '../../shared/api/eprints.ts';
import type { Catalog, Classifier } from '../catalog/catalog.ts';
import type { Task } from '../task.ts';
import { gather, isKnown, ungathered } from './candidates.ts';
import { judgeFiles } from './judging.ts';
import { clusterFiles } from './merge/clusters.ts';
import { createTables } from './tables.ts';
import { arrangeSome } from './works/arrange.ts';
import { followJournal, hasUnreadJournal, recordDecisions } from './works/decisions.ts';

/**
 * Turns what harvests have fetched into works, as a part of the catalog's catching up. Each file is gathered, judged,
 * merged and arranged, and the cache knows its next step, so the work may be stopped anywhere.
 */
export class Eprints implements Classifier {
  /** A window sets this, to show the judging and to offer Stop. */
  watch?: (work: (task: Task) => Promise<void>) => Promise<void>;
  private hasCrawled: boolean;
  private readonly gathering = pLimit(1);

  constructor(
    private readonly catalog: Catalog,
    private readonly runningCrawl: () => string | undefined = () => undefined,
  ) {
    createTables(catalog.archive.cache);
    this.hasCrawled = ungathered(catalog.archive).length > 0;
  }

  get isJudging(): boolean {
    const isGathering = this.gathering.activeCount > 0 || (this.hasCrawled && !this.runningCrawl());
    return isGathering || this.isWaiting('judge', 'merge', 'arrange');
  }

  get isBehind(): boolean {
    return this.isJudging || hasUnreadJournal(this.catalog.archive);
  }

  /** For a crawl that is starting: tells the addresses that earlier harvests have fetched. */
  known(): (url: string) => Promise<boolean> {
    this.hasCrawled = true;
    let gathered: Promise<void> | undefined;
    return async (url) => {
      await (gathered ??= this.gather());
      return isKnown(this.catalog.archive.cache, url);
    };
  }

  async catchUp(task: Task): Promise<void> {
    const { catalog } = this;
    if (!this.isBehind) return;
    if (this.hasCrawled) await this.gather();
    const judge = (shown: Task) =>
      judgeFiles(catalog, { ...shown, signal: AbortSignal.any([shown.signal, task.signal]) });
    if (this.isWaiting('judge')) await (this.watch ? this.watch(judge) : judge(task));
    if (this.isWaiting('merge')) await clusterFiles(catalog.archive.cache, task);
    await this.arrange(task.signal);
  }

  /** Resolves with what undoes the decisions, once the works show them. */
  async decide(decisions: Decision[]): Promise<Decision[]> {
    followJournal(this.catalog.archive);
    const undoing = recordDecisions(this.catalog.archive, decisions);
    await this.arrange();
    return undoing;
  }

  private async arrange(signal?: AbortSignal): Promise<void> {
    const { catalog } = this;
    followJournal(catalog.archive);
    while (arrangeSome(catalog.archive.cache, (url, classification) => catalog.classify(url, classification)))
      await setImmediate(undefined, { signal });
  }

  private gather(): Promise<void> {
    const { archive } = this.catalog;
    return this.gathering(async () => {
      const running = this.runningCrawl();
      for (const crawl of ungathered(archive)) if (crawl !== running) await gather(archive, crawl);
      this.hasCrawled = ungathered(archive).length > 0 || this.runningCrawl() !== undefined;
    });
  }

  private isWaiting(...steps: string[]): boolean {
    return steps.some((step) => this.catalog.archive.cache.get('SELECT 1 FROM eprintFiles WHERE step = ?', step));
  }
}
