// Normalises words in the same way for indexing and for searching.

/** These scripts are written without spaces. Each letter counts as a word, so a search finds any run of them. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー`;
const UNSPACED_LETTER = new RegExp(`[${UNSPACED}]`, 'gu');
/** A quick test for the blocks of these scripts spares most texts the slower pattern below. */
const MAY_BE_UNSPACED = /[\u0e00-\u11ff\u1780-\u17ff\u2e80-\ud8bf\uf900-\ufaff\uff66-\uffdc]/;
/** Punctuation ends a run of such letters. A blank does not, nor does the dot between the parts of a name. */
const RUN_END = new RegExp(
  String.raw`(?<=[${UNSPACED}][\p{M}ﾞﾟ]?)(?:\s{0,3}(?![・･])\p{P}[\s\p{P}]{0,20}(?=[${UNSPACED}])|\n(?=\p{sc=Han}))`,
  'u',
);
/** No word holds this sign, so it keeps a phrase from running on. */
export const GAP = '§';
/** Matches accents, the vowel points of Hebrew and Arabic, and the marks for where a word may break. */
const IGNORED = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u064b-\u0652]|[\u00ad\u2060]|\u200c|\u200d/g;
const PLAIN: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
  ς: 'σ',
};

/** Matches a word in text that has not been folded. */
export const WRITTEN_WORD = new RegExp(
  String.raw`[${UNSPACED}][\p{M}ﾞﾟ]*|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}\u00ad])+`,
  'gu',
);

function foldRun(run: string): string {
  return run
    .replace(/[™℠]/g, ' ')
    .normalize('NFKD')
    .replace(IGNORED, '')
    .normalize('NFC')
    .toLowerCase()
    .replace(/[ßæœøłđðþıς]/g, (letter) => PLAIN[letter] ?? letter)
    .replace(/[^\p{L}\p{N}\p{M}]+/gu, ' ')
    .replace(UNSPACED_LETTER, ' $& ');
}

/** Leaves ASCII alone, which SQLite's tokenizer splits and puts in lower case by itself. */
export function fold(text: string): string {
  const runs = MAY_BE_UNSPACED.test(text) ? text.split(RUN_END) : [text];
  return runs.map((run) => run.replace(/[^\x01-\x7f]+/g, foldRun)).join(` ${GAP} `);
}

/** Splits folded text as SQLite's tokenizer does. */
export function tokensOf(folded: string): string[] {
  return folded.toLowerCase().match(/[a-z0-9\x80-\uffff]+/g) ?? [];
}

export function wordsOf(text: string): string[] {
  return tokensOf(fold(text));
}
