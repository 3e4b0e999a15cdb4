import type { Role } from '../../archive/tables/holding-index.ts';

export type { Role };

export type State =
  | 'queued'
  | 'active'
  /** For its next attempt. */
  | 'waiting'
  /** A page's request that has outlasted the page's visit. */
  | 'loading'
  | 'captured'
  /** Stored, but the browser could not finish with it. */
  | 'partial'
  | 'redirected'
  /** The site answered that it has no such thing, or refuses it. */
  | 'broken'
  /** A guess that turned out to be nothing. */
  | 'absent'
  | 'failed'
  | 'blocked'
  /** A document that an earlier harvest of e-prints has judged. */
  | 'known'
  | 'beyondDepth'
  | 'overLimit'
  /** For its size or type. */
  | 'leftOut'
  | 'excluded'
  | 'robots'
  | 'harmful'
  | 'trap'
  | 'private'
  | 'outOfScope';

export interface Discovery {
  /** The seed's place in the crawl's list. Each seed has a frontier of its own. */
  seed: number;
  role: Role;
  url: string;
  depth: number;
  /** Heritrix's hop path: a letter for each step from the seed. */
  hops: string;
  via: string | null;
  /** Tells apart the POST requests to one URL. */
  requestKey?: string;
  /** Only listed for now, and fetched once its host has no page left. */
  comesLast?: boolean;
}

/** These fields tell one entry from all others. */
export type Identity = Pick<Discovery, 'seed' | 'role' | 'url' | 'requestKey'>;

export interface Entry extends Discovery {
  id: number;
  /** This is the address without session IDs, and for a POST also its request key. */
  key: string;
  state: State;
  reason: string | null;
  attempts: number;
  /** Set where an answer that is already stored will not do. */
  fresh: number;
}

export interface Tally {
  seed: number;
  role: Role;
  state: State;
  count: number;
}
