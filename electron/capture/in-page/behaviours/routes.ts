// Finds and shows the views that a script makes within one document, by fragment or by the history API.
import { isHarmfulLink } from '../../../../shared/scope/harm.ts';
import { withoutFragment } from '../../../../shared/url/address.ts';
import { nextTask, pause } from '../clock.ts';
import { isHarmless, press } from '../controls.ts';
import { findAll } from '../dom.ts';
import { pageListensFor } from '../listeners.ts';
import { navigations } from '../navigations.ts';

const CONTENT = 'main, article, [role=main]';

const documentUrl = withoutFragment(location.href);
const offered = new Set([location.href]);
const found: string[] = [];

function isView(address: string): boolean {
  const url = URL.parse(address);
  if (url?.origin !== location.origin) return false;
  if (url.hash === '') return address !== `${documentUrl}#` && pageListensFor('popstate');
  const name = url.hash.slice(1);
  const isPlace = document.getElementById(name) !== null || document.getElementsByName(name).length > 0;
  const asPath = URL.parse(name.replace(/^[!/]*/, '/'), url)?.href;
  return address.startsWith(`${documentUrl}#`) && !isPlace && asPath !== undefined && !isHarmfulLink(asPath);
}

function offer(address: unknown, link?: Element): void {
  if (typeof address !== 'string' || offered.has(address)) return;
  offered.add(address);
  if (isView(address) && (!link || isHarmless(link))) found.push(address);
}

function offerLinks(selector: string): boolean {
  const hasRouter = pageListensFor('hashchange') || pageListensFor('popstate');
  const links = hasRouter ? findAll<HTMLAnchorElement>(`${selector}:not([target], [download])`) : [];
  for (const link of links) offer(link.href, link);
  return hasRouter;
}

/** Call this before an action, which may replace the view and its links. */
export function noteFragmentLinks(): void {
  offerLinks('a[href*="#"]');
}

export function newRoutes(): string[] {
  if (offerLinks('a[href]')) for (const url of navigations.routes) offer(url);
  return found.splice(0);
}

/** Returns the highest heading of the view, leaving out those of the frame that all views share. */
export function mainHeading(): string {
  for (const level of ['h1', 'h2', 'h3']) {
    const own = findAll<HTMLElement>(level).filter((heading) => heading.checkVisibility() && !isInMenus(heading));
    const heading = own.find((one) => one.closest(CONTENT)) ?? own.at(level === 'h1' ? -1 : 0);
    if (heading) return heading.innerText;
  }
  return '';
}

function isInMenus(element: Element): boolean {
  return element.closest(element.closest(CONTENT) ? 'nav, aside' : 'nav, aside, header, footer') !== null;
}

export async function showRoute(url: string): Promise<boolean> {
  // A control may have led there, or the page was loaded there and listens only for changes.
  if (url === location.href && url.includes('#')) {
    dispatchEvent(new HashChangeEvent('hashchange', { oldURL: documentUrl, newURL: url }));
    await pause(0);
    return true;
  }
  const { routed, attempts } = navigations;
  const link = findAll<HTMLAnchorElement>('a[href]').find(({ href }) => href === url);
  if (link) {
    if (isHarmless(link)) press(link);
  } else if (url.includes('#')) {
    location.hash = new URL(url).hash;
  } else if (routed > 0) {
    history.pushState(null, '', url);
    dispatchEvent(new PopStateEvent('popstate'));
  }
  await nextTask();
  await pause(0);
  // A router that took the press may change the address only once its data is in.
  return navigations.routed > routed || (link !== undefined && navigations.attempts === attempts);
}
