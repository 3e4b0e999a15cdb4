// Derives the state of a crawl and of its seeds from its frontier.
import {
  type Counts,
  type CrawledUrl,
  type CrawlSummary,
  type Outcome,
  outcome,
  type SeedResult,
} from '../../../shared/api/crawls.ts';
import type { SeedStatus } from '../../../shared/api/seeds.ts';
import { describeReason, type Reason } from '../../../shared/reasons.ts';
import type { Archive } from '../../archive/archive.ts';
import type { CrawlFolder, Progress } from './crawl-folder.ts';
import { CrawlSeed } from '../frontier/crawl-seed.ts';
import { type Role, type State, type Tally } from '../frontier/entry.ts';
import { estimateFrom } from '../test-capture.ts';
import { HoldingsFile } from '../holdings/holdings-file.ts';
import { Frontier } from '../tables/frontier.ts';

const ALL: Role[] = ['page', 'frame', 'embed', 'sitemap'];
const REASONS_SHOWN = 5;
const FRONTIER_LOST = 'The list of this capture’s addresses is damaged, so what it did not get is unknown.';
const RECORDS_LOST = 'A WARC file of this capture is missing or damaged. Fixity names it.';

const COUNTED: Record<keyof Counts, { states: State[]; roles: Role[] }> = {
  pages: { states: ['captured', 'partial'], roles: ['page'] },
  files: { states: ['captured'], roles: ['frame', 'embed', 'sitemap'] },
  queued: { states: ['queued', 'active', 'waiting', 'loading'], roles: ALL },
  failed: { states: ['failed', 'partial'], roles: ALL },
  blocked: { states: ['blocked'], roles: ALL },
  broken: { states: ['broken'], roles: ALL },
  known: { states: ['known'], roles: ALL },
  beyondDepth: { states: ['beyondDepth'], roles: ALL },
  overLimit: { states: ['overLimit'], roles: ALL },
  leftOut: { states: ['leftOut'], roles: ALL },
  excluded: { states: ['excluded'], roles: ALL },
  robots: { states: ['robots'], roles: ALL },
  harmful: { states: ['harmful'], roles: ALL },
  traps: { states: ['trap'], roles: ALL },
  sampled: { states: ['sampled'], roles: ALL },
  private: { states: ['private'], roles: ALL },
  outOfScope: { states: ['outOfScope'], roles: ALL },
};

function countsOf(tallies: Tally[]): Counts {
  const entries = (['pages', ...outcome.options] as const).map((name) => {
    const { states, roles } = COUNTED[name];
    const counted = tallies.filter(({ state, role }) => states.includes(state) && roles.includes(role));
    return [name, counted.reduce((sum, { count }) => sum + count, 0)];
  });
  return Object.fromEntries(entries) as Counts;
}

function statusOf(counts: Counts, seed: CrawlSeed, isRunning: boolean, own: State | undefined): SeedStatus {
  if (counts.queued > 0 || (counts.pages === 0 && own === undefined)) return isRunning ? 'capturing' : 'stopped';
  if (seed.learned.onlyLogIn) return 'blocked';
  if (counts.pages === 0 && own !== 'known') return own === 'robots' || own === 'blocked' ? 'blocked' : 'failed';
  if (counts.blocked > 0) return 'blocked';
  if (counts.failed > 0 || seed.learned.movedTo) return 'incomplete';
  return counts.overLimit + counts.sampled > 0 || seed.learned.limited ? 'limited' : 'complete';
}

/** A patch can be complete without fetching a page. */
function statusOfPatch({ queued, failed, blocked }: Counts, isRunning: boolean): SeedStatus {
  if (queued > 0) return isRunning ? 'capturing' : 'stopped';
  return failed + blocked > 0 ? 'incomplete' : 'complete';
}

function resultOf(
  frontier: Frontier,
  seed: CrawlSeed,
  counts: Counts,
  isRunning: boolean,
  test: { storedPerByte: number } | undefined,
): SeedResult {
  const own = counts.pages === 0 ? frontier.seedEntry(seed.index) : undefined;
  const status = statusOf(counts, seed, isRunning, own?.state);
  const error =
    own && own.state !== 'known' && counts.queued === 0
      ? describeReason(own.reason ?? { code: 'nothingToCapture' })
      : null;
  // Reasons need a search of the frontier, so they are listed only when the seed is done.
  const reasons = (state: State, count: number) => {
    return count > 0 && !error && status !== 'capturing' ? frontier.reasons(seed.index, state, REASONS_SHOWN) : [];
  };
  const { spent, movedTo } = seed.learned;
  const onlyLogIn = seed.learned.onlyLogIn && status === 'blocked';
  const causes: Reason[] = [
    ...(onlyLogIn ? [{ code: 'onlyLogIn', host: new URL(seed.url).host } as const] : []),
    ...(movedTo ? [{ code: 'siteMoved', url: movedTo } as const] : []),
    ...reasons('blocked', counts.blocked),
    ...reasons('failed', counts.failed),
    ...reasons('partial', counts.failed),
    ...reasons('overLimit', test ? 0 : counts.overLimit),
    ...reasons('sampled', counts.sampled),
    ...reasons('trap', counts.traps),
    ...seed.learned.warnings,
  ];
  const leftAlone = counts.harmful > 0 && status !== 'capturing' ? frontier.count(seed.index, 'page', ['harmful']) : 0;
  if (leftAlone > 0) causes.push({ code: 'linksLeftAlone', count: leftAlone });
  // Two limits that differ only slightly are worded alike.
  const warnings = [...new Set(causes.map(describeReason))];
  const needsSignIn = seed.learned.needsSignIn || onlyLogIn;
  const unfetched = () => frontier.count(seed.index, 'page', ['overLimit', 'queued', 'active']);
  const estimate =
    test && status !== 'capturing'
      ? estimateFrom(counts, unfetched(), { ...spent, bytes: spent.bytes * test.storedPerByte })
      : null;
  return { url: seed.url, status, error, warnings, needsSignIn, movedTo, counts, bytes: spent.bytes, estimate };
}

function repeatedPagesOf(seeds: CrawlSeed[]): CrawlSummary['repeated'] {
  const total = (name: 'unchanged' | 'changed') => seeds.reduce((sum, { learned }) => sum + learned.repeated[name], 0);
  const repeated = { unchanged: total('unchanged'), changed: total('changed') };
  return repeated.unchanged + repeated.changed > 0 ? repeated : undefined;
}

/** Gives access to a crawl's frontier, seeds and summary, whether or not it is running. */
export class CrawlRecord {
  readonly frontier: Frontier;
  readonly holdings: HoldingsFile;
  readonly seeds: CrawlSeed[];
  private readonly seedsByUrl: Map<string, CrawlSeed>;

  constructor(
    private readonly archive: Archive,
    readonly folder: CrawlFolder,
  ) {
    this.frontier = Frontier.of(archive, folder.id);
    this.holdings = new HoldingsFile(archive, folder.id);
    this.seeds = folder.settings.seeds.map((seed, index) => new CrawlSeed(seed, index, this.frontier, this.holdings));
    this.seedsByUrl = new Map(this.seeds.toReversed().map((seed) => [seed.url, seed]));
  }

  findSeed(url: string): CrawlSeed | undefined {
    return this.seedsByUrl.get(url);
  }

  /** Tells whether a crawl that has ended has captures but no frontier, as its saved one is damaged or missing. */
  lacksFrontier({ state }: Progress = this.folder.readProgress()): boolean {
    const hasEnded = state === 'finished' || state === 'stopped';
    return hasEnded && this.seeds.length > 0 && this.frontier.isEmpty && this.archive.captures.hasAnyIn(this.folder.id);
  }

  summary(progress: Progress = this.folder.readProgress()): CrawlSummary {
    const tallies = this.frontier.tallies();
    const bySeed = this.seeds.map((): Tally[] => []);
    for (const tally of tallies) bySeed[tally.seed]?.push(tally);
    const isRunning = progress.state === 'running' || progress.state === 'stopping';
    const counts = countsOf(tallies);
    const { kind, isKept, patchOf } = this.folder.settings;
    const bytes = this.archive.captures.bytesOf(this.folder.id);
    // An estimate is of disk space, which differs from the download by compression and screenshots.
    const downloaded = this.seeds.reduce((sum, { learned }) => sum + learned.spent.bytes, 0);
    const test = kind === 'test' ? { storedPerByte: bytes / (downloaded || 1) } : undefined;
    const isUnknown = tallies.length === 0 && this.lacksFrontier(progress);
    const pagesOf = ({ url }: CrawlSeed) =>
      this.archive.holdings.pagesHeldBy({ crawl: this.folder.id, seed: url }).length;
    if (isUnknown) counts.pages = this.archive.pages.countIn(this.folder.id);
    // A page that two seeds share counts for each of them, but once for the crawl.
    else if (this.seeds.length > 1) counts.pages = Math.min(counts.pages, this.archive.pages.countIn(this.folder.id));
    const doubt = isUnknown ? FRONTIER_LOST : this.archive.damage.affects(this.folder.id) && RECORDS_LOST;
    const isClosed = this.seeds.some(({ learned }) => learned.onlyLogIn);
    const hasMore = isUnknown || isClosed || progress.state !== 'finished' || counts.failed + counts.blocked > 0;
    return {
      ...progress,
      id: this.folder.id,
      kind,
      isByHand: this.folder.isByHand || undefined,
      awaitsVerdict: kind === 'test' && !isKept && !isRunning,
      paused: null,
      startedAt: Date.parse(this.folder.settings.startedAt),
      captured: kind === 'import' ? this.archive.holdings.spanOf(this.folder.id) : undefined,
      patchOf,
      bytes,
      pagesPerMinute: 0,
      resumable: !isRunning && hasMore && (kind === 'full' || kind === 'test'),
      counts,
      repeated: repeatedPagesOf(this.seeds),
      seeds: this.seeds.map((seed) => {
        const result = resultOf(this.frontier, seed, countsOf(bySeed[seed.index] ?? []), isRunning, test);
        if (isUnknown) result.counts.pages = pagesOf(seed);
        const status = kind === 'patch' ? statusOfPatch(result.counts, isRunning) : result.status;
        if (doubt && (isUnknown || status === 'complete' || status === 'limited'))
          return { ...result, status: 'incomplete', warnings: [doubt, ...result.warnings] };
        // A recording by hand has an empty queue while it is still going on.
        if (isRunning && this.folder.isByHand) return { ...result, status: 'capturing' };
        return { ...result, status };
      }),
    };
  }

  /** Returns the seeds' results with what the crawl's patches have fetched since. */
  patchedResults(isPatched: (url: string) => boolean): SeedResult[] {
    const { archive, folder, frontier } = this;
    return this.summary().seeds.map((result, index) => {
      const counts = { ...result.counts, pages: archive.pages.countOfSeed(folder.id, result.url) };
      for (const state of ['failed', 'blocked', 'robots'] as const) {
        const patched = frontier.ofSeed(index, [state]).filter(({ url }) => isPatched(url));
        counts[state] = Math.max(0, counts[state] - patched.length);
      }
      const seed = this.seeds[index];
      const isMended = seed && result.counts.failed > 0 && counts.failed === 0 && !archive.damage.affects(folder.id);
      return { ...result, counts, status: isMended ? statusOf(counts, seed, false, 'captured') : result.status };
    });
  }

  urls(name: Outcome, limit: number, offset: number): CrawledUrl[] {
    const entries = this.frontier.list(COUNTED[name].states, COUNTED[name].roles, limit, offset);
    return entries.map(({ url, via, reason }) => ({ url, via, reason: reason && describeReason(reason) }));
  }
}
