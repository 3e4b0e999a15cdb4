import { FIRST_IN_TITLE } from '../../../search/terms.ts';
import { OWN_TEXT, type Row, SEGMENT_KEYS, splitTerm } from '../site-format.ts';

/** A word with more uses than this in one segment has its positions parted by the next word. */
const COMMON = 1500;
/** A use is stored as one number: its document's place in the segment times this, and its position. */
const DOCUMENT = 2 ** 26;

interface Document {
  id: number;
  /** These are the numbers of its terms, in order. */
  terms: Uint32Array;
  /** These are the positions at which the pieces of its own text begin. */
  starts: number[];
}

/** Inverts the texts or the records of one segment. Add documents in the order of their IDs. */
export class InvertedIndex {
  private readonly documents: Document[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly uses: number[][] = [];

  constructor(private readonly kind: 't' | 'r') {}

  add(id: number, tokens: string[], starts: number[] = []): void {
    const terms = new Uint32Array(Math.min(tokens.length, DOCUMENT));
    const base = this.documents.push({ id, terms, starts }) * DOCUMENT - DOCUMENT;
    for (let at = 0; at < terms.length; at++) {
      const token = tokens[at] as string;
      let number = this.numbers.get(token);
      if (number === undefined) {
        number = this.uses.push([]) - 1;
        this.numbers.set(token, number);
      }
      terms[at] = number;
      this.uses[number]?.push(base + at);
    }
  }

  /** Adds each word's documents to `postings` as members of a JSON object, and returns the rows of positions. */
  invert(postings: Map<string, string>): Row<string>[] {
    const terms = [...this.numbers.keys()];
    const rows: Row<string>[] = [];
    for (const [number, term] of terms.entries()) {
      // The other terms that begin so are the catalog's own filters, which name closed seeds too.
      if (term.startsWith('§§') && !term.startsWith(FIRST_IN_TITLE)) continue;
      const { prefix, word } = splitTerm(term);
      const [field, uses] = [this.kind + prefix, this.uses[number] ?? []];
      const isCommon = uses.length > COMMON;
      const member = `"${field}":[${Number(isCommon)},${this.documentsOf(uses, field === OWN_TEXT).join()}]`;
      postings.set(word, postings.has(word) ? `${postings.get(word)},${member}` : member);
      const parts = isCommon ? this.byNextWord(uses, terms) : [['', uses] as const];
      for (const [next, some] of parts)
        rows.push([SEGMENT_KEYS.positions(field, word, next), `[${this.positionsOf(some).join()}]`]);
    }
    return rows;
  }

  private documentAt(use: number): Document {
    return this.documents[Math.floor(use / DOCUMENT)] as Document;
  }

  private byNextWord(uses: number[], terms: string[]): Map<string, number[]> {
    const parts = new Map<string, number[]>();
    for (const use of uses) {
      const next = splitTerm(terms[this.documentAt(use).terms[(use % DOCUMENT) + 1] ?? -1] ?? '').word;
      const part = parts.get(next) ?? [];
      part.push(use);
      parts.set(next, part);
    }
    return parts;
  }

  /** Calls `visit` with each document, the step to its ID, and the range of its uses. */
  private eachDocument(uses: number[], visit: (document: Document, step: number, from: number, to: number) => void) {
    for (let [from, to, last] = [0, 0, 0]; from < uses.length; from = to) {
      const document = this.documentAt(uses[from] ?? 0);
      while (to < uses.length && this.documentAt(uses[to] ?? 0) === document) to++;
      visit(document, document.id - last, from, to);
      last = document.id;
    }
  }

  private documentsOf(uses: number[], isCounted: boolean): number[] {
    const list: number[] = [];
    this.eachDocument(uses, ({ starts }, step, from, to) => {
      const first = (uses[from] ?? 0) % DOCUMENT;
      if (isCounted)
        list.push(
          step,
          to - from,
          starts.findLastIndex((start) => start <= first),
        );
      else list.push(step);
    });
    return list;
  }

  private positionsOf(uses: number[]): number[] {
    const list: number[] = [];
    this.eachDocument(uses, (_, step, from, to) => {
      list.push(step, to - from, (uses[from] ?? 0) % DOCUMENT);
      for (let at = from + 1; at < to; at++) list.push((uses[at] ?? 0) - (uses[at - 1] ?? 0));
    });
    return list;
  }
}
