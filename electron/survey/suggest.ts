import type { Seed } from '../../shared/api/seeds.ts';
import { MAX_PAGES_OPENED, MAX_SUGGESTIONS, type Suggestion } from '../../shared/api/survey.ts';
import { messageOf, Problem } from '../../shared/problem.ts';
import { isHarmfulLink } from '../../shared/scope/harm.ts';
import { inScope } from '../../shared/scope/scope.ts';
import { nearKey, siteOf } from '../../shared/url/near-key.ts';
import { withoutSessionIds } from '../../shared/url/session-ids.ts';
import { cleanTitle } from '../crawl/extract/html.ts';
import type { Reference } from '../crawl/extract/reference.ts';
import { faultOf, isHtml, type Page } from './page.ts';
import { type FetchPolicy, type PageFetcher, DelayTooLong } from './page-fetcher.ts';

const LEVELS = 2;
const MAX_FRAMES = 5;
const FILE =
  /\.(?:pdf|docx?|xlsx?|pptx?|zip|gz|iso|exe|dmg|jpe?g|png|gif|svg|webp|mp[34]|mov|wav|ics|xml|rss|css|js)$/i;

function keyOf(url: string): string {
  return nearKey(url).replace(/\/(?:index|default)\.\w+$/i, '/');
}

/** Lists the pages up to two links below a home page, level by level. */
export class SeedSearch {
  done = 0;
  /** This is true if a limit left pages unlisted. */
  isCut = false;
  private readonly queue: Suggestion[] = [];
  private readonly dropped = new Set<Suggestion>();
  private readonly seen = new Set<string>();
  private readonly roots: string[];

  constructor(private readonly home: Seed) {
    this.roots = [home.url];
  }

  get total(): number {
    return Math.min(this.queue.length, MAX_PAGES_OPENED);
  }

  get pages(): Suggestion[] {
    return this.queue.filter((page) => !this.dropped.has(page));
  }

  async run(fetcher: PageFetcher): Promise<void> {
    const policy = await fetcher.policyFor(this.home.url, this.home.settings);
    await this.listLinks(fetcher, policy, await this.openHome(fetcher, policy), 1);
    // The queue grows while it is gone through.
    for (const suggestion of this.queue) {
      if (this.done === MAX_PAGES_OPENED) {
        this.isCut ||= suggestion.level < LEVELS;
        return;
      }
      await this.visit(fetcher, policy, suggestion);
      this.done++;
    }
  }

  private async visit(fetcher: PageFetcher, policy: FetchPolicy, suggestion: Suggestion): Promise<void> {
    let page: Page;
    try {
      page = await fetcher.open(suggestion.url, policy);
    } catch (error) {
      fetcher.signal.throwIfAborted();
      // A page that may not be opened yet is still worth listing.
      if (error instanceof DelayTooLong) this.isCut = true;
      else this.dropped.add(suggestion);
      return;
    }
    if (!this.isNewPage(page, suggestion)) return void this.dropped.add(suggestion);
    if (keyOf(page.url) !== keyOf(suggestion.url)) suggestion.url = withoutSessionIds(page.url);
    suggestion.title = page.title || suggestion.title;
    this.seen.add(keyOf(page.url));
    if (suggestion.level < LEVELS) await this.listLinks(fetcher, policy, page, suggestion.level + 1);
  }

  private async openHome(fetcher: PageFetcher, policy: FetchPolicy): Promise<Page> {
    const { url } = this.home;
    const refuse = (cause: string) => new Problem(`${url} could not be read. ${cause}`);
    const page = await fetcher.open(url, policy).catch((error: unknown) => Promise.reject(refuse(messageOf(error))));
    const fault = faultOf(page);
    if (fault) throw refuse(fault);
    // `/news` turned out to be the folder `/news/`.
    if (new URL(page.url).pathname === `${new URL(url).pathname}/`) this.roots.pop();
    this.roots.push(page.url);
    this.seen.add(keyOf(url)).add(keyOf(page.url));
    return page;
  }

  private isNewPage(page: Page, linked: Suggestion): boolean {
    if (faultOf(page) || !isHtml(page.head.fields) || !this.isBelowHome(page.url)) return false;
    return keyOf(page.url) === keyOf(linked.url) || !this.seen.has(keyOf(page.url));
  }

  /** Below a site's front page are its subdomains too, where departments often live. */
  private isBelowHome(url: string): boolean {
    const home = new URL(this.home.url);
    const isSubdomain = home.pathname === '/' && new URL(url).host.endsWith(`.${siteOf(home)}`);
    return isSubdomain || inScope({ kind: 'prefix', roots: this.roots }, url);
  }

  /** A reader sees the links in a page's frames as its own. */
  private async linksOf(fetcher: PageFetcher, policy: FetchPolicy, page: Page): Promise<Reference[]> {
    const frames = page.references.filter(({ kind, url }) => kind === 'frame' && this.mayOpen(url));
    const pages = [page];
    for (const { url } of frames.slice(0, MAX_FRAMES)) {
      this.seen.add(keyOf(url));
      const frame = await fetcher.open(url, policy).catch(() => undefined);
      if (frame) pages.push(frame);
    }
    return pages.flatMap(({ references }) => references.filter(({ kind }) => kind === 'link'));
  }

  private mayOpen(url: string): boolean {
    return (
      !this.seen.has(keyOf(url)) && this.isBelowHome(url) && !FILE.test(new URL(url).pathname) && !isHarmfulLink(url)
    );
  }

  private async listLinks(fetcher: PageFetcher, policy: FetchPolicy, page: Page, level: number): Promise<void> {
    const links = await this.linksOf(fetcher, policy, page);
    // One link that says “Log out” is enough, whatever the others to that address say.
    for (const { url, label, acts } of links) if (acts || isHarmfulLink(url, label)) this.seen.add(keyOf(url));
    for (const { url, label = '' } of links) {
      if (!this.mayOpen(url)) continue;
      if (this.queue.length === MAX_SUGGESTIONS) {
        this.isCut = true;
        return;
      }
      this.seen.add(keyOf(url));
      const robots = await fetcher.robotsFor(url, policy).catch(() => undefined);
      fetcher.signal.throwIfAborted();
      const said = cleanTitle(label);
      if (robots?.allows(url)) this.queue.push({ url: withoutSessionIds(url), title: said, label: said, level });
    }
  }
}
