const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const MONTH =
  /\b(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b/;
const WEEKDAY = /\b(?:mon|tues?|wed(?:nes)?|thu(?:rs)?|fri|sat(?:ur)?|sun)(?:day)?\b/;
const TIME = /(?:\bat )?\d\d?:\d\d(?::\d\d)?(?: ?[ap]m)?(?: (?:utc?|[a-z]{1,3}t)\b)?(?: ?[+-]\d\d:?\d\d)?/;

type Parts = (string | number | undefined)[];

function inWords(text: string): Parts | undefined {
  const month = MONTH.exec(text)?.[0];
  const rest = text.replace(TIME, ' ').replace(WEEKDAY, ' ').replace(MONTH, ' ');
  const numbers = rest.replace(/(?<=\d)(?:st|nd|rd|th)\b|\bof\b/g, '').match(/[^\s,./-]+/g) ?? [];
  const year = numbers.find((number) => /^\d{4}$/.test(number));
  const day = numbers.find((number) => /^\d\d?$/.test(number));
  if (!month || !year || numbers.length > (day ? 2 : 1)) return undefined;
  return [year, MONTHS.indexOf(month.slice(0, 3)) + 1, day];
}

function partsOf(text: string): Parts | undefined {
  const yearFirst =
    /^(\d{4})[-/:.](\d\d?)(?:[-/:.](\d\d?)(?:[t :]\d.*|z|[+-]\d\d:\d\d)?)?$/.exec(text) ??
    /^d:(\d{4})(\d\d)?(\d\d)?/.exec(text) ??
    /^(\d{4})(\d\d)(\d\d)(?:t?\d{4,6}(?:[z+-].*)?)?$/.exec(text);
  if (yearFirst) return yearFirst.slice(1);
  const [, first, second, year] = /^(\d\d?)[-/.](\d\d?)[-/.](\d{4})(?:,? \d\d?:.*)?$/.exec(text)?.map(Number) ?? [];
  if (!first || !second) return inWords(text);
  if (first > 12) return [year, second, first];
  return second > 12 || first === second ? [year, first, second] : undefined;
}

/**
 * Returns a date as YYYY-MM-DD, or as much of that as is given. An ambiguous one, such as 3/4/2003,
 * stays as it is. The placeholders that programs write for "no date" give undefined.
 */
export function isoDate(text: string): string | undefined {
  if (!/[1-9]/.test(text) || (/^(?:D:)?(?:0\d{3}|160[01]-\d\d-\d\dT)/.test(text) && !/^\d\d\D/.test(text)))
    return undefined;
  const parts = text.length < 60 ? partsOf(text.toLowerCase()) : undefined;
  if (!parts) return text;
  const iso = parts.flatMap((part) => (part === undefined ? [] : String(part).padStart(2, '0'))).join('-');
  const date = new Date(iso);
  return !Number.isNaN(date.getTime()) && date.toISOString().startsWith(iso) ? iso : text;
}
