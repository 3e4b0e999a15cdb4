// Compares replay with the capture. Clocks, counters and banners make them differ; only a loss is a fault.
import { comparePictures } from '../pictures.ts';

const MIN_WORDS_LOST = 5;
/** A page has lost text if it shrank by this share of its words, or if most of them were replaced. */
const SHRUNK = 0.2;
const REPLACED = { share: 0.75, words: 30 };
/** The picture differs this much, and so little of what was drawn on the background is left. */
const BLANKED = { differs: 0.05, inkLeft: 0.5 };

const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/gu;

export interface Difference {
  share: number;
  /** This is set if the difference is a fault. */
  loss?: string;
}

/** Returns the words without digits, since the others may be times, counts or tokens. */
export function wordsOf(text: string): string[] {
  const words = text
    .toLowerCase()
    .replace(UNSPACED, ' $& ')
    .match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.filter((word) => !/\p{N}/u.test(word)) ?? [];
}

const percent = (share: number) => `${Math.round(share * 100)}%`;

export function lossOfText(captured: string, replayed: string): Difference {
  const [before, after] = [wordsOf(captured), wordsOf(replayed)];
  const left = new Map<string, number>();
  for (const word of after) left.set(word, (left.get(word) ?? 0) + 1);
  let gone = 0;
  for (const word of before) {
    const count = left.get(word) ?? 0;
    if (count === 0) gone++;
    else left.set(word, count - 1);
  }
  const share = gone / (before.length || 1);
  const hasShrunk = before.length - after.length >= Math.max(MIN_WORDS_LOST, before.length * SHRUNK);
  const isReplaced = share >= REPLACED.share && gone >= REPLACED.words;
  return { share, loss: hasShrunk || isReplaced ? `${percent(share)} of its text is gone` : undefined };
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
