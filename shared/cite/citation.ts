import { isoSeconds } from '../url/timestamp.ts';
import type { Author } from './authors.ts';
import { pwidOf } from './pwid.ts';

/** Tells which version of an address is cited, and who keeps it. */
export interface ArchivedCopy {
  url: string;
  time: number;
  /** Readers find the copy at this address, if the archive can be reached at all. */
  archivedUrl?: string;
  collection?: string;
  archive: string;
  institution?: string;
  /** Without a type, the copy is taken for a web page. */
  mime?: string;
}

/** Holds what any style needs of a work. Every value is one line. */
export interface Citation {
  /** The end of the ID keeps a BibTeX key unique and stable. */
  id: string;
  title: string;
  authors: Author[];
  year?: string;
  abstract?: string;
  doi?: string;
  arxiv?: string;
  keywords: string[];
  /** These are the work's addresses on the live web. */
  urls: string[];
  copy?: ArchivedCopy;
}

/** Names the collection, the archive and its keeper, each once. */
export function holderOf({ collection, archive, institution }: ArchivedCopy): string {
  return [...new Set([collection, archive, institution].filter(Boolean))].join(', ');
}

/** Returns the note in which a reference manager keeps what it has no fields for. */
export function noteOn(copy: ArchivedCopy): string {
  return `Captured from ${copy.url} at ${isoSeconds(copy.time)}. Archived in ${holderOf(copy)}. PWID: ${pwidOf(copy)}`;
}
