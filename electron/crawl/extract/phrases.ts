// Cuts a page's text into hashed words and phrases, by which ranking tells what the page adds.

const MAX_TEXT = 50_000;
/** A phrase has this many words on average. */
const PHRASE_LENGTH = 3;

export interface Phrases {
  words: Int32Array;
  hashes: Int32Array;
  /** Gives, for each phrase, the index of the word after its last. */
  ends: Int32Array;
}

const scratch = [MAX_TEXT, MAX_TEXT].map((length) => new Int32Array(length)) as [Int32Array, Int32Array];

export function mix(hash: number, value: number): number {
  const mixed = Math.imul(hash ^ value, 0x9e3779b1);
  return mixed ^ (mixed >>> 15);
}

/** In scripts without spaces, each character is a word. */
export function hashWords(text: string): Int32Array {
  const [hashes] = scratch;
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
  return hashes.slice(0, count);
}

/** Certain words end a phrase, so a text is cut alike wherever it stands. */
export function phrasesOf(title: string, text: string): Phrases {
  const words = hashWords(`${title} ${text.slice(0, MAX_TEXT)}`);
  const [hashes, ends] = scratch;
  let count = 0;
  for (let at = 0, phrase = 7; at < words.length; at++) {
    const word = words[at] ?? 0;
    phrase = mix(phrase, word);
    // The remainder of a negative number would be worked out in floating point, which is slow.
    if ((mix(7, word) >>> 1) % PHRASE_LENGTH !== 0 && at < words.length - 1) continue;
    hashes[count] = phrase;
    ends[count++] = at + 1;
    phrase = 7;
  }
  return { words, hashes: hashes.slice(0, count), ends: ends.slice(0, count) };
}
