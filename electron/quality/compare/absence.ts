// Why a capture lacks a page that another has: because the site did not have it, or because the capture did not get there.
import type { Counts, CrawlSummary } from '../../../shared/api/crawls.ts';
import { describeStatus } from '../../../shared/report/words.ts';
import type { CrawlSeed } from '../../crawl/frontier/crawl-seed.ts';
import type { State } from '../../crawl/frontier/entry.ts';
import { isRedirect } from '../../warc/http-head.ts';
import type { SiteCapture, StoredPage } from './site-capture.ts';

export interface Absence {
  /** The site did not have it, for all that a capture can tell. */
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
  private: 'was on a private network',
  outOfScope: 'was out of scope',
};

/** With any of these, the link to a page may have stood on one that was never seen. */
const UNSEEN: (keyof Counts)[] = ['queued', 'failed', 'blocked', 'beyondDepth', 'overLimit', 'traps'];

const unreached = (why: string): Absence => ({ isOfSite: false, why });

export class Absences {
  private readonly summary: CrawlSummary;

  constructor(
    private readonly having: SiteCapture,
    private readonly lacking: SiteCapture,
  ) {
    this.summary = lacking.record.summary();
  }

  of(page: StoredPage): Absence {
    const { archive, record } = this.lacking;
    const seed = record.seeds.find(({ url }) => url === page.seed);
    const wasSignedIn = archive.captures.byId(page.capture)?.restricted === 1;
    if (wasSignedIn && !seed?.settings.signIn) return unreached('The capture was not signed in.');
    const fate = this.fateOf(page.url, seed, 'It');
    if (fate) return fate;
    if (this.summary.kind === 'import') return unreached('The imported files do not hold it.');
    if (!seed || this.summary.kind === 'byHand') return unreached('The capture did not ask for it.');

    const refusal = seed.judge({ ...page, seed: seed.index, role: 'page', hops: 'L' });
    if (refusal) return unreached(`It ${HELD_BACK[refusal.state]}.`);
    for (const url of this.wayBackFrom(page)) {
      const onTheWay = this.fateOf(url, seed, `The way to it, ${url},`);
      if (onTheWay?.isOfSite === false) return onTheWay;
      if (onTheWay || this.lacking.pages.has(url)) break;
    }
    if (this.sawAllOf(seed)) return { isOfSite: true, why: 'No page linked to it.' };
    return unreached('No captured page linked to it, but the capture did not see the whole site.');
  }

  /** What became of an address that the capture met and has no page for. */
  private fateOf(url: string, seed: CrawlSeed | undefined, assessed: string): Absence | undefined {
    const state = seed && this.lacking.record.frontier.find({ seed: seed.index, role: 'page', url })?.state;
    if (state && HELD_BACK[state]) return unreached(`${assessed} ${HELD_BACK[state]}.`);
    const status = this.lacking.answerFor(url)?.status ?? 0;
    if (status < 300) return undefined;
    const isOfSite = status === 404 || status === 410 || isRedirect(status);
    return { isOfSite, why: `${assessed} was answered with ${status} (${describeStatus(status)}).` };
  }

  /** The addresses by which the other capture came to the page, the nearest first. */
  private wayBackFrom({ via, seed: seedUrl }: StoredPage): Set<string> {
    const { pages, record } = this.having;
    const seed = record.seeds.findIndex(({ url }) => url === seedUrl);
    const way = new Set(via ? [via] : []);
    for (const url of way) {
      const step = pages.get(url) ?? record.frontier.find({ seed, role: 'page', url });
      if (step?.via) way.add(step.via);
    }
    return way;
  }

  private sawAllOf({ index, learned }: CrawlSeed): boolean {
    const counts = this.summary.seeds[index]?.counts;
    // A frontier that was lost with the cache counts nothing.
    const isKnown = this.lacking.record.frontier.seedEntry(index) !== undefined;
    return isKnown && !learned.limited && UNSEEN.every((name) => counts?.[name] === 0);
  }
}
