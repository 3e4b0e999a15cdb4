// Where the crawl itself knows that it stopped short.
import type { SeedResult } from '../../../shared/api/crawls.ts';
import type { Action } from '../../../shared/api/quality.ts';
import { rule } from '../../../shared/api/settings.ts';
import { formatCount } from '../../../shared/quantities.ts';
import type { CrawlSeed } from '../../crawl/frontier/crawl-seed.ts';
import type { State } from '../../crawl/frontier/entry.ts';
import { counted, type FullFinding, listing, newFinding } from './finding.ts';
import type { AssessedCrawl } from './assessed-crawl.ts';

class SeedFindings {
  constructor(
    private readonly assessed: AssessedCrawl,
    private readonly seed: CrawlSeed,
    private readonly result: SeedResult,
  ) {}

  all(): FullFinding[] {
    const { error, counts, status } = this.result;
    if (error) return [this.nothingCaptured(error)];
    const isSample = this.assessed.summary.kind === 'test';
    return [
      ...(status === 'stopped' ? [this.unfinished()] : []),
      ...(counts.overLimit > 0 && !isSample ? [this.quota()] : []),
      ...(counts.beyondDepth > 0 ? [this.depth()] : []),
      ...(counts.traps > 0 ? this.reasons('trap').map((trap) => this.trap(trap)) : []),
      ...(this.seed.learned.limited ? [this.otherLimits()] : []),
    ];
  }

  private nothingCaptured(error: string): FullFinding {
    const { url } = this.seed;
    return newFinding('', {
      seed: url,
      kind: 'seed',
      severity: 'fault',
      title: 'Nothing was captured of this seed',
      remedy:
        'If the site was down, try again. Otherwise correct its address or settings under Seeds, and capture it anew.',
      actions: this.waysOn(),
      ...listing([{ url, detail: error, page: null }]),
    });
  }

  private unfinished(): FullFinding {
    const { queued } = this.result.counts;
    return newFinding('', {
      seed: this.seed.url,
      kind: 'unfinished',
      severity: 'fault',
      title: `The capture ended ${queued > 0 ? `with ${formatCount(queued, 'address', 'addresses')} still to fetch` : 'before it had a page'}`,
      remedy: 'Resume it. Nothing is fetched twice.',
      actions: this.waysOn(),
      ...this.entries(['queued', 'active', 'waiting', 'loading'], queued),
    });
  }

  private quota(): FullFinding {
    const count = this.result.counts.overLimit;
    const limits = this.reasons('overLimit').map(({ reason }) => reason.replace(/^.*limit of |\.$/g, ''));
    return newFinding('', {
      seed: this.seed.url,
      kind: 'quota',
      severity: 'gap',
      title: `The limit of ${limits.join(' and ')} held back ${formatCount(count, 'address', 'addresses')}`,
      remedy: 'Go on with a higher limit, for this capture only.',
      actions: this.assessed.canGoOn ? ['double', 'lift'] : [],
      ...this.entries(['overLimit'], count),
    });
  }

  private depth(): FullFinding {
    const count = this.result.counts.beyondDepth;
    return newFinding('', {
      seed: this.seed.url,
      kind: 'depth',
      severity: 'gap',
      title: `${counted(count, 'link', 'lies', 'lie')} beyond level ${this.seed.settings.depth}`,
      remedy: this.assessed.canGoOn
        ? 'In replay these are dead ends. Go deeper adds a level, and fetches only what is new.'
        : 'In replay these are dead ends. Raise the seed’s depth before you capture it in full.',
      actions: this.assessed.canGoOn ? ['deeper'] : [],
      ...this.entries(['beyondDepth'], count),
    });
  }

  private trap({ reason, count }: { reason: string; count: number }): FullFinding {
    const [what = '', pattern] = reason.split('. Suggested rule: exclude ');
    const exclusion = rule.safeParse({ type: 'regex', accept: false, value: pattern }).data;
    return newFinding(reason, {
      seed: this.seed.url,
      kind: 'trap',
      severity: 'note',
      title: `Crawler trap: ${what.charAt(0).toLowerCase()}${what.slice(1)}`,
      remedy: 'If no page with such an address is wanted, a rule in the seed’s settings can keep later captures out.',
      actions: exclusion ? ['exclude'] : [],
      exclusion,
      ...this.entries(['trap'], count, reason),
    });
  }

  private otherLimits(): FullFinding {
    const { url, learned } = this.seed;
    return newFinding('', {
      seed: url,
      kind: 'limit',
      severity: 'note',
      title: 'There was more than a capture takes by itself',
      remedy: 'Look at these in replay. What matters can be added with Record by hand, or as a seed of its own.',
      ...listing(learned.warnings.map((detail) => ({ url, detail, page: null }))),
    });
  }

  /** In the words of the capture's own button. */
  private waysOn(): Action[] {
    const { resumable, state } = this.assessed.summary;
    return resumable ? [state === 'finished' ? 'retry' : 'resume'] : [];
  }

  private reasons(state: State): { reason: string; count: number }[] {
    return this.assessed.record.frontier.countByReason(this.seed.index, state);
  }

  private entries(states: State[], count: number, reason: string | null = null): Pick<FullFinding, 'count' | 'items'> {
    const { frontier } = this.assessed.record;
    const items = (offset: number, limit: number) =>
      frontier
        .ofSeed(this.seed.index, states, { reason, limit, offset })
        .map(({ url, via }) => ({ url, detail: via === null ? '' : `Found on ${via}`, page: via }));
    return { count, items };
  }
}

export function crawlFindings(assessed: AssessedCrawl): FullFinding[] {
  // What another tool left unfetched is not in its files.
  if (assessed.summary.kind === 'import') return [];
  return assessed.record.seeds.flatMap((seed) => {
    const result = assessed.summary.seeds[seed.index];
    return result ? new SeedFindings(assessed, seed, result).all() : [];
  });
}
