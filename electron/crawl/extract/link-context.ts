// Reads what a page's markup says about the worth of its links, and of itself.
import type { Attributes } from '../../markup/markup.ts';
import type { Reference } from './reference.ts';

/** Says where a link stands or how it is marked. A link in the page's own content has no context. */
export const LINK_CONTEXTS = ['navigation', 'head', 'feed', 'nofollow', 'canonical'] as const;
export type LinkContext = (typeof LINK_CONTEXTS)[number];

const NAVIGATION_TAGS = new Set(['nav', 'header', 'footer', 'aside']);
const NAVIGATION_ROLE = /^(?:navigation|banner|contentinfo|complementary|menu(?:bar)?|toolbar)$/;
const NAVIGATION_NAME = /(?:^|\s)(?:site-?)?(?:nav(?:bar|igation)?|menu|sidebar|footer|toolbar)(?:\s|$)/i;
const CONTAINERS = /^(?:div|ul|td|table)$/;

/** The browser reports links without their surroundings, so each takes the context that it has in the markup. */
export function copyContexts(stored: Reference[], shown: Reference[]): void {
  const links = stored.filter(({ kind }) => kind === 'link');
  const inNavigation = new Set(links.flatMap(({ url, context }) => (context === 'navigation' ? url : [])));
  for (const { url, context } of links) if (!context) inNavigation.delete(url);
  for (const link of shown) if (inNavigation.has(link.url)) link.context ??= 'navigation';
}

/** Follows a document's tags, to tell the context of each link. */
export class LinkContextReader {
  /** This is true if the page asks robots not to index it, or not to follow its links. */
  noindex = false;
  /** Holds the outermost open element of navigation, and counts the open elements of that name. */
  private navigation: { tag: string; open: number } | undefined;
  private inArticle = false;

  open(tag: string, attributes: Attributes): void {
    if (tag === 'meta' && attributes.name?.toLowerCase() === 'robots') {
      this.noindex ||= /noindex|nofollow|none/i.test(attributes.content ?? '');
    } else if (tag === 'main' || tag === 'article') {
      this.navigation = undefined;
      this.inArticle ||= tag === 'article';
    } else if (this.navigation) {
      if (tag === this.navigation.tag) this.navigation.open++;
    } else if (this.isNavigation(tag, attributes)) {
      this.navigation = { tag, open: 1 };
    }
  }

  close(tag: string): void {
    if (tag === 'article') this.inArticle = false;
    if (tag === this.navigation?.tag && --this.navigation.open === 0) this.navigation = undefined;
  }

  contextOf(tag: string, { rel = '' }: Attributes): LinkContext | undefined {
    if (tag === 'link' && /canonical/i.test(rel)) return 'canonical';
    if (/nofollow/i.test(rel)) return 'nofollow';
    if (/\bnext\b/i.test(rel)) return undefined;
    if (tag === 'link') return 'head';
    return this.navigation && 'navigation';
  }

  private isNavigation(tag: string, { role, id, class: classes }: Attributes): boolean {
    // An article's header holds its title, which in a list is the link to it.
    if (NAVIGATION_TAGS.has(tag)) return !(tag === 'header' && this.inArticle);
    if (role !== undefined) return NAVIGATION_ROLE.test(role);
    const name = id ?? classes;
    return name !== undefined && CONTAINERS.test(tag) && NAVIGATION_NAME.test(name);
  }
}
