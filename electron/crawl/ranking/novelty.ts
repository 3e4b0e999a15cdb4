// Measures what a page adds to the pages of its seed that came before it.
import type { Reference } from '../extract/reference.ts';
import { isPlainLink } from './link-cost.ts';

const BITS = 2 ** 25;
/** A fuller set would take too much for known, so it starts afresh. */
const MAX_FILL = BITS / 16;
const MAX_TEXT = 50_000;
/** A page with this many words in new phrases, or this many new links, is worth as much as any. */
const PLENTY = { words: 80, links: 6 };
const MIN_WORDS = 4;
/** A phrase has this many words on average. */
const PHRASE_LENGTH = 3;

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

/** Writes the hash of each word into `hashes`, and returns them. In scripts without spaces, each character is a word. */
function hashWords(text: string, hashes: Int32Array): Int32Array {
  let count = 0;
  let hash = 0;
  for (let at = 0, end = Math.min(text.length, MAX_TEXT); at < end; at++) {
    const code = text.charCodeAt(at);
    const lower = code | 32;
    const isInWord = (lower >= 97 && lower <= 122) || (code >= 48 && code <= 57) || code >= 0xc0;
    if (isInWord) hash = (Math.imul(hash, 131) + (code < 128 ? lower : code)) | 0;
    if (hash === 0 || (isInWord && code < 0x2e80)) continue;
    hashes[count++] = hash;
    hash = 0;
  }
  if (hash !== 0) hashes[count++] = hash;
  return hashes.subarray(0, count);
}

function pathOf(url: string): string {
  return url.slice(url.indexOf('/', 8)).replace(/#.*|\/(?=\?|$)/g, '');
}

/** Remembers the words, phrases and references of a crawl's pages in a fixed amount of memory. */
export class Novelty {
  private readonly bits = new Uint8Array(BITS / 8);
  private readonly hashes = new Int32Array(MAX_TEXT);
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

    const canonical = references.find(({ context }) => context === 'canonical')?.url;
    const isCopy = canonical !== undefined && pathOf(canonical) !== pathOf(url);
    const isUnlisted = noindex && canonical === undefined;
    // A view of another page may say the same words in another order, or add a heading of its own.
    const isView = isCopy || isFromForm || (isUnlisted && url.includes('&'));
    if (isView) for (const word of hashWords(url, this.hashes)) isNew(word);
    const hashes = hashWords(text, this.hashes);
    const words = hashes.length;
    const fresh = { ...this.addText(hashes, seed + 1, isView), links: 0, embeds: 0 };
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

  /**
   * Counts the words in new phrases and, if asked, the new words among them. Certain words end a phrase, so a text is cut alike wherever
   * it stands.
   */
  private addText(hashes: Int32Array, salt: number, countsWords: boolean): { words: number; inPhrases: number } {
    const fresh = { words: 0, inPhrases: 0 };
    for (let start = 0, at = 0, phrase = 7; at < hashes.length; at++) {
      phrase = mix(phrase, hashes[at] ?? 0);
      // The remainder of a negative number would be worked out in floating point, which is slow.
      if ((mix(7, hashes[at] ?? 0) >>> 1) % PHRASE_LENGTH !== 0 && at < hashes.length - 1) continue;
      if (this.add(mix(phrase, salt))) {
        fresh.inPhrases += at + 1 - start;
        for (; countsWords && start <= at; start++) if (this.add(mix(hashes[start] ?? 0, salt))) fresh.words++;
      }
      start = at + 1;
      phrase = 7;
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
