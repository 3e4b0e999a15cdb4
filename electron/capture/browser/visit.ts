// Visits a page in these steps: load, present, reveal, probe, explore, follow routes.
import { z } from 'zod';
import { withoutFragment } from '../../../shared/url/address.ts';
import type { BrowserState, Cookies } from '../cookies.ts';
import type { WebRequest } from '../network/upstream.ts';
import type { ScriptError } from '../in-page/protocol.ts';
import type { VisitHistory } from './visit-history.ts';
import { OpenPage, type PageSource } from './open-page.ts';
import { type FragmentViews, followRoutes, presentRoute, type RoutePlan } from './routes.ts';
import type { TabPool } from './tab-pool.ts';
import { gather, type View } from './views.ts';

const VISIT_MS = 120_000;

export interface Visit {
  title: string;
  /** Only a page whose address has a fragment is asked for its main heading. */
  heading: string;
  text: string;
  thumbnail: Buffer | undefined;
  errors: ScriptError[];
  views: View[];
  fragments: FragmentViews | undefined;
  /** Lists the addresses that the page requested with GET, in order. */
  requested: string[];
  /** Lists all requests of the page that were passed on. */
  requests: WebRequest[];
  /** Names the budgets that ran out. */
  exhausted: string[];
  /** This is true if a script has changed the crawl's cookies. */
  hasSetCookies: boolean;
  isFullyObserved: boolean;
}

export interface VisitPlan extends PageSource, RoutePlan {
  /** This is the address of the seed for which the page is captured. */
  seed: string;
  cookies: Cookies;
  storage: BrowserState['storage'] | undefined;
}

/** Tries the controls whose purpose is unknown, and returns the page's views. */
async function tryControls(page: OpenPage, visitHistory: VisitHistory): Promise<View[]> {
  const [own, inFrames] = await Promise.all([
    page.tab.callAgent(z.boolean(), 'probe', ...visitHistory.uselessControls(page.origin)),
    page.tab.callSubframes(z.boolean(), 'probe'),
  ]);
  if (own || inFrames.includes(true)) await page.run('reveal');
  const views = await gather(page, 0);
  if (await page.run('explore')) {
    const explored = await gather(page, 0);
    // A router may have taken a link over, and what it shows then lies one link away.
    const hasLeft = withoutFragment(explored[0]?.url ?? '') !== withoutFragment(views[0]?.url ?? '');
    for (const view of explored) {
      const routes = hasLeft ? view.routes : view.routes.filter((url) => url.includes('#'));
      views.push({ ...view, routes, hops: hasLeft ? 1 : 0 });
    }
  }
  return views;
}

export function visitPage(pool: TabPool, plan: VisitPlan): Promise<Visit> {
  return pool.use(async (tab) => {
    await tab.useCacheFor(plan.seed);
    const requested = new Set<string>();
    const requests: WebRequest[] = [];
    let isProbing = false;
    const sendPart: PageSource['sendPart'] = async (request, response) => {
      if (request.method === 'GET') requested.add(request.url);
      if (isProbing && request.method !== 'GET') return;
      requests.push(request);
      await plan.sendPart(request, response);
    };
    const page = new OpenPage(tab, { ...plan, sendPart }, pool.visitHistory, performance.now() + VISIT_MS);

    await tab.loadCookies(plan.cookies);
    await tab.loadStorage(plan.storage);
    await page.load();
    const presented = await presentRoute(page, plan);
    await page.run('reveal');
    const { hasSetCookies } = page;
    if (hasSetCookies) await tab.saveCookies(plan.cookies);

    isProbing = true;
    const views = await tryControls(page, pool.visitHistory);
    isProbing = false;

    const fragments = await followRoutes(page, plan, views, { url: plan.url, text: presented.text });
    const exhausted = [...views.flatMap((view) => view.exhausted), page.isOutOfTime ? 'time' : []];
    await page.close();
    return {
      ...presented,
      views,
      fragments,
      requested: [...requested],
      requests,
      exhausted: [...new Set(exhausted.flat())],
      hasSetCookies,
      isFullyObserved: page.isFullyObserved,
    };
  }, plan.seed);
}

/** Takes a picture of a page as it loads, with nothing pressed. */
export function photographPage(pool: TabPool, source: PageSource): Promise<Buffer> {
  return pool.use(async (tab) => {
    const page = new OpenPage(tab, source, pool.visitHistory, performance.now() + 10_000);
    await page.load();
    const { thumbnail } = await page.present();
    await page.close();
    return thumbnail;
  });
}
