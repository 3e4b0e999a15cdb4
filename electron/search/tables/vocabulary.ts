import { type Database, LAST_CHARACTER } from '../../archive/cache/database.ts';

/** Returns the terms of an index that begin so. Listing a term counts all its uses, so `known` is passed over. */
export function termsIn(db: Database, table: 'recordTerms' | 'textTerms', start: string, known: string): string[] {
  const between = (first: string, last: string) =>
    db
      .all<{ term: string }>(`SELECT term FROM ${table} WHERE term >= ? AND term <= ?`, first, last)
      .map(({ term }) => term);
  if (!known.startsWith(start)) return between(start, start + LAST_CHARACTER);
  const before = known.slice(0, -1) + String.fromCharCode(known.charCodeAt(known.length - 1) - 1) + LAST_CHARACTER;
  return [...between(start, before), ...between(`${known}0`, start + LAST_CHARACTER)];
}
