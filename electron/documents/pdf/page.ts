// Reads the glyphs of a PDF page, turned so that most of them stand upright.
import { type Glyph, linesOf } from '../print/lines.ts';
import type { PrintedPage } from '../print/pages.ts';
import { type Measured, repairFont } from './bitmap-fonts.ts';
import { doubleAt, floatAt, pdfium, SCRATCH, withPage } from './pdfium.ts';

const MAX_GLYPHS = 200_000;
/** A library's stamp and a page number have fewer glyphs than this. */
const MAX_STAMP_GLYPHS = 200;
const PICTURE_OBJECT = 3;
const FORM_OBJECT = 5;
/** A page with no glyphs and so many objects has its letters drawn as shapes. */
const MIN_DRAWN_LETTERS = 100;

interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The properties that the glyphs of one text object share. */
interface Style {
  object: number;
  size: number;
  /** The rotation of the baseline, anticlockwise. */
  quarterTurns: number;
  /** A key that tells this nameless font from the others. */
  nameless?: string;
}

const floatBox = (): Box => ({ left: floatAt(0), top: floatAt(1), right: floatAt(2), bottom: floatAt(3) });

/** Returns where a box lies once the page is turned for reading, measured from the top left. */
function turned(box: Box, page: Box, quarterTurns: number): Box {
  const insets = [box.left - page.left, box.bottom - page.bottom, page.right - box.right, page.top - box.top];
  const inset = (side: number) => insets[(side + quarterTurns) % 4] ?? 0;
  const across = page.right - page.left;
  const down = page.top - page.bottom;
  const [width, height] = quarterTurns % 2 ? [down, across] : [across, down];
  return { left: inset(0), bottom: height - inset(1), right: width - inset(2), top: inset(3) };
}

function styleAt(text: number, index: number, object: number): Style {
  pdfium._FPDFText_GetMatrix(text, index, SCRATCH);
  const quarterTurns = (Math.round(Math.atan2(floatAt(1), floatAt(0)) / (Math.PI / 2)) + 4) % 4;
  const scale = Math.hypot(floatAt(2), floatAt(3));
  const size = Math.round(Math.abs(pdfium._FPDFText_GetFontSize(text, index)) * scale * 100) / 100;
  const hasName = pdfium._FPDFText_GetFontInfo(text, index, 0, 0, 0) > 1;
  return {
    object,
    size,
    quarterTurns,
    nameless: hasName ? undefined : `${pdfium._FPDFTextObj_GetFont(object)} ${size}`,
  };
}

function placed(text: number, index: number, page: Box, { quarterTurns }: Style) {
  pdfium._FPDFText_GetCharOrigin(text, index, SCRATCH, SCRATCH + 8);
  const origin = { left: doubleAt(0), right: doubleAt(0), top: doubleAt(1), bottom: doubleAt(1) };
  const { left: x, top: y } = turned(origin, page, quarterTurns);
  pdfium._FPDFText_GetLooseCharBox(text, index, SCRATCH);
  return { x, y, width: Math.max(0, turned(floatBox(), page, quarterTurns).right - x) };
}

function inkOf(text: number, index: number): Box {
  pdfium._FPDFText_GetCharBox(text, index, SCRATCH, SCRATCH + 8, SCRATCH + 16, SCRATCH + 24);
  return { left: doubleAt(0), right: doubleAt(1), bottom: doubleAt(2), top: doubleAt(3) };
}

/** Returns the page's glyphs, grouped by their quarter turns. */
function glyphsOf(text: number, page: Box): Glyph[][] {
  const glyphs: Glyph[][] = [[], [], [], []];
  const nameless = new Map<string, Measured[]>();
  const count = Math.min(pdfium._FPDFText_CountChars(text), MAX_GLYPHS);
  let style: Style | undefined;
  let blank: 'set' | 'guessed' | undefined;
  for (let index = 0; index < count; index++) {
    const code = pdfium._FPDFText_IsHyphen(text, index) ? 45 : pdfium._FPDFText_GetUnicode(text, index);
    if (pdfium._FPDFText_IsGenerated(text, index)) blank ??= 'guessed';
    else if (code === 32 || code === 160) blank = 'set';
    else if (code <= 0x10ffff) {
      const object = pdfium._FPDFText_GetTextObject(text, index);
      if (style?.object !== object) style = styleAt(text, index, object);
      const isSpaced = style.nameless ? blank === 'set' : blank !== undefined;
      const glyph = {
        text: String.fromCodePoint(code),
        size: style.size,
        isSpaced,
        ...placed(text, index, page, style),
      };
      glyphs[style.quarterTurns]?.push(glyph);
      blank = undefined;
      if (!style.nameless) continue;
      if (!nameless.has(style.nameless)) nameless.set(style.nameless, []);
      const rise = glyph.y - turned(inkOf(text, index), page, style.quarterTurns).top;
      nameless.get(style.nameless)?.push({ glyph, rise });
    }
  }
  for (const font of nameless.values()) repairFont(font);
  return glyphs.map((list) => list.filter((glyph) => /[^\p{Cc}\ufffd-\uffff]/u.test(glyph.text)));
}

const areaOf = ({ left, top, right, bottom }: Box) => Math.abs((right - left) * (top - bottom));

/** Tells whether pictures cover most of a page that has next to no text. A scanner may cut a page into strips. */
function isScanned(page: number, box: Box, glyphs: number): boolean {
  if (glyphs > MAX_STAMP_GLYPHS) return false;
  const objects = pdfium._FPDFPage_CountObjects(page);
  let covered = 0;
  for (let at = 0; at < objects; at++) {
    const object = pdfium._FPDFPage_GetObject(page, at);
    const type = pdfium._FPDFPageObj_GetType(object);
    if (type !== PICTURE_OBJECT && type !== FORM_OBJECT) continue;
    pdfium._FPDFPageObj_GetBounds(object, SCRATCH, SCRATCH + 12, SCRATCH + 8, SCRATCH + 4);
    covered += areaOf(floatBox());
  }
  return glyphs === 0 ? covered > 0 || objects >= MIN_DRAWN_LETTERS : covered > areaOf(box) / 2;
}

function read(page: number): PrintedPage {
  pdfium._FPDF_GetPageBoundingBox(page, SCRATCH);
  const box = floatBox();
  const text = pdfium._FPDFText_LoadPage(page);
  const glyphs = glyphsOf(text, box);
  pdfium._FPDFText_ClosePage(text);
  const upright = glyphs.reduce((most, list) => (list.length > most.length ? list : most));
  const { right, bottom } = turned(box, box, glyphs.indexOf(upright));
  return {
    width: Math.round(right),
    height: Math.round(bottom),
    lines: linesOf(upright),
    turned: glyphs.filter((list) => list !== upright).flatMap(linesOf),
    isScanned: isScanned(page, box, glyphs.flat().length),
  };
}

export function printedPage(document: number, number: number): PrintedPage {
  return withPage(document, number, read) ?? { width: 612, height: 792, lines: [] };
}
