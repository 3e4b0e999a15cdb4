import { END_PAGES, type Line, NO_TEXT, type PageLayout } from '../description.ts';
import { type Reading, TextBuffer } from '../reading.ts';
import type { Tags } from '../tags/tags.ts';
import { rejoined } from './lines.ts';
import { printedTitle } from './printed-title.ts';

/** After this long the middle pages are skipped, so that the time limit does not cost the whole description. */
const SKIP_MIDDLE_AFTER_MS = 25_000;

export interface PrintedPage {
  width: number;
  height: number;
  lines: Line[];
  /** Lines that run across the others, such as a stamp in the margin. They belong to the text alone. */
  turned?: Line[];
  /** The page is a picture, with no text or little more than a stamp. */
  isScanned?: boolean;
}

/** Reads the text and layout of `count` pages, numbered from 1. Adds the printed title to `tags`. */
export function readPages(count: number, pageAt: (number: number) => PrintedPage, tags: Tags): Reading {
  const buffer = new TextBuffer();
  const layout: PageLayout[] = [];
  const scannedPages: number[] = [];
  const deadline = performance.now() + SKIP_MIDDLE_AFTER_MS;
  let thin: string | undefined;
  for (let number = 1; number <= count; number++) {
    const isAtEnd = number <= END_PAGES || number > count - END_PAGES;
    if (!isAtEnd && buffer.isFull) continue;
    if (!isAtEnd && performance.now() > deadline) {
      thin ??= `The file is slow to read, so most of its text from page ${number} on was left out.`;
      continue;
    }
    const { turned = [], isScanned, ...page } = pageAt(number);
    if (page.lines.length > 0) buffer.add(`${[...page.lines, ...turned].map(({ text }) => text).join('\n')}\n\n`);
    if (isScanned) scannedPages.push(number);
    if (isAtEnd) layout.push({ number, ...page });
  }
  const [first] = layout;
  const titlePage = layout.find((page) => page.number <= END_PAGES && page.lines.length > 0);
  tags.add('printed.title', titlePage && printedTitle(titlePage)?.text);
  const millimetres = (points: number) => Math.round((points * 25.4) / 72);
  return {
    tags,
    text: rejoined(buffer.text),
    isTextCut: buffer.isFull,
    pages: count,
    layout,
    scannedPages: scannedPages.length > 0 ? scannedPages : undefined,
    technical: { 'Page size': first && `${millimetres(first.width)} × ${millimetres(first.height)} mm` },
    thin: buffer.text ? thin : NO_TEXT,
    lacks: buffer.text ? undefined : 'text',
  };
}
