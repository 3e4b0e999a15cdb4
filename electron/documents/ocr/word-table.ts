// Turns Tesseract's table of words into the lines of a page, and drops what it has only imagined in a photograph.
import { grouped } from '../../../shared/grouped.ts';
import type { Line, PageLayout } from '../description.ts';

const PAGE_ROW = 1;
const WORD_ROW = 5;
/** Confidence is given in percent. */
const MIN_LINE_CONFIDENCE = 50;
const SURE = 80;
const MIN_SURE_LETTERS = 8;
/** The tall letters of a type reach about this share of its size. */
const LETTER_HEIGHT = 0.72;
const UNSPACED_GAP = /(?<=[\u3001-\u9fff]) (?=[\u3001-\u9fff])/g;

function rowOf(row: string) {
  const cells = row.split('\t');
  const [left = 0, top = 0, width = 0, height = 0, confidence = 0] = cells.slice(6, 11).map(Number);
  const text = cells[11]?.trim() ?? '';
  return { level: Number(cells[0]), line: cells.slice(2, 5).join(), left, top, width, height, confidence, text };
}

type Word = ReturnType<typeof rowOf>;

const median = (values: number[]) => values.toSorted((one, other) => one - other)[values.length >> 1] ?? 0;

function lineOf(words: Word[], scale: number): Line {
  const points = (pixels: number) => Math.round(pixels * scale);
  const left = Math.min(...words.map((word) => word.left));
  const baseline =
    words.map(({ top, height }) => top + height).sort((one, other) => one - other)[words.length >> 2] ?? 0;
  return {
    text: words
      .map(({ text }) => text)
      .join(' ')
      .replace(UNSPACED_GAP, ''),
    size: points((baseline - median(words.map(({ top }) => top))) / LETTER_HEIGHT),
    x: points(left),
    y: points(baseline),
    width: points(Math.max(...words.map((word) => word.left + word.width)) - left),
  };
}

function isLegible(words: Word[]): boolean {
  return words.reduce((sum, { confidence }) => sum + confidence, 0) >= words.length * MIN_LINE_CONFIDENCE;
}

function sureLettersIn(words: Word[]): number {
  const sure = words.filter(({ confidence, text }) => confidence >= SURE && /\p{L}{3}|[\u3040-\u9fff]/u.test(text));
  return sure.reduce((sum, { text }) => sum + text.length, 0);
}

/** `scale` is the size of a pixel in points. */
export function layoutOfTable(table: string, scale: number): Omit<PageLayout, 'number'> {
  const rows = table.split('\n').map(rowOf);
  const { width = 0, height = 0 } = rows.find(({ level }) => level === PAGE_ROW) ?? {};
  const words = rows.filter(({ level, text }) => level === WORD_ROW && text);
  const lines = sureLettersIn(words) < MIN_SURE_LETTERS ? [] : [...grouped(words, ({ line }) => line).values()];
  return {
    width: Math.round(width * scale),
    height: Math.round(height * scale),
    lines: lines.filter(isLegible).map((line) => lineOf(line, scale)),
  };
}
