// Writes the entry for a bibliography, as plain text. The manuals leave room for a note, which has the PWID.
import { isoSeconds } from '../url/timestamp.ts';
import type { Author } from './authors.ts';
import { type ArchivedCopy, type Citation, holderOf } from './citation.ts';
import { pwidOf } from './pwid.ts';

type OfCopy = Citation & { copy: ArchivedCopy };

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const MLA_MONTHS = 'Jan. Feb. Mar. Apr. May June July Aug. Sept. Oct. Nov. Dec.'.split(' ');
const CHICAGO_AUTHORS = { most: 6, beforeEtAl: 3 };
const MAX_APA_AUTHORS = 20;

const clockOf = (time: number) => `${isoSeconds(time).slice(11, 19)} UTC`;
const sentence = (text: string) => (text === '' || /[.?!]$/.test(text) ? text : `${text}.`);
const joined = (...parts: (string | undefined)[]) => parts.filter(Boolean).join(' ');
const inverted = ({ family, given, suffix }: Author) => [family, given, suffix].filter(Boolean).join(', ');
const direct = ({ family, given, suffix }: Author) => joined(given, family, suffix);

function monthFirst(time: number): string {
  const date = new Date(time);
  return `${MONTHS[date.getUTCMonth()]} ${date.getUTCDate()}, ${date.getUTCFullYear()}, ${clockOf(time)}`;
}

function dayFirst(time: number): string {
  const date = new Date(time);
  return `${date.getUTCDate()} ${MLA_MONTHS[date.getUTCMonth()]} ${date.getUTCFullYear()}, ${clockOf(time)}`;
}

/** Two names take a comma between them only if the first has one of its own. */
function listed(names: string[], conjunction: string): string {
  if (names.length < 2) return names.join('');
  const comma = names.length > 2 || names[0]?.includes(',') ? ',' : '';
  return `${names.slice(0, -1).join(', ')}${comma} ${conjunction} ${names.at(-1)}`;
}

function firstInverted(authors: Author[]): string[] {
  return authors.map((author, at) => (at === 0 ? inverted(author) : direct(author)));
}

function withInitials(author: Author): string {
  const initialsOf = (name: string) => name.split('-').flatMap(([letter]) => (letter ? `${letter}.` : []));
  const names = author.given.split(/ |(?<=\.)(?=\p{L})/u);
  return inverted({ ...author, given: names.map((name) => initialsOf(name).join('-')).join(' ') });
}

export function chicago({ authors, title, year, copy }: OfCopy): string {
  const names = firstInverted(authors);
  const isLong = names.length > CHICAGO_AUTHORS.most;
  const byline = isLong ? `${names.slice(0, CHICAGO_AUTHORS.beforeEtAl).join(', ')}, et al.` : listed(names, 'and');
  return joined(
    sentence(byline),
    `“${sentence(title)}”`,
    year && `${year}.`,
    `${copy.url}.`,
    `Archived ${monthFirst(copy.time)}, in ${sentence(holderOf(copy))}`,
    copy.archivedUrl && `${copy.archivedUrl}.`,
    `PWID: ${pwidOf(copy)}`,
  );
}

export function apa({ authors, title, year = 'n.d.', copy }: OfCopy): string {
  const names = authors.map(withInitials);
  const isLong = names.length > MAX_APA_AUTHORS;
  const byline = isLong
    ? `${names.slice(0, MAX_APA_AUTHORS - 1).join(', ')}, . . . ${names.at(-1)}`
    : listed(names, '&');
  // Without an author, the title takes the first place.
  const opening = byline ? [sentence(byline), `(${year}).`, sentence(title)] : [sentence(title), `(${year}).`];
  return joined(
    ...opening,
    sentence(holderOf(copy)),
    copy.archivedUrl,
    `(Archived ${monthFirst(copy.time)}, from ${copy.url}; PWID: ${pwidOf(copy)})`,
  );
}

export function mla({ authors, title, year, copy }: OfCopy): string {
  const names = firstInverted(authors);
  const container = [holderOf(copy), `archived ${dayFirst(copy.time)}`, copy.archivedUrl].filter(Boolean);
  return joined(
    sentence(names.length > 2 ? `${names[0]}, et al.` : listed(names, 'and')),
    `“${sentence(title)}”`,
    year && `${year},`,
    `${copy.url}.`,
    `${container.join(', ')}.`,
    `PWID: ${pwidOf(copy)}`,
  );
}
