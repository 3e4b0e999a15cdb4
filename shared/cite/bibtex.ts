import { isoDay } from '../url/timestamp.ts';
import type { Author } from './authors.ts';
import { type Citation, noteOn } from './citation.ts';

/** BibTeX counts braces even after a backslash, so those get commands too. */
const COMMANDS: Record<string, string> = {
  '\\': 'textbackslash',
  '{': 'textbraceleft',
  '}': 'textbraceright',
  '~': 'textasciitilde',
  '^': 'textasciicircum',
  '<': 'textless',
  '>': 'textgreater',
};

function escaped(text: string): string {
  return text.replace(/[\\{}~^<>&%$#_]/g, (sign) => (COMMANDS[sign] ? `\\${COMMANDS[sign]}{}` : `\\${sign}`));
}

/** Escapes a field that styles print verbatim. */
function verbatim(text: string): string {
  return text.replace(/[\\{}]/g, encodeURIComponent);
}

function nameOf({ family, given, suffix }: Author): string {
  const guarded = (part: string) => (/,|\band\b/i.test(part) ? `{${escaped(part)}}` : escaped(part));
  return given ? [family, suffix, given].filter(Boolean).map(guarded).join(', ') : `{${escaped(family)}}`;
}

/** Builds the citation key. It is unique, and stays the same between exports. */
function keyOf({ id, authors, title, year = '' }: Citation): string {
  const word = (authors[0]?.family ?? title).normalize('NFKD').replace(/[^a-z]/gi, '');
  return `${word.toLowerCase().slice(0, 20)}${year.replace(/\D/g, '')}-${id.slice(-10)}`;
}

export function bibtexEntry(citation: Citation): string {
  const { title, authors, year, abstract, doi, arxiv, keywords, urls, copy } = citation;
  const url = copy?.archivedUrl ?? urls[0];
  const fields = {
    author: authors.map(nameOf).join(' and '),
    // The second pair of braces keeps the capitals as they were printed.
    title: title && `{${escaped(title)}}`,
    year: year && escaped(year),
    doi: doi && verbatim(doi),
    eprint: arxiv && verbatim(arxiv),
    archiveprefix: arxiv && 'arXiv',
    url: url && verbatim(url),
    originalurl: copy?.archivedUrl && verbatim(copy.url),
    urldate: copy && isoDay(copy.time),
    note: copy && escaped(noteOn(copy)),
    keywords: escaped(keywords.join(', ')),
    abstract: abstract && escaped(abstract),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}},\n` : []));
  return `@misc{${keyOf(citation)},\n${lines.join('')}}\n\n`;
}
