// A DVI file names its fonts but does not hold them, so letters and widths are told from the name.
import { CORK, MATH_ITALIC, MATH_SYMBOLS, TEX_BASE, TEX_TEXT, TEX_TYPEWRITER } from '../print/tex-encodings.ts';

export interface Font {
  /** The size in points. */
  size: number;
  /** The glyphs, indexed by character code. */
  glyphs: string[];
  widths: number[];
}

const ENCODINGS: [RegExp, string[]][] = [
  [
    /^(?:cmex|lmex|line|lcircle|xy|ms[abxy]m|lasy|wasy|manfnt|feyn|tc|ts1|pzd|psy|stmary|[pt]x(?:ex|sy[a-c]))|8c$|7v$/,
    [],
  ],
  [/^(?:cmmi|lmmi|eur[mb]|r?[pt]xmi)|7m$/, MATH_ITALIC],
  [/^(?:cmb?sy|lmb?sy|[pt]xb?sy)|7y$/, MATH_SYMBOLS],
  [/^(?:ec|dc|t1|p1)|8t$/, CORK],
  [/8[ry]$/, TEX_BASE],
  [/^(?:cm(?:sl|i|v)?tt|cmtex|cmtcsc|rm-lmt)/, TEX_TYPEWRITER],
];

/** These widths are roughly Computer Modern's, in units of the size. Most other glyphs are half a unit. */
const WIDTHS: [RegExp, number][] = [
  [/[ijlıȷ.,:;!’‘'[\]|]/, 0.28],
  [/[fI-]/, 0.32],
  [/[rst()]/, 0.39],
  [/[cez]/, 0.44],
  [/[bdhnpuSﬀﬁﬂ]/, 0.555],
  [/[kqvxy]/, 0.53],
  [/[mﬃﬄ%]/, 0.83],
  [/[MW—]/, 0.95],
  [/[EFLPZ]/, 0.65],
  [/[A-IK-Zw+=−<>&@]/, 0.74],
];

function widthOf(glyph: string, name: string): number {
  if (/tt|^pcr|lmt/.test(name)) return name.startsWith('pcr') ? 0.6 : 0.525;
  const letter = glyph.normalize('NFD').charAt(0);
  const width = WIDTHS.find(([letters]) => letters.test(letter))?.[1] ?? 0.5;
  if (/bx/.test(name)) return width * 1.13;
  return /^ptm|17$/.test(name) ? width * 0.92 : width;
}

export function fontNamed(name: string, size: number): Font {
  const glyphs = ENCODINGS.find(([names]) => names.test(name))?.[1] ?? TEX_TEXT;
  return { size, glyphs, widths: glyphs.map((glyph) => widthOf(glyph, name) * size) };
}
