// Measures what a page adds to the pages of its seed that came before it.
import { afterHost } from '../../../shared/url/address.ts';
import { hashWords, mix, type Phrases } from '../extract/phrases.ts';
import type { Reference } from '../extract/reference.ts';
import { isPlainLink } from './link-cost.ts';

const BITS = 2 ** 25;
/** A fuller set would take too much for known, so it starts afresh. */
const MAX_FILL = BITS / 16;
/** A page with this many words in new phrases, or this many new links, is worth as much as any. */
const PLENTY = { words: 80, links: 6 };
const MIN_WORDS = 4;

export interface PageContent {
  url: string;
  text: string;
  phrases: Phrases;
  references: Reference[];
  noindex: boolean;
}

export interface Yield {
  /** This runs from 0, for a page that adds nothing, to 1. */
  worth: number;
  /** This is true if the page adds nothing, and undefined if it has too little text to tell. */
  isRepeat: boolean | undefined;
}

export function hashOf(text: string): number {
  let hash = 1;
  for (let at = 0; at < text.length; at++) hash = mix(hash, text.charCodeAt(at));
  return hash;
}

function pathOf(url: string): string {
  return afterHost(url).replace(/#.*|\/(?=\?|$)/g, '');
}

/** Remembers the words, phrases and references of a crawl's pages in a fixed amount of memory. */
export class Novelty {
  private readonly bits = new Uint8Array(BITS / 8);
  private fill = 0;

  /** Returns undefined for a page that was measured before. `isFromForm` says that a form made its address. */
  measure(seed: number, { url, phrases, references, noindex }: PageContent, isFromForm: boolean): Yield | undefined {
    if (this.fill > MAX_FILL) {
      this.bits.fill(0);
      this.fill = 0;
    }
    const isNew = (hash: number) => this.add(mix(hash, seed + 1));
    // Two hashes make it unlikely that a page is taken for a known one.
    if (![hashOf(`page ${url}`), hashOf(`${url} page`)].map(isNew).includes(true)) return undefined;

    const canonical = references.find(({ context }) => context === 'canonical')?.url;
    const isCopy = canonical !== undefined && pathOf(canonical) !== pathOf(url);
    const isUnlisted = noindex && canonical === undefined;
    // A view of another page may say the same words in another order, or add a heading of its own.
    const isView = isCopy || isFromForm || (isUnlisted && url.includes('&'));
    if (isView) for (const word of hashWords(url)) isNew(word);
    const words = phrases.words.length;
    const fresh = { ...this.addText(phrases, seed + 1, isView), links: 0, embeds: 0 };
    for (const reference of references) {
      if (reference.kind === 'embed' || reference.kind === 'frame') fresh.embeds += +isNew(hashOf(reference.url));
      else if (isPlainLink(reference)) fresh.links += +isNew(hashOf(reference.url));
    }

    const share = fresh.inPhrases / Math.max(1, words);
    const added = Math.max(
      share,
      fresh.inPhrases / PLENTY.words,
      fresh.links / PLENTY.links,
      fresh.embeds > 0 ? 0.4 : 0,
    );
    const saysNothing = fresh.inPhrases === 0 || (isView && fresh.words === 0 && share < 0.5);
    return {
      worth: Math.min(1, added) * (isCopy ? 0.4 : isUnlisted ? 0.6 : 1),
      isRepeat: words < MIN_WORDS ? undefined : saysNothing && fresh.links + fresh.embeds === 0,
    };
  }

  /** Counts the words in new phrases and, if asked, the new words among them. */
  private addText({ words, hashes, ends }: Phrases, salt: number, countsWords: boolean) {
    const fresh = { words: 0, inPhrases: 0 };
    for (let at = 0, start = 0; at < hashes.length; start = ends[at++] ?? 0) {
      if (!this.add(mix(hashes[at] ?? 0, salt))) continue;
      const end = ends[at] ?? 0;
      fresh.inPhrases += end - start;
      for (let word = start; countsWords && word < end; word++)
        if (this.add(mix(words[word] ?? 0, salt))) fresh.words++;
    }
    return fresh;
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
