import { type CrawlLog, SKIP_CODES } from '../folder/crawl-log.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import type { Entry, Role } from '../frontier/entry.ts';
import type { Frontier } from '../tables/frontier.ts';
import type { QueuedEntries } from '../tables/queued-entries.ts';
import type { Family } from './family.ts';
import { FIRST, PART_COST } from './link-cost.ts';
import { hashOf, type Novelty, type PageContent, type Yield } from './novelty.ts';
import { Ranking } from './ranking.ts';

/** A round takes no page that costs this much more than its best, as the round may find better ones. */
const ROUND_MARGIN = 5;
const ROUND_SIZE = { least: 12, most: 200 };
/** A download has no text to compare, and a dead link or a redirect to a known page brings nothing. */
const WORTH_WITHOUT_TEXT = { stored: 0.6, missing: 0 };

export interface LaneDependencies {
  frontier: Frontier;
  entries: QueuedEntries;
  novelty: Novelty;
  log: CrawlLog;
}

/** Holds what a page's job has brought. */
export interface JobResult {
  isStored: boolean;
  content?: PageContent;
}

interface Turn {
  entry: Entry;
  family?: Family;
  result?: JobResult;
}

/** A lane chooses which of a seed's pages are fetched next. */
export abstract class Lane {
  protected readonly ranking: Ranking;

  constructor(
    protected readonly seed: CrawlSeed,
    protected readonly dependencies: LaneDependencies,
  ) {
    this.ranking = new Ranking((id) => dependencies.entries.get(id));
  }

  abstract add(entry: Entry): void;
  /** Returns the entries to start, or none if the lane is empty or waits. Each must be passed to `finish`. */
  abstract next(): Entry[];
  /** There is no result if the entry was not started. */
  abstract finish(id: number, result?: JobResult): void;

  protected learn({ entry, family, result }: Turn): void {
    if (family) family.pending--;
    if (!result) return;
    const worth = WORTH_WITHOUT_TEXT[result.isStored ? 'stored' : 'missing'];
    const brought: Yield | undefined = result.content
      ? this.dependencies.novelty.measure(entry.seed, result.content, entry.hops.endsWith('S'))
      : { worth, isRepeat: undefined };
    if (brought) family?.learn(brought);
  }
}

function isFirst({ priority, attempts }: Entry): boolean {
  return priority === FIRST || attempts > 0;
}

/** Serves one host of a seed that has no page limit. It learns from each page at once, and samples. */
export class OpenLane extends Lane {
  private readonly first: number[] = [];
  private readonly turns = new Map<number, Turn>();

  add(entry: Entry): void {
    const { id, priority } = entry;
    if (isFirst(entry)) this.first.push(id);
    else this.ranking.add(entry, { id, priority, tie: id });
  }

  next(): Entry[] {
    for (let id = this.first.shift(); id !== undefined; id = this.first.shift()) {
      const entry = this.dependencies.entries.get(id);
      if (entry) return this.begin({ entry });
    }
    for (let choice = this.ranking.peek(); choice; choice = this.ranking.peek()) {
      const { entry, family } = choice;
      this.ranking.remove(family);
      // What a sitemap lists is content by the site's own word.
      const isWanted = this.seed.learned.takesAll || entry.hops.endsWith('M') || entry.fresh > 0;
      if (isWanted || !family.passesOver()) return this.begin({ entry, family });
      this.passOver(entry, family);
    }
    return [];
  }

  finish(id: number, result?: JobResult): void {
    const turn = this.turns.get(id);
    if (!turn) return;
    this.turns.delete(id);
    this.learn({ ...turn, result });
    if (!turn.family || turn.family.isExhausted) return;
    // The sample has brought something new, so the rest of the family may do so too.
    for (const passed of turn.family.passedOver.splice(0)) {
      const entry = this.dependencies.entries.sampled(passed);
      if (entry) this.dependencies.frontier.put(entry, 'queued', null);
    }
  }

  private begin(turn: Turn): Entry[] {
    if (this.turns.has(turn.entry.id)) return [turn.entry];
    if (turn.family) turn.family.pending++;
    this.turns.set(turn.entry.id, turn);
    return [turn.entry];
  }

  private passOver(entry: Entry, family: Family): void {
    const { frontier, log } = this.dependencies;
    family.passedOver.push(entry.id);
    frontier.put(entry, 'sampled', { code: 'sampled', family: family.name });
    log.write({ ...entry, seed: this.seed.url, status: SKIP_CODES.sampled ?? 0, annotations: ['sampled'] });
  }
}

/**
 * Serves a seed that has a page limit, in rounds. What a round finds and learns counts only when all of it is
 * over, and in a fixed order. So the choice of pages does not depend on which response came first.
 */
export class LimitedLane extends Lane {
  private readonly found = new Map<number, Entry>();
  private readonly round = new Map<number, Turn>();
  private readonly unfinished = new Set<number>();

  add(entry: Entry): void {
    this.found.set(entry.id, entry);
  }

  next(): Entry[] {
    if (this.unfinished.size > 0 || this.awaits(['sitemap', 'frame'])) return [];
    for (const turn of this.round.values()) this.learn(turn);
    this.round.clear();
    const found = [...this.found.values()].sort((one, other) => (one.key < other.key ? -1 : 1));
    this.found.clear();
    for (const entry of found) {
      const { id, key, priority } = entry;
      if (isFirst(entry)) this.round.set(id, { entry });
      else this.ranking.add(entry, { id, priority, tie: hashOf(key) });
    }
    // A page that is processed again has its place within the limit already.
    if (this.round.size === 0) this.fillRound();
    for (const id of this.round.keys()) this.unfinished.add(id);
    return Array.from(this.round.values(), ({ entry }) => entry);
  }

  finish(id: number, result?: JobResult): void {
    const turn = this.round.get(id);
    if (turn && this.unfinished.delete(id)) turn.result = result;
  }

  private fillRound(): void {
    const best = this.ranking.peek();
    // A feed that is still to be read may name better pages than these.
    if (!best || (best.cost >= PART_COST && this.awaits(['embed']))) return;
    const done = this.dependencies.frontier.count(this.seed.index, 'page', ['captured', 'partial']);
    const left = (this.seed.settings.maxPages ?? Infinity) - done;
    const size = Math.min(ROUND_SIZE.most, Math.max(ROUND_SIZE.least, done / 4));
    // Past the limit, the jobs only note that their pages are held back.
    const [count, maxCost] = left > 0 ? [Math.min(left, size), best.cost + ROUND_MARGIN] : [ROUND_SIZE.most, Infinity];
    for (let choice: typeof best | undefined = best; choice; choice = this.ranking.peek()) {
      const { entry, family, cost } = choice;
      if (this.round.size >= count || cost > maxCost) return;
      this.ranking.remove(family);
      if (this.round.has(entry.id)) continue;
      family.pending++;
      this.round.set(entry.id, { entry, family });
    }
  }

  /** Tells whether parts of these kinds are still to be read for links. */
  private awaits(roles: Role[]): boolean {
    return roles.some((role) => this.dependencies.frontier.count(this.seed.index, role, ['queued', 'active']) > 0);
  }
}
