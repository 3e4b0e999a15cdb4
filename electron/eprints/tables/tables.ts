import type { Cache } from '../../archive/cache/cache.ts';
import { Candidates } from './candidates.ts';
import { EprintFiles } from './files.ts';
import { Works } from './works.ts';

export interface EprintTables {
  candidates: Candidates;
  files: EprintFiles;
  works: Works;
}

/** Opens the three tables together, since their queries join each other. */
export function eprintTables(cache: Cache): EprintTables {
  return { candidates: cache.table(Candidates), files: cache.table(EprintFiles), works: cache.table(Works) };
}
