// Joins glyphs into lines, since PDF, PostScript and DVI place glyphs and know nothing of words.
import type { Line } from '../description.ts';

/** A placed glyph, measured in points. `y` is its baseline, from the top. */
export interface Glyph {
  text: string;
  x: number;
  y: number;
  width: number;
  size: number;
  /** Whether a word begins here. Where the format does not say, the gap before it decides. */
  isSpaced?: boolean;
}

/** Gaps are measured in units of the type's size. */
const NO_GAP = 0.035;
const WORD_GAP = 0.16;
const COLUMN_GAP = 2;
const SCRIPT_SHIFT = 0.55;
/** An accent may lie this many glyphs from its letter. */
const ACCENT_REACH = 80;

/** Each spacing accent here has its combining mark at the same index below. */
const SPACING = '`´ˆ˜¯˘˙¨˚˝ˇ¸˛^~';
const COMBINING = '\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u0302\u0303';
const ACCENTS = new Map(Array.from(SPACING, (accent, at) => [accent, COMBINING.charAt(at)]));

function accented(accent: Glyph, letter: Glyph): Glyph | undefined {
  const mark = ACCENTS.get(accent.text);
  if (!mark || ACCENTS.has(letter.text) || !/^\p{L}$/u.test(letter.text)) return undefined;
  const middle = accent.x + accent.width / 2;
  if (middle <= letter.x || middle >= letter.x + letter.width || Math.abs(accent.y - letter.y) > letter.size / 2) {
    return undefined;
  }
  return { ...letter, text: `${letter.text.replace('ı', 'i').replace('ȷ', 'j')}${mark}`.normalize() };
}

/** TeX prints an accent and its letter as two glyphs. PDFium may report a raised accent some letters late. */
function withAccentsJoined(glyphs: Glyph[]): Glyph[] {
  const joined: (Glyph | undefined)[] = [...glyphs];
  for (const [at, accent] of glyphs.entries()) {
    if (!ACCENTS.has(accent.text)) continue;
    for (let near = at + 1; near >= Math.max(at - ACCENT_REACH, 0); near--) {
      const letter = joined[near];
      const both = letter && accented(accent, letter);
      if (!both) continue;
      joined[near] = near > at ? { ...both, isSpaced: accent.isSpaced } : both;
      joined[at] = undefined;
      break;
    }
  }
  return joined.filter((glyph) => glyph !== undefined);
}

function gapBetween(before: Glyph, after: Glyph): number {
  const gap = Math.max(after.x - (before.x + before.width), before.x - (after.x + after.width));
  return gap / Math.max(before.size, after.size);
}

function beginsWord(glyph: Glyph, before: Glyph): boolean {
  const gap = (glyph.x - (before.x + before.width)) / Math.max(glyph.size, before.size);
  // groff kerns with blanks that it makes as narrow as nothing.
  return glyph.isSpaced === undefined ? gap > WORD_GAP : glyph.isSpaced && Math.abs(gap) > NO_GAP;
}

function lineOf(glyphs: Glyph[]): Line {
  let text = '';
  let [left, right] = [Infinity, -Infinity];
  const counts = new Map<number, number>();
  let typical = { count: 0, size: 0, y: 0 };
  for (const [at, glyph] of glyphs.entries()) {
    const before = glyphs[at - 1];
    text += before && beginsWord(glyph, before) ? ` ${glyph.text}` : glyph.text;
    left = Math.min(left, glyph.x);
    right = Math.max(right, glyph.x + glyph.width);
    const count = (counts.get(glyph.size) ?? 0) + 1;
    counts.set(glyph.size, count);
    if (count > typical.count) typical = { count, size: glyph.size, y: glyph.y };
  }
  const tenths = (points: number) => Math.round(points * 10) / 10;
  return {
    text: text.replace(/[\ufb00-\ufb06]/g, (ligature) => ligature.normalize('NFKC')),
    size: tenths(typical.size),
    x: tenths(left),
    y: tenths(typical.y),
    width: tenths(right - left),
  };
}

/** Keeps the order in which the glyphs were set, which is the reading order even in columns. */
export function linesOf(glyphs: Glyph[]): Line[] {
  const runs: Glyph[][] = [];
  let largest: Glyph | undefined;
  for (const glyph of withAccentsJoined(glyphs)) {
    const run = runs.at(-1);
    const last = run?.at(-1);
    const isLevel = largest && Math.abs(glyph.y - largest.y) <= SCRIPT_SHIFT * Math.max(glyph.size, largest.size);
    if (run && last && largest && isLevel && gapBetween(last, glyph) < COLUMN_GAP) {
      run.push(glyph);
      if (glyph.size > largest.size) largest = glyph;
    } else {
      runs.push([glyph]);
      largest = glyph;
    }
  }
  return runs.map(lineOf);
}

const BROKEN_WORD = /[-\xad]\n(?<=(-?)(\p{L}{0,40}\p{Ll})..)(?=(\p{Ll}\p{L}{0,40})(-?))/gsu;

/**
 * Rejoins hyphenated words, and Chinese and Japanese ones, which take no hyphen. A compound keeps its hyphen if it has
 * another, or if the text spells it so elsewhere.
 */
export function rejoined(text: string): string {
  const compounds = new Set(text.toLowerCase().match(/(?<!\p{L})\p{L}+-\p{L}+/gu));
  return text
    .replace(BROKEN_WORD, (_all, before: string, first: string, second: string, after: string) => {
      const isCompound = before || after || compounds.has(`${first}-${second}`.toLowerCase());
      return isCompound ? '-' : '';
    })
    .replace(/(?<=[\u3001-\u9fff])\n(?=[\u3001-\u9fff])/gu, '');
}

export function textOf(lines: Line[]): string {
  return rejoined(lines.map((line) => line.text).join('\n'));
}
