// Older TeX papers carry their fonts as nameless bitmaps, which tell neither their size nor their letters.
import type { Glyph } from '../print/lines.ts';
import { CORK, MATH_SYMBOLS, TEX_TEXT } from '../print/tex-encodings.ts';

export interface Measured {
  glyph: Glyph;
  /** The height of the glyph's ink above the baseline. */
  rise: number;
}

/** Estimates a font's size from the median height of its letters. A font of symbols gives undefined. */
function sizeByInk(font: Measured[]): number | undefined {
  const sizes = font.flatMap(({ glyph, rise }) => {
    if (/[A-Zbdfhkl\d]/.test(glyph.text)) return rise / 0.69;
    return /[acemnorsuvwxz]/.test(glyph.text) ? rise / 0.445 : [];
  });
  return sizes.sort((one, other) => one - other)[Math.floor(sizes.length / 2)];
}

/** Gives the glyphs of one nameless font their size and letters. Where words begin is left to their gaps. */
export function repairFont(font: Measured[]): void {
  const stated = font[0]?.glyph.size ?? 0;
  const seen = sizeByInk(font) ?? font.reduce((most, { rise }) => Math.max(most, rise / 0.75), 1);
  const isCredible = stated > seen * 0.7 && stated < seen * 1.4;
  const count = (codes: RegExp) => font.filter(({ glyph }) => codes.test(glyph.text)).length;
  const isCork = count(/[\x1b-\x1f\x80-\xff]/) > count(/[\x0b-\x0f\x7f]/);
  const isTexText = count(/[\x0b-\x0f]/) > 0;
  // These are footnote marks. Daggers have the codes of x, y and z, but are tall.
  const isSymbols = font.every(
    ({ glyph, rise }) => /[\0-\x03\x0f]/.test(glyph.text) || (/[x-{]/.test(glyph.text) && rise > 1.25 * glyph.width),
  );
  for (const { glyph } of font) {
    if (!isCredible) glyph.size = Math.round(seen * 2) / 2;
    glyph.isSpaced = glyph.isSpaced || undefined;
    const code = glyph.text.charCodeAt(0);
    if (isSymbols) glyph.text = MATH_SYMBOLS[code] ?? glyph.text;
    else if (isCork) glyph.text = CORK[code] ?? glyph.text;
    else if (isTexText || code < 32 || code === 127) glyph.text = TEX_TEXT[code] ?? glyph.text;
  }
}
