// Parses the syntax of the search box: words, "phrases", -not, OR, prefix*, element:value and (groups).
import { Problem } from '../../shared/problem.ts';
import { wordsOf } from './words.ts';

const MAX_LENGTH = 2000;
const MAX_NESTING = 10;
const MAX_WORDS_IN_PHRASE = 100;
const MAX_HYPHENS = 4;

const STOP_WORDS = new Set('a an and are as at be by for from in is it of on or that the to was with'.split(' '));
const QUOTE = /["“”„]/;

/** `access:open` and its like filter by this, which no element can be named. */
export const ACCESS_FILTER = '§access';

export interface Phrase {
  type: 'phrase';
  words: string[];
  /** A compound may have lost one of its hyphens at the end of a printed line. These are its words then. */
  spellings: string[][];
  /** The last word is matched as a prefix if this is set. */
  isPrefix: boolean;
  isQuoted: boolean;
  element: string | undefined;
}

export type Query = Phrase | { type: 'all' | 'any'; parts: Query[] } | { type: 'not'; part: Query };

/** Gives the element that a typed name stands for, if there is one. */
export type ElementFinder = (name: string) => string | undefined;

function wordSpellingsOf(typed: string): string[][] {
  const hyphens = [...typed.matchAll(/(?<=\p{L}{2})[-‐‑](?=\p{L}{2})/gu)].slice(0, MAX_HYPHENS);
  return hyphens.map(({ index }) => wordsOf(typed.slice(0, index) + typed.slice(index + 1)));
}

export function isStopWord(query: Query): boolean {
  if (query.type !== 'phrase' || query.isQuoted || query.isPrefix || query.element) return false;
  return STOP_WORDS.has(query.words.join(' '));
}

function joined(type: 'all' | 'any', found: (Query | undefined)[]): Query | undefined {
  const parts = found.filter((part) => part !== undefined);
  const hasKeyword = parts.some((part) => part.type !== 'not' && !isStopWord(part));
  const kept = type === 'all' && hasKeyword ? parts.filter((part) => !isStopWord(part)) : parts;
  return kept.length > 1 ? { type, parts: kept } : kept[0];
}

class Parser {
  private at = 0;
  private depth = 0;

  constructor(
    private readonly text: string,
    private readonly findElement: ElementFinder,
  ) {}

  all(element?: string): Query | undefined {
    const parts: (Query | undefined)[] = [];
    while (this.hasMore()) {
      if (parts.length > 0) this.operator(/AND(?=\s|$)/y);
      parts.push(this.any(element));
    }
    return joined('all', parts);
  }

  /** OR binds more tightly than a space. */
  private any(element: string | undefined): Query | undefined {
    const start = this.at;
    if (this.take(/OR(?=\s|$)/y))
      throw this.fault(start, 'OR needs something before it. Put it in quotes to find the word');
    const parts = [this.term(element)];
    while (this.hasMore() && this.operator(/OR(?=[\s()]|$)/y)) parts.push(this.term(element));
    return joined('any', parts);
  }

  private term(outer: string | undefined): Query | undefined {
    const isNegated = this.take(/[-−](?=[\p{L}\p{N}("“„])/uy) || this.operator(/NOT(?=\s|$)/y);
    const element = this.element() ?? outer;
    const part = this.text[this.at] === '(' ? this.group(element) : this.phrase(element);
    return part && isNegated ? { type: 'not', part } : part;
  }

  /** An address, a time and `std::map` have colons too, and are looked for as they are. */
  private element(): string | undefined {
    const start = this.at;
    const name = this.take(/[a-z][\w.]*:(?![/:\\])/iy)?.slice(0, -1);
    const element = name && this.findElement(name);
    if (element && !this.hasMore()) throw this.fault(start, `“${name}:” needs a value after it`);
    if (element) return element;
    if (name && /\S/.test(this.text[this.at] ?? ' '))
      throw this.fault(start, `there is no element “${name}”. Check its name, or put the text in quotes`);
    this.at = start;
    return undefined;
  }

  private group(element: string | undefined): Query | undefined {
    const start = this.at++;
    if (++this.depth > MAX_NESTING) throw this.fault(start, `brackets can be at most ${MAX_NESTING} deep`);
    const inner = this.all(element);
    if (!this.take(/\)/y)) throw this.fault(start, 'this bracket is not closed');
    this.depth--;
    return inner;
  }

  private phrase(element: string | undefined): Phrase | undefined {
    const start = this.at;
    const isQuoted = QUOTE.test(this.text[start] ?? '');
    const bare = this.depth > 0 ? /(?:\([^\s()]*\)|[^\s)"“”„])*/y : /[^\s"“”„]*/y;
    const typed = this.take(isQuoted ? /.[^"“”„]*["“”„]\*?/sy : bare);
    if (typed === undefined) throw this.fault(start, 'this quotation mark is not closed');
    const words = wordsOf(typed);
    const isPrefix = /\*["“”„]?$/.test(typed);
    if (words.length === 0) return undefined;
    if (words.length > MAX_WORDS_IN_PHRASE)
      throw this.fault(start, `a phrase has at most ${MAX_WORDS_IN_PHRASE} words`);
    return { type: 'phrase', words, spellings: wordSpellingsOf(typed), isPrefix, isQuoted, element };
  }

  private operator(pattern: RegExp): boolean {
    const start = this.at;
    const name = this.take(pattern);
    if (name && !this.hasMore()) throw this.fault(start, `${name} needs something after it`);
    return name !== undefined;
  }

  private hasMore(): boolean {
    this.take(/\s+/y);
    return this.at < this.text.length && !(this.depth > 0 && this.text[this.at] === ')');
  }

  private take(pattern: RegExp): string | undefined {
    pattern.lastIndex = this.at;
    const taken = pattern.exec(this.text)?.[0];
    this.at += taken?.length ?? 0;
    return taken;
  }

  private fault(at: number, cause: string): Problem {
    const place = `character ${at + 1} (${this.text.slice(at, at + 20).trim()})`;
    return new Problem(`The search cannot be read at ${place}: ${cause}.`);
  }
}

/** Returns undefined if the text has no word in it. */
export function parseQuery(text: string, findElement: ElementFinder): Query | undefined {
  if (text.length > MAX_LENGTH) throw new Problem(`A search has at most ${MAX_LENGTH} characters. Shorten it.`);
  return new Parser(text, findElement).all();
}

/** Returns the phrases that are not negated, which a snippet marks. */
export function wantedPhrases(query: Query | undefined): Phrase[] {
  if (!query || query.type === 'not') return [];
  if (query.type !== 'phrase') return query.parts.flatMap(wantedPhrases);
  return query.element === ACCESS_FILTER ? [] : [query];
}
