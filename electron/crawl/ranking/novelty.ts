// Measures what a page adds to the pages of its seed that came before it.
import type { Reference } from '../extract/reference.ts';
import { isPlainLink } from './link-cost.ts';

const BITS = 2 ** 26;
/** A fuller set would take too much for known, so it starts afresh. */
const MAX_FILL = BITS / 16;
const MAX_TEXT = 50_000;
/** A page with this many new phrases, or this many new links, is worth as much as any. */
const PLENTY = { phrases: 60, links: 6 };
const MIN_WORDS = 4;

export interface PageContent {
  url: string;
  text: string;
  references: Reference[];
  noindex: boolean;
}

export interface Yield {
  /** This runs from 0, for a page that adds nothing, to 1. */
  worth: number;
  /** This is true if the page adds nothing, and undefined if it has too little text to tell. */
  isRepeat: boolean | undefined;
}

function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

export function hashOf(text: string): number {
  let hash = 1;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

/** Calls back with the hash of each word. In scripts without spaces, each character is a word. */
function eachWord(text: string, onWord: (hash: number) => void): void {
  let hash = 0;
  for (let at = 0, end = Math.min(text.length, MAX_TEXT); at <= end; at++) {
    const code = at < end ? text.charCodeAt(at) : 0;
    const lower = code | 32;
    const isInWord = (lower >= 97 && lower <= 122) || (code >= 48 && code <= 57) || code >= 0xc0;
    if (isInWord) hash = mix(hash || 1, code < 128 ? lower : code);
    if (hash === 0 || (isInWord && code < 0x2e80)) continue;
    onWord(hash);
    hash = 0;
  }
}

function pathOf(url: string): string {
  return url.slice(url.indexOf('/', 8)).replace(/#.*|\/(?=\?|$)/g, '');
}

/** Remembers the words, phrases and references of a crawl's pages in a fixed amount of memory. */
export class Novelty {
  private readonly bits = new Uint8Array(BITS / 8);
  private fill = 0;

  /** Returns undefined for a page that was measured before. `isFromForm` says that a form made its address. */
  measure(seed: number, { url, text, references, noindex }: PageContent, isFromForm: boolean): Yield | undefined {
    if (this.fill > MAX_FILL) {
      this.bits.fill(0);
      this.fill = 0;
    }
    const isNew = (hash: number) => this.add(mix(hash, seed + 1));
    // Two hashes make it unlikely that a page is taken for a known one.
    if (![hashOf(`page ${url}`), hashOf(`${url} page`)].map(isNew).includes(true)) return undefined;

    eachWord(url, isNew);
    const fresh = { words: 0, phrases: 0, links: 0, embeds: 0 };
    let [words, last, beforeLast] = [0, 0, 0];
    eachWord(text, (word) => {
      words++;
      if (isNew(word)) fresh.words++;
      if (isNew(mix(mix(mix(7, beforeLast), last), word))) fresh.phrases++;
      beforeLast = last;
      last = word;
    });
    let canonical: string | undefined;
    for (const reference of references) {
      if (reference.context === 'canonical') canonical ??= reference.url;
      else if (reference.kind === 'embed' || reference.kind === 'frame') fresh.embeds += +isNew(hashOf(reference.url));
      else if (isPlainLink(reference)) fresh.links += +isNew(hashOf(reference.url));
    }

    const isCopy = canonical !== undefined && pathOf(canonical) !== pathOf(url);
    const isUnlisted = noindex && canonical === undefined;
    const share = fresh.phrases / Math.max(1, words);
    const added = Math.max(
      share,
      fresh.phrases / PLENTY.phrases,
      fresh.links / PLENTY.links,
      fresh.embeds > 0 ? 0.4 : 0,
    );
    // A view of another page may say the same words in another order, or add a heading of its own.
    const isView = isCopy || isFromForm || (isUnlisted && url.includes('&'));
    const saysNothing = fresh.phrases === 0 || (isView && fresh.words === 0 && share < 0.25);
    return {
      worth: Math.min(1, added) * (isCopy ? 0.4 : isUnlisted ? 0.6 : 1),
      isRepeat: words < MIN_WORDS ? undefined : saysNothing && fresh.links + fresh.embeds === 0,
    };
  }

  /** Returns true if the hash was not in the set. */
  private add(hash: number): boolean {
    const index = (hash & (BITS - 1)) >>> 3;
    const byte = this.bits[index] ?? 0;
    const bit = 1 << (hash & 7);
    if (byte & bit) return false;
    this.bits[index] = byte | bit;
    this.fill++;
    return true;
  }
}
