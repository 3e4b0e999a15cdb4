// Finds signs of personal data in a text. An office's own address or number is none, so most signs need a label.
import type { PersonalSign } from '../../../shared/api/publishing.ts';

const AROUND = 50;
const OPENING = 400;
const MIN_CV_SECTIONS = 2;

/** A date or a row of years is no telephone number. */
const NUMBER = String.raw`(?!(?:19|20)\d\d[ ./-]|\d\d?[./-]\d\d?[./-](?:19|20)\d\d)\+?\(?\d(?:[ .()/-]{0,2}\d){6,14}`;
const PHONE = String.raw`(?:tel(?:ephone|efon|éphone|éfono)?|phone|ph|number|no|nr)`;
const PRIVATE = '(?:home|private|personal|residence|privat|domicile|particular|thuis)';
const MOBILE = '(?:mobile?|mob|cell(?:ular|phone)?|handy|portable|móvil|celular|cellulare|whatsapp)';
const STREET = String.raw`\d{1,5}[a-z]? (?:[\p{L}.']+ ){1,3}(?:street|st|road|rd|avenue|ave|lane|ln|drive|dr|close|court|way|place|terrace|boulevard|blvd)\b`;
const BIRTH_DATE = String.raw`(?:\d{1,4}[./-]\d{1,2}[./-]\d{2,4}|\d{1,2}\.? \p{L}+ \d{4}|\p{L}+ \d{1,2},? \d{4})`;
const ID_LABEL =
  '(?:social security|ssn|passport|national (?:id|insurance)|identity card|driver.?s licen[cs]e|student id|personalausweis|reisepass|steuer-?id|sécurité sociale|dni|nie|codice fiscale|bsn|personnummer|cpf)';

const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'iu');

const PATTERNS: [PersonalSign['kind'], RegExp][] = [
  [
    'address',
    anyOf(
      String.raw`\b(?:(?:home|residential|permanent) address|privat(?:anschrift|adresse)|wohn(?:anschrift|adresse)|adresse (?:personnelle|privée)|domicilio particular)\s*:?\s*(?:\d{1,5}[a-z]?,? \p{L}{2}|(?:[\p{L}.'-]+ ){1,4}\d{1,4}[a-z]?[,\n])`,
      String.raw`\b(?:(?:lives?|living|resides?|residing) at|home:|residence:) ${STREET}`,
    ),
  ],
  [
    'telephone',
    anyOf(
      String.raw`\b(?:${PRIVATE}|${MOBILE})\)?(?:[ -]?${PHONE}){0,2}\.?\s?:?\s{0,3}${NUMBER}`,
      String.raw`\d{2} ?\((?:h|${PRIVATE}|${MOBILE})\)`,
    ),
  ],
  [
    'identity',
    anyOf(
      String.raw`\b(?<!-)(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}\b(?!-)`,
      String.raw`\b${ID_LABEL}(?: ?(?:number|nummer|no|nr|#))?\.?\s?:?\s{0,3}[a-z]{0,6} ?\d(?:[ .-]?[a-z]?\d){4,}`,
      String.raw`\b(?:date of birth|birth ?date|dob|geburtsdatum|date de naissance|fecha de nacimiento)\s?:?\s{0,3}${BIRTH_DATE}`,
    ),
  ],
];

const CV_NAME = /curriculum[ _-]vit(?:ae|æ)|lebenslauf|résumé|(?<![a-z])(?:cv|resume|vita)(?![a-z])/i;
const CV_TITLE = /^\s*(?:curriculum vit(?:ae|æ)|lebenslauf)\b/im;
const CV_SECTIONS =
  /\b(?:education|employment|experience|appointments|qualifications|publications|skills|awards|references|ausbildung|berufserfahrung|kenntnisse|formation|expérience|compétences|formación|experiencia)\b/gi;

function excerpt(text: string, start: number, end: number): string {
  return text
    .slice(Math.max(0, start - AROUND), end + AROUND)
    .replace(/\s+/g, ' ')
    .trim()
    .toWellFormed();
}

/** A page that only links to a CV, or gives advice on one, has its name and too few of its sections. */
function isCv(name: string, text: string): boolean {
  const isTitled = CV_TITLE.test(text.slice(0, OPENING));
  if (!isTitled && !CV_NAME.test(name)) return false;
  const sections = new Set(text.match(CV_SECTIONS)?.map((word) => word.toLowerCase()));
  return sections.size >= (isTitled ? 1 : MIN_CV_SECTIONS) && /\b(?:19|20)\d\d\b/.test(text);
}

/** `name` holds the title and the file's name. Each kind is reported once. */
export function signsIn(name: string, text: string): PersonalSign[] {
  const signs: PersonalSign[] = isCv(name, text) ? [{ kind: 'cv', excerpt: excerpt(text, 0, AROUND) }] : [];
  for (const [kind, pattern] of PATTERNS) {
    const found = pattern.exec(text);
    if (found) signs.push({ kind, excerpt: excerpt(text, found.index, found.index + found[0].length) });
  }
  return signs;
}
