// Gives the searcher the segments of a published site. An answer is whole only once no table lacks a block for it.
import type { RecordLookup, TextLookup } from '../../../search/indexes.ts';
import {
  fromSteps,
  OWN_TEXT,
  type Postings,
  SEGMENT_KEYS,
  type SegmentHead,
  type SegmentListing,
  splitTerm,
} from '../site-format.ts';
import { endOfPrefix, type Table } from './data-files.ts';

export type Segment = Table<SegmentHead>;

/** These are the constants of BM25, as SQLite has them. */
const [SATURATION, LENGTH_WEIGHT] = [1.2, 0.75];

interface Run {
  field: string;
  words: string[];
  isPrefix: boolean;
}

/** A single word tells the piece in which it first stands, and a longer run its position. */
export interface Uses {
  count: number;
  piece?: number;
  position?: number;
}

/** Reads what `anyOf` writes. */
function runsIn(expression: string, kind: string): Run[] {
  return Array.from(expression.matchAll(/"([^"]*)"(\*?)/g), ([, terms = '', star]) => {
    const parts = terms.split(' ').map(splitTerm);
    return { field: kind + (parts[0]?.prefix ?? ''), words: parts.map(({ word }) => word), isPrefix: star === '*' };
  });
}

function usesOfWord(segment: Segment, field: string, word: string, isPrefix: boolean): Map<number, Uses> {
  const key = SEGMENT_KEYS.postings(word);
  const found = new Map<number, Uses>();
  for (const [, { [field]: list = [] }] of segment.between<Postings>(key, isPrefix ? endOfPrefix(key) : key)) {
    for (let [at, id] = [1, 0]; at < list.length; ) {
      id += list[at++] ?? 0;
      const [count = 1, piece = 0] = field === OWN_TEXT ? [list[at++], list[at++]] : [];
      const before = found.get(id);
      found.set(id, { count: count + (before?.count ?? 0), piece: Math.min(piece, before?.piece ?? piece) });
    }
  }
  return found;
}

function isCommon(segment: Segment, field: string, word = ''): boolean {
  return segment.get<Postings>(SEGMENT_KEYS.postings(word))?.[field]?.[0] === 1;
}

function positionLists(segment: Segment, { field, words, isPrefix }: Run, index: number): number[][] {
  const [word = '', next] = words.slice(index);
  const key = SEGMENT_KEYS.positions(field, word, isCommon(segment, field, word) ? next : '');
  const first = next === undefined && isPrefix ? key.trimEnd() : key;
  const isOpenEnded = next === undefined || (isPrefix && index === words.length - 2);
  return segment.between<number[]>(first, isOpenEnded ? endOfPrefix(first) : first).map(([, list]) => list);
}

/** Returns, for each of the documents, where a run would begin if its word at `index` stood as it does. */
function startsBy(lists: number[][], index: number, documents: Set<number>) {
  const starts = new Map(Array.from(documents, (id) => [id, new Set<number>()]));
  for (const list of lists) {
    for (let [at, id] = [0, 0]; at < list.length; ) {
      id += list[at++] ?? 0;
      const end = at + 1 + (list[at++] ?? 0);
      for (let position = 0; at < end; ) {
        position += list[at++] ?? 0;
        starts.get(id)?.add(position - index);
      }
    }
  }
  return starts;
}

export function usesOfRun(segment: Segment, run: Run): Map<number, Uses> {
  const { field, words, isPrefix } = run;
  const each = words.map((word, at) => usesOfWord(segment, field, word, isPrefix && at === words.length - 1));
  if (each[0] && each.length === 1) return each[0];
  const documents = new Set([...(each[0]?.keys() ?? [])].filter((id) => each.every((uses) => uses.has(id))));
  const found = new Map<number, Uses>();
  if (documents.size === 0) return found;
  // A common word's positions say which word follows.
  const needed = isCommon(segment, field, words.at(-2)) ? words.slice(0, -1) : words;
  const [first, ...others] = needed.map((_, at) => startsBy(positionLists(segment, run, at), at, documents));
  for (const [id, starts] of first ?? []) {
    const fitting = [...starts].filter((start) => others.every((other) => other.get(id)?.has(start)));
    if (fitting.length > 0)
      found.set(id, { count: fitting.length, position: fitting.reduce((one, other) => Math.min(one, other)) });
  }
  return found;
}

function lookupOf(segments: Segment[], kind: string) {
  const usesOf = (run: Run) => new Map(segments.flatMap((segment) => [...usesOfRun(segment, run)]));
  return {
    usesOf,
    matching: (expression: string) => [...new Set(runsIn(expression, kind).flatMap((run) => [...usesOf(run).keys()]))],
    termsBeginning(start: string): string[] {
      const key = SEGMENT_KEYS.postings(start);
      const rows = segments.flatMap((segment) => segment.between<Postings>(key, endOfPrefix(key)));
      return [...new Set(rows.filter(([, fields]) => fields[kind]).map(([one]) => start + one.slice(key.length)))];
    },
  };
}

export function recordLookup(segments: Segment[], listings: SegmentListing[]): RecordLookup {
  const changedAfter = (revision: number) =>
    (revision > 0 ? [] : listings).map((listing) => {
      const whole = {
        ...listing,
        times: listing.times.map((time) => time * 1000),
        captures: [],
        closed: [],
        closedUntil: 0,
      };
      return { number: listing.number, revision: 1, listing: JSON.stringify(whole) };
    });
  // Visitors are not offered the order by title.
  return { ...lookupOf(segments, 'r'), changedAfter, numbersByTitle: () => [] };
}

export function textLookup(segments: Segment[]): TextLookup {
  const lookup = lookupOf(segments, 't');
  const sizes = new Map(
    segments.flatMap(({ head: { extra } }) => fromSteps(extra.texts).map((id, at) => [id, extra.sizes[at] ?? 0])),
  );
  const meanSize = [...sizes.values()].reduce((sum, size) => sum + size, 0) / sizes.size;
  function scores(expression: string): Map<number, number> {
    const all = new Map<number, number>();
    for (const uses of runsIn(expression, 't').map(lookup.usesOf)) {
      const rarity = Math.max(1e-6, Math.log((sizes.size - uses.size + 0.5) / (uses.size + 0.5)));
      for (const [id, { count }] of uses) {
        const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * (sizes.get(id) ?? 0)) / meanSize;
        all.set(id, (all.get(id) ?? 0) + (rarity * count * (SATURATION + 1)) / (count + SATURATION * length));
      }
    }
    return all;
  }
  return { ...lookup, scores, lastId: [...sizes.keys()].reduce((last, id) => Math.max(last, id), 0) };
}
