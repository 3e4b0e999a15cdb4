import { setTimeout as sleep } from 'node:timers/promises';
import { withoutFragment } from '../../shared/url/address.ts';
import type { Archive } from '../archive/archive.ts';
import type { Cookies } from '../capture/cookies.ts';
import { FetchFailure } from '../capture/network/failure.ts';
import type { Upstream, WebRequest } from '../capture/network/upstream.ts';
import { type Exchange, type Recorder, type RecordOptions, storedExchange } from '../capture/recorder.ts';
import { Fields, redirectTarget, statusOf } from '../warc/http-head.ts';
import { matchesVariant } from '../warc/request-key.ts';
import { type CrawlLog, FAILURE_CODES } from './crawl-log.ts';
import type { CrawlSeed } from './crawl-seed.ts';
import type { Discovery } from './frontier.ts';
import { Host } from './host.ts';
import { MAX_ROBOTS_BYTES, parseRobots, type Robots } from './robots.ts';
import { Skipped } from './skipped.ts';

const ROBOTS_ATTEMPTS = 4;
const ROBOTS_REDIRECTS = 5;
/** Answers that asking again in the same crawl would not change. A redirect may depend on a cookie. */
const SETTLED = [200, 203, 404, 410];
const PAGE_TYPES = 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8';

export interface FetchOrder extends Discovery {
  attempts?: number;
  /** An answer that is already stored will not do. */
  fresh?: boolean;
  /** The browser's own request, which goes out as it is and without delay. */
  fromTab?: { request: WebRequest; linger: RecordOptions['linger'] };
}

interface Surroundings {
  archive: Archive;
  crawl: string;
  upstream: Upstream;
  recorder: Recorder;
  cookies: Cookies;
  log: CrawlLog;
  signal: AbortSignal;
}

export function isServerFault(status: number): boolean {
  return status === 408 || status === 429 || (status >= 500 && status !== 501);
}

/** Gets an address for a crawl: once, within robots.txt, at the host's pace, and with a line in the log. */
export class Fetcher {
  private readonly hosts = new Map<string, Host>();
  private readonly robots = new Map<string, Promise<Robots>>();
  private readonly underWay = new Map<string, Promise<unknown>>();

  constructor(private readonly around: Surroundings) {}

  hostOf(url: string): Host {
    const { host: name } = new URL(url);
    const host = this.hosts.get(name) ?? new Host(name, this.around.upstream.network.retryMs, this.around.signal);
    this.hosts.set(name, host);
    return host;
  }

  /**
   * Each kind of reach reads robots.txt for itself. So a seed that may not connect to a host gets nothing of it,
   * not even what another seed has stored.
   */
  async robotsFor(seed: CrawlSeed, order: Discovery): Promise<Robots> {
    const { origin } = new URL(order.url);
    const key = `${origin} ${JSON.stringify(await seed.reach(this.around.upstream.guard))}`;
    const robots = this.robots.get(key) ?? this.readRobots(seed, order, origin);
    this.robots.set(key, robots);
    return robots;
  }

  async fetch(seed: CrawlSeed, order: FetchOrder): Promise<Exchange> {
    const url = withoutFragment(order.url);
    const robots = await this.robotsFor(seed, order);
    if (!robots.allows(url))
      throw new Skipped('robots', `The robots.txt of ${new URL(url).host} does not allow this address.`);
    const early = await this.stored(order);
    if (early) return early;

    for (const [folder, refusal] of this.hostOf(url).closedFolders) if (url.startsWith(folder)) throw refusal;
    const delayMs = Math.max(robots.crawlDelayMs, order.role === 'page' ? seed.settings.delayMs : 0);
    const answered = await this.hostOf(url).turn(order.fromTab ? 0 : delayMs, !order.fromTab);
    try {
      const isShared = (order.fromTab?.request.method ?? 'GET') === 'GET';
      while (isShared && this.underWay.has(url)) await this.underWay.get(url);
      const stored = this.stored(order);
      if (stored) return await stored;
      const exchange = this.record(seed, order, answered);
      const forget = () => this.underWay.delete(url);
      if (isShared) this.underWay.set(url, exchange.then(forget, forget));
      return await exchange;
    } finally {
      answered();
    }
  }

  /** The request of a fetch without the browser. */
  plainRequest({ url, via, role }: Pick<FetchOrder, 'url' | 'via' | 'role'>): WebRequest {
    const from = via === null ? undefined : new URL(withoutFragment(via));
    const fields = Fields.of({
      Accept: role === 'page' || role === 'frame' ? PAGE_TYPES : '*/*',
      'Accept-Language': 'en-US,en;q=0.9',
      // As browsers do, another site is told only which site the request comes from.
      Referer: from && (from.origin === new URL(url).origin ? from.href : `${from.origin}/`),
      Cookie: this.around.cookies.headerFor(url) || undefined,
    });
    return { url: withoutFragment(url), method: 'GET', fields };
  }

  private stored(order: FetchOrder): Promise<Exchange> | undefined {
    const { archive, crawl } = this.around;
    const url = withoutFragment(order.url);
    if (order.fresh || (order.fromTab?.request.method ?? 'GET') !== 'GET') return undefined;
    const takesAny = !order.fromTab && order.role === 'embed';
    const capture = archive.captures.inCrawl(crawl, url).find(({ status, truncated, variant, mime }) => {
      const isWhole = !truncated || mime === 'text/event-stream';
      if (!isWhole || !SETTLED.includes(status ?? 0)) return false;
      return takesAny || matchesVariant(variant, url, (order.fromTab?.request ?? this.plainRequest(order)).fields);
    });
    return capture && storedExchange(archive, capture);
  }

  private async record(seed: CrawlSeed, order: FetchOrder, answered: () => void): Promise<Exchange> {
    const { recorder, upstream, cookies, log, signal } = this.around;
    const request = order.fromTab?.request ?? this.plainRequest(order);
    const exchange = await recorder.record(request, {
      reach: await seed.reach(upstream.guard),
      signal,
      linger: order.fromTab?.linger,
      onHead: (head) => {
        cookies.takeFromServer(request.url, head.fields.all('set-cookie'));
        this.hostOf(request.url).heard(head, order.role === 'page');
        answered();
      },
    });
    const { capture, head, failure } = exchange;
    const annotations = [
      order.attempts ? `${order.attempts + 1}t` : [],
      request.method === 'GET' ? [] : `method:${request.method}`,
      capture.truncated ? `truncated:${capture.truncated}` : [],
    ];
    const status = failure ? FAILURE_CODES[failure.kind] : statusOf(head);
    log.write({ ...order, seed: seed.url, status, capture, annotations: annotations.flat() });
    return exchange;
  }

  /** RFC 9309: a site without a robots.txt is open, and one whose robots.txt cannot be had is closed. */
  private async readRobots(seed: CrawlSeed, wanted: Discovery, origin: string): Promise<Robots> {
    const { archive, upstream, signal } = this.around;
    let order: Discovery = {
      seed: seed.index,
      role: 'embed',
      url: `${origin}/robots.txt`,
      depth: 0,
      hops: `${wanted.hops}P`,
      via: wanted.url,
    };
    for (let attempts = 0, redirects = 0; ; ) {
      try {
        await this.hostOf(order.url).turn(0, false);
        const { capture, head, failure } = await this.record(seed, { ...order, attempts }, () => {});
        if (failure) throw failure;
        const status = statusOf(head);
        const target = redirectTarget(head, order.url);
        if (target?.startsWith('http') && redirects++ < ROBOTS_REDIRECTS) {
          order = { ...order, url: target, hops: `${order.hops}R`, via: order.url };
          continue;
        }
        if (!isServerFault(status)) {
          return parseRobots(origin, status < 300 ? await archive.content(capture, MAX_ROBOTS_BYTES) : undefined);
        }
        if (attempts + 1 === ROBOTS_ATTEMPTS) {
          const reason = `${origin}/robots.txt answers with error ${status}, so nothing there may be captured. Try again later.`;
          throw new Skipped('blocked', reason);
        }
      } catch (error) {
        if (!(error instanceof FetchFailure)) throw error;
        // What lies behind a redirect is not this host's fault.
        if (redirects > 0 && !error.isWorthRetrying) return parseRobots(origin);
        const attemptsAllowed = error.kind === 'stalled' ? 2 : ROBOTS_ATTEMPTS;
        if (!error.isWorthRetrying || attempts + 1 >= attemptsAllowed) throw error.final();
      }
      await sleep(upstream.network.retryMs * 2 ** attempts++, undefined, { signal });
    }
  }
}
