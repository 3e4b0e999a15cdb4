// Finds the other forms of a word at search time. The index keeps words as they are, so quotes can ask for the exact one.
import type * as Snowball from 'snowball-stemmers';
import { loadStemmers } from './load-stemmers.ts';
import { fold } from './words.ts';

interface Language {
  stemmer: string;
  /** These words are common in the language, and tell it from most others. */
  words: string;
  /** The index drops accents, and these put back the ones by which the stemmer knows an ending. */
  accents?: [RegExp, string][];
}

const LANGUAGES: Record<string, Language> = {
  en: { stemmer: 'english', words: 'the and with that this from which are was' },
  de: { stemmer: 'german', words: 'und die das ist nicht mit von ein eine für auf im zu' },
  fr: {
    stemmer: 'french',
    words: 'les et est une dans pour qui sur avec au aux',
    accents: [
      [/e(es?)$/, 'é$1'],
      [/ite(s?)$/, 'ité$1'],
      [/ere(s?)$/, 'ère$1'],
    ],
  },
  es: { stemmer: 'spanish', words: 'el los las y es por como más pero', accents: [[/([cs]i)on$/, '$1ón']] },
  it: { stemmer: 'italian', words: 'di che per della delle gli sono nel è', accents: [[/ita$/, 'ità']] },
  pt: {
    stemmer: 'portuguese',
    words: 'não uma com os em são ao dos pelo',
    accents: [
      [/cao$/, 'ção'],
      [/coes$/, 'ções'],
    ],
  },
  nl: { stemmer: 'dutch', words: 'het een van niet zijn voor ook wordt naar' },
  sv: { stemmer: 'swedish', words: 'och att är för inte ett från' },
  da: { stemmer: 'danish', words: 'og af ikke på til blev efter' },
  no: { stemmer: 'norwegian', words: 'og av ikke på til ble etter' },
  fi: { stemmer: 'finnish', words: 'että ovat myös mutta sekä kanssa oli' },
  ru: { stemmer: 'russian', words: 'и в не на что с по это как', accents: [[/([аеиоуыэюя])и/g, '$1й']] },
};
const ALIASES: Record<string, string> = { nb: 'no', nn: 'no' };
const USUAL = 'en';
const SAMPLE = 600;
const MIN_TELLING_WORDS = 4;
const MIN_STEM = 3;

const CODES_BY_WORD = new Map<string, string[]>();
for (const [code, { words }] of Object.entries(LANGUAGES))
  for (const word of words.split(' ')) CODES_BY_WORD.set(word, [...(CODES_BY_WORD.get(word) ?? []), code]);

/** Returns the language whose stemmer suits a text. Its words count first, since templates often declare a wrong one. */
export function languageOf(text: string, declared = ''): string {
  const counts = new Map<string, number>();
  for (const word of text.slice(0, SAMPLE).toLowerCase().split(/\s/))
    for (const code of CODES_BY_WORD.get(word) ?? []) counts.set(code, (counts.get(code) ?? 0) + 1);
  const [guess, count] = [...counts].sort((one, other) => other[1] - one[1])[0] ?? [USUAL, 0];
  const [tag = ''] = declared.toLowerCase().split(/[-_]/);
  const code = ALIASES[tag] ?? tag;
  if (count >= MIN_TELLING_WORDS && count > (counts.get(code) ?? 0)) return guess;
  return Object.hasOwn(LANGUAGES, code) ? code : USUAL;
}

const stemmers = new Map<string, Snowball.Stemmer>();

function stemOf(word: string, code: string): string {
  const { stemmer: name = '', accents = [] } = LANGUAGES[code] ?? {};
  let stemmer = stemmers.get(code);
  if (!stemmer) {
    stemmer = loadStemmers().newStemmer(name);
    stemmers.set(code, stemmer);
  }
  return fold(stemmer.stem(accents.reduce((spelled, [plain, accented]) => spelled.replace(plain, accented), word)));
}

/** Returns the other words with the same stem, among those that `beginningWith` finds in the index. */
export function formsOf(word: string, language: string, beginningWith: (start: string) => string[]): string[] {
  if (!/^(?:[a-z]{3,40}|[а-я]{3,40})$/.test(word)) return [];
  const stem = stemOf(word, language);
  if (stem.length < MIN_STEM) return [];
  // A stemmer may have changed or added the last letter: “study” gives “studi”, and “hoping” gives “hope”.
  const start = stem.length > MIN_STEM ? stem.replace(/[eil]$/, '') : stem;
  return beginningWith(start).filter((other) => other !== word && stemOf(other, language) === stem);
}
