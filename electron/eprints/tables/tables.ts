import type { Cache } from '../../archive/cache/cache.ts';
import { Candidates } from './candidates.ts';
import { EprintFiles } from './files.ts';
import { Works } from './works.ts';

export interface EprintTables {
  candidates: Candidates;
  files: EprintFiles;
  works: Works;
}

/** The three are opened together, since their queries join each other's tables. */
export function eprintTables(cache: Cache): EprintTables {
  return { candidates: cache.table(Candidates), files: cache.table(EprintFiles), works: cache.table(Works) };
}
