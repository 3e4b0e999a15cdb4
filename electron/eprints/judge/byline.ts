// Finds the title and the authors under it.
import type { Line, PageLayout } from '../../documents/description.ts';
import { printedTitle } from '../../documents/print/printed-title.ts';
import { namesIn } from './names.ts';
import { ABSTRACT, AFTER_ABSTRACT, isProse } from './words.ts';

const MAX_AUTHORS = 100;
const MAX_PLAIN_TITLE_LINES = 3;

const overlaps = (one: Line, other: Line) => one.x < other.x + other.width && other.x < one.x + one.width;

/** Strips the superscript letters that refer to affiliations, as in “Ann Leea” above “a Some College”. */
function withoutLetterMarks(names: string[], lines: Line[]): string[] {
  const hasLetterNotes = lines.some(({ text }) => /^a ?(?:\p{Lu}|http)/u.test(text));
  const areMarked = names[0]?.endsWith('a') && names.every((name) => /[a-h]$/.test(name));
  return hasLetterNotes && areMarked ? names.map((name) => name.slice(0, -1)) : names;
}

/** Finds the authors, who share one size of type. A line close under an affiliation is taken for an address. */
function authorsUnder(title: Line[], page: PageLayout): string[] {
  const bottom = title.at(-1)?.y ?? 0;
  const column = { ...(title[0] as Line), x: Math.min(...title.map(({ x }) => x)) - page.width / 4, width: page.width };
  // A page's text may be set in any order, and its footnotes before its title.
  const titleAt = page.lines.indexOf(title[0] as Line);
  const following = page.lines.filter((line, at) => at > titleAt || line.y < page.height / 2);
  const lines = following.filter((line) => line.y > bottom && overlaps(line, column)).slice(0, MAX_AUTHORS);
  const named: Line[] = [];
  const authors: string[] = [];
  for (const [at, line] of lines.entries()) {
    const names = namesIn(line.text);
    const isText = names.length === 0 && isProse(line.text) && isProse(lines[at + 1]?.text ?? '');
    if (ABSTRACT.test(line.text) || AFTER_ABSTRACT.test(line.text) || isText) break;
    const above = lines.findLast(
      (other) => other.y < line.y - 1 && line.y - other.y < line.size * 1.7 && overlaps(other, line),
    );
    const [first] = named;
    const isAddress = above && !named.includes(above);
    if (names.length === 0 || (first && (Math.abs(first.size - line.size) > 0.4 || isAddress))) continue;
    named.push(line);
    authors.push(...names);
  }
  return [...new Set(withoutLetterMarks(authors, lines))].slice(0, MAX_AUTHORS);
}

/** Where a page is all in one size of type, the title is the block above the name that precedes the abstract. */
function plainTitle({ lines }: PageLayout): { text: string; lines: Line[] } | undefined {
  const abstract = lines.findIndex(({ text }) => ABSTRACT.test(text));
  const front = lines.slice(0, Math.max(0, abstract));
  const byline = front.findIndex(({ text }, at) => at > 0 && namesIn(text).length > 0);
  const title = front.slice(Math.max(0, byline - MAX_PLAIN_TITLE_LINES), Math.max(0, byline));
  const start = title.findLastIndex((line, at) => line.y - (title[at - 1]?.y ?? -Infinity) > line.size * 2.2);
  const block = title.slice(start);
  return block.length > 0 ? { text: block.map(({ text }) => text).join(' '), lines: block } : undefined;
}

export function bylineOn(page: PageLayout): { title: string; authors: string[] } | undefined {
  const title = printedTitle(page) ?? plainTitle(page);
  return title && { title: title.text, authors: authorsUnder(title.lines, page) };
}
