// Compares replay with the capture. Clocks, counters and banners make them differ; only a loss is a fault.
import { UNSPACED_LETTER } from '../../../shared/text.ts';
import { comparePictures } from '../pictures.ts';

const MIN_WORDS_LOST = 5;
/** A page has lost text if it shrank by this share of its words, or if most of them were replaced. */
const SHRUNK = 0.2;
const REPLACED = { share: 0.75, words: 30 };
/** A reader notices this share of the words, if nothing takes their place or the page is otherwise always the same. */
const NOTICED = 0.03;
/** Fewer words than this may be a passing message, such as that something is loading. */
const HOLE_WORDS = 12;
/** The picture differs this much, and so little of what was drawn on the background is left. */
const BLANKED = { differs: 0.05, inkLeft: 0.5 };

export interface Difference {
  share: number;
  /** This is set if the difference is a fault. */
  loss?: string;
}

/** Returns the words without digits, since the others may be times, counts or tokens. */
export function wordsOf(text: string): string[] {
  const words = text
    .toLowerCase()
    .replace(UNSPACED_LETTER, ' $& ')
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.filter((word) => !/\p{N}/u.test(word)) ?? [];
}

export const percent = (share: number) => `${Math.round(share * 100)}%`;

/** Counts the words of two texts, and those that only the first or only the second has. */
function countWords(earlier: string, later: string) {
  const [before, after] = [wordsOf(earlier), wordsOf(later)];
  const left = new Map<string, number>();
  for (const word of after) left.set(word, (left.get(word) ?? 0) + 1);
  let gone = 0;
  for (const word of before) {
    const count = left.get(word) ?? 0;
    if (count === 0) gone++;
    else left.set(word, count - 1);
  }
  return { before: before.length, after: after.length, gone, added: after.length - before.length + gone };
}

export function lossOfText(captured: string, replayed: string): Difference {
  const { before, after, gone, added } = countWords(captured, replayed);
  const share = gone / (before || 1);
  const hasShrunk = before - after >= Math.max(MIN_WORDS_LOST, before * SHRUNK);
  const isReplaced = share >= REPLACED.share && gone >= REPLACED.words;
  const hasHole = added === 0 && share > NOTICED && gone >= HOLE_WORDS;
  return { share, loss: hasShrunk || isReplaced || hasHole ? `${percent(share)} of its text is gone` : undefined };
}

/** Judges the text of a page that says the same at every load, so that words in place of others are a fault too. */
export function changeOfText(expected: string, shown: string): Difference {
  // What the viewer puts into a page may part two words.
  if (wordsOf(expected).join('') === wordsOf(shown).join('')) return { share: 0 };
  const { before, after, gone, added } = countWords(expected, shown);
  const share = Math.max(gone, added) / (Math.max(before, after) || 1);
  const what = added === 0 ? 'is gone' : gone === 0 ? 'should not be there' : 'is wrong';
  return { share, loss: share > NOTICED ? `${percent(share)} of its text ${what}` : undefined };
}

/** Counts the pixels that are not of the commonest colour. */
function inkOf(pixels: Uint8Array): number {
  const colours = new Uint32Array(512);
  for (let at = 0; at < pixels.length; at += 4) {
    const level = (channel: number) => (pixels[at + channel] ?? 0) >> 5;
    const colour = (level(0) << 6) | (level(1) << 3) | level(2);
    colours[colour] = (colours[colour] ?? 0) + 1;
  }
  return pixels.length / 4 - Math.max(...colours);
}

/** Returns undefined if the capture's picture has another size, as those of other tools do. */
export function lossOfPicture(captured: Buffer, replayed: Buffer): Difference | undefined {
  if (captured.equals(replayed)) return { share: 0 };
  const difference = comparePictures(captured, replayed);
  if (!difference) return undefined;
  const { share, pixels } = difference;
  const isBlanked = share >= BLANKED.differs && inkOf(pixels.after) < inkOf(pixels.before) * BLANKED.inkLeft;
  return { share, loss: isBlanked ? `${percent(share)} of its picture differs, and much is blank` : undefined };
}
