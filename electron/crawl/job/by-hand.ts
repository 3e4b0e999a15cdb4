// Records by hand: a person browses, and what the window sends here goes into the archive.
import type { ServerResponse } from 'node:http';
import type { Reason } from '../../../shared/reasons.ts';
import type { Capture } from '../../archive/capture.ts';
import type { LogInWatch } from '../../capture/browser/log-in-watch.ts';
import { passThrough } from '../../capture/browser/pass-through.ts';
import { isNavigation } from '../../capture/browser/proxy.ts';
import { respondToTab } from '../../capture/browser/respond-to-tab.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { namesPassword } from '../../capture/redaction.ts';
import { requestKey } from '../../warc/request-key.ts';
import type { CrawlContext } from '../context.ts';
import { extract } from '../extract/extract.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import type { Discovery } from '../frontier/entry.ts';
import { logFailure, outcomeOfError, outcomeOfResponse } from './outcome.ts';
import { writePageRecords } from './page-records.ts';

/** Tells where in its window a request comes from. */
export interface Browsing {
  logIn: LogInWatch;
  /** The request is for the window's own page, and not for a part or a frame of it. */
  isTop: boolean;
  /** This is the address of the page on show. */
  page: string | undefined;
  /** Hears of the capture before the browser does. */
  onStored(capture: Capture): void | Promise<void>;
}

function discoveryOf(seed: CrawlSeed, request: WebRequest, { isTop, page }: Browsing): Discovery {
  const { url, method, fields, body } = request;
  const isPage = method === 'GET' && (isTop || fields.get('sec-fetch-dest') === 'document');
  const isSeed = url === seed.url;
  const referrer = URL.parse(fields.get('referer') ?? '');
  // Between sites a Referer names only the origin.
  const isVague = !referrer || (referrer.pathname === '/' && referrer.search === '');
  return {
    seed: seed.index,
    role: isPage ? 'page' : 'embed',
    url,
    depth: isSeed ? 0 : 1,
    hops: isSeed ? '' : isPage ? 'L' : 'LE',
    via: (isVague && !isTop ? page : undefined) ?? referrer?.href ?? null,
    requestKey: requestKey(method, fields.get('content-type'), body) && method,
  };
}

export class HandRecorder {
  constructor(
    private readonly context: CrawlContext,
    private readonly seed: CrawlSeed,
  ) {}

  /** Aborts when the crawl is stopped or fails. */
  get signal(): AbortSignal {
    return this.context.signal;
  }

  /** Fetches, stores and answers one request. If nothing comes, it returns why, and leaves the request unanswered. */
  record(request: WebRequest, response: ServerResponse, browsing: Browsing): Promise<Reason | undefined> {
    if (this.signal.aborted) return Promise.resolve(undefined);
    const work = this.fetch(request, response, browsing);
    this.context.scheduler.track(work);
    return work;
  }

  private async fetch(given: WebRequest, response: ServerResponse, browsing: Browsing): Promise<Reason | undefined> {
    const { context, seed } = this;
    const { archive, frontier, requester, signIns, upstream, signal } = context;
    const { logIn } = browsing;
    const isSecret = async (text: string) => text !== '' && (namesPassword(text) || (await logIn.holdsPassword(text)));
    const queryOf = (url: string | undefined) => url?.match(/\?.*/)?.[0] ?? '';
    const texts = [given.url, given.fields.get('referer'), browsing.page].map(queryOf);
    const [inAddress, inReferrer, inPage, inBody] = await Promise.all(
      [...texts, given.body?.toString() ?? ''].map(isSecret),
    );
    const request = inReferrer ? { ...given, fields: given.fields.with({ Referer: undefined }) } : given;
    const logsIn = inAddress || inBody || (request.method === 'POST' && logIn.isLoggingIn);
    logIn.isRestricted ||= logsIn || request.fields.get('authorization') !== undefined;
    signIns.isLoggedInByHand ||= logIn.isRestricted;
    // An address cannot be redacted, so one that holds a password is not recorded at all.
    if (inAddress)
      return void (await passThrough(upstream, await seed.reach(upstream.guard), request, response, signal));

    // A form in another site's frame reports no password, so no form's body is kept.
    const isLogIn = logsIn || isNavigation(request);
    const found = discoveryOf(seed, request, inPage ? { ...browsing, page: undefined } : browsing);
    try {
      const exchange = await requester.record(seed, { ...found, fromTab: { request }, byHand: { isLogIn } });
      const { state, reason } = outcomeOfResponse(found, exchange);
      if (found.role === 'page' && state === 'captured') {
        const { title } = await extract(archive, exchange, 'document', []);
        await writePageRecords(context, seed, found, exchange.capture, { title });
      }
      frontier.put(found, state, reason);
      await browsing.onStored(exchange.capture);
      await respondToTab(archive, request, response, exchange).catch(() => {});
    } catch (error) {
      const { state, reason } = outcomeOfError(error);
      logFailure(context, seed, found, error);
      frontier.put(found, state, reason);
      return reason ?? undefined;
    }
    return undefined;
  }
}
