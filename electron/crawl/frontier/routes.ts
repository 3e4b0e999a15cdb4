// Decides which views inside a document are shown, and which of them are pages of their own.
import { hash } from 'node:crypto';
import QuickLRU from 'quick-lru';
import { fragmentOf, withoutFragment } from '../../../shared/url/address.ts';
import type { FragmentViews } from '../../capture/browser/visit.ts';

const REMEMBERED = 20_000;

function linesOf(text: string): Set<string> {
  return new Set(text.split('\n').flatMap((line) => line.trim() || []));
}

/** A router replaces what was on show, or fills an empty page. A link that only unfolds a part does neither. */
function isAnotherPage(before: string, after: string): boolean {
  const [earlier, later] = [linesOf(before), linesOf(after)];
  const adds = [...later].some((line) => !earlier.has(line));
  const removes = [...earlier].some((line) => !later.has(line));
  return adds && (removes || after.length > before.length * 2);
}

/** `#/` and `#!` stand for the document itself. */
function namesPage(url: string): boolean {
  return /[\p{L}\p{N}]/u.test(fragmentOf(url));
}

/** Remembers the views of one seed's documents. */
export class Routes {
  private readonly shown = new QuickLRU<string, true>({ maxSize: REMEMBERED });
  /** Names the first address at which each text of a document was seen. */
  private readonly firstWithText = new QuickLRU<string, string>({ maxSize: REMEMBERED });

  /** Returns true the first time for each address, since a view is shown once in a crawl. */
  claim(url: string): boolean {
    if (this.shown.has(url)) return false;
    this.shown.set(url, true);
    return true;
  }

  /** Gives back the views of a visit that failed. */
  release(urls: string[]): void {
    for (const url of urls) this.shown.delete(url);
  }

  /**
   * Returns the addresses that are pages, and tells whether other views were missed. `page` is the visited address
   * with the text that it first showed.
   */
  pagesAmong(page: { url: string; text: string }, views: FragmentViews): { pages: string[]; isShort: boolean } {
    const { before, shown, left } = views;
    for (const text of [page.text, before]) this.isFirstWith({ url: page.url, text });
    const isRoute = fragmentOf(page.url) !== '';
    const hasRouter = isRoute || shown.some(({ text }, at) => isAnotherPage(shown[at - 1]?.text ?? before, text));
    if (!hasRouter) return { pages: [], isShort: left.length > 0 };

    const pages = shown.filter((view) => namesPage(view.url) && this.isFirstWith(view)).map(({ url }) => url);
    // What another page links to is shown during that page's own visit.
    const unseen = left.filter(({ url, from }) => namesPage(url) && !pages.includes(from) && this.claim(url));
    return { pages: [...pages, ...unseen.map(({ url }) => url)], isShort: false };
  }

  private isFirstWith({ url, text }: { url: string; text: string }): boolean {
    const key = hash('sha1', `${withoutFragment(url)} ${[...linesOf(text)].join('\n')}`);
    if (!this.firstWithText.has(key)) this.firstWithText.set(key, url);
    return this.firstWithText.get(key) === url;
  }
}
