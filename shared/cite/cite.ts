// Cites one version of an address. A visitor's page runs this too, so it imports no library.
import { oneLine } from '../text.ts';
import { toTimestamp } from '../url/timestamp.ts';
import { authorOf } from './authors.ts';
import { bibtexEntry } from './bibtex.ts';
import type { ArchivedCopy } from './citation.ts';
import { apa, chicago, mla } from './prose.ts';
import { risEntry } from './ris.ts';

export interface CitedVersion extends ArchivedCopy {
  title: string;
  creators: string[];
  /** These creators are known to be no people. Any other is judged by its name. */
  organizations?: string[];
  /** The work was published in this year, if that is known. */
  year?: string;
}

export type CitationStyle = 'chicago' | 'apa' | 'mla' | 'ris' | 'bibtex';

/** A style that reference managers import has the extension of its files, with the dot. */
export const CITATION_STYLES: Record<CitationStyle, { label: string; extension?: string }> = {
  chicago: { label: 'Chicago' },
  apa: { label: 'APA' },
  mla: { label: 'MLA' },
  ris: { label: 'RIS', extension: '.ris' },
  bibtex: { label: 'BibTeX', extension: '.bib' },
};

const WRITERS = { chicago, apa, mla, ris: risEntry, bibtex: bibtexEntry };

/** Puts each value of a copy on one line, as every style needs. */
export function tidyCopy({
  url,
  time,
  archivedUrl,
  collection,
  archive,
  institution,
  mime,
}: ArchivedCopy): ArchivedCopy {
  const [address, link] = [url, archivedUrl].map((one) => one?.replace(/[\s\p{Cc}]/gu, encodeURIComponent));
  return {
    url: address ?? url,
    time,
    archivedUrl: link,
    collection: collection && oneLine(collection),
    archive: oneLine(archive),
    institution: institution && oneLine(institution),
    mime,
  };
}

export function citeVersion(version: CitedVersion, style: CitationStyle): string {
  const { creators, organizations = [], collection, archive, institution } = version;
  const bodies = new Set([...organizations, collection, archive, institution]);
  const copy = tidyCopy(version);
  return WRITERS[style]({
    id: toTimestamp(version.time),
    title: oneLine(version.title) || copy.url,
    authors: creators.filter(oneLine).map((name) => authorOf(name, bodies.has(name) ? false : undefined)),
    year: version.year && oneLine(version.year),
    keywords: [],
    urls: [copy.url],
    copy,
  });
}
