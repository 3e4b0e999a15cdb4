// Recognises people's names as a title page prints them.
import { NAME_PARTICLE, NAME_SUFFIX } from '../../../shared/metadata/names.ts';

const NAME_PART = /^(?:[dl]['’])?\p{Lu}[\p{L}\p{M}'’.-]*$/u;
const SMALL_WORD = /^(?:of|for|the|in|on|to|at|an?|with|from|et|is|di|und|en)$/i;
const NO_NAME =
  /\b(?:univ\p{L}*|\p{L}*universit\p{L}*|instit\p{L}*|inst|depart\w*|dept|dipart\w*|facul\p{L}*|school|college|academy|lab|labs|laborato\w+|cent(?:er|re)|research|sciences?|engineering|technolog\w+|technische|mathemati\w+|comput\w+|systems?|software|division|group|team|project|society|foundation|inc|ltd|gmbh|corp\w*|company|clinic|hospital|press|street|road|avenue|ave|box|usa|united|abstract|introduction|contents|version|revised|released?|draft|report|thesis|dissertation|submitted|supervisor|advisor|volume|journal|proceedings|conference|manual|guide|edition|editor|chapter|e-?mail|phone|fax|doctor|master|copyright|january|february|september|october|november|december)(?![\p{L}])/iu;
/** The marks include the letters that TeX's bitmap fonts give for some of them. */
const FOOTNOTE_MARKS = /[\d*∗†‡§¶⋆♯∥✉®Λ{|]+/gu;

function isName(text: string): boolean {
  const parts = text.split(' ').filter((part) => !NAME_SUFFIX.test(part));
  if (parts.length < 2 || parts.length > 5 || NO_NAME.test(text) || !NAME_PART.test(parts[0] ?? '')) return false;
  const fits = (part: string) => NAME_PART.test(part) || NAME_PARTICLE.test(part);
  return parts.every(fits) && !parts.some((part) => SMALL_WORD.test(part) && !/^(?:A|di)$/.test(part));
}

/** Converts words in capitals. Two capitals are kept as initials, unless the whole name is in capitals. */
function inOrdinaryCase(name: string): string {
  const least = name === name.toUpperCase() ? 2 : 3;
  return name.replace(/\p{L}+/gu, (word) => {
    const isUpperCase = word.length >= least && word === word.toUpperCase() && !NAME_SUFFIX.test(word);
    return isUpperCase ? word.charAt(0) + word.slice(1).toLowerCase() : word;
  });
}

/** Splits names that only wide spaces separated. Each is read as a given name, any initials and a family name. */
function splitNames(piece: string): string[] {
  if (piece.split(' ').length < 6) return [piece];
  const names = piece.match(/\S+ (?:(?:\p{Lu}\.|\p{Ll}+) )*\S+/gu) ?? [];
  return names.join(' ') === piece ? names : [piece];
}

/** Returns the names in a line, if it holds nothing but names and footnote marks. */
export function namesIn(line: string): string[] {
  if (line.length > 300 || /\d{4}/.test(line)) return [];
  const pieces = line
    .replace(/^(?:by|von|par|por|authors?:) /i, '')
    .replace(/\([^)]*\)|<[^>]*>|\S+@\S+|,? (?:Senior |Student )?(?:Member|Fellow), IEEE/g, '')
    .replace(/\b(?:Prof|Dr)\. /g, '')
    .replace(/, (?=(?:Jr|Sr)\b)/g, ' ')
    .replace(FOOTNOTE_MARKS, ',')
    .split(/[,;·•&]|(?:^| )(?:and|AND|und|et)(?: |$)/)
    .map((piece) => piece.trim().replace(/ [a-z]$/, ''))
    .filter((piece) => piece.length > 1)
    .flatMap(splitNames);
  return pieces.every(isName) ? pieces.map(inOrdinaryCase) : [];
}
