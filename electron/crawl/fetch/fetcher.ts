import { withoutFragment } from '../../../shared/url/address.ts';
import { TRANSCRIPT_TYPE } from '../../../shared/websocket.ts';
import type { Archive } from '../../archive/archive.ts';
import { type Exchange, storedExchange } from '../../capture/recorder.ts';
import { statusOf } from '../../warc/http-head.ts';
import { matchesVariant } from '../../warc/request-key.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import type { Discovery } from '../frontier/entry.ts';
import type { CrawlRequest, Requester } from './requester.ts';
import type { HttpClient, RobotsSource, SiteRobots } from './http-client.ts';
import { MAX_ROBOTS_BYTES } from './robots.ts';
import { Skipped } from '../frontier/skipped.ts';
import type { Walls } from './walls.ts';
import type { Capture } from '../../archive/capture.ts';

/** Another request in the same crawl would not change these. A redirect may depend on a cookie. */
const REUSABLE_STATUSES = [200, 203, 404, 410];

/** Fetches each address once in a crawl, within robots.txt and at the host's pace. */
export class Fetcher {
  private readonly inFlight = new Map<string, Promise<unknown>>();
  /** An origin's robots.txt is fetched once, and every seed that it governs holds it. */
  private readonly robotsFiles = new Map<string, { captures: Capture[]; holders: Set<CrawlSeed> }>();

  constructor(
    private readonly dependencies: {
      archive: Archive;
      crawl: string;
      requester: Requester;
      client: HttpClient;
      walls: Walls;
    },
  ) {}

  async fetch(seed: CrawlSeed, request: CrawlRequest): Promise<Exchange> {
    const { client, requester, walls } = this.dependencies;
    const wanted = walls.admit(request);
    const url = withoutFragment(wanted.url);
    seed.admit(wanted);
    const crawlDelayMs = await this.checkRobots(seed, wanted);
    const early = await this.stored(seed, wanted);
    if (early) return early;

    const host = client.hostOf(url);
    for (const [folder, refusal] of host.closedFolders) if (url.startsWith(folder)) throw refusal;
    const delayMs = Math.max(crawlDelayMs, wanted.role === 'page' ? seed.settings.delayMs : 0);
    const release = await host.turn(wanted.fromTab ? 0 : delayMs, !wanted.fromTab);
    try {
      const isShared = (wanted.fromTab?.request.method ?? 'GET') === 'GET';
      while (isShared && this.inFlight.has(url)) await this.inFlight.get(url);
      const stored = this.stored(seed, wanted);
      if (stored) return await stored;
      const exchange = requester.record(seed, wanted, release);
      const forget = () => this.inFlight.delete(url);
      if (isShared) this.inFlight.set(url, exchange.then(forget, forget));
      return await exchange;
    } finally {
      release();
    }
  }

  /** Returns the robots.txt that governs `wanted`, and records it. Throws if the host cannot be reached. */
  async robotsFor(seed: CrawlSeed, wanted: Discovery): Promise<SiteRobots> {
    const { archive, client, requester } = this.dependencies;
    const { origin } = new URL(wanted.url);
    const shared = this.robotsFiles.get(origin) ?? { captures: [], holders: new Set() };
    this.robotsFiles.set(origin, shared);
    const fetch: RobotsSource['fetch'] = async (url, chain, attempts) => {
      const hops = `${wanted.hops}P${'R'.repeat(chain.length)}`;
      const via = chain.at(-1) ?? wanted.url;
      const found: Discovery = { seed: seed.index, role: 'embed', url, depth: 0, hops, via };
      await client.hostOf(url).turn(0, false);
      const { capture, head, failure } = await requester.record(seed, { ...found, attempts });
      shared.captures.push(capture);
      if (failure) throw failure;
      return { head, content: statusOf(head) < 300 ? await archive.content(capture, MAX_ROBOTS_BYTES) : undefined };
    };
    const reach = await seed.reach(client.upstream.guard);
    const { retries, robots: policy } = seed.settings;
    const robots = await client.robotsFor(wanted.url, reach, { retries, fetch, isIgnored: policy === 'ignore' });
    for (const capture of shared.holders.has(seed) ? [] : shared.captures)
      seed.hold(capture, { role: 'embed', depth: 0, via: wanted.url });
    shared.holders.add(seed);
    return robots;
  }

  /** Throws if robots.txt forbids the address, and returns its Crawl-delay. */
  private async checkRobots(seed: CrawlSeed, wanted: CrawlRequest): Promise<number> {
    const robots = await this.robotsFor(seed, wanted);
    const policy = seed.settings.robots;
    if (policy === 'ignore' || (policy === 'pages' && wanted.role !== 'page')) return 0;
    if (robots.errorStatus) {
      const { origin } = new URL(wanted.url);
      throw new Skipped('blocked', { code: 'robotsError', origin, status: robots.errorStatus });
    }
    if (robots.allows(withoutFragment(wanted.url))) return robots.crawlDelayMs;
    throw new Skipped('robots', { code: 'robots', host: new URL(wanted.url).host });
  }

  private stored(seed: CrawlSeed, wanted: CrawlRequest): Promise<Exchange> | undefined {
    const { archive, crawl, requester } = this.dependencies;
    const url = withoutFragment(wanted.url);
    if (wanted.fresh || (wanted.fromTab?.request.method ?? 'GET') !== 'GET') return undefined;
    const isRestricted = requester.isRestricted(seed, url);
    const takesAny = !wanted.fromTab && wanted.role === 'embed';
    const readable = archive.captures.inCrawl(crawl, url).filter((one) => !archive.captures.lossOf(one));
    const capture = readable.find(({ status, truncated, variant, mime, restricted }) => {
      const isWhole = !truncated || mime === 'text/event-stream' || mime === TRANSCRIPT_TYPE;
      if (!isWhole || !REUSABLE_STATUSES.includes(status ?? 0) || Boolean(restricted) !== isRestricted) return false;
      return takesAny || matchesVariant(variant, url, requester.requestFor(wanted).fields);
    });
    if (capture?.status === 200) requester.admitFile(seed, wanted, capture.mime, capture.size);
    if (capture) seed.hold(capture, wanted);
    return capture && storedExchange(archive, capture);
  }
}
