// Decides which views inside a document are shown, and which of them are pages of their own.
import { hash } from 'node:crypto';
import QuickLRU from 'quick-lru';
import { fragmentOf, withoutFragment } from '../../../shared/url/address.ts';
import { type FragmentViews, linesOf } from '../../capture/browser/routes.ts';

const REMEMBERED = 20_000;

/** `#/` and `#!` stand for the document itself. */
function namesPage(url: string): boolean {
  return /[\p{L}\p{N}]/u.test(fragmentOf(url));
}

function keyOf(url: string, text: string): string {
  return hash('sha1', `${withoutFragment(url)} ${[...linesOf(text)].join('\n')}`);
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

  isClaimed(url: string): boolean {
    return this.shown.has(url);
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
    const hasRouter = fragmentOf(page.url) !== '' || shown.some(({ isAnotherPage }) => isAnotherPage);
    if (!hasRouter) return { pages: [], isShort: left.length > 0 };
    const distinct = shown.filter((view) => !namesPage(view.url) || this.isFirstWith(view)).map(({ url }) => url);
    const pages = [...distinct, ...left.filter((url) => this.claim(url))];
    return { pages: pages.map((url) => (namesPage(url) ? url : withoutFragment(url))), isShort: false };
  }

  /** Tells whether the document of a route has shown this text with no fragment. */
  isTextOfDocument(url: string, text: string): boolean {
    return this.firstWithText.get(keyOf(url, text)) === withoutFragment(url);
  }

  private isFirstWith({ url, text }: { url: string; text: string }): boolean {
    const key = keyOf(url, text);
    if (!this.firstWithText.has(key)) this.firstWithText.set(key, url);
    return this.firstWithText.get(key) === url;
  }
}
