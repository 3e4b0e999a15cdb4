// Fetches pages as a crawl would, within robots.txt and at the host's pace, but records nothing.
import type { SeedSettings } from '../../shared/api/settings.ts';
import { Problem } from '../../shared/problem.ts';
import { formatDuration } from '../../shared/quantities.ts';
import { isHarmfulLink } from '../../shared/scope/harm.ts';
import { webTarget, withoutFragment } from '../../shared/url/address.ts';
import type { Network } from '../capture/network/network.ts';
import type { Reach } from '../capture/network/reach.ts';
import { HttpClient } from '../crawl/fetch/http-client.ts';
import { MAX_ROBOTS_BYTES, parseRobots, type Robots } from '../crawl/fetch/robots.ts';
import { statusOf } from '../warc/http-head.ts';
import { isHtml, type Page, pageOf, type FetchedResponse } from './page.ts';

const MAX_PAGE_BYTES = 1_000_000;
const MAX_CRAWL_DELAY_MS = 60_000;

/** The site does not want this address to be fetched. */
export class Blocked extends Problem {}

/** The site asks for a longer wait than a person would sit through. */
export class DelayTooLong extends Blocked {}

/** Holds the settings with which one seed's pages are fetched. */
export interface FetchPolicy extends Pick<SeedSettings, 'delayMs' | 'robots'> {
  reach: Reach;
}

export class PageFetcher {
  private readonly client: HttpClient;
  private readonly visitedHosts = new Set<string>();

  constructor(
    network: Network,
    readonly signal: AbortSignal,
  ) {
    this.client = new HttpClient(network, signal);
  }

  async policyFor(seed: string, { delayMs, robots, verifyCertificate }: SeedSettings): Promise<FetchPolicy> {
    return { delayMs, robots, reach: await this.client.reachFrom(seed, verifyCertificate) };
  }

  /** Follows redirects and refreshes, and checks each address on the way. */
  async open(address: string, policy: FetchPolicy): Promise<Page> {
    const fetch = async (url: string, chain: string[]) => {
      const robots = await this.robotsFor(url, policy);
      if (robots.allows(url)) return pageOf(await this.getPaced(url, policy, robots));
      throw new Blocked(`Blocked by robots.txt${chain.length > 0 ? ` after a redirect to ${url}` : ''}`);
    };
    const end = await this.client.followRedirects(withoutFragment(address), fetch, { next: harmlessTarget });
    if (end.isOverLimit) throw new Problem('Redirects again and again without reaching a page');
    return end.response;
  }

  async robotsFor(url: string, { reach, robots: rule }: FetchPolicy): Promise<Robots> {
    if (rule === 'ignore') return parseRobots(new URL(url).origin);
    const fetch = (address: string) => this.get(address, reach, false);
    const robots = await this.client.robotsFor(url, reach, { retries: 0, fetch });
    if (robots.errorStatus) throw new Blocked(`Blocked for now: robots.txt answers with error ${robots.errorStatus}`);
    return robots;
  }

  close(): void {
    this.client.close();
  }

  private async getPaced(
    url: string,
    { delayMs, reach }: FetchPolicy,
    { crawlDelayMs }: Robots,
  ): Promise<FetchedResponse> {
    const host = this.client.hostOf(url);
    if (this.visitedHosts.has(host.name) && crawlDelayMs > MAX_CRAWL_DELAY_MS) {
      throw new DelayTooLong(`Not opened: robots.txt asks for ${formatDuration(crawlDelayMs)} between pages`);
    }
    this.visitedHosts.add(host.name);
    if (host.closed) throw new DelayTooLong(`Not opened: ${host.name} is busy, and asks for a long pause`);
    // Any gap at all makes requests go out one at a time.
    const release = await host.turn(Math.max(1, delayMs, crawlDelayMs), true);
    return this.get(url, reach, true).finally(release);
  }

  /** Fetches a page, whose body is read only if it is HTML, or else a robots.txt. */
  private get(url: string, reach: Reach, isPage: boolean): Promise<FetchedResponse> {
    const request = this.client.buildGet(url, { Accept: 'text/html,*/*;q=0.8' });
    return this.client.send(request, { reach, isPage }, async (response) => {
      const { head } = response;
      const pageLimit = isHtml(head.fields) ? MAX_PAGE_BYTES : 0;
      const content = await this.client.read(response, isPage ? pageLimit : MAX_ROBOTS_BYTES);
      return { url, status: statusOf(head), head, content };
    });
  }
}

function harmlessTarget({ leadsTo }: Page): string | undefined {
  const target = webTarget(leadsTo);
  if (!target || !isHarmfulLink(target)) return target;
  throw new Problem(`Redirects to ${target}, which looks like an action, not a page`);
}
