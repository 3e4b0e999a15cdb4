// Looks one phrase up in both indexes, and then tells for any version whether it has the phrase, and where.
import type { RecordLookup, TextLookup } from './indexes.ts';
import type { Listing, Listings } from './listings.ts';
import { ACCESS_FILTER, isStopWord, type Phrase } from './query.ts';
import type { Wanted } from './snippet.ts';
import { formsOf } from './stems.ts';
import { accessFilterOf, anyOf, FIRST_IN_TITLE, FULL_TEXT, prefixOf, TEXT_PREFIXES } from './terms.ts';

export const IN_TEXT = 1;
export const IN_HEADING = 2;
export const IN_TITLE = 4;
export const IN_MENUS = 8;
export const IN_RECORD = 16;
/** The phrase is there as it was typed, and not only in another form. */
export const AS_TYPED = 32;
export const BEGINS_TITLE = 64;
export const OWN = IN_TEXT | IN_HEADING | IN_TITLE | IN_RECORD;

/** Names, codes and the terms of a pick list are not stemmed. */
const PROSE_ELEMENTS = [undefined, FULL_TEXT, 'title', 'description'];

export interface Indexes {
  records: RecordLookup;
  texts: TextLookup;
  listings: Listings;
}

/** These hold the bits above, by the ID of a text and by the number of a record. */
interface Marks {
  texts: Uint8Array;
  records: Uint8Array;
}

function mark(marks: Uint8Array, ids: number[], bits: number): number {
  for (const id of ids) marks[id] = (marks[id] ?? 0) | bits;
  return ids.length;
}

export class PhraseMatcher {
  /** These runs of words stand for the phrase in some language. */
  readonly wanted: Wanted[];
  /** So many texts have it. */
  textCount = 0;
  recordCount = 0;
  isInAnyMenu = false;
  private readonly exact: Marks;
  /** A page is searched for the forms that its own language has. */
  private readonly byLanguage = new Map<string, Marks>();

  constructor(
    readonly phrase: Phrase,
    private readonly indexes: Indexes,
  ) {
    const { words, spellings, isPrefix, element } = phrase;
    const { texts, records, listings } = indexes;
    this.exact = { texts: new Uint8Array(texts.lastId + 1), records: new Uint8Array(listings.byNumber.length) };
    this.wanted = [words, ...spellings].map((run) => ({ words: run, isPrefix }));
    if (element === ACCESS_FILTER) mark(this.exact.records, records.matching(accessFilterOf(phrase)), IN_RECORD);
    else this.lookUp([words, ...spellings], this.exact, AS_TYPED);
    if (this.isStemmed) this.lookUpForms();
  }

  get readsText(): boolean {
    return this.phrase.element === undefined || this.phrase.element === FULL_TEXT;
  }

  /** Returns the places in which the version with this text has the phrase. */
  placesIn({ number, current, language }: Listing, text: number): number {
    const { texts, records } = this.byLanguage.size === 0 ? this.exact : (this.byLanguage.get(language) ?? this.exact);
    const [ofText, ofRecord] = [texts[text] ?? 0, records[number] ?? 0];
    // The record's title has the last word on the version that it describes.
    if (text === current) return this.readsText ? ofText | ofRecord : ofRecord;
    // What the record has from that version says nothing of the others. What else it has holds for all.
    return ofRecord === 0 || (texts[current] ?? 0) & OWN ? ofText : ofText | ofRecord;
  }

  private get isStemmed(): boolean {
    const { isQuoted, isPrefix, element } = this.phrase;
    return !isQuoted && !isPrefix && PROSE_ELEMENTS.includes(element) && !isStopWord(this.phrase);
  }

  private lookUp(runs: string[][], marks: Marks, extra: number): void {
    const { element, isPrefix } = this.phrase;
    const { texts, records } = this.indexes;
    const inTexts = (prefix: string, bits: number) =>
      mark(marks.texts, texts.matching(anyOf(runs, prefix, isPrefix)), bits);
    const inRecords = (prefix: string, bits: number) =>
      mark(marks.records, records.matching(anyOf(runs, prefix, isPrefix)), bits);
    if (this.readsText) {
      this.textCount += inTexts('', IN_TEXT | extra);
      inTexts(TEXT_PREFIXES.heading, IN_HEADING);
      if (inTexts(TEXT_PREFIXES.menus, IN_MENUS) > 0) this.isInAnyMenu = true;
    }
    if (element === FULL_TEXT) return;
    if (element !== 'title') this.recordCount += inRecords(element ? prefixOf(element) : '', IN_RECORD | extra);
    if (element !== undefined && element !== 'title') return;
    inTexts(TEXT_PREFIXES.title, IN_TITLE | extra);
    if (inRecords(prefixOf('title'), IN_TITLE | extra) === 0) return;
    const firstWords = runs.map((words) => words.slice(0, 1));
    for (const number of records.matching(anyOf(firstWords, FIRST_IN_TITLE, false)))
      if ((marks.records[number] ?? 0) & IN_TITLE) mark(marks.records, [number], BEGINS_TITLE);
  }

  private lookUpForms(): void {
    const { words, isPrefix } = this.phrase;
    const { texts, records, listings } = this.indexes;
    const last = words.at(-1) ?? '';
    const found = new Map<string, string[]>();
    const beginningWith = (start: string) => {
      if (!found.has(start))
        found.set(start, [...new Set([texts, records].flatMap((index) => index.termsBeginning(start, last)))]);
      return found.get(start) ?? [];
    };
    const byForms = new Map<string, Marks>();
    for (const language of listings.languages) {
      const runs = formsOf(last, language, beginningWith).map((form) => words.with(-1, form));
      if (runs.length === 0) continue;
      let marks = byForms.get(runs.join());
      if (!marks) {
        marks = { texts: this.exact.texts.slice(), records: this.exact.records.slice() };
        this.lookUp(runs, marks, 0);
        this.wanted.push(...runs.map((run) => ({ words: run, isPrefix })));
        byForms.set(runs.join(), marks);
      }
      this.byLanguage.set(language, marks);
    }
  }
}
