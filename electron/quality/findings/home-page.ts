// Tells whether a seed's home page is still that of its site.
import { crc32 } from 'node:zlib';
import { nearKey } from '../../../shared/url/near-key.ts';
import { type Attributes, type MarkupListener, readMarkup } from '../../markup/markup.ts';
import { wordsOf } from '../check/losses.ts';
import type { HomeSigns } from '../tables/page-signs.ts';

const MAX_MARKS = 2000;
/** A page that only holds a site's place says no more than this, unless its title gives it away. */
const MAX_PARKED_TEXT = 2500;
/** A page is another one if less than this share of the earlier words, and of the earlier links, is left. */
const LEFT = { words: 0.3, links: 0.2 };
/** Under an unchanged title, it takes the loss of this many links as well. */
const TELLING_LINKS = 5;
const NOT_SHOWN = /^(?:script|style|template|title)$/;

const DOMAIN = String.raw`(?:(?:this|the) domain(?: name)?(?: \S+\.\S+)?|this (?:web ?)?(?:site|page)|\S+\.[a-z]{2,})`;
const PARKING = new RegExp(
  [
    `${DOMAIN} (?:is|may be|might be) (?:now |currently )?(?:for sale|available for (?:sale|purchase)|parked)`,
    `${DOMAIN} has (?:expired|(?:just |recently )?been (?:registered|parked|seized|suspended))`,
    '(?:buy|get|(?:i|e)nquire about|make an offer (?:on|for)) this domain',
    '^(?:domain(?: name)? for sale|parked domain|domain (?:is )?(?:parked|expired)|account suspended)',
    'this account has been suspended',
    'diese domain (?:steht zum verkauf|kaufen|ist geparkt|kann gekauft werden)',
    'ce (?:nom de )?domaine est (?:à vendre|en vente)',
    'este dom[ií]nio está (?:en venta|a la venta|à venda)',
    'questo dominio è in vendita',
    'd(?:it domein|eze domeinnaam) is (?:te koop|gereserveerd|geregistreerd)',
    'домен прода[её]тся|域名(?:正在)?出售|このドメインは販売',
  ].join('|'),
  'i',
);

export const UNKNOWN_HOME: HomeSigns = { words: [], links: [], parking: null };

class HomeReader implements MarkupListener {
  words = '';
  readonly links: string[] = [];
  private skipped: string | undefined;

  open(tag: string, { href, src }: Attributes): void {
    if (NOT_SHOWN.test(tag)) this.skipped ??= tag;
    const link = /^(?:a|area|i?frame)$/.test(tag) ? (href ?? src) : undefined;
    if (link && !link.startsWith('#')) this.links.push(link);
    this.words += ' ';
  }

  text(text: string): void {
    if (!this.skipped) this.words += text;
  }

  close(tag: string): void {
    if (tag === this.skipped) this.skipped = undefined;
  }
}

/** Short words are left out, since any two pages of one language share them. */
function tellingWords(text: string): string[] {
  return wordsOf(text).filter((word) => word.length > 3 || !/^[\p{sc=Latin}\p{sc=Cyrillic}\p{sc=Greek}]/u.test(word));
}

function marksOf(texts: string[]): number[] {
  return [...new Set(texts)].slice(0, MAX_MARKS).map((text) => crc32(text));
}

/** `shown` is the text after the page's scripts had run. */
export function homeSignsIn(html: string, { url, title }: { url: string; title: string }, shown?: string): HomeSigns {
  const reader = new HomeReader();
  readMarkup(html, false, reader);
  const text = (shown?.trim() || reader.words).replace(/\s+/g, ' ').trim();
  const links = reader.links.flatMap((link) => {
    const address = URL.parse(link, url);
    return address?.protocol.startsWith('http') ? nearKey(address.href) : [];
  });
  const said = title.match(PARKING) ?? (text.length <= MAX_PARKED_TEXT ? text.match(PARKING) : null);
  return { words: marksOf(tellingWords(text)), links: marksOf(links), parking: said?.[0] ?? null };
}

function shareLeft<Mark>(before: Mark[], after: Mark[]): number {
  const left = new Set(after);
  return before.filter((mark) => left.has(mark)).length / (before.length || 1);
}

type Titled = HomeSigns & { title: string };

/** A front page of news keeps its title or its menu, and a new design keeps its title or its words. */
export function isReplaced(before: Titled, after: Titled): boolean {
  if (before.words.length + before.links.length === 0) return false;
  if (shareLeft(before.words, after.words) >= LEFT.words) return false;
  if (shareLeft(before.links, after.links) >= LEFT.links) return false;
  const titleWords = tellingWords(before.title);
  const keepsTitle = before.title === after.title || shareLeft(titleWords, tellingWords(after.title)) >= 0.5;
  return !keepsTitle || before.links.length >= TELLING_LINKS;
}
