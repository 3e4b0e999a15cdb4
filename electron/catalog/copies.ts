// Tells whether an object is a copy of another: a canonical twin, a view for printing, replying or comparing, or the
// same paper in another format. The address or the page itself must suggest it, and the text must bear it out.
import type { VersionText } from '../search/terms.ts';
import { wordsOf } from '../search/words.ts';
import { keyOf } from './identity.ts';
import type { CatalogRecord, RecordPlace, Records } from './tables/records.ts';

const OTHER_FORMAT = /\.(?:e?ps|dvi|docx?|odt|rtf)(?:\.gz|\.z)?$/i;
const MAY_BE_A_VIEW =
  /\?|print|(?<![a-z])(?:amp|embed|mobile|reply|diff|revisions?)(?![a-z])|\/(?:index|default)\.\w+$/i;
/** A comparison of revisions is linked from a page's history, and that from the page. */
const MAX_LINKS_FROM_ORIGINAL = 2;
const COMPARED_CHARACTERS = 20_000;
const PROBES = { count: 20, letters: 20 };
/** A copy has most of the original, and may add as much again and more. */
const MIN_SHARE = { ofOriginal: 0.7, ofCopy: 0.3 };

/** Returns the key of the object that a version itself points to as its original. */
export function namedOriginal(url: string, canonical: string | undefined): string | undefined {
  if (!url.startsWith('http') || url.includes('#')) return undefined;
  const named = canonical ? URL.parse(canonical, url)?.href : url.replace(OTHER_FORMAT, '.pdf');
  return named && named !== url && keyOf(named) !== keyOf(url) ? keyOf(named) : undefined;
}

function lettersOf(text: string, length: number): string {
  return wordsOf(text.slice(0, length)).join('');
}

/** Estimates what share of one text is in another, from passages at even steps. */
function shareIn(part: string, whole: string): number {
  const letters = lettersOf(part, COMPARED_CHARACTERS);
  const others = lettersOf(whole, 3 * COMPARED_CHARACTERS);
  const step = (letters.length - PROBES.letters) / PROBES.count;
  if (step < 1) return 0;
  const probes = Array.from({ length: PROBES.count }, (_, at) => letters.slice(at * step, at * step + PROBES.letters));
  return probes.filter((probe) => others.includes(probe)).length / PROBES.count;
}

function haveSameName(one: VersionText, other: VersionText): boolean {
  const [words, others] = [wordsOf(one.title), wordsOf(other.title)];
  const isWithin = (some: string[], all: string[]) => some.every((word) => all.includes(word));
  return isWithin(words, others) || isWithin(others, words);
}

export function isCopy(copy: VersionText, original: VersionText, isPage: boolean): boolean {
  if (isPage && !haveSameName(copy, original)) return false;
  return shareIn(original.own, copy.own) >= MIN_SHARE.ofOriginal && shareIn(copy.own, original.own) >= MIN_SHARE.ofCopy;
}

/** A view's address is longer than its page's, and has the words that name that page. */
function extendsAddress(view: string, page: string): boolean {
  const [path = '', query = ''] = page.split('?');
  const name =
    path
      .split('/')
      .findLast(Boolean)
      ?.replace(/\.\w{2,5}$/, '') ?? '';
  const values = [...new URLSearchParams(query).values()];
  const has = new Set(wordsOf([...new URLSearchParams(view)].flat().join(' ')));
  return view.length > page.length && wordsOf(values.join(' ') || name).every((word) => has.has(word));
}

/** Returns the records that this one may be a copy of. */
export function possibleOriginals(records: Records, record: CatalogRecord, named: string | null): RecordPlace[] {
  if (record.kind === 'site') return [];
  const possible = [named ? records.placeByKey(named) : undefined];
  let key = record.kind === 'page' && MAY_BE_A_VIEW.test(record.key) ? record.viaKey : null;
  for (let step = 0; key && step < MAX_LINKS_FROM_ORIGINAL; step++) {
    const page = records.placeByKey(key);
    if (page && extendsAddress(record.key, page.key)) possible.push(page);
    key = page?.viaKey ?? null;
  }
  return possible.filter((one) => one !== undefined);
}
