import { Index } from 'flexsearch';

/** Finds items by the beginnings of their words, as they are typed. */
export class WordIndex<Item> {
  // The default encoder would take "661" for "61".
  private readonly index = new Index({ tokenize: 'forward', encoder: { dedupe: false, numeric: false } });
  private readonly items: Item[] = [];

  add(item: Item, words: string): void {
    this.index.add(this.items.push(item) - 1, words);
  }

  /** Returns the first items if nothing is typed. */
  find(text: string, limit: number): Item[] {
    if (text.trim() === '') return this.items.slice(0, limit);
    return this.index.search(text, { limit }).flatMap((at) => this.items[Number(at)] ?? []);
  }
}
