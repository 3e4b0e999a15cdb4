import { z } from 'zod';
import type { Seed } from '../../shared/api/seeds.ts';
import type { SeedSettings } from '../../shared/api/settings.ts';
import { carryScope, inScope, type Scope } from '../../shared/scope/scope.ts';
import type { Database } from '../archive/database.ts';
import type { AddressGuard, Reach } from '../capture/network/reach.ts';
import type { Frontier } from './frontier.ts';

const MAX_WARNINGS = 20;

/** What the crawl has found out about a seed, and a resumed one must know. */
const learned = z.object({
  roots: z.array(z.string()).optional(),
  intranet: z.boolean().optional(),
  warnings: z.array(z.string()).default([]),
  /** A stated limit was reached, so there was more than was taken. */
  limited: z.boolean().default(false),
});

/** A seed in the course of one crawl. */
export class CrawlSeed {
  readonly url: string;
  readonly settings: SeedSettings;
  readonly learned: z.infer<typeof learned>;
  private decided: Promise<Reach> | undefined;
  private reserved = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(
    seed: Seed,
    readonly index: number,
    private readonly cache: Database,
    private readonly frontier: Frontier,
  ) {
    this.url = seed.url;
    this.settings = seed.settings;
    const sql = 'SELECT learned FROM crawlSeeds WHERE crawl = ? AND seed = ?';
    this.learned = learned.parse(
      JSON.parse(cache.get<{ learned: string }>(sql, frontier.crawl, index)?.learned ?? '{}'),
    );
  }

  private get scope(): Scope {
    return { kind: this.settings.scope, roots: this.learned.roots ?? [this.url] };
  }

  includes(url: string): boolean {
    return inScope(this.scope, url);
  }

  allowsDepth(depth: number): boolean {
    return this.settings.depth === null || depth <= this.settings.depth;
  }

  /** The seed's own address led here. */
  landedOn(url: string): void {
    const carried = carryScope(this.scope, this.url, url);
    if (!carried) {
      this.limit(
        `The seed redirects to ${url}, which is outside its scope. Only that page was captured; add it as a seed to get more.`,
      );
    } else {
      this.learned.roots = carried.roots;
      this.save();
    }
  }

  /** A seed that was once found public stays so, whatever its name resolves to later. */
  reach(guard: AddressGuard): Promise<Reach> {
    this.decided ??= guard.isIntranet(new URL(this.url)).then((isIntranet) => {
      const intranet = (this.learned.intranet ?? true) && (isIntranet ?? false);
      // A name that did not resolve is asked for again.
      if (isIntranet === undefined) this.decided = undefined;
      else this.learned.intranet = intranet;
      this.save();
      return { intranet, verifyCertificate: this.settings.verifyCertificate };
    });
    return this.decided;
  }

  warn(warning: string): void {
    const { warnings } = this.learned;
    if (warnings.length >= MAX_WARNINGS || warnings.includes(warning)) return;
    warnings.push(warning);
    this.save();
  }

  limit(warning: string): void {
    this.learned.limited = true;
    this.warn(warning);
    this.save();
  }

  /** Takes a place under the page limit, or tells that none is left. Pages under way may yet give theirs back. */
  async reservePage(): Promise<boolean> {
    const { maxPages } = this.settings;
    while (
      maxPages !== null &&
      this.frontier.count(this.index, 'page', ['captured', 'partial']) + this.reserved >= maxPages
    ) {
      if (this.reserved === 0) return false;
      await new Promise<void>((resolve) => this.waiting.push(resolve));
    }
    this.reserved++;
    return true;
  }

  releasePage(): void {
    this.reserved--;
    for (const wake of this.waiting.splice(0)) wake();
  }

  private save(): void {
    const json = JSON.stringify(this.learned);
    this.cache.run('INSERT OR REPLACE INTO crawlSeeds VALUES (?, ?, ?)', this.frontier.crawl, this.index, json);
  }
}
