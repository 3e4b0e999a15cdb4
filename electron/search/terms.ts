// Turns records and queries into terms of SQLite's FTS5. No word holds § or ·, so these mark our own terms.
import { hash } from 'node:crypto';
import type { FacetName, RecordKind, RecordQuery } from '../../shared/api/search.ts';
import { baseOf, type ElementTexts } from '../../shared/metadata/elements.ts';
import type { Phrase, Query } from './query.ts';
import { fold, wordsOf } from './words.ts';

/** `text:word` looks in the full text alone. */
export const FULL_TEXT = 'text';
/** Keeps a phrase from running from one value into the next. */
const GAP = ' § ';
const EVERY_RECORD = '§§all';
const REVIEWED = '§§reviewed';

export interface Searchable {
  kind: RecordKind;
  elements: ElementTexts;
  facets: Record<FacetName, string[]>;
  isReviewed: boolean;
  text: string;
}

const prefixOf = (element: string) => `§${element.toLowerCase().replaceAll('.', '·')}§`;
const hasTerm = (element: string) => `§§has${prefixOf(element)}`;
const kindTerm = (kind: string) => `§§kind${kind}`;
const facetTerm = (name: string, value: string) => `§§${hash('sha256', `${name} ${value}`).slice(0, 16)}`;

/** Returns the columns of the index: title, other metadata, full text, and the terms for elements and filters. */
export function columnsOf({ kind, elements, facets, isReviewed, text }: Searchable): string[] {
  const about: string[] = [];
  const terms = [EVERY_RECORD, kindTerm(kind), ...(isReviewed ? [REVIEWED] : [])];
  for (const [name, values] of Object.entries(facets)) terms.push(...values.map((value) => facetTerm(name, value)));
  for (const [element, texts] of Object.entries({ ...elements, year: facets.year, seed: facets.seed })) {
    if (texts.length > 0) terms.push(hasTerm(element));
    // Every record has these, and they would make “page” or “html” find them all.
    if (!/^(?:title$|type|format|language|year|seed)/.test(element)) about.push(...texts);
    const prefixes = [...new Set([element, baseOf(element)])].map(prefixOf);
    for (const words of texts.map(wordsOf)) {
      for (const prefix of prefixes) terms.push(words.length > 0 ? prefix + words.join(` ${prefix}`) + GAP : GAP);
    }
  }
  return [(elements.title ?? []).map(fold).join(GAP), about.map(fold).join(GAP), fold(text), terms.join(' ')];
}

function phraseOf({ words, isPrefix, element }: Phrase): string {
  const prefix = element && element !== FULL_TEXT ? prefixOf(element) : '';
  const phrase = `"${words.map((word) => prefix + word).join(' ')}"${isPrefix ? '*' : ''}`;
  return element === FULL_TEXT ? `body:${phrase}` : phrase;
}

function allBut(wanted: string[], unwanted: string[]): string {
  const all = `(${wanted.join(' AND ') || EVERY_RECORD})`;
  return unwanted.length > 0 ? `(${all} NOT (${unwanted.join(' OR ')}))` : all;
}

function expressionOf(query: Query): string {
  if (query.type === 'phrase') return phraseOf(query);
  if (query.type === 'any') return `(${query.parts.map(expressionOf).join(' OR ')})`;
  const parts = query.type === 'not' ? [query] : query.parts;
  return allBut(
    parts.filter(({ type }) => type !== 'not').map(expressionOf),
    parts.flatMap((part) => (part.type === 'not' ? expressionOf(part.part) : [])),
  );
}

export function matchOf(query: Query | undefined, { text, facets, kind, isReviewed, lacking }: RecordQuery): string {
  const wanted = [
    ...(query ? [expressionOf(query)] : []),
    ...facets.map(({ name, value }) => facetTerm(name, value)),
    ...(kind ? [kindTerm(kind)] : []),
    ...(isReviewed === true ? [REVIEWED] : []),
  ];
  const unwanted = [
    ...(isReviewed === false ? [REVIEWED] : []),
    ...(lacking ? [allBut(lacking.map(hasTerm), [])] : []),
    // Punctuation alone finds nothing, but * finds all.
    ...(!query && /[^\s*]/.test(text) ? [EVERY_RECORD] : []),
  ];
  return allBut(wanted, unwanted);
}
