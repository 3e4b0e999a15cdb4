// Reads the journal's erasures, and tells which addresses they cover.
import { type AddressTarget, type Erasure, erasureNote } from '../../shared/api/erasure.ts';
import { nearKey } from '../../shared/url/near-key.ts';
import type { Journal } from './journal/journal.ts';

export const ERASURE = 'erasure';

/** Crawlers store what they derive from a page under addresses such as `urn:text:URL` and `screenshot:URL`. */
const DERIVED_PREFIX = /^(?!https?:)(?:[a-z-]+:){1,2}(?=https?:\/\/)/i;

/** Returns the web address that a record is about, or else its own address. */
export function subjectOf(url: string): string {
  return url.replace(DERIVED_PREFIX, '');
}

/** Returns a key that an address shares with its twins. */
export function comparable(url: string): string {
  return /^https?:/.test(url) && URL.canParse(url) ? nearKey(url) : url;
}

/** Returns a test for an address and its twins. A prefix ends at a boundary: `/ann` covers `/ann/cv`, not `/anna`. */
export function addressMatcher(target: Pick<AddressTarget, 'url' | 'isPrefix'>): (url: string) => boolean {
  const wanted = comparable(target.url);
  const boundaries = wanted.includes('?') ? ['&'] : wanted.endsWith('/') ? [''] : ['/', '?'];
  const prefixes = target.isPrefix ? boundaries.map((boundary) => wanted + boundary) : [];
  return (url) => {
    const key = comparable(subjectOf(url));
    return key === wanted || prefixes.some((prefix) => key.startsWith(prefix));
  };
}

/** Returns the erasures, the latest first. */
export function listErasures(journal: Journal): Erasure[] {
  const erasures = journal.entries.withKeyPrefix(ERASURE, '').flatMap((entry) => {
    const note = journal.read(entry, erasureNote);
    return note ? { ...note, id: entry.key, at: Date.parse(entry.at), author: entry.author } : [];
  });
  return erasures.reverse();
}

/** An address or folder was erased at the time `at`. */
export interface ErasedAddress extends AddressTarget {
  id: string;
  at: number;
  covers(url: string): boolean;
}

/** Returns the addresses and folders that were erased, so that later captures of them can be closed. */
export function erasedAddresses(journal: Journal): ErasedAddress[] {
  return listErasures(journal).flatMap(({ id, at, target }) =>
    'url' in target ? { ...target, id, at, covers: addressMatcher(target) } : [],
  );
}
