// Strips from a page's text the part that only repeats its address.
import { numbersIn } from './url-shape.ts';

const LOCALES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl', 'sv', 'da', 'nb', 'fi', 'pl', 'cs', 'ru', 'tr'];
const WRITTEN_DATE = /\d{4}[-/.年]\d\d?(?:[-/.月]\d\d?)?|(?:\d\d?[-/.]){1,2}\d{4}|\b(?:1[89]|2\d)\d\d\b|\d\d?[月日]/g;
const WEEK = 7;

let calendarWords: Set<string> | undefined;

function namesOfMonthsAndDays(): Set<string> {
  const dates = Array.from({ length: 12 }, (_, month) => Date.UTC(2001, month, 15));
  const styles: Intl.DateTimeFormatOptions[] = [
    { month: 'long' },
    { month: 'short' },
    { weekday: 'long' },
    { weekday: 'short' },
  ];
  const formats = LOCALES.flatMap((locale) => styles.map((style) => new Intl.DateTimeFormat(locale, style)));
  return new Set(formats.flatMap((format) => dates.flatMap((date) => wordsOf(format.format(date)))));
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];
}

/** Drops the page's own numbers and their neighbours: "Page 7", "6 ‹ › 8". */
function withoutOwnNumbers(text: string, url: string): string[] {
  const own = numbersIn(url);
  return wordsOf(text).filter((word) => !own.some((number) => Math.abs(Number(word) - number) <= 1));
}

/** Drops a month's grid of days, but not a figure that happens to be small. */
function withoutDayGrid(words: string[]): string[] {
  const kept: string[] = [];
  for (let start = 0, end = 1; start < words.length; start = end++) {
    const follows = (at: number) => {
      const [last, next] = [Number(words[at - 1]), Number(words[at])];
      return next <= 31 && (next === last + 1 || (next === 1 && last >= 28));
    };
    while (end < words.length && follows(end)) end++;
    if (end - start < WEEK) kept.push(...words.slice(start, end));
  }
  return kept;
}

export function withoutDates(text: string, url: string): string[] {
  calendarWords ??= namesOfMonthsAndDays();
  const words = withoutDayGrid(wordsOf(text.replace(WRITTEN_DATE, ' '))).filter((word) => !calendarWords?.has(word));
  return withoutOwnNumbers(words.join(' '), url);
}

export function withoutOwnPath(text: string, url: string): string[] {
  const own = new Set(wordsOf(url));
  return wordsOf(text).filter((word) => !own.has(word) && !/^\d+$/.test(word));
}

export function saysEmpty(text: string): boolean {
  return /\b(?:no|0|keine|aucune?|sin|nessun|geen) (?:more |further |weiteren )?(?:results?|events|items|entries|posts|records|matches|products|articles|ergebnisse|einträge|treffer|résultats?|resultados|risultato|resultaten)|nothing (?:found|here|to show|on|scheduled|planned)|not found/i.test(
    text,
  );
}
