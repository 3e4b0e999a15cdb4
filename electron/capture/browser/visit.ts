// Visits a page in these steps: load, present, reveal, probe, explore, follow routes.
import { z } from 'zod';
import { fragmentOf, withoutFragment } from '../../../shared/url/address.ts';
import type { BrowserState, Cookies } from '../cookies.ts';
import type { Snapshot } from '../in-page/protocol.ts';
import type { WebRequest } from '../network/upstream.ts';
import { readings } from '../volatile/find-values.ts';
import type { VisitHistory } from './visit-history.ts';
import { OpenPage, type PageSource } from './open-page.ts';
import type { TabPool } from './tab-pool.ts';

const VISIT_MS = 120_000;
const MAX_ROUTES = 100;
/** After this many links that load a new document, the page is taken to have no router. */
const ROUTER_TRIES = 3;

const snapshot = z.object({
  url: z.url(),
  base: z.url(),
  charset: z.string().regex(/^[\w-]+$/),
  html: z.string(),
  navigations: z.array(z.object({ url: z.string(), unprompted: z.boolean() })),
  routes: z.array(z.url()),
  exhausted: z.array(z.string().max(40)),
  readings,
}) satisfies z.ZodType<Snapshot>;

/** `hops` counts the routes that were followed to reach this view of the page. */
export type View = Snapshot & { hops: number; isFrame?: boolean };

/** These are the views that links to fragments of the page brought. */
export interface FragmentViews {
  /** This is the page's text before the first of them. */
  before: string;
  shown: { url: string; text: string }[];
  /** These were not shown, since the visit's budget had run out. */
  left: { url: string; from: string }[];
}

export interface Visit {
  title: string;
  /** Only a page whose address has a fragment is asked for its main heading. */
  heading: string;
  text: string;
  thumbnail: Buffer;
  errors: string[];
  views: View[];
  fragments: FragmentViews | undefined;
  /** Lists the addresses that the page requested with GET, in order. */
  requested: string[];
  /** Lists all requests of the page that were passed on. */
  requests: WebRequest[];
  /** Names the budgets that ran out. */
  exhausted: string[];
}

export interface VisitPlan extends PageSource {
  /** This is the address of the seed for which the page is captured. */
  seed: string;
  cookies: Cookies;
  storage: BrowserState['storage'] | undefined;
  /** Tells whether to show a view that lies `hops` from the page. It is called once for each view. */
  wantsRoute(url: string, hops: number): boolean;
}

async function gather(page: OpenPage, hops: number): Promise<View[]> {
  const [own, inFrames] = await Promise.all([
    page.tab.callAgent(snapshot, 'snapshot'),
    page.tab.callSubframes(snapshot, 'snapshot'),
  ]);
  const framed = inFrames.map((view) => ({ ...view, routes: [], isFrame: true }));
  return [...(own ? [own] : []), ...framed].map((view) => ({ ...view, hops }));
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

/** Adds to `views` as it goes, so the routes of each new view get their turn. */
async function followRoutes(page: OpenPage, plan: VisitPlan, views: View[]): Promise<FragmentViews | undefined> {
  let fragments: FragmentViews | undefined;
  let shown = 0;
  let misses = 0;
  for (const view of views) {
    // A place on a page has that page's text, and of the two the shorter address should name it.
    for (const url of view.routes.toSorted((one, other) => placesIn(one) - placesIn(other))) {
      const isFragment = url.includes('#');
      const hops = view.hops + (isFragment ? 0 : 1);
      if (!isFragment && misses >= ROUTER_TRIES && shown === 0) continue;
      if (isFragment) fragments ??= { before: (await page.read()).text, shown: [], left: [] };
      if (shown >= MAX_ROUTES || page.isOutOfTime) {
        // Routes with an address of their own are also captured as pages.
        if (isFragment) fragments?.left.push({ url, from: view.url });
        continue;
      }
      if (!plan.wantsRoute(url, hops)) continue;
      if (!(await page.tab.callAgent(z.boolean(), 'route', url))) {
        misses++;
        continue;
      }
      shown++;
      await page.run('settle');
      if (isFragment) fragments?.shown.push({ url, text: (await page.read()).text });
      if (isFragment) await page.run('reveal');
      views.push(...(await gather(page, hops)));
    }
  }
  return fragments;
}

/** Counts the queries and further fragments within an address's fragment. */
function placesIn(url: string): number {
  return fragmentOf(url).split(/[?#&]/).length;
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
    const presented = await page.present();
    await page.run('reveal');
    if (page.hasSetCookies) await tab.saveCookies(plan.cookies);

    isProbing = true;
    const views = await tryControls(page, pool.visitHistory);
    isProbing = false;

    const fragments = await followRoutes(page, plan, views);
    const exhausted = [...views.flatMap((view) => view.exhausted), page.isOutOfTime ? 'time' : []];
    await page.close();
    return {
      ...presented,
      views,
      fragments,
      requested: [...requested],
      requests,
      exhausted: [...new Set(exhausted.flat())],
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
