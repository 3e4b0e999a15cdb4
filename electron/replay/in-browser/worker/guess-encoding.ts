// Guesses the encoding of a page that names none, as Chromium does when it captures the page.
import { isomorphicDecode, isomorphicEncode, normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { analyse } from 'chardet';
import { decodeLosslessly, UTF_8, WESTERN } from './encoding.ts';

const SAMPLE_BYTES = 200_000;
/** The less likely of two Latin encodings must be this many points ahead, since a few words fit almost any of them. */
const LATIN_MARGIN = 10;
const LATIN = /^(?:windows-125[0478]|iso-8859-2)$/;

/** These bytes are Central European letters, and in the West signs that never stand within a word. */
const CENTRAL_LETTER = /[a-z\xe0-\xff][\x9a\x9d-\x9f\xb1\xb3\xb6\xb9\xbe\xbf][a-z\xe0-\xff]/;
/** The library's statistics need a few sentences before they give an East Asian encoding this many points. */
const SURE = 50;
/** These match the everyday characters of each East Asian encoding. Each row's would pass for those of a later one. */
const EVERYDAY_CHARACTERS = [
  { encoding: 'shift_jis', pair: /[\x81-\x83\x88-\x98][\x40-\xfc]/g },
  { encoding: 'euc-kr', pair: /[\xa1\xb0-\xc8][\xa1-\xfe]/g },
  { encoding: 'gbk', pair: /[\xa1\xa3\xb0-\xd7][\xa1-\xfe]/g },
  { encoding: 'euc-jp', pair: /[\xa1\xa3-\xa5\xb0-\xcf][\xa1-\xfe]/g },
  { encoding: 'big5', pair: /[\xa1\xa4-\xc6][\x40-\x7e\xa1-\xfe]/g },
];

/** Leaves out the markup, the runs of text that are all ASCII, and rows of one sign, which would drown the rest. */
function sampleOf(bytes: Uint8Array): string {
  const runs = isomorphicDecode(bytes.subarray(0, SAMPLE_BYTES)).split(/[<>"]/);
  return runs
    .filter((run) => /[\x80-\xff]/.test(run))
    .join(' ')
    .replace(/([\x80-\xff])\1{3,}/g, ' ');
}

/** Other scripts write whole words beyond ASCII, and Latin ones a letter here and there. */
function looksLatin(sample: string): boolean {
  const inRuns = sample.match(/[\x80-\xff]{3,}/g)?.join('').length ?? 0;
  return inRuns <= sample.replace(/[\0-\x7f]/g, '').length / 3;
}

function bestByStatistics(sample: string, isLatin: boolean): { encoding: string; points: number } | undefined {
  const isCentral = CENTRAL_LETTER.test(sample);
  const guesses = analyse(isomorphicEncode(sample)).flatMap(({ name, confidence }) => {
    const encoding = normalizeEncoding(name) ?? UTF_8;
    if (encoding.startsWith('utf-') || encoding === 'replacement') return [];
    if ((encoding === WESTERN || LATIN.test(encoding)) !== isLatin) return [];
    const isUnlikely = isLatin && (encoding === WESTERN) === isCentral;
    return [{ encoding, points: confidence - (isUnlikely ? LATIN_MARGIN : 0) }];
  });
  return guesses.filter(({ points }) => points > 0).sort((one, other) => other.points - one.points)[0];
}

export function guessEncoding(bytes: Uint8Array): string {
  // Browsers never guess UTF-8, and the capture fetched the addresses that they read in its place.
  if (decodeLosslessly(bytes, UTF_8) !== undefined) return WESTERN;
  const sample = sampleOf(bytes);
  const isLatin = looksLatin(sample);
  const best = bestByStatistics(sample, isLatin);
  if (isLatin || (best && best.points >= SURE)) return best?.encoding ?? WESTERN;
  const eastAsian = EVERYDAY_CHARACTERS.find(({ pair }) => !/[\x80-\xff]/.test(sample.replace(pair, '')));
  return eastAsian?.encoding ?? best?.encoding ?? WESTERN;
}
