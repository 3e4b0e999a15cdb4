// Works out why a crawl lacks a page that another has: the site did not have it, or the crawl missed it.
import type { CrawlSummary } from '../../../shared/api/crawls.ts';
import { describeStatus } from '../../../shared/report/words.ts';
import { siteOf } from '../../../shared/url/near-key.ts';
import { renderingOf } from '../../archive/rendering.ts';
import type { CrawlSeed } from '../../crawl/frontier/crawl-seed.ts';
import type { State } from '../../crawl/frontier/entry.ts';
import { isRedirect } from '../../warc/http-head.ts';
import type { CrawlPage } from '../crawl-pages.ts';
import type { SiteCapture } from './site-capture.ts';

export interface Absence {
  /** This is true if the site did not have the page, as far as a crawl can tell. */
  isOfSite: boolean;
  why: string;
}

const NOT_YET = 'was still to be fetched when the capture stopped';
const HELD_BACK: Partial<Record<State, string>> = {
  queued: NOT_YET,
  active: NOT_YET,
  waiting: NOT_YET,
  loading: NOT_YET,
  partial: 'could not be loaded in full',
  failed: 'could not be fetched',
  blocked: 'was blocked by the site',
  known: 'was not asked for, as an earlier harvest of e-prints has it',
  beyondDepth: 'lay beyond the depth limit',
  overLimit: 'was over a limit',
  leftOut: 'was left out for its size or type',
  excluded: 'was excluded by a rule',
  robots: 'was closed by robots.txt',
  harmful: 'looked as if it would change something',
  trap: 'was taken for a crawler trap',
  sampled: 'was left out as more of the same',
  private: 'was on a private network',
  outOfScope: 'was out of scope',
};

/** A page in one of these states was never seen, and may hold links. */
const UNSEEN: State[] = [
  'queued',
  'active',
  'waiting',
  'partial',
  'failed',
  'blocked',
  'beyondDepth',
  'overLimit',
  'trap',
  'sampled',
];
/** A page may build its links from a part of one of these types. */
const BUILDS_LINKS = /^(?!image\/).*(?:script|json|html|xml)/;

interface LostPart {
  url: string;
  via: string | null;
  isSharedScript: boolean;
}

const unreached = (why: string): Absence => ({ isOfSite: false, why });

export class Absences {
  private readonly summary: CrawlSummary;
  private readonly lost = new Map<CrawlSeed, LostPart[]>();

  constructor(
    private readonly having: SiteCapture,
    private readonly lacking: SiteCapture,
  ) {
    this.summary = lacking.record.summary();
  }

  /** Each of the page's seeds may have missed it in another way. The site's own response to it outweighs those. */
  of(page: CrawlPage): Absence {
    const seeds = page.seeds.flatMap((url) => this.lacking.record.findSeed(url) ?? []);
    const absences = seeds.map((seed) => this.ofSeed(page, seed));
    const hasResponse = this.lacking.responseFor(page.url) !== undefined;
    return absences.find(({ isOfSite }) => isOfSite === hasResponse) ?? absences[0] ?? this.ofSeed(page, undefined);
  }

  private ofSeed(page: CrawlPage, seed: CrawlSeed | undefined): Absence {
    const { archive } = this.lacking;
    const wasSignedIn = archive.captures.byId(page.capture)?.restricted === 1;
    if (wasSignedIn && !seed?.settings.signIn) return unreached('The capture was not signed in.');
    const outcome = this.outcomeOf(page.url, seed, 'It');
    if (outcome) return outcome;
    if (this.summary.kind === 'import') return unreached('The imported files do not hold it.');
    if (!seed || this.summary.kind === 'byHand') return unreached('The capture did not ask for it.');
    if (this.lacking.record.lacksFrontier(this.summary)) return unreached('The capture’s list of addresses is lost.');

    const { depth, via } = this.placeOf(page.url, seed) ?? page;
    const refusal = seed.judge({ url: page.url, depth, via, seed: seed.index, role: 'page', hops: 'L' });
    if (refusal) return unreached(`It ${HELD_BACK[refusal.state]}.`);
    return this.ofWay(this.referrersFrom(via, seed), seed);
  }

  /** Judges a page that the crawl never met by the nearest step on the way to it that the crawl did meet. */
  private ofWay(way: Set<string>, seed: CrawlSeed): Absence {
    const sawAll = this.sawAllOf(seed);
    const unlinked = (why: string): Absence => ({
      isOfSite: true,
      why: sawAll ? 'No page linked to it.' : `${why} Nor did any other page that was captured link to it.`,
    });
    for (const url of way) {
      const subject = `The way to it, ${url},`;
      const outcome = this.outcomeOf(url, seed, subject);
      if (outcome) return outcome.isOfSite ? unlinked(outcome.why) : outcome;
      if (!this.lacking.pages.has(url) && !this.lacking.responseFor(url)) continue;
      const obstacle = this.obstacleAt(url, seed);
      return obstacle ? unreached(`${subject} ${obstacle}.`) : unlinked(`${url} did not lead to it.`);
    }
    if (sawAll) return unlinked('');
    return unreached('No captured page linked to it, but the capture did not see the whole site.');
  }

  /** Tells why the crawl may not have seen all links of a page that it has. */
  private obstacleAt(url: string, seed: CrawlSeed): string | undefined {
    const isCutShort = seed.learned.warnings.some((warning) => warning.code === 'budgetSpent' && warning.url === url);
    if (isCutShort || this.lacking.responseFor(url)?.truncated) return 'was not explored to its end';
    const page = this.lacking.pages.get(url);
    const capture = page && this.lacking.archive.captures.byId(page.capture);
    const ranScripts = capture && renderingOf(this.lacking.archive, capture, 'thumbnail') !== undefined;
    // The frontier names only the first page that asked for a script, which the site's other pages share.
    const part = this.lostParts(seed).find(({ via, isSharedScript }) => via === url || (isSharedScript && ranScripts));
    return part && `lacked ${part.url}, from which its links may come`;
  }

  /** Returns the scripts, data and frames that the other crawl has and that this one failed to get. */
  private lostParts(seed: CrawlSeed): LostPart[] {
    const known = this.lost.get(seed);
    if (known) return known;
    const parts = this.lacking.record.frontier.missedParts(seed.index).flatMap(({ url, via, state }) => {
      const had = HELD_BACK[state] ? this.having.responseFor(url) : undefined;
      const mime = (had?.status === 200 && had.mime) || '';
      const isSharedScript = mime.includes('script') && siteOf(new URL(url)) === siteOf(new URL(seed.url));
      return BUILDS_LINKS.test(mime) ? { url, via, isSharedScript } : [];
    });
    this.lost.set(seed, parts);
    return parts;
  }

  /** Returns what became of an address that the crawl met and has no page for. */
  private outcomeOf(url: string, seed: CrawlSeed | undefined, subject: string): Absence | undefined {
    const state = seed && this.lacking.record.frontier.find({ seed: seed.index, role: 'page', url })?.state;
    if (state && HELD_BACK[state]) return unreached(`${subject} ${HELD_BACK[state]}.`);
    const status = this.lacking.responseFor(url)?.status ?? 0;
    if (status < 300) return undefined;
    const isOfSite = status === 404 || status === 410 || isRedirect(status);
    return { isOfSite, why: `${subject} was answered with ${status} (${describeStatus(status)}).` };
  }

  /** Returns the depth and referrer with which the other crawl's seed came to an address. */
  private placeOf(url: string, seed: CrawlSeed): Pick<CrawlPage, 'depth' | 'via'> | undefined {
    const { pages, record } = this.having;
    const own = record.findSeed(seed.url);
    return (own && record.frontier.find({ seed: own.index, role: 'page', url })) ?? pages.get(url);
  }

  /** Returns the addresses by which the other crawl came to a page, the nearest first. */
  private referrersFrom(via: string | null, seed: CrawlSeed): Set<string> {
    const way = new Set(via ? [via] : []);
    for (const url of way) {
      const step = this.placeOf(url, seed);
      if (step?.via) way.add(step.via);
    }
    return way;
  }

  private sawAllOf({ index, learned }: CrawlSeed): boolean {
    const { frontier } = this.lacking.record;
    return frontier.seedEntry(index) !== undefined && !learned.limited && frontier.count(index, 'page', UNSEEN) === 0;
  }
}
