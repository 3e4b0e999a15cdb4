// Turns records and queries into terms of SQLite's FTS5. No word holds § or ·, so these mark our own terms.
import { hash } from 'node:crypto';
import type { FacetName, RecordKind, RecordQuery } from '../../shared/api/search.ts';
import { FOREVER } from '../../shared/metadata/access.ts';
import { baseOf, type ElementTexts } from '../../shared/metadata/elements.ts';
import { Problem } from '../../shared/problem.ts';
import { ACCESS_FILTER, type Phrase, type Query } from './query.ts';
import { fold, wordsOf } from './words.ts';

/** `text:word` looks in the full text alone. */
export const FULL_TEXT = 'text';
/** Keeps a phrase from running from one value into the next. */
const GAP = ' § ';
const EVERY_RECORD = '§§all';
const REVIEWED = '§§reviewed';
const RESTRICTED = '§§restricted';
const EMBARGO = '§§until';
const DAY_MS = 86_400_000;

export interface Searchable {
  kind: RecordKind;
  elements: ElementTexts;
  facets: Record<FacetName, string[]>;
  isReviewed: boolean;
  closedUntil: number;
  text: string;
}

const prefixOf = (element: string) => `§${element.toLowerCase().replaceAll('.', '·')}§`;
const hasTerm = (element: string) => `§§has${prefixOf(element)}`;
const kindTerm = (kind: string) => `§§kind${kind}`;
const facetTerm = (name: string, value: string) => `§§${hash('sha256', `${name} ${value}`).slice(0, 16)}`;

/** The days up to the year 9999 fit into seven digits. */
const dayNumber = (time: number) => String(Math.floor(time / DAY_MS)).padStart(7, '0');

/** An embargo ends without any change to the index, so its term has the day and this matches all later days. */
function embargoedAt(time: number): string {
  const today = dayNumber(time);
  const prefixes = Array.from(today).flatMap((digit, at) =>
    Array.from('0123456789'.slice(Number(digit) + 1), (higher) => `${EMBARGO}${today.slice(0, at)}${higher}*`),
  );
  return `(${prefixes.join(' OR ')})`;
}

function accessFilterOf({ words }: Phrase): string {
  const [kind, embargoed] = [words.join(' '), embargoedAt(Date.now())];
  if (kind === 'embargoed') return embargoed;
  if (kind === 'restricted') return `(${RESTRICTED} OR ${embargoed})`;
  if (kind === 'open') return allBut([], [RESTRICTED, embargoed]);
  throw new Problem(`There is no access “${kind}”. Write access:open, access:restricted or access:embargoed.`);
}

/** Returns the columns of the index: title, other metadata, full text, and the terms for elements and filters. */
export function columnsOf({ kind, elements, facets, isReviewed, closedUntil, text }: Searchable): string[] {
  const about: string[] = [];
  const terms = [EVERY_RECORD, kindTerm(kind), ...(isReviewed ? [REVIEWED] : [])];
  if (closedUntil > 0) terms.push(closedUntil === FOREVER ? RESTRICTED : EMBARGO + dayNumber(closedUntil));
  for (const [name, values] of Object.entries(facets)) terms.push(...values.map((value) => facetTerm(name, value)));
  const { year, seed, collection } = facets;
  for (const [element, texts] of Object.entries({ ...elements, year, seed, collection })) {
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
  if (query.type === 'phrase') return query.element === ACCESS_FILTER ? accessFilterOf(query) : phraseOf(query);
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
