import { Index } from 'flexsearch';

const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;

function fold(text: string): string {
  return text.normalize('NFKC').toLowerCase();
}

/** Finds items by the beginnings of their words, or by any part in a script that puts no spaces between them. */
export class WordIndex<Item> {
  // The default encoder would take "661" for "61".
  private readonly index = new Index({ tokenize: 'forward', encoder: { dedupe: false, numeric: false } });
  private readonly items: Item[] = [];
  private readonly unspaced: { item: Item; text: string }[] = [];

  add(item: Item, words: string): void {
    this.index.add(this.items.push(item) - 1, words);
    const text = fold(words);
    if (UNSPACED.test(text)) this.unspaced.push({ item, text });
  }

  /** Returns the first items if nothing is typed. */
  find(text: string, limit: number): Item[] {
    if (text.trim() === '') return this.items.slice(0, limit);
    const parts = fold(text).trim().split(/\s+/);
    const byPart = this.unspaced.filter((entry) => parts.every((part) => entry.text.includes(part)));
    const byWord = this.index.search(text, { limit }).flatMap((at) => this.items[Number(at)] ?? []);
    return [...new Set([...byWord, ...byPart.map(({ item }) => item)])].slice(0, limit);
  }
}
