// Shows a stored page in a tab.
import { VisitFailure } from '../../capture/browser/driven-tab.ts';
import { respondToTab } from '../../capture/browser/respond-to-tab.ts';
import { type VisitPlan, visitPage } from '../../capture/browser/visit.ts';
import type { CrawlContext } from '../context.ts';
import { MAX_OUTAGE_RETRIES } from '../fetch/outages.ts';
import { TabRequests } from '../job/tab-requests.ts';
import type { ObservedVisit } from './describe-visit.ts';
import type { FetchedPage } from './shown-page.ts';

export async function visitOnce(
  context: CrawlContext,
  { seed, entry, exchange }: FetchedPage,
  wantsRoute: VisitPlan['wantsRoute'],
): Promise<Omit<ObservedVisit, 'routes'> | VisitFailure> {
  const requests = new TabRequests(context, seed, entry);
  try {
    const visit = await visitPage(context.tabs, {
      url: entry.url,
      seed: seed.url,
      cookies: context.client.cookies,
      storage: context.signIns.of(seed)?.storage,
      sendPage: (request, response) => respondToTab(context.archive, request, response, exchange),
      sendPart: (request, response) => requests.respond(request, response),
      wantsRoute,
      isTextOfDocument: (text) => seed.routes.isTextOfDocument(entry.url, text),
      visitsRoutes: entry.role === 'page' && seed.allowsDepth(entry.depth + 1),
    });
    return { visit, sent: requests.sent };
  } catch (error) {
    context.signal.throwIfAborted();
    if (error instanceof VisitFailure) return error;
    throw error;
  } finally {
    requests.end();
  }
}

/** A visit that fell into a sleep or an outage has missed things, and is made again. */
export async function visitUndisturbed(
  context: CrawlContext,
  page: FetchedPage,
): Promise<ObservedVisit | VisitFailure> {
  const { seed, entry } = page;
  for (let outageRetries = 0; ; outageRetries++) {
    const started = Date.now();
    const routes: ObservedVisit['routes'] = { tried: [], passed: [] };
    const result = await visitOnce(context, page, (url, hops) => {
      const isWanted = context.links.wantsRoute(seed, entry, url, hops) && seed.routes.claim(url);
      routes[isWanted ? 'tried' : 'passed'].push({ url, hops });
      return isWanted;
    });
    // The sign-in lapsed during the visit, so the page's requests were refused.
    if (seed.lapsed) throw seed.lapsed;
    const isLast = !(await context.outages.since(started)) || outageRetries === MAX_OUTAGE_RETRIES;
    if (!isLast || result instanceof VisitFailure) seed.routes.release(routes.tried.map(({ url }) => url));
    if (isLast) return result instanceof VisitFailure ? result : { ...result, routes };
    context.tabs.visitHistory.forgetSlow();
  }
}
