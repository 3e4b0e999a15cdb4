// Computes MinHash sketches. The share of slots in which two sketches agree estimates how much their texts overlap.

export const PLACES = 96;
const SHINGLE = 12;
const BASE = 0x01000193;
/** The letter that leaves the rolling hash has this weight, which is BASE to the power of SHINGLE. */
const LEAVING = Array.from({ length: SHINGLE }).reduce<number>((power) => Math.imul(power, BASE), 1);
const LEAST_LETTERS = 200;

/**
 * Reduces a text to what is the same in every file format. Spaces, hyphens, accents and ligatures differ between
 * formats, so the letters f, i and l are dropped too.
 */
export function skeleton(text: string): string {
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+|[filı]/gu, '');
}

/** Applies MurmurHash3's finaliser, after which every bit depends on all the others. */
export function scramble(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return (twice ^ (twice >>> 16)) >>> 0;
}

/** Hashes each run of letters once, and keeps the least hash in each slot. An empty slot holds 0. */
export function sketchOf(text: string): Uint16Array | undefined {
  const letters = skeleton(text);
  if (letters.length < LEAST_LETTERS) return undefined;
  const least = new Uint32Array(PLACES).fill(0xffffffff);
  let rolling = 0;
  for (let at = 0; at < letters.length; at++) {
    const leaving = at < SHINGLE ? 0 : Math.imul(letters.charCodeAt(at - SHINGLE), LEAVING);
    rolling = (Math.imul(rolling, BASE) + letters.charCodeAt(at) - leaving) | 0;
    const hash = scramble(rolling);
    const place = hash % PLACES;
    if (hash < (least[place] ?? 0)) least[place] = hash;
  }
  return Uint16Array.from(least, (hash) => (hash === 0xffffffff ? 0 : scramble(hash) & 0xffff || 1));
}

/** Estimates the Jaccard index, from 0 to 1. */
export function overlap(one: Uint16Array, other: Uint16Array): number {
  let agreeing = 0;
  let filled = 0;
  for (let place = 0; place < PLACES; place++) {
    if (!one[place] && !other[place]) continue;
    filled++;
    if (one[place] === other[place]) agreeing++;
  }
  return agreeing / filled;
}
