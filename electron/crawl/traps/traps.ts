// A trap makes new addresses without end, and no new content. The address raises suspicion; the content decides.
import { hash } from 'node:crypto';
import QuickLRU from 'quick-lru';
import type { Reason, Trap } from '../../../shared/reasons.ts';
import { escapePattern } from '../../../shared/scope/escape-pattern.ts';
import type { Reference } from '../extract/reference.ts';
import { saysEmpty, withoutDates, withoutOwnPath } from './likeness.ts';
import { hasToken, mostRepeated, namesDate, numbersIn, patternFor, shapeOf, withoutTokens } from './url-shape.ts';

const MAX_REPEATS = 5;
const MAX_SESSION_VARIANTS = 3;
/** A longer text is slow to compare, and is compared only once its group has had one within `margin` of its length. */
const LONG_TEXT = { from: 5000, margin: 300, remembered: 30 };
/** A calendar offers its empty months as .ics too. */
const DOWNLOAD = /\.(?:pdf|csv|txt|zip|gz|docx?|xlsx?|pptx?|jpe?g|png|gif|mp[34]|dat|json)$/i;

export interface SeenPage {
  url: string;
  text: string;
  references: Reference[];
}

interface TrapKind {
  name: Trap;
  /** Tells whether the page may be part of such a trap. */
  suspects(url: string): boolean;
  /** Tells whether the link leads further into the trap. */
  deepens(link: string, page: string): boolean;
  group(url: string): string;
  /** Returns the page's content, and how many pages in a row may add nothing new. */
  content(page: SeenPage): { words: string[]; maxRepeats: number };
  pattern(link: string): string;
}

/** The other pages and pictures that a page refers to are content too. */
function others(page: SeenPage, isOfTrap: (url: string) => boolean): string[] {
  return page.references
    .filter(({ url, kind }) => kind === 'embed' || DOWNLOAD.test(url) || !isOfTrap(url))
    .map(({ url }) => url);
}

const repeatingPath: TrapKind = {
  name: 'repeatingPath',
  suspects: (url) => mostRepeated(url).times >= 2,
  deepens: (link, page) => link.length > page.length && mostRepeated(link).times >= 2,
  group: (url) => new URL(url).origin,
  content: ({ text, url }) => ({ words: withoutOwnPath(text, url), maxRepeats: 3 }),
  pattern: (link) =>
    `(?:(?:[/?&]|%(?:25)*(?:2F|3F|26))${escapePattern(mostRepeated(link).part)}\\b.*?){${Math.floor(mostRepeated(link).times)}}`,
};

const emptyCalendar: TrapKind = {
  name: 'emptyCalendar',
  suspects: namesDate,
  deepens: namesDate,
  group: (url) => shapeOf(url).replace(/(?<=0[-/_.])[a-z]{3,9}\b/i, 'month'),
  content: (page) => ({ words: [...withoutDates(page.text, page.url), ...others(page, namesDate)], maxRepeats: 24 }),
  pattern: patternFor,
};

const endlessSequence: TrapKind = {
  name: 'endlessSequence',
  suspects: (url) => numbersIn(url).length > 0 && !namesDate(url),
  deepens: (link, page) => shapeOf(link) === shapeOf(page),
  group: shapeOf,
  content(page) {
    const shape = shapeOf(page.url);
    const words = withoutDates(page.text, page.url);
    const own = numbersIn(page.url);
    // A page that names its number may well be item so-and-so, and is given far longer.
    const namesItself = own.some((number) => new RegExp(`(?<!\\d)${number}(?!\\d)`).test(page.text));
    const maxRepeats = namesItself && !saysEmpty(page.text) ? 1000 : 24;
    return { words: [...words, ...others(page, (url) => shapeOf(url) === shape)], maxRepeats };
  },
  pattern: patternFor,
};

const KINDS = [repeatingPath, emptyCalendar, endlessSequence];

function keyOf(kind: TrapKind, url: string): string {
  return `${kind.name} ${kind.group(url)}`;
}

function digest(parts: string[]): string {
  return hash('sha1', parts.join(' '));
}

export function trapReason(trap: Trap, pattern: string): Reason {
  return { code: 'trap', trap, pattern };
}

/** Detects the crawler traps of one seed. */
export class Traps {
  private readonly groups = new QuickLRU<
    string,
    { seen: QuickLRU<string, true>; repeats: number; isExhausted: boolean; lengths: number[] }
  >({
    maxSize: 500,
  });
  private readonly sessionVariants = new QuickLRU<string, { text: string; links: string; count: number }>({
    maxSize: 5000,
  });

  /** Returns the reason if the address, alone or with what is known of similar ones, marks a trap. */
  judge(url: string): Reason | undefined {
    if (mostRepeated(url).times > MAX_REPEATS) return trapReason(repeatingPath.name, repeatingPath.pattern(url));
    const isSessionVariant = (this.sessionVariants.get(withoutTokens(url))?.count ?? 0) >= MAX_SESSION_VARIANTS;
    return isSessionVariant ? trapReason('sessionVariants', patternFor(url)) : undefined;
  }

  /** Notes a page, and returns a function that gives the reason if one of its links is a trap. */
  observe(page: SeenPage): (link: string) => Reason | undefined {
    if (hasToken(page.url)) this.compareSessionVariants(page);
    const repeating = KINDS.filter((kind) => kind.suspects(page.url) && this.saysNothingNew(kind, page));
    return (link) => {
      // Either the page's group or the link's has run out of content, as a month's days do before the months.
      const kind = repeating.find(
        (one) =>
          one.deepens(link, page.url) && [page.url, link].some((url) => this.groups.get(keyOf(one, url))?.isExhausted),
      );
      return kind && trapReason(kind.name, kind.pattern(link));
    };
  }

  private saysNothingNew(kind: TrapKind, page: SeenPage): boolean {
    const key = keyOf(kind, page.url);
    const group = this.groups.get(key) ?? {
      seen: new QuickLRU<string, true>({ maxSize: 100 }),
      repeats: 0,
      isExhausted: false,
      lengths: [],
    };
    this.groups.set(key, group);
    const { length } = page.text;
    const mayRepeat =
      length < LONG_TEXT.from || group.lengths.some((one) => Math.abs(one - length) <= LONG_TEXT.margin);
    group.lengths = [length, ...group.lengths.slice(0, LONG_TEXT.remembered)];
    if (!mayRepeat) {
      Object.assign(group, { repeats: 0, isExhausted: false });
      return false;
    }
    const { words, maxRepeats } = kind.content(page);
    const content = digest(words);
    group.repeats = group.seen.has(content) ? group.repeats + 1 : 0;
    group.seen.set(content, true);
    group.isExhausted = group.repeats >= maxRepeats;
    return group.repeats > 0;
  }

  /** If the same text comes with other tokens in its links, the token names the session and not the content. */
  private compareSessionVariants({ url, text, references }: SeenPage): void {
    const key = withoutTokens(url);
    const embeds = references.filter(({ kind }) => kind === 'embed').map((embed) => embed.url.replace(/\?.*/, ''));
    const links = digest(references.map((reference) => reference.url).filter(hasToken));
    const content = digest([withoutTokens(text), ...embeds]);
    const known = this.sessionVariants.get(key);
    if (!known) this.sessionVariants.set(key, { text: content, links, count: 1 });
    else if (known.text !== content) known.count = -Infinity;
    else if (known.links !== links) Object.assign(known, { links, count: known.count + 1 });
  }
}
