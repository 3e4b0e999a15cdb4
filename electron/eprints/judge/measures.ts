import type { Description } from '../../documents/description.ts';
import { bodySize } from '../../documents/print/printed-title.ts';
import type { FrontMatter } from './front-matter.ts';
import { countWords, isProse } from './words.ts';

/** Only this many characters at each end of a long text are examined. */
const END_CHARACTERS = 100_000;

/** Holds the features of a document that the signs test. */
export interface Measures extends FrontMatter {
  text: string;
  firstPage: string;
  /** The head is the title and the first lines, where a document says what it is. */
  head: string;
  pages: number;
  words: number;
  wordsPerPage: number;
  /** This share of the text is in paragraphs. */
  proseShare: number;
  isLandscape: boolean;
  /** The long side is measured in points. */
  longSide: number;
  /** The body type's size is given as a share of the page's long side. */
  typeShare: number;
}

export function measure({ text: whole, pages = 1, layout = [] }: Description, front: FrontMatter): Measures {
  const isLong = whole.length > 2 * END_CHARACTERS;
  const text = isLong ? `${whole.slice(0, END_CHARACTERS)}\n${whole.slice(-END_CHARACTERS)}` : whole;
  const words = Math.round((countWords(text) * whole.length) / text.length);
  const [firstPage = ''] = text.split('\n\n', 1);
  const longSide = Math.max(1, ...layout.map(({ width, height }) => Math.max(width, height)));
  return {
    ...front,
    text,
    firstPage,
    head: [front.title, ...firstPage.split('\n', 10).filter((line) => !isProse(line))].join('\n'),
    pages,
    words,
    wordsPerPage: words / pages,
    proseShare: text.split('\n').filter(isProse).join('\n').length / text.length,
    isLandscape: layout.filter(({ width, height }) => width > height).length > layout.length / 2,
    longSide,
    typeShare: bodySize(layout.flatMap(({ lines }) => lines)) / longSide,
  };
}

export function count(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** Counts the distinct matches of a global pattern. */
export function countKinds(text: string, pattern: RegExp): number {
  return new Set(text.match(pattern)?.map((found) => found.toLowerCase().replace(/\P{L}/gu, ''))).size;
}
