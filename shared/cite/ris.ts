import { isoDay } from '../url/timestamp.ts';
import type { Author } from './authors.ts';
import { type Citation, holderOf, noteOn } from './citation.ts';

/** Reference managers part a name at its first comma, and turn one without a comma around. So a whole name ends in its only one. */
function nameOf({ family, given, suffix }: Author): string {
  return given ? [family, given, suffix].filter(Boolean).join(', ') : `${family.replace(/ ?, ?/g, ' ').trim()},`;
}

export function risEntry(citation: Citation): string {
  const { id, title, authors, year, abstract, doi, arxiv, keywords, urls, copy } = citation;
  const fields = {
    TY: /html/.test(copy ? (copy.mime ?? 'text/html') : '') ? 'ELEC' : 'GEN',
    ID: id,
    TI: title,
    AU: authors.map(nameOf),
    PY: year,
    AB: abstract,
    DO: doi,
    AN: arxiv && `arXiv:${arxiv}`,
    KW: keywords,
    // A program that keeps only one address keeps the first.
    UR: [copy?.archivedUrl, ...urls],
    Y2: copy && isoDay(copy.time).replaceAll('-', '/'),
    DB: copy && holderOf(copy),
    N1: copy && noteOn(copy),
  };
  const lines = Object.entries(fields).flatMap(([tag, values]) =>
    [values].flat().flatMap((value) => (value ? `${tag}  - ${value}\r\n` : [])),
  );
  return `${lines.join('')}ER  - \r\n\r\n`;
}
