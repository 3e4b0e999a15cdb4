// Recognises what a page has made of its random draws. A likeness counts only if chance would hardly bring it about.
import { nameBefore, type PlacedValue, placed, placesOf } from '../../warc/volatile-values.ts';
import type { Readings } from '../in-page/protocol.ts';
import { type Spelling, spellingsOf } from './spellings.ts';

export const UUID = '[\\da-fA-F]{8}(?:-[\\da-fA-F]{4}){3}-[\\da-fA-F]{12}';
/** These names leave no doubt that a value is meant to differ each time. */
export const RANDOM_NAME = /^(?:rand(?:om)?(?:_?n(?:um(?:ber)?|o))?|rnd|nonce|salt|ord|cb)$|bust|no_?cache/i;
/** These are usual for such values, but also have other uses. */
const LIKELY_NAME = /^(?:[rtvxz]|rn|nc|seed|token|[rsu]id)$/i;

const UUIDS = new RegExp(UUID, 'g');
/** The escape comes first, so that its digits begin no token. A number may follow a prefix, but not lie within a hash. */
const NUMBERS = /%[\dA-Fa-f]{2}|([a-z]*)(\d+(?:\.\d+)?)(?![\da-z])|[\da-z]+/gi;
const WORDS = /%[\dA-Fa-f]{2}|[\da-z]+/gi;
const TOKENS = /%[\dA-Fa-f]{2}|[\w-]+/g;

/** A constant passes for a draw about once in so many comparisons. */
const ODDS = { wholeWord: 1e5, partOfWord: 1e8, usualScale: 1e3, otherScale: 1e5, likelyName: 100, randomName: 10 };
/** Rounding and an added 1 move a scaled draw by up to this many units of its last digit. */
const ROUNDING = 2;
/** A UUID's version and a separator lie between stretches that were drawn. */
const MAX_GAP = 2;
/** No stretch within a token counts that is shorter than this. */
const GRAM = 5;
const MIN_TOKEN_OF_BYTES = 12;

interface Scale {
  from: number;
  size: number;
  isUsual: boolean;
}

const POWERS_OF_TEN = Array.from({ length: 21 }, (_, power) => 10 ** power);
const SCALES: Scale[] = [
  ...POWERS_OF_TEN.flatMap((power) => [
    { from: 0, size: power, isUsual: true },
    { from: power, size: 9 * power, isUsual: true },
    ...[2, 3, 4, 5, 6, 7, 8, 9].map((digit) => ({ from: 0, size: digit * power, isUsual: false })),
  ]),
  ...[15, 16, 24, 30, 31, 32, 48, 52, 53].map((bits) => ({ from: 0, size: 2 ** bits, isUsual: false })),
];

type Span = [start: number, end: number];

function lengthFor(odds: number, { text, base }: Spelling): number {
  return Math.ceil(Math.log(odds * text.length) / Math.log(base));
}

function stretchesIn(token: string, spelling: Spelling): Span[] {
  const least = lengthFor(ODDS.partOfWord, spelling);
  const spans: Span[] = [];
  for (let start = 0; start + least <= token.length; start++) {
    let end = start + least;
    if (!spelling.text.includes(token.slice(start, end))) continue;
    while (end < token.length && spelling.text.includes(token.slice(start, end + 1))) end++;
    spans.push([start, end]);
    start = end - 1;
  }
  return spans;
}

function gramsOf(text: string): string[] {
  const grams: string[] = [];
  for (let at = 0; at + GRAM <= text.length; at++) grams.push(text.slice(at, at + GRAM));
  return grams;
}

/** Tells whether a sorted list has a number between the two bounds. */
function hasBetween(sorted: Float64Array, least: number, most: number): boolean {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((sorted[middle] ?? 0) > least) high = middle;
    else low = middle + 1;
  }
  return (sorted[low] ?? Infinity) < most;
}

/** Whatever a script's alphabet is, equal bytes give equal characters and others do not. */
function mirrors(token: string, bytes: number[]): boolean {
  const symbols = bytes.map((byte) => byte % 64);
  return symbols.every((symbol, at) => symbols.indexOf(symbol) === token.indexOf(token.charAt(at)));
}

/** Joins the spans that overlap, or that lie at most `gap` apart. */
function joined(spans: Span[], gap: number): Span[] {
  const result: Span[] = [];
  for (const [start, end] of spans.toSorted((one, other) => one[0] - other[0])) {
    const last = result.at(-1);
    if (last && start - last[1] <= gap) last[1] = Math.max(last[1], end);
    else result.push([start, end]);
  }
  return result;
}

function matchesOf(text: string, pattern: RegExp): RegExpExecArray[] {
  return [...text.matchAll(pattern)].filter(([found]) => !found.startsWith('%'));
}

/** Holds the draws of one page or frame. */
export class RandomDraws {
  private readonly spellings: Spelling[];
  /** These rule out most tokens without a search of every spelling. */
  private readonly grams: Set<string>;
  private readonly fractions: Float64Array;
  private readonly scales: Scale[];

  constructor(private readonly readings: Readings) {
    const { random, arrays, clock } = readings;
    this.spellings = spellingsOf(readings);
    this.grams = new Set(this.spellings.flatMap(({ text }) => gramsOf(text)));
    const words = arrays.filter(({ bits }) => bits > 8);
    const ofWords = words.flatMap(({ bits, values }) => values.map((value) => value / 2 ** bits));
    this.fractions = Float64Array.from([...random, ...ofWords]).sort();
    this.scales = [...SCALES, ...clock.slice(0, 20).map((size) => ({ from: 0, size, isUsual: false }))];
  }

  /** Finds the values in a request's text that the page made of these draws. */
  valuesIn(text: string): PlacedValue[] {
    if (this.spellings.length === 0) return [];
    const spanOf = ({ 0: found, index }: RegExpExecArray): Span => [index, index + found.length];
    const numbers = matchesOf(text, NUMBERS).flatMap(({ 1: prefix = '', 2: written, index }): Span[] => {
      const start = index + prefix.length;
      return written && this.isNumber(written, nameBefore(text, start)) ? [[start, start + written.length]] : [];
    });
    const spans = [
      ...[...text.matchAll(UUIDS)].filter(([uuid]) => this.isUuid(uuid)).map(spanOf),
      ...numbers,
      ...matchesOf(text, WORDS)
        .filter(([word]) => this.isWord(word))
        .map(spanOf),
      ...matchesOf(text, TOKENS).flatMap(({ 0: token, index }) =>
        this.spansIn(token).map(([start, end]): Span => [index + start, index + end]),
      ),
      ...this.base64In(text),
    ];
    return joined(spans, 0).map(([start, end]) => placed('random', text, start, end - start));
  }

  private isUuid(uuid: string): boolean {
    return this.isSpelled(uuid.slice(0, 8)) || this.isSpelled(uuid.slice(-8));
  }

  private isSpelled(word: string): boolean {
    const lower = word.toLowerCase();
    if (word.length >= GRAM && ![word, lower].some((one) => this.grams.has(one.slice(0, GRAM)))) return false;
    return this.spellings.some((spelling) => {
      const { text } = spelling;
      return word.length >= lengthFor(ODDS.wholeWord, spelling) && (text.includes(word) || text.includes(lower));
    });
  }

  private isWord(word: string): boolean {
    if (word.length < 4) return false;
    if (this.isSpelled(word)) return true;
    if (!/^[\da-z]{6,14}$/.test(word) || !/[a-z]/.test(word)) return false;
    const bases = /^[\da-f]+$/.test(word) ? [16, 36] : [36];
    return bases.some((base) => this.isScaled(Number.parseInt(word, base), 1, () => ODDS.otherScale));
  }

  private isNumber(written: string, name: string): boolean {
    if (this.fractions.length === 0) return false;
    if (RANDOM_NAME.test(name) && written.length > 4) return true;
    const unit = 10 ** -(written.split('.')[1]?.length ?? 0);
    const usualOdds = RANDOM_NAME.test(name)
      ? ODDS.randomName
      : LIKELY_NAME.test(name)
        ? ODDS.likelyName
        : ODDS.usualScale;
    const oddsOf = ({ isUsual }: Scale) => (isUsual ? usualOdds : ODDS.otherScale);
    return this.isScaled(Number(written), unit, oddsOf);
  }

  /** Tells whether a number is a draw times some round number, to within the `unit` of its last digit. */
  private isScaled(number: number, unit: number, oddsOf: (scale: Scale) => number): boolean {
    const tolerance = Math.max(ROUNDING * unit, number * 1e-15);
    return this.scales.some((scale) => {
      const { from, size } = scale;
      const isInRange = number >= from && number <= from + size + tolerance && number * 1e4 >= size;
      if (!isInRange || size < 2 * tolerance * this.fractions.length * oddsOf(scale)) return false;
      return hasBetween(this.fractions, (number - from - tolerance) / size, (number - from + tolerance) / size);
    });
  }

  private spansIn(token: string): Span[] {
    const isOfBytes = ({ bits, values }: Readings['arrays'][number]) =>
      bits === 8 && values.length === token.length && (mirrors(token, values) || mirrors(token, values.toReversed()));
    if (token.length >= MIN_TOKEN_OF_BYTES && this.readings.arrays.some(isOfBytes)) return [[0, token.length]];
    const cases = [...new Set([token, token.toLowerCase()])].filter((one) =>
      gramsOf(one).some((gram) => this.grams.has(gram)),
    );
    const spans = cases.flatMap((one) => this.spellings.flatMap((spelling) => stretchesIn(one, spelling)));
    return joined(spans, MAX_GAP);
  }

  /** Plain Base64 has signs that part tokens, and that a query or a form escapes. */
  private base64In(text: string): Span[] {
    const long = this.readings.arrays.filter(({ values }) => values.length >= 6);
    return long.flatMap(({ values }) => {
      const plain = Buffer.from(values).toString('base64');
      const escaped = encodeURIComponent(plain);
      const forms = [
        plain,
        escaped,
        escaped.replaceAll('%2F', '/').replaceAll('%3D', '='),
        plain.replaceAll('+', '%20'),
      ];
      return forms.flatMap((form) => placesOf(text, form).map((at): Span => [at, at + form.length]));
    });
  }
}
