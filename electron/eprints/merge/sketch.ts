// Computes MinHash sketches. The share of slots in which two sketches agree estimates how much their texts overlap.

export const SKETCH_SLOTS = 96;
const SHINGLE = 12;
const BASE = 0x01000193;
/** The letter that leaves the rolling hash has this weight, which is BASE to the power of SHINGLE. */
const OUTGOING_WEIGHT = Array.from({ length: SHINGLE }).reduce<number>((power) => Math.imul(power, BASE), 1);
const MIN_LETTERS = 200;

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
  if (letters.length < MIN_LETTERS) return undefined;
  const least = new Uint32Array(SKETCH_SLOTS).fill(0xffffffff);
  let rolling = 0;
  for (let at = 0; at < letters.length; at++) {
    const leaving = at < SHINGLE ? 0 : Math.imul(letters.charCodeAt(at - SHINGLE), OUTGOING_WEIGHT);
    rolling = (Math.imul(rolling, BASE) + letters.charCodeAt(at) - leaving) | 0;
    const hash = scramble(rolling);
    const slot = hash % SKETCH_SLOTS;
    if (hash < (least[slot] ?? 0)) least[slot] = hash;
  }
  return Uint16Array.from(least, (hash) => (hash === 0xffffffff ? 0 : scramble(hash) & 0xffff || 1));
}

/** Estimates the Jaccard index, from 0 to 1. */
export function overlap(one: Uint16Array, other: Uint16Array): number {
  let agreeing = 0;
  let filled = 0;
  for (let slot = 0; slot < SKETCH_SLOTS; slot++) {
    if (!one[slot] && !other[slot]) continue;
    filled++;
    if (one[slot] === other[slot]) agreeing++;
  }
  return agreeing / filled;
}
