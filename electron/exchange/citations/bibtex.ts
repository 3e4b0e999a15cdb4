import type { Citation } from './citation.ts';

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

function nameOf({ family, given, suffix }: Citation['authors'][number]): string {
  const guarded = (part: string) => (/,|\band\b/i.test(part) ? `{${escaped(part)}}` : escaped(part));
  return given ? [family, suffix, given].filter(Boolean).map(guarded).join(', ') : `{${escaped(family)}}`;
}

/** Builds the citation key. The end of the record's ID makes it unique and stable between exports. */
function keyOf({ id, authors, title, year = '' }: Citation): string {
  const word = (authors[0]?.family ?? title).normalize('NFKD').replace(/[^a-z]/gi, '');
  return `${word.toLowerCase().slice(0, 20)}${year}-${id.slice(-10)}`;
}

export function bibtexEntry(citation: Citation): string {
  const { title, authors, year, abstract, doi, arxiv, keywords, urls, accessed } = citation;
  const fields = {
    author: authors.map(nameOf).join(' and '),
    // The second pair of braces keeps the capitals as they were printed.
    title: title && `{${escaped(title)}}`,
    year,
    doi: doi && verbatim(doi),
    eprint: arxiv && verbatim(arxiv),
    archiveprefix: arxiv && 'arXiv',
    url: urls[0] && verbatim(urls[0]),
    urldate: accessed,
    keywords: escaped(keywords.join(', ')),
    abstract: abstract && escaped(abstract),
  };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `  ${name} = {${value}},\n` : []));
  return `@misc{${keyOf(citation)},\n${lines.join('')}}\n\n`;
}
