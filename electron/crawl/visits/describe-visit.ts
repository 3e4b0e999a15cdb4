// Works out all that a visit depended on. A visit that may have depended on anything else is not kept.
import { grouped } from '../../../shared/grouped.ts';
import { withoutFragment } from '../../../shared/url/address.ts';
import type { Visit } from '../../capture/browser/visit.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { redactRequest } from '../../capture/redaction.ts';
import { Block } from '../../warc/block.ts';
import type { CrawlContext } from '../context.ts';
import { basisOf, hashOf, type KeptRequest, type KeptVisit } from './kept-visit.ts';
import type { RequestResult, SentRequest } from './request-result.ts';
import { type FetchedPage, markupFacts, type ShownPage, shownFacts } from './shown-page.ts';

const MAX_REQUESTS = 2000;
const MAX_BODY_BYTES = 65_536;
/** Code that composes requests may choose them by chance, which one sample could miss. */
const SAMPLES = { composing: 3, other: 1 };

/** Holds a visit with what the crawl saw of it from outside the tab. */
export interface ObservedVisit {
  visit: Visit;
  sent: SentRequest[];
  routes: KeptVisit['routes'];
}

function keptRequestOf(request: WebRequest, { signature, isCached = false }: RequestResult): KeptRequest | undefined {
  const { url, method, fields, body } = request;
  const { kept, removed } = redactRequest(request, false, false);
  const isServiceWorker = fields.get('service-worker') !== undefined;
  const holdsSecret = removed.some((name) => name.toLowerCase() !== 'cookie');
  if (isServiceWorker || holdsSecret || (body?.length ?? 0) > MAX_BODY_BYTES) return undefined;
  const hadCookies = removed.length > 0;
  return {
    url,
    method,
    fields: [...kept.fields.list],
    body: body?.toString('base64'),
    hadCookies,
    signature,
    isCached,
  };
}

/** Returns the page's requests in order, with those that the tab's cache answered. */
async function requestsOf(context: CrawlContext, page: FetchedPage, { visit, sent }: ObservedVisit) {
  const { archive, visits } = context;
  const loaded = visit.views.flatMap(({ inputs }) => inputs.files.map(({ url }) => withoutFragment(url)));
  const shown = new Set(visit.views.map(({ url }) => withoutFragment(url)));
  const urls = new Set([...loaded, ...sent.map(({ request }) => request.url)]);
  const own = grouped(sent, ({ request }) => request.url);
  const requests = new Map<string, KeptRequest>();
  for (const url of urls) {
    const earlier = visits.lastSent(page.seed, url);
    const ofUrl = own.get(url) ?? (earlier ? [earlier] : []);
    // An address that the crawl has no response from was blocked within the browser.
    if (ofUrl.length === 0 && archive.captures.inCrawl(page.exchange.capture.crawl, url).length > 0) return undefined;
    for (const { request, result: pending } of ofUrl) {
      const result = await pending;
      const kept = result && keptRequestOf(request, result);
      // A frame that was gone before the end has not told what it loaded.
      if (!kept || (result.isDocument && !shown.has(url))) return undefined;
      const key = `${kept.method} ${url} ${kept.body} ${request.fields.get('accept')}`;
      if ((requests.get(key) ?? kept).signature !== kept.signature) return undefined;
      requests.set(key, kept);
      if (result.redirectsTo) urls.add(withoutFragment(result.redirectsTo));
    }
  }
  return requests.size <= MAX_REQUESTS ? [...requests.values()] : undefined;
}

function samplingOf({ views }: Visit, { markup }: FetchedPage): KeptVisit['sampling'] {
  const readers = views.filter(({ readings: { random, arrays, uuids, clock } }) => {
    return [random, arrays, uuids, clock].some((readings) => readings.length > 0);
  });
  if (readers.length === 0) return undefined;
  const written = new Set(markup.references.map(({ url }) => url));
  const isComposing = views.some(({ inputs }) => inputs.files.some((one) => !one.isForStyle && !written.has(one.url)));
  const code = hashOf([isComposing, [...new Set(views.map(({ inputs }) => inputs.code))]]);
  return { code, samples: isComposing ? SAMPLES.composing : SAMPLES.other };
}

/** A page that compares the clock with dates of its own may change on a day when no other page does. */
function comparesDates({ views }: Visit): boolean {
  return views.some(({ inputs }) => inputs.hasMadeDate) && views.some(({ readings }) => readings.clock.length > 0);
}

export function cookiesOf({ client }: CrawlContext, page: string, requests: KeptRequest[]): string {
  const documents = [page, ...requests.flatMap(({ url, isCached }) => (isCached ? [] : url))];
  return hashOf([...new Set(documents.map((url) => client.cookies.shownToScripts(url)))]);
}

/** Resolves once the page's downloads have ended. */
export async function describeVisit(
  context: CrawlContext,
  page: FetchedPage,
  observed: ObservedVisit,
  shown: ShownPage,
): Promise<KeptVisit | undefined> {
  const { visit, routes } = observed;
  const { seed, entry, exchange } = page;
  const hasView = visit.views.some(({ isFrame }) => !isFrame);
  // Cookies and the views of fragments bear on other pages, so such a page has to run each time.
  const bearsOnOthers = visit.hasSetCookies || visit.fragments !== undefined;
  if (!hasView || !visit.isFullyObserved || bearsOnOthers || comparesDates(visit)) return undefined;
  const requests = await requestsOf(context, page, observed);
  if (!requests) return undefined;
  const hasRouter = routes.tried.length === 0 || visit.views.some(({ hops }) => hops > 0);
  const hasReadCookies = visit.views.some(({ inputs }) => inputs.hasReadCookies);
  return {
    crawl: context.frontier.crawl,
    basis: basisOf(seed, exchange),
    textDigest: shown.text ? Block.of(Buffer.from(shown.text)).payloadDigest : undefined,
    markup: markupFacts.parse(page.markup),
    shown: shownFacts.parse(shown),
    requests,
    cookies: hasReadCookies ? cookiesOf(context, entry.url, requests) : undefined,
    sampling: samplingOf(visit, page),
    routes: { tried: routes.tried, passed: hasRouter ? routes.passed : [] },
  };
}
