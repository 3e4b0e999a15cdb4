import type { Snippet } from '../../shared/api/search.ts';
import { fold, GAP, WRITTEN_WORD, wordsOf } from './words.ts';

const BEFORE = 60;
const LENGTH = 220;
/** A long text is scanned in pieces, and only a piece that may hold a match is split into words. */
const PIECE = 300;
const OVERLAP = 300;
const LEAD_IN = 2;
const PLAIN_WORD = /^[a-z0-9]+$/i;

/** A snippet marks these runs of words. */
export interface Wanted {
  words: string[];
  isPrefix: boolean;
}

type Span = [start: number, end: number];

function matchesIn(text: string, phrases: Wanted[]): Span[] {
  const folded = fold(text).toLowerCase();
  const possible = phrases.filter(({ words }) => words.every((word) => folded.includes(word)));
  if (possible.length === 0) return [];
  const hasGaps = folded.includes(GAP);
  const written = [...text.matchAll(WRITTEN_WORD)].flatMap(({ 0: form, index }, at, all) => {
    const end = index + form.length;
    const isAfterGap = hasGaps && fold(text.slice(all[at - 1]?.index ?? index, end)).includes(GAP);
    if (!isAfterGap && PLAIN_WORD.test(form)) return { word: form.toLowerCase(), start: index, end };
    return [...(isAfterGap ? [GAP] : []), ...wordsOf(form)].map((word) => ({ word, start: index, end }));
  });
  return written.flatMap(({ start }, at) =>
    possible.flatMap(({ words, isPrefix }): Span[] => {
      const fits = words.every((word, next) => {
        const found = written[at + next]?.word;
        return isPrefix && next === words.length - 1 ? found?.startsWith(word) : found === word;
      });
      return fits ? [[start, written[at + words.length - 1]?.end ?? start]] : [];
    }),
  );
}

function cut(text: string, spans: Span[]): Snippet {
  const first = spans[0]?.[0] ?? 0;
  const lead = text.slice(Math.max(0, first - BEFORE), first);
  const start = first - (first > BEFORE ? lead.replace(/^\S*\s/, '') : lead).length;
  const end = start + LENGTH;
  const parts: Snippet = start > 0 ? [{ text: '…', isMatch: false }] : [];
  let at = start;
  const add = (until: number, isMatch: boolean) => {
    if (until > at) parts.push({ text: text.slice(at, until).replace(/\s+/g, ' ').toWellFormed(), isMatch });
    at = Math.max(at, until);
  };
  for (const [from, until] of spans.filter(([from]) => from < end)) {
    add(from, false);
    add(until, true);
  }
  add(Math.min(end, text.length), false);
  return at < text.length ? [...parts, { text: '…', isMatch: false }] : parts;
}

/** Returns the passage around the first match, or else the beginning of the first text. */
export function snippetOf(texts: string[], phrases: Wanted[]): Snippet {
  for (const text of phrases.length > 0 ? texts : []) {
    for (let start = 0; start < text.length; start += PIECE) {
      // A word that the piece cuts in two must not pass for a whole one.
      const from = Math.max(0, start - LEAD_IN);
      const spans = matchesIn(text.slice(from, start + PIECE + OVERLAP), phrases)
        .map(([begin, end]): Span => [begin + from, end + from])
        .filter(([begin]) => begin >= start);
      if (spans[0] && spans[0][0] < start + PIECE) return cut(text, spans);
    }
  }
  return cut(texts.find(Boolean) ?? '', []);
}

/** Quotes the first place that has a match, or else the beginning of the page's own text. */
export function quote(own: string[], others: string[], wanted: Wanted[]): Snippet {
  const isMarked = (snippet: Snippet) => snippet.some(({ isMatch }) => isMatch);
  const inOwn = snippetOf(own, wanted);
  const elsewhere = isMarked(inOwn) ? [] : snippetOf(others, wanted);
  return isMarked(elsewhere) ? elsewhere : inOwn;
}
