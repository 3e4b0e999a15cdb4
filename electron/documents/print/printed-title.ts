import type { Line, PageLayout } from '../description.ts';

const MAX_TITLE_CHARACTERS = 300;
const NO_TITLE =
  /^(?:arxiv:|https?:|www\.|(?:\d\.? )?(?:abstract|introduction|contents|table of contents|draft|preprint|(?:chapter|part|page) \w+)\W*$)/i;

const isAlike = (one: number, other: number) => Math.abs(one - other) <= 0.06 * Math.max(one, other);
const hasWords = ({ text }: Line) => (text.match(/\p{L}/gu)?.length ?? 0) >= (/[\u3040-\ud7af]/.test(text) ? 2 : 3);

/** Returns the size of type that most of the page is set in. */
export function bodySize(lines: Line[]): number {
  const lengths = new Map<number, number>();
  for (const { size, text } of lines) lengths.set(size, (lengths.get(size) ?? 0) + text.length);
  return [...lengths].sort(([, one], [, other]) => other - one)[0]?.[0] ?? 0;
}

/**
 * Finds the title as a reader would see it: the first block of the largest type in the page's upper part.
 * `lines` are those that it is made of. A page all in one size has none, unless it holds little else.
 */
export function printedTitle(page: PageLayout): { text: string; lines: Line[] } | undefined {
  const downward = page.lines.filter((line) => !NO_TITLE.test(line.text));
  downward.sort((one, other) => Math.round(one.y / 2) - Math.round(other.y / 2) || one.x - other.x);
  const candidates = downward.filter((line) => hasWords(line) && line.y < page.height * 0.65);
  const largest = candidates.reduce((size, line) => Math.max(size, line.size), 0);
  const first = candidates.find((line) => isAlike(line.size, largest));
  if (!first) return undefined;

  const lines = [first];
  for (const line of downward.slice(downward.indexOf(first) + 1)) {
    const drop = line.y - (lines.at(-1) ?? first).y;
    if (drop > 2.2 * largest || lines.length > 8) break;
    if (isAlike(line.size, largest)) lines.push(line);
    else if (drop > 0.8 * largest && hasWords(line)) break;
  }
  const text = lines
    .map((line) => line.text)
    .join('\n')
    .replace(/-\n/g, '-')
    .replace(/\n/g, ' ')
    .replace(/[\s*∗†‡⋆:]{1,9}$/, '');
  const standsOut = largest > bodySize(page.lines) * 1.04 || page.lines.length < 15;
  return standsOut && text.length <= MAX_TITLE_CHARACTERS ? { text, lines } : undefined;
}
