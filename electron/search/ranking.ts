// Orders hits in two steps. Where the words stand sorts all of them into tiers, and only the tiers on the wanted page
// are then sorted within, which spares most of them the costly BM25.
import type { Match } from './matches.ts';
import type { Matcher } from './matcher.ts';
import {
  AS_TYPED,
  BEGINS_TITLE,
  IN_HEADING,
  IN_RECORD,
  IN_TEXT,
  IN_TITLE,
  type Indexes,
  type PhraseMatcher,
} from './phrase-matcher.ts';
import { anyOf } from './terms.ts';

const WEIGHTS: [place: number, weight: number][] = [
  [IN_TITLE, 16],
  [IN_HEADING, 6],
  [BEGINS_TITLE, 4],
  [IN_RECORD, 4],
  [AS_TYPED, 3],
  [IN_TEXT, 2],
];
const WEIGHT_OF_PLACES = Array.from({ length: 128 }, (_, places) =>
  WEIGHTS.reduce((sum, [place, weight]) => sum + (places & place ? weight : 0), 0),
);
/** How often a text has a phrase tells little once so many texts have it. */
const MAX_SCORED_TEXTS = 25_000;
const BEHIND_ALL_OTHERS = 1e8;

function scoreTiers(hits: Match[], wanted: PhraseMatcher[], records: number): void {
  for (const hit of hits) hit.score = hit.needsMenus ? -BEHIND_ALL_OTHERS : 0;
  for (const phrase of wanted) {
    // Whole numbers are stored in the hit itself, and make no garbage.
    const rarity = Math.round(10 * Math.log(2 + records / (1 + Math.max(phrase.textCount, phrase.recordCount))));
    for (const hit of hits) hit.score += rarity * (WEIGHT_OF_PLACES[phrase.placesIn(hit.listing, hit.text)] ?? 0);
  }
}

/** Returns the hits of the tiers that reach into a range of places, and how many hits come before those. */
function tiersWithin(hits: Match[], start: number, end: number): { within: Match[]; before: number } {
  const sizes = new Map<number, number>();
  for (const { score } of hits) sizes.set(score, (sizes.get(score) ?? 0) + 1);
  let [before, passed, highest, lowest] = [0, 0, -Infinity, Infinity];
  for (const [score, size] of [...sizes].sort(([one], [other]) => other - one)) {
    if (passed >= end) break;
    passed += size;
    if (passed <= start) before = passed;
    else [highest, lowest] = [Math.max(highest, score), score];
  }
  return { within: hits.filter(({ score }) => score <= highest && score >= lowest), before };
}

/** Returns the share of a hit's title that the query's words make up. */
function titleShareOf({ listing, text }: Match, wanted: PhraseMatcher[]): number {
  let words = 0;
  for (const one of wanted) if (one.placesIn(listing, text) & IN_TITLE) words += one.phrase.words.length;
  return words / Math.max(1, listing.titleWords);
}

export function bestOf(hits: Match[], { wanted }: Matcher, indexes: Indexes, start: number, end: number): Match[] {
  scoreTiers(hits, wanted, indexes.listings.byNumber.length);
  const { within, before } = tiersWithin(hits, start, end);
  const judged = within.map((hit) => ({ hit, share: titleShareOf(hit, wanted), frequency: 0 }));
  const byText = judged.filter(({ share }) => share === 0);
  const runs = wanted.flatMap((phrase) =>
    phrase.textCount > 0 && phrase.textCount <= MAX_SCORED_TEXTS ? phrase.wanted : [],
  );
  if (runs.length > 0 && byText.length > 1) {
    const expression = runs.map(({ words, isPrefix }) => anyOf([words], '', isPrefix)).join(' OR ');
    const scores = indexes.texts.scores(
      expression,
      byText.map(({ hit }) => hit.text),
    );
    for (const one of byText) one.frequency = scores.get(one.hit.text) ?? 0;
  }
  judged.sort(
    (one, other) =>
      other.hit.score - one.hit.score ||
      other.share - one.share ||
      other.frequency - one.frequency ||
      one.hit.listing.remoteness - other.hit.listing.remoteness,
  );
  return judged.slice(start - before, end - before).map(({ hit }) => hit);
}
