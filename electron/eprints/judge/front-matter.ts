// Extracts a paper's metadata from its first pages.
import type { Description, Line, PageLayout } from '../../documents/description.ts';
import { textOf } from '../../documents/print/lines.ts';
import { bodySize } from '../../documents/print/printed-title.ts';
import { bylineOn } from './byline.ts';
import { ABSTRACT, AFTER_ABSTRACT, isProse, MONTH } from './words.ts';

export interface FrontMatter {
  title: string;
  authors: string[];
  abstract: string;
  year: number | null;
  doi: string | null;
  arxiv: string | null;
}

const FRONT_PAGES = 3;
const MAX_ABSTRACT = 3000;
const YEAR = '((?:19[4-9]|20[0-9])[0-9])(?![0-9])';
const IMPRINT = /©|\b(?:copyright|to appear|appear(?:s|ed) in|published in|received|compiled on)\b/i;
/** The most reliable pattern comes first. */
const DATES = [
  `(?:${MONTH})\\S{0,8} (?:[0-9]{1,2}\\S{0,6} )?(?:de )?${YEAR}`,
  `${YEAR}[-/][01][0-9][-/][0-3][0-9]`,
  `(?:©|copyright|\\(c\\)|vol|proc|journal|conference|symposium|workshop).{0,80}?\\b${YEAR}`,
  `^${YEAR}$`,
].map((pattern) => new RegExp(pattern, 'iu'));

const asParagraph = (lines: Line[]) => textOf(lines).replaceAll('\n', ' ').trim().slice(0, MAX_ABSTRACT);

function abstractIn(pages: PageLayout[]): string {
  for (const { lines } of pages) {
    const start = lines.findIndex(({ text }) => ABSTRACT.test(text));
    const heading = lines[start];
    if (!heading) continue;
    const taken = [{ ...heading, text: heading.text.replace(ABSTRACT, '') }].filter(({ text }) => text.length > 3);
    for (const line of lines.slice(start + 1)) {
      const last = taken.at(-1);
      const hasEnded = last && /[.!?)]$/.test(last.text);
      const isApart = last && (Math.abs(line.size - last.size) > 0.4 || Math.abs(line.y - last.y) > last.size * 2.6);
      if (AFTER_ABSTRACT.test(line.text) || (hasEnded && isApart)) break;
      taken.push(line);
    }
    const text = asParagraph(taken);
    if (text.length > 40) return text;
  }
  return '';
}

/** Many journals print no heading over the abstract. It is then the first paragraph, in a size of its own. */
export function unheadedAbstract({ layout = [] }: Description): string {
  const lines = layout[0]?.lines ?? [];
  const opening = lines.find(
    (line, at) => isProse(line.text) && isProse(lines[at + 1]?.text ?? '') && lines[at + 1]?.size === line.size,
  );
  if (!opening) return '';
  const before = lines.slice(0, lines.indexOf(opening));
  const start = before.findLastIndex(({ size, width }) => size !== opening.size || width < opening.width * 0.9) + 1;
  const end = lines.findIndex(
    ({ text, size }, at) => at > start && (size !== opening.size || AFTER_ABSTRACT.test(text)),
  );
  const isBody =
    lines.slice(0, start).some(({ text }) => AFTER_ABSTRACT.test(text)) ||
    opening.size === bodySize(layout.flatMap((page) => page.lines));
  const text = end < 0 || isBody ? '' : asParagraph(lines.slice(start, end));
  return text.length > 150 ? text : '';
}

/** Finds the year of publication. Years in running text are ignored, since they refer to other works. */
function yearIn(page: PageLayout | undefined): number | null {
  const lines = page?.lines.filter(({ text }) => text.length < 200 && (!isProse(text) || IMPRINT.test(text))) ?? [];
  for (const date of DATES) {
    const year = lines.map(({ text }) => date.exec(text)?.[1]).find(Boolean);
    if (year) return Number(year);
  }
  return null;
}

/** Finds the work's own DOI and arXiv ID, which are on the first page and above any references. */
function identifiersIn(text: string): Pick<FrontMatter, 'doi' | 'arxiv'> {
  const [front = ''] = text.slice(0, 10_000).split(/\n\n|\n(?:references|bibliography)\n/i);
  const doi = /(?:doi\b|digital object identifier).{0,12}?(10\.\d{4,9}\/[^\s"]{1,200})/is.exec(front)?.[1];
  const arxiv = /(?:^|preprint )arXiv: ?(\d{4}\.\d{4,5}|[a-z-]{2,12}(?:\.[A-Z]{2})?\/\d{7})/m.exec(front)?.[1];
  return { doi: doi?.replace(doi.includes('(') ? /[.,;]$/ : /[.,;)\]]{1,3}$/, '') ?? null, arxiv: arxiv ?? null };
}

function yearOfArxiv(id: string | null): number | null {
  const digits = id?.match(/\d\d/)?.[0];
  return digits ? Number(digits) + (Number(digits) > 90 ? 1900 : 2000) : null;
}

export function frontMatterOf({ layout = [], text }: Description): FrontMatter {
  const pages = layout.filter(({ number, lines }) => number <= FRONT_PAGES && lines.length > 0);
  // A series' cover may come before the title page.
  const titled = pages.flatMap((page) => {
    const byline = bylineOn(page);
    return byline ? [{ page, ...byline }] : [];
  });
  const first = titled.find(({ page }) => page === pages[0]) ?? titled.find(({ authors }) => authors.length > 0);
  const authors = titled.find((other) => other.title === first?.title && other.authors.length > 0)?.authors ?? [];
  const identifiers = identifiersIn(text);
  return {
    title: first?.title ?? '',
    authors,
    abstract: abstractIn(pages),
    year: yearIn(first?.page ?? pages[0]) ?? yearOfArxiv(identifiers.arxiv),
    ...identifiers,
  };
}
