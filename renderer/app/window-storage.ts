// Stores the window's own data, which belongs to no archive's folder.
import { Dexie, type Table } from 'dexie';
import type { RecordQuery } from '../../shared/api/search.ts';

/** This holds what has been typed into a record and not yet saved. */
export interface RecordDraft {
  archive: string;
  id: string;
  number: number;
  values: Record<string, string[]>;
}

export interface SavedSearch {
  archive: string;
  name: string;
  query: RecordQuery;
}

export const storage = new Dexie('stillweb', { chromeTransactionDurability: 'strict' }) as Dexie & {
  preferences: Table<{ name: string; value: unknown }, string>;
  drafts: Table<RecordDraft, [string, string]>;
  searches: Table<SavedSearch, [string, string]>;
};
storage
  .version(2)
  .stores({ preferences: 'name', drafts: '[archive+id], archive', searches: '[archive+name], archive' });
