// Turns records and queries into terms of SQLite's FTS5. No word holds § or ·, so these mark our own terms.
import { hash } from 'node:crypto';
import type { FacetName, RecordKind, RecordQuery } from '../../shared/api/search.ts';
import { FOREVER } from '../../shared/metadata/access.ts';
import { baseOf, type ElementTexts } from '../../shared/metadata/elements.ts';
import { Problem } from '../../shared/problem.ts';
import type { Phrase } from './query.ts';
import { fold, GAP, wordsOf } from './words.ts';

/** `text:word` looks in the full text alone. */
export const FULL_TEXT = 'text';
/** The words of a version's title, heading and menus have these prefixes. Those of its own text have none. */
export const TEXT_PREFIXES = { title: '§t§', heading: '§h§', menus: '§m§' };
export const FIRST_IN_TITLE = '§§first§';
const BETWEEN_VALUES = ` ${GAP} `;
/** Every record has a value like these, and they would make “page” or “html” find them all. */
const UNTELLING_ELEMENT = /^(?:title$|format|language|year|seed)/;
const UNTELLING_TYPE = /^(?:Web site|Web page|Document|Image|Video|Sound)$/;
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
  /** These seeds hold a version of it. */
  seeds: string[];
}

/** This is what can be read in one version of an object. */
export interface VersionText {
  title: string;
  heading: string;
  own: string;
  /** This is the text of the menus, banners and footers around the page's own. */
  menus: string;
  language: string;
  isOcr: boolean;
}

export const prefixOf = (element: string) => `§${element.toLowerCase().replaceAll('.', '·')}§`;
const hasTerm = (element: string) => `§§has${prefixOf(element)}`;
const kindTerm = (kind: string) => `§§kind${kind}`;
const groupTerm = (name: 'seed' | 'collection', value: string) => `§§${hash('sha1', `${name} ${value}`).slice(0, 16)}`;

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

export function accessFilterOf({ words }: Phrase): string {
  const [kind, embargoed] = [words.join(' '), embargoedAt(Date.now())];
  if (kind === 'embargoed') return embargoed;
  if (kind === 'restricted') return `(${RESTRICTED} OR ${embargoed})`;
  if (kind === 'open') return allBut([], [RESTRICTED, embargoed]);
  throw new Problem(`There is no access “${kind}”. Write access:open, access:restricted or access:embargoed.`);
}

function prefixed(prefix: string, words: string[]): string {
  return words.length > 0 ? prefix + words.join(` ${prefix}`) : '';
}

/** Returns a record's columns in the index: its values, and the terms for elements and filters. */
export function columnsOf({ kind, elements, facets, isReviewed, closedUntil, seeds }: Searchable): [string, string] {
  const { year, seed, collection } = facets;
  const titles = elements.title ?? [];
  const about = [...titles];
  const terms = [EVERY_RECORD, kindTerm(kind), ...(isReviewed ? [REVIEWED] : [])];
  if (closedUntil > 0) terms.push(closedUntil === FOREVER ? RESTRICTED : EMBARGO + dayNumber(closedUntil));
  terms.push(...seeds.map((one) => groupTerm('seed', one)), ...collection.map((one) => groupTerm('collection', one)));
  terms.push(prefixed(FIRST_IN_TITLE, wordsOf(titles[0] ?? '').slice(0, 1)));
  for (const [element, texts] of Object.entries({ ...elements, year, seed, collection })) {
    if (texts.length > 0) terms.push(hasTerm(element));
    if (baseOf(element) === 'type') about.push(...texts.filter((text) => !UNTELLING_TYPE.test(text)));
    else if (!UNTELLING_ELEMENT.test(element)) about.push(...texts);
    const prefixes = [...new Set([element, baseOf(element)])].map(prefixOf);
    for (const words of texts.map(wordsOf)) for (const prefix of prefixes) terms.push(prefixed(prefix, words), GAP);
  }
  return [about.map(fold).join(BETWEEN_VALUES), terms.join(' ')];
}

/** Returns a text as the index takes it. */
export function termsOfText(text: VersionText): string {
  const parts = (['title', 'heading', 'menus'] as const).map((part) => {
    return prefixed(TEXT_PREFIXES[part], wordsOf(text[part]));
  });
  return [fold(text.own), ...parts].join(' ');
}

/** Returns an expression that matches any of these runs of words. */
export function anyOf(runs: string[][], prefix: string, isPrefix: boolean): string {
  return runs.map((words) => `"${prefixed(prefix, words)}"${isPrefix ? '*' : ''}`).join(' OR ');
}

function allBut(wanted: string[], unwanted: string[]): string {
  const all = `(${wanted.join(' AND ') || EVERY_RECORD})`;
  return unwanted.length > 0 ? `(${all} NOT (${unwanted.join(' OR ')}))` : all;
}

/** Returns the expression for what a query asks beside its text and its facets, if it asks anything. */
export function filterOf({ kind, isReviewed, lacking, seeds, collection }: RecordQuery): string | undefined {
  const wanted = [
    ...(kind ? [kindTerm(kind)] : []),
    ...(isReviewed === true ? [REVIEWED] : []),
    // The empty address, which no seed has, keeps the list from being empty.
    ...(seeds ? [`(${['', ...seeds].map((seed) => groupTerm('seed', seed)).join(' OR ')})`] : []),
    ...(collection === undefined ? [] : [groupTerm('collection', collection)]),
  ];
  const unwanted = [
    ...(isReviewed === false ? [REVIEWED] : []),
    ...(lacking ? [allBut(lacking.map(hasTerm), [])] : []),
  ];
  return wanted.length + unwanted.length > 0 ? allBut(wanted, unwanted) : undefined;
}
