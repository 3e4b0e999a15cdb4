import { z } from 'zod';
import type { Seed } from '../../../shared/api/seeds.ts';
import type { SeedSettings } from '../../../shared/api/settings.ts';
import { decide, isWithin } from '../../../shared/scope/rules.ts';
import { carryScope, type Scope } from '../../../shared/scope/scope.ts';
import type { AddressGuard, Reach } from '../../capture/network/reach.ts';
import type { Discovery } from './entry.ts';
import type { Frontier } from '../tables/frontier.ts';
import { Quota, spending } from './quota.ts';
import { Skipped } from './skipped.ts';
import type { Capture } from '../../archive/capture.ts';
import type { HoldingsFile } from '../holdings/holdings-file.ts';

const MAX_WARNINGS = 20;

/** What the crawl has found out about a seed, and a resumed one must know. */
const learned = z.object({
  roots: z.array(z.string()).optional(),
  intranet: z.boolean().optional(),
  warnings: z.array(z.string()).default([]),
  /** A stated limit was reached, so there was more than was taken. */
  limited: z.boolean().default(false),
  needsSignIn: z.boolean().default(false),
  spent: spending.prefault({}),
});

/** A seed in the course of one crawl. */
export class CrawlSeed {
  readonly url: string;
  readonly settings: SeedSettings;
  readonly learned: z.infer<typeof learned>;
  readonly quota: Quota;
  lapsed: Skipped | undefined;
  private decided: Promise<Reach> | undefined;

  constructor(
    seed: Seed,
    readonly index: number,
    private readonly frontier: Frontier,
    private readonly holdings: HoldingsFile,
  ) {
    this.url = seed.url;
    this.settings = seed.settings;
    this.learned = learned.parse(JSON.parse(frontier.learned(index) ?? '{}'));
    this.quota = new Quota(seed.settings, this.learned.spent, () =>
      frontier.count(index, 'page', ['captured', 'partial']),
    );
  }

  private get scope(): Scope {
    return { kind: this.settings.scope, roots: this.learned.roots ?? [this.url] };
  }

  includes(url: string): boolean {
    return isWithin(this.settings, this.scope.roots, url);
  }

  /** Why the seed's rules leave the address out, if they do. */
  judge({ url, role, hops, depth, via }: Discovery): Skipped | undefined {
    const reached = hops.endsWith('R') ? 'redirect' : role === 'page' ? 'link' : 'embed';
    const as = hops === '' ? 'seed' : role === 'sitemap' ? 'prerequisite' : reached;
    const { refusal, rule } = decide(this.settings, this.scope.roots, { url, as, depth, via });
    return refusal
      ? new Skipped(refusal, refusal === 'outOfScope' || refusal === 'beyondDepth' ? '' : rule)
      : undefined;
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

  /** Throws if the rules, a quota or a lapsed sign-in speak against asking for this now. */
  admit(found: Discovery): void {
    if (this.lapsed) throw this.lapsed;
    const refusal = this.judge(found);
    // Scope and depth were decided when it was found, but a rule may have been added since.
    if (refusal?.state === 'excluded' || refusal?.state === 'leftOut' || (refusal && found.role !== 'page'))
      throw refusal;
    if (found.role === 'page') this.quota.admitTime();
    this.quota.admitBytes(1);
  }

  /** Holds back the rest of the seed until the user has signed in again. */
  lapse(reason: string): void {
    this.lapsed = new Skipped('blocked', reason);
    this.learned.needsSignIn = true;
    this.save();
  }

  /** Notes that the seed has this capture, whether it was fetched for it or for another seed. */
  hold(capture: Capture, { role, depth, via }: Pick<Discovery, 'role' | 'depth' | 'via'>): void {
    this.holdings.add(capture, { seed: this.url, role, depth, via });
  }

  save(): void {
    this.frontier.saveLearned(this.index, JSON.stringify(this.learned));
  }
}
