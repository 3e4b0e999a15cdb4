import { setTimeout as sleep } from 'node:timers/promises';
import { webTarget } from '../../../shared/url/address.ts';
import { Cookies } from '../../capture/cookies.ts';
import { describeFailure, FetchFailure } from '../../capture/network/failure.ts';
import type { Network } from '../../capture/network/network.ts';
import type { Reach } from '../../capture/network/reach.ts';
import { type LiveResponse, Upstream, type WebRequest } from '../../capture/network/upstream.ts';
import type { Account } from '../../profile/account.ts';
import { codingsOf, collect, decoded } from '../../warc/content-coding.ts';
import { Fields, type HttpHead, isServerFault, redirectTarget, statusOf } from '../../warc/http-head.ts';
import { Authentication } from './authentication.ts';
import { backoffMs, MAX_RETRY_AFTER_MS, type RetryPolicy, ServerBusy } from './backoff.ts';
import { Host } from './host.ts';
import { MAX_ROBOTS_REDIRECTS, parseRobots, type Robots } from './robots.ts';

const MAX_REDIRECTS = 10;
/** A second challenge is answered too, since another request may have used up the first one's nonce. */
const MAX_CHALLENGES = 2;

interface HasHead {
  head: HttpHead;
}

interface RobotsResponse extends HasHead {
  content: Buffer | undefined;
}

export interface SendOptions {
  reach: Reach;
  /** Only the response to a page may close its host, by asking for a very long pause. */
  isPage: boolean;
  /** If the server asks for a password, it is given this. */
  account?: Account;
}

export interface RedirectPolicy<Response> {
  limit?: number;
  /** Returns the next address, or undefined to end the chain. The default follows `Location`. */
  next?: (response: Response, url: string) => string | undefined;
}

/** Holds the last response of a redirect chain. */
export interface ChainEnd<Response> {
  response: Response;
  url: string;
  redirects: number;
  /** This is true if the response redirects too, but the limit was reached. */
  isOverLimit: boolean;
}

/** Says how a caller fetches robots.txt. A crawl records it and a survey does not. */
export interface RobotsSource {
  retries: number;
  /** If true, a server that drops the request for its robots.txt is taken to have none. */
  isIgnored?: boolean;
  /** `chain` lists the addresses that redirected to `url`. */
  fetch(url: string, chain: string[], attempts: number): Promise<RobotsResponse>;
}

/** `errorStatus` is set if the server failed to give the file, which closes the site to those who obey it. */
export type SiteRobots = Robots & { errorStatus?: number };

function locationOf({ head }: HasHead, url: string): string | undefined {
  return webTarget(redirectTarget(head, url));
}

/** Handles cookies, redirects, retries and robots.txt for one crawl, survey or harvest. */
export class HttpClient {
  readonly upstream: Upstream;
  readonly cookies = new Cookies();
  private readonly authentication = new Authentication();
  private readonly hosts = new Map<string, Host>();
  private readonly robots = new Map<string, Promise<SiteRobots>>();

  constructor(
    private readonly network: Network,
    private readonly signal: AbortSignal,
  ) {
    this.upstream = new Upstream(network);
  }

  hostOf(url: string): Host {
    const { host: name } = new URL(url);
    const host = this.hosts.get(name) ?? new Host(name, this.network.retryMs, this.signal);
    this.hosts.set(name, host);
    return host;
  }

  /** Only work that starts on a private network may reach one. */
  async reachFrom(start: string, verifyCertificate: boolean): Promise<Reach> {
    return { intranet: (await this.upstream.guard.isIntranet(new URL(start))) ?? false, verifyCertificate };
  }

  /** Builds a GET request with the cookies that belong to its address. */
  buildGet(url: string, headers: Record<string, string | undefined>): WebRequest {
    const Cookie = this.cookies.headerFor(url) || undefined;
    return { url, method: 'GET', fields: Fields.of({ ...headers, Cookie }) };
  }

  /** Sends one request. `consume` reads or records the response, which is closed afterwards. */
  async send<Result>(
    request: WebRequest,
    { reach, isPage, account }: SendOptions,
    consume: (response: LiveResponse) => Promise<Result>,
  ): Promise<Result> {
    const response = await (account
      ? this.sendAuthorized(request, reach, account)
      : this.upstream.send(request, reach, this.signal));
    try {
      this.cookies.takeFromServer(request.url, response.head.fields.all('set-cookie'));
      this.hostOf(request.url).onResponse(response.head, isPage);
      return await consume(response);
    } finally {
      response.body.destroy();
    }
  }

  /** Reads and decodes the first `limit` bytes of a body, without recording them. */
  async read({ request, head, body }: LiveResponse, limit: number): Promise<Buffer> {
    // A body that trickles never stalls, and might never end.
    const giveUp = () => body.destroy(new FetchFailure('stalled', { code: 'tooSlow' }));
    const deadline = setTimeout(giveUp, this.network.stallMs);
    try {
      return await collect(limit > 0 ? decoded(body, codingsOf(head.fields)) : [], limit);
    } catch (error) {
      throw describeFailure(error, new URL(request.url), undefined);
    } finally {
      clearTimeout(deadline);
    }
  }

  /** Calls `fetch` for each address of a redirect chain, so that every hop passes the caller's checks. */
  async followRedirects<Response extends HasHead>(
    first: string,
    fetch: (url: string, chain: string[]) => Promise<Response>,
    { limit = MAX_REDIRECTS, next = locationOf }: RedirectPolicy<Response> = {},
  ): Promise<ChainEnd<Response>> {
    const chain: string[] = [];
    let url = first;
    while (true) {
      const response = await fetch(url, chain);
      const target = next(response, url);
      if (target === undefined || chain.length === limit) {
        return { response, url, redirects: chain.length, isOverLimit: target !== undefined };
      }
      chain.push(url);
      url = target;
    }
  }

  /** Repeats `attempt` while it fails and the policy allows. Returns its last result or throws its last error. */
  async retry<Result>(attempt: (attempts: number) => Promise<Result>, policy: RetryPolicy<Result>): Promise<Result> {
    const { retries, stallRetries = retries, firstWaitMs = this.network.retryMs, maxPauses = 0 } = policy;
    let attempts = 0;
    let pauses = 0;
    while (true) {
      try {
        const result = await attempt(attempts);
        if (attempts >= retries || !policy.isFailure?.(result)) return result;
      } catch (error) {
        if (error instanceof ServerBusy && error.pauseMs <= MAX_RETRY_AFTER_MS && pauses++ < maxPauses) {
          policy.onPause?.(error.pauseMs);
          await this.sleep(Math.max(error.pauseMs, firstWaitMs));
          policy.onPause?.(null);
          continue;
        }
        if (!(error instanceof FetchFailure) || !error.isWorthRetrying) throw error;
        if (attempts >= (error.kind === 'stalled' ? stallRetries : retries)) throw error;
      }
      await this.sleep(backoffMs(firstWaitMs, attempts++));
    }
  }

  /**
   * Returns the robots.txt of the address's origin. It is fetched once for each reach, so a seed that may not
   * connect to a host gets nothing from it, not even what another seed has fetched.
   */
  robotsFor(url: string, reach: Reach, source: RobotsSource): Promise<SiteRobots> {
    const { origin } = new URL(url);
    const key = `${origin} ${JSON.stringify(reach)}`;
    const robots = this.robots.get(key) ?? this.fetchRobots(origin, source);
    this.robots.set(key, robots);
    if (!source.isIgnored) return robots;
    return robots.catch((error: unknown) => {
      if (error instanceof FetchFailure && error.reason.code === 'robotsDropped') return parseRobots(origin);
      throw error;
    });
  }

  close(): void {
    this.upstream.close();
  }

  /** A challenge is answered at once and not recorded, so that it never stands in for the page. */
  private async sendAuthorized(request: WebRequest, reach: Reach, account: Account): Promise<LiveResponse> {
    let authorized = this.authentication.authorize(request, account);
    for (let answered = 0; ; answered++) {
      const response = await this.upstream.send(authorized, reach, this.signal);
      const challenge = answered < MAX_CHALLENGES && this.authentication.challengeIn(response.head, authorized);
      if (!challenge) return response;
      response.body.destroy();
      // Some servers tie their nonce to a cookie.
      const cookies = response.head.fields.all('set-cookie');
      this.cookies.takeFromServer(request.url, cookies);
      const renewed = cookies.length > 0 ? { Cookie: this.cookies.headerFor(request.url) || undefined } : {};
      authorized = this.authentication.authorize(
        { ...authorized, fields: authorized.fields.with(renewed) },
        account,
        challenge,
      );
    }
  }

  /** By RFC 9309, a site without a robots.txt is open, and one whose robots.txt fails is closed. */
  private async fetchRobots(origin: string, source: RobotsSource): Promise<SiteRobots> {
    const policy: RetryPolicy<RobotsResponse> = {
      retries: source.retries,
      stallRetries: Math.min(source.retries, 1),
      isFailure: ({ head }) => isServerFault(statusOf(head)),
    };
    let isRedirected = false;
    const fetch = (url: string, chain: string[]) => {
      isRedirected = chain.length > 0;
      return this.retry((attempts) => source.fetch(url, chain, attempts), policy);
    };
    try {
      const { response } = await this.followRedirects(`${origin}/robots.txt`, fetch, { limit: MAX_ROBOTS_REDIRECTS });
      const status = statusOf(response.head);
      if (isServerFault(status)) return { ...parseRobots(origin), errorStatus: status };
      return parseRobots(origin, status < 300 ? response.content : undefined);
    } catch (error) {
      if (!(error instanceof FetchFailure)) throw error;
      // A lasting failure behind a redirect is not this host's fault.
      if (isRedirected && !error.isWorthRetrying) return parseRobots(origin);
      if (error.reason.code !== 'disconnected') throw error.final();
      throw new FetchFailure('broken', { code: 'robotsDropped', origin }, false);
    }
  }

  private sleep(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.signal });
  }
}
