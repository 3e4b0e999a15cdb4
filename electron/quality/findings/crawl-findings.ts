// Reports where the crawl itself knows that it stopped short.
import type { SeedResult } from '../../../shared/api/crawls.ts';
import type { Action } from '../../../shared/api/quality.ts';
import { rule } from '../../../shared/api/settings.ts';
import { formatCount } from '../../../shared/quantities.ts';
import { describeQuota, describeReason, type Reason, TRAP_NAMES } from '../../../shared/reasons.ts';
import type { WarcFault } from '../../archive/warc-damage.ts';
import { describeWarcFaults, isAccepted, LOSS_REMEDY } from '../../crawl/damage/losses.ts';
import { FRONTIER_FILE } from '../../crawl/folder/frontier-file.ts';
import type { CrawlSeed } from '../../crawl/frontier/crawl-seed.ts';
import type { State } from '../../crawl/frontier/entry.ts';
import { counted, type FullFinding, itemOf, listing, newFinding } from './finding.ts';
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
      actions: this.resumeActions(),
      ...listing([{ url, detail: error, page: null }]),
    });
  }

  private unfinished(): FullFinding {
    const { queued } = this.result.counts;
    const early = this.assessed.pages.length > 0 ? 'before it was done' : 'before it had a page';
    const when = queued > 0 ? `with ${formatCount(queued, 'address', 'addresses')} still to fetch` : early;
    return newFinding('', {
      seed: this.seed.url,
      kind: 'unfinished',
      severity: 'fault',
      title: `The capture ended ${when}`,
      remedy: 'Resume it. Nothing is fetched twice.',
      actions: this.resumeActions(),
      ...this.entries(['queued', 'active', 'waiting', 'loading'], queued),
    });
  }

  private quota(): FullFinding {
    const count = this.result.counts.overLimit;
    const quotas = this.reasons('overLimit').flatMap(({ reason }) => (reason.code === 'quota' ? [reason] : []));
    const limits = [...new Set(quotas.map(describeQuota))].sort();
    const limit = limits.length > 0 ? `The limit of ${limits.join(' and ')}` : 'A limit';
    return newFinding('', {
      seed: this.seed.url,
      kind: 'quota',
      severity: 'gap',
      title: `${limit} held back ${formatCount(count, 'address', 'addresses')}`,
      remedy: 'Go on with a higher limit, for this capture only.',
      actions: this.assessed.isExtendable ? ['double', 'lift'] : [],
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
      remedy: this.assessed.isExtendable
        ? 'In replay these are dead ends. Go deeper adds a level, and fetches only what is new.'
        : 'In replay these are dead ends. Raise the seed’s depth before you capture it in full.',
      actions: this.assessed.isExtendable ? ['deeper'] : [],
      ...this.entries(['beyondDepth'], count),
    });
  }

  private trap({ reason, count }: { reason: Reason; count: number }): FullFinding {
    const known = reason.code === 'trap' ? reason : undefined;
    const what = known ? `${TRAP_NAMES[known.trap]} was left` : describeReason(reason);
    const exclusion = rule.safeParse({ type: 'regex', accept: false, value: known?.pattern }).data;
    return newFinding(known ? `${known.trap} ${known.pattern}` : what, {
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
      ...listing(learned.warnings.map((warning) => ({ url, detail: describeReason(warning), page: null }))),
    });
  }

  /** Returns the action that resumes the crawl, named as on the crawl's own button. */
  private resumeActions(): Action[] {
    const { resumable, state } = this.assessed.summary;
    return resumable ? [state === 'finished' ? 'retry' : 'resume'] : [];
  }

  private reasons(state: State): { reason: Reason; count: number }[] {
    return this.assessed.record.frontier.countByReason(this.seed.index, state);
  }

  private entries(states: State[], count: number, reason: Reason | null = null): Pick<FullFinding, 'count' | 'items'> {
    const { frontier } = this.assessed.record;
    const items = (offset: number, limit: number) =>
      frontier.ofSeed(this.seed.index, states, { reason, limit, offset }).map(itemOf);
    return { count, items };
  }
}

/** A lost file may have held something of any seed of its crawl. */
function lossFindings({ archive, seeds }: AssessedCrawl, faults: WarcFault[]): FullFinding[] {
  if (faults.length === 0) return [];
  const isForGood = faults.every((fault) => isAccepted(archive, fault));
  const title = `Part of this capture is lost: ${describeWarcFaults(faults).join('; ')}`;
  const remedy = isForGood ? 'The loss has been accepted. Capture the site again.' : LOSS_REMEDY;
  const severity = isForGood ? 'gap' : 'fault';
  // A further loss makes another finding, which nobody has marked as known.
  const group = ['lost', ...faults.slice(1).map(({ key }) => key)].join(' ');
  return seeds.map((seed) => newFinding(group, { seed, kind: 'unfinished', severity, title, remedy }));
}

function frontierFinding({ summary }: AssessedCrawl, seed: string): FullFinding {
  return newFinding('frontier', {
    seed,
    kind: 'limit',
    severity: 'note',
    title: 'The list of this capture’s addresses is damaged, so what it did not get is unknown',
    remedy: `Restore ${FRONTIER_FILE} from a backup${summary.resumable ? ', or resume the capture to list them anew' : ''}.`,
    actions: summary.resumable ? ['resume'] : [],
  });
}

export function crawlFindings(assessed: AssessedCrawl): FullFinding[] {
  const { archive, record, patches, summary, seeds } = assessed;
  const own = [record, ...patches].map(({ folder }) => folder.id);
  const faults = archive.damage.faults().filter(({ crawl }) => crawl !== null && own.includes(crawl));
  const losses = lossFindings(assessed, [...faults, ...faultsOfOriginals(assessed)]);
  // What another tool left unfetched is not in its files.
  if (summary.kind === 'import') return losses;
  if (record.lacksFrontier()) return [...losses, ...seeds.map((seed) => frontierFinding(assessed, seed))];
  const ofSeeds = record.seeds.flatMap((seed) => {
    const result = summary.seeds[seed.index];
    return result ? new SeedFindings(assessed, seed, result).all() : [];
  });
  return [...losses, ...ofSeeds];
}

/** Returns the faults of other crawls' files that hold what this crawl's revisits refer to. */
function faultsOfOriginals({ archive, id }: AssessedCrawl): WarcFault[] {
  const { captures, damage } = archive;
  if (damage.isEmpty) return [];
  const needed = new Set(Array.from(captures.ofCrawl(id), (capture) => captures.lossOf(capture)?.warc));
  return damage.faults().filter(({ warc, crawl }) => crawl !== id && needed.has(warc));
}
