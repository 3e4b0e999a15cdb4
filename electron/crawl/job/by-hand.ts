// Records by hand: a person browses, and all that the browser fetches goes into the archive.
import type { ServerResponse } from 'node:http';
import { respondToTab } from '../../capture/browser/respond-to-tab.ts';
import { passThrough } from '../../capture/browser/pass-through.ts';
import { isNavigation } from '../../capture/browser/proxy.ts';
import type { BrowserSource } from '../../capture/browser/tab.ts';
import { VisibleBrowser } from '../../capture/browser/visible-browser.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { namesPassword } from '../../capture/redaction.ts';
import { requestKey } from '../../warc/request-key.ts';
import type { CrawlContext } from '../context.ts';
import type { CrawlSeed } from '../frontier/crawl-seed.ts';
import { extract } from '../extract/extract.ts';
import type { Discovery } from '../frontier/entry.ts';
import { logFailure, outcomeOfResponse, outcomeOfError } from './outcome.ts';
import { writePageRecords } from './page-records.ts';

function discoveryOf(seed: CrawlSeed, request: WebRequest): Discovery {
  const { url, method, fields, body } = request;
  const isPage =
    isNavigation(request) && method === 'GET' && (fields.get('sec-fetch-dest') ?? 'document') === 'document';
  const isSeed = url === seed.url;
  const referrer = fields.get('referer');
  return {
    seed: seed.index,
    role: isPage ? 'page' : 'embed',
    url,
    depth: isSeed ? 0 : 1,
    hops: isSeed ? '' : isPage ? 'L' : 'LE',
    via: referrer && URL.canParse(referrer) ? referrer : null,
    requestKey: requestKey(method, fields.get('content-type'), body) && method,
  };
}

/** Ends when the person closes the window, or the crawl is stopped. */
export async function recordByHand(context: CrawlContext, seed: CrawlSeed, source: BrowserSource): Promise<void> {
  const { archive, frontier, requester, signIns, upstream, signal } = context;
  const browser = new VisibleBrowser(source, signIns.of(seed));

  const isSecret = async (text: string) => text !== '' && (namesPassword(text) || (await browser.holdsPassword(text)));

  async function record(given: WebRequest, response: ServerResponse): Promise<void> {
    const queryOf = (url: string | undefined) => url?.match(/\?.*/)?.[0] ?? '';
    const texts = [queryOf(given.url), queryOf(given.fields.get('referer')), given.body?.toString() ?? ''];
    const [inAddress, inReferrer, inBody] = await Promise.all(texts.map(isSecret));
    const request = inReferrer ? { ...given, fields: given.fields.with({ Referer: undefined }) } : given;
    const logsIn = inAddress || inBody || (request.method === 'POST' && browser.isLoggingIn);
    signIns.isLoggedInByHand ||= logsIn || request.fields.get('authorization') !== undefined;
    // An address cannot be redacted, so one that holds a password is not recorded at all.
    if (inAddress) return passThrough(upstream, await seed.reach(upstream.guard), request, response, signal);

    // A form in another site's frame reports no password, so no form's body is kept.
    const isLogIn = logsIn || isNavigation(request);
    const found = discoveryOf(seed, request);
    try {
      const exchange = await requester.record(seed, { ...found, fromTab: { request }, byHand: { isLogIn } });
      const { state, reason } = outcomeOfResponse(found, exchange);
      if (found.role === 'page' && state === 'captured') {
        const { title } = await extract(archive, exchange, 'document', []);
        await writePageRecords(context, seed, found, exchange.capture, { title });
      }
      frontier.put(found, state, reason);
      await respondToTab(archive, request, response, exchange).catch(() => {});
    } catch (error) {
      const { state, reason } = outcomeOfError(error);
      logFailure(context, seed, found, error);
      frontier.put(found, state, reason);
    }
  }

  await browser.browse(seed.url, signal, (request, response) => {
    const work = record(request, response);
    context.scheduler.track(work);
    return work;
  });
}
