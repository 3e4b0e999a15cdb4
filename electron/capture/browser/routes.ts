// Shows the views that a script makes within one document, by fragment or by the history API.
import { z } from 'zod';
import { fragmentOf } from '../../../shared/url/address.ts';
import type { OpenPage } from './open-page.ts';
import { gather, type View } from './views.ts';

const MAX_ROUTES = 100;
/** After this many links that load a new document, the page is taken to have no router. */
const ROUTER_TRIES = 3;

/** These are the views that links to fragments of the page brought. */
export interface FragmentViews {
  /** This is the page's text before the first of them. */
  before: string;
  shown: { url: string; text: string; isAnotherPage: boolean }[];
  /** These were not shown, since the visit's budget had run out. */
  left: string[];
}

export interface RoutePlan {
  /** Tells whether to show a view that lies `hops` from the page. It is called once for each view. */
  wantsRoute(url: string, hops: number): boolean;
  /** This is true if a fragment that is another page will get a visit of its own, which follows its routes. */
  visitsRoutes: boolean;
  /** Tells whether this is what the page's document shows with no fragment. */
  isTextOfDocument(text: string): boolean;
}

export function linesOf(text: string): Set<string> {
  return new Set(text.split('\n').flatMap((line) => line.trim() || []));
}

/** A router replaces what was on show, or fills an empty page. A link that only unfolds a part does neither. */
export function isAnotherPage(before: string, after: string): boolean {
  const [earlier, later] = [linesOf(before), linesOf(after)];
  const adds = [...later].some((line) => !earlier.has(line));
  const removes = [...earlier].some((line) => !later.has(line));
  return adds && (removes || after.length > before.length * 2);
}

/** Presents a page. A document that ignores the fragment it was loaded with is told of it first. */
export async function presentRoute(page: OpenPage, plan: RoutePlan & { url: string }) {
  let said = await page.read();
  if (plan.url.includes('#') && plan.isTextOfDocument(said.text)) {
    await page.tab.callAgent(z.boolean(), 'route', plan.url);
    await page.run('settle');
    said = await page.read();
  }
  return { ...said, thumbnail: await page.tab.thumbnailIfAny() };
}

/** A place on a page has that page's text, so the address with fewer queries and fragments goes first. */
function plainestFirst(urls: string[]): string[] {
  const partsOf = (url: string) => fragmentOf(url).split(/[?#&]/).length;
  return urls.toSorted((one, other) => partsOf(one) - partsOf(other));
}

/** Adds to `views` as it goes, so the routes of each new view get their turn. `first` is what the page first showed. */
export async function followRoutes(
  page: OpenPage,
  plan: RoutePlan,
  views: View[],
  first: { url: string; text: string },
): Promise<FragmentViews | undefined> {
  const hasMoved = views.some(({ url, isFrame }) => !isFrame && url !== first.url);
  let fragments: FragmentViews | undefined;
  let shown = 0;
  let misses = 0;
  for (const view of views) {
    for (const url of plainestFirst(view.routes)) {
      const isFragment = url.includes('#');
      const hops = view.hops + (isFragment ? 0 : 1);
      if (!isFragment && misses >= ROUTER_TRIES && shown === 0) continue;
      if (isFragment) fragments ??= { before: hasMoved ? first.text : (await page.read()).text, shown: [], left: [] };
      if (shown >= MAX_ROUTES || page.isOutOfTime) {
        // Routes with an address of their own are also captured as pages.
        if (isFragment) fragments?.left.push(url);
        continue;
      }
      if (!plan.wantsRoute(url, hops)) continue;
      if (!(await page.tab.callAgent(z.boolean(), 'route', url))) {
        misses++;
        continue;
      }
      shown++;
      await page.run('settle');
      const goesOn = isFragment && fragments ? await exploreFragment(page, plan, url, fragments) : true;
      views.push(...(await gather(page, hops)).map((next) => (goesOn ? next : { ...next, routes: [] })));
    }
  }
  return fragments;
}

/** Notes the view that is on show. Returns false if the rest is left to its own visit. */
async function exploreFragment(page: OpenPage, plan: RoutePlan, url: string, views: FragmentViews): Promise<boolean> {
  const { text } = await page.read();
  const view = { url, text, isAnotherPage: isAnotherPage(views.shown.at(-1)?.text ?? views.before, text) };
  views.shown.push(view);
  if (view.isAnotherPage && plan.visitsRoutes) return false;
  await page.run('reveal');
  return true;
}
