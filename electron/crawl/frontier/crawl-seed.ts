import { z } from 'zod';
import type { Seed } from '../../../shared/api/seeds.ts';
import type { SeedSettings } from '../../../shared/api/settings.ts';
import { asReason, type Reason, reason, serializeReason } from '../../../shared/reasons.ts';
import { decide, isWithin } from '../../../shared/scope/rules.ts';
import { carryScope, type Scope } from '../../../shared/scope/scope.ts';
import { siteOf } from '../../../shared/url/near-key.ts';
import type { AddressGuard, Reach } from '../../capture/network/reach.ts';
import type { Discovery } from './entry.ts';
import type { Frontier } from '../tables/frontier.ts';
import { Quota, spending } from './quota.ts';
import { Routes } from './routes.ts';
import { Skipped } from './skipped.ts';
import type { Capture } from '../../archive/capture.ts';
import type { HoldingsFile } from '../holdings/holdings-file.ts';

const MAX_WARNINGS = 20;

/** This is what the crawl has found out about a seed, which a resumed crawl must know. */
const learned = z.object({
  roots: z.array(z.string()).optional(),
  intranet: z.boolean().optional(),
  warnings: z.array(reason).default([]),
  /** A stated limit was reached, so there was more than was taken. */
  limited: z.boolean().default(false),
  needsSignIn: z.boolean().default(false),
  /** The seed has shown nothing but a log-in form. */
  onlyLogIn: z.boolean().default(false),
  /** The seed redirects to this address on another site. */
  movedTo: z.string().optional(),
  /** The user wants every address of a family, however little it brings. */
  takesAll: z.boolean().default(false),
  /** These count the pages that an earlier capture has too. */
  repeated: z.object({ unchanged: z.int(), changed: z.int() }).prefault({ unchanged: 0, changed: 0 }),
  spent: spending.prefault({}),
});

/** Holds the state of one seed during one crawl. */
export class CrawlSeed {
  readonly url: string;
  readonly settings: SeedSettings;
  readonly learned: z.infer<typeof learned>;
  readonly quota: Quota;
  readonly routes = new Routes();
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

  /** Returns why the seed's rules leave the address out, or undefined if they take it. */
  judge({ url, role, hops, depth, via }: Discovery): Skipped | undefined {
    const reached = hops.endsWith('R') ? 'redirect' : role === 'page' ? 'link' : 'embed';
    const as = hops === '' ? 'seed' : role === 'sitemap' ? 'prerequisite' : reached;
    const verdict = decide(this.settings, this.scope.roots, { url, as, depth, via });
    const { refusal } = verdict;
    if (!refusal) return undefined;
    return new Skipped(refusal, refusal === 'outOfScope' || refusal === 'beyondDepth' ? null : verdict.reason);
  }

  allowsDepth(depth: number): boolean {
    return this.settings.depth === null || depth <= this.settings.depth;
  }

  /** Moves the scope to where the seed's own address redirected, or warns that it cannot. */
  landedOn(url: string): void {
    const carried = carryScope(this.scope, this.url, url);
    if (carried) this.learned.roots = carried.roots;
    else if (siteOf(new URL(url)) !== siteOf(new URL(this.url))) this.learned.movedTo = url;
    else this.limit({ code: 'seedRedirected', url });
    this.save();
  }

  /** Notes whether all that the seed has shown so far is a demand to log in. */
  noteLogIn(onlyLogIn: boolean): void {
    if (this.learned.onlyLogIn === onlyLogIn) return;
    this.learned.onlyLogIn = onlyLogIn;
    this.save();
  }

  /** A seed that was once found public stays so, whatever its name resolves to later. */
  reach(guard: AddressGuard): Promise<Reach> {
    this.decided ??= guard.isIntranet(new URL(this.url)).then((isIntranet) => {
      const intranet = (this.learned.intranet ?? true) && (isIntranet ?? false);
      // A name that did not resolve is looked up again.
      if (isIntranet === undefined) this.decided = undefined;
      else this.learned.intranet = intranet;
      this.save();
      return { intranet, verifyCertificate: this.settings.verifyCertificate };
    });
    return this.decided;
  }

  warn(warning: Reason): void {
    const { warnings } = this.learned;
    if (warnings.length >= MAX_WARNINGS) return;
    if (warnings.map(serializeReason).includes(serializeReason(warning))) return;
    warnings.push(warning);
    this.save();
  }

  /** Warns that there was more than the crawl took. */
  limit(warning: Reason | string): void {
    this.learned.limited = true;
    this.warn(asReason(warning));
    this.save();
  }

  /** Throws if the rules, a quota or a lapsed sign-in forbid fetching this now. */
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
  lapse(why: Reason): void {
    this.lapsed = new Skipped('blocked', why);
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
