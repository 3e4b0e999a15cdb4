// A search reads its two indexes through these. SQLite is one source, and the files of a published site another.
import type { SearchIndex } from './tables/search-index.ts';
import type { TextIndex } from './tables/text-index.ts';

export type RecordLookup = Pick<SearchIndex, 'matching' | 'termsBeginning' | 'changedAfter' | 'numbersByTitle'>;
export type TextLookup = Pick<TextIndex, 'lastId' | 'matching' | 'scores' | 'termsBeginning'>;
