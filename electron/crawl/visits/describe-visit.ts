// Works out all that a visit depended on. A visit that may have depended on anything else is not kept.
import { grouped } from '../../../shared/grouped.ts';
import { withoutFragment } from '../../../shared/url/address.ts';
import type { Visit } from '../../capture/browser/visit.ts';
import type { WebRequest } from '../../capture/network/upstream.ts';
import { redactRequest } from '../../capture/redaction.ts';
import { Block } from '../../warc/block.ts';
import type { CrawlContext } from '../context.ts';
import { basisOf, composedTest, type KeptRequest, type KeptVisit } from './kept-visit.ts';
import { type RequestResult, type SentRequest, shortHashOf } from './request-result.ts';
import { type FetchedPage, markupFacts, type ShownPage, shownFacts } from './shown-page.ts';

const MAX_REQUESTS = 4000;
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

/** Returns the page's requests in order. Those that the tab's cache answered come first, as other pages share them. */
async function requestsOf({ archive, visits }: CrawlContext, page: FetchedPage, { visit, sent }: ObservedVisit) {
  const loaded = visit.views.flatMap(({ inputs }) => inputs.files.map(({ url }) => withoutFragment(url)));
  const shown = new Set(visit.views.map(({ url }) => withoutFragment(url)));
  const own = grouped(sent, ({ request }) => request.url);
  const requests = new Map<string, KeptRequest>();

  async function addSent({ request, result: pending }: SentRequest): Promise<boolean> {
    const result = await pending;
    const kept = result && keptRequestOf(request, result);
    // A frame that was gone before the end has not told what it loaded.
    if (!kept || (result.isDocument && !shown.has(kept.url))) return false;
    const key = `${kept.method} ${kept.url} ${kept.body} ${request.fields.get('accept')}`;
    const known = requests.get(key);
    if (known) return known.signature === kept.signature;
    requests.set(key, kept);
    return !result.redirectsTo || addCached(withoutFragment(result.redirectsTo));
  }

  async function addCached(url: string): Promise<boolean> {
    if (own.has(url)) return true;
    const earlier = visits.lastSent(page.seed, url);
    // An address that the crawl has no response from was blocked within the browser.
    return earlier ? addSent(earlier) : archive.captures.inCrawl(page.exchange.capture.crawl, url).length === 0;
  }

  if (loaded.length + sent.length > MAX_REQUESTS) return undefined;
  for (const url of loaded) if (!(await addCached(url))) return undefined;
  for (const one of sent) if (!(await addSent(one))) return undefined;
  return [...requests.values()];
}

function samplingOf({ views }: Visit, { markup }: FetchedPage): KeptVisit['sampling'] {
  const readers = views.filter(({ readings: { random, arrays, uuids, clock } }) => {
    return [random, arrays, uuids, clock].some((readings) => readings.length > 0);
  });
  if (readers.length === 0) return undefined;
  const isComposed = composedTest(markup);
  const isComposing = views.some(({ inputs }) => inputs.files.some((one) => !one.isForStyle && isComposed(one.url)));
  const code = shortHashOf([isComposing, [...new Set(views.map(({ inputs }) => inputs.code))]]);
  return { code, samples: isComposing ? SAMPLES.composing : SAMPLES.other };
}

/** A page that compares the clock with dates of its own may change on a day when no other page does. */
function comparesDates({ views }: Visit): boolean {
  return views.some(({ inputs }) => inputs.hasMadeDate) && views.some(({ readings }) => readings.clock.length > 0);
}

export function cookiesOf({ client }: CrawlContext, page: string, requests: KeptRequest[]): string {
  const documents = [page, ...requests.flatMap(({ url, isCached }) => (isCached ? [] : url))];
  return shortHashOf([...new Set(documents.map((url) => client.cookies.shownToScripts(url)))]);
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
  // The sign-in of another seed may have opened the page or a part of it.
  const urls = [entry.url, ...observed.sent.map(({ request }) => request.url)];
  if (urls.some((url) => context.signIns.covers(seed, url))) return undefined;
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
