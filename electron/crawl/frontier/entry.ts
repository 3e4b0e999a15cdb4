import type { Reason } from '../../../shared/reasons.ts';
import type { Role } from '../../archive/tables/holding-index.ts';

export type { Role };

export type State =
  | 'queued'
  | 'active'
  /** The entry waits for its next attempt. */
  | 'waiting'
  /** A page made this request, and it has outlasted the page's visit. */
  | 'loading'
  | 'captured'
  /** The page is stored, but the browser could not finish with it. */
  | 'partial'
  | 'redirected'
  /** The site answered that it has no such thing, or refuses it. */
  | 'broken'
  /** The address was a guess, and the site has nothing there. */
  | 'absent'
  | 'failed'
  | 'blocked'
  /** An earlier crawl of e-prints has judged this document. */
  | 'known'
  | 'beyondDepth'
  | 'overLimit'
  /** The file was left out for its size or type. */
  | 'leftOut'
  | 'excluded'
  | 'robots'
  | 'harmful'
  | 'trap'
  /** Addresses of its shape kept bringing nothing new, and it is not in their sample. */
  | 'sampled'
  | 'private'
  | 'outOfScope';

export interface Discovery {
  /** This is the seed's index in the crawl's list. Each seed has a frontier of its own. */
  seed: number;
  role: Role;
  url: string;
  depth: number;
  /** This is Heritrix's hop path, with a letter for each step from the seed. */
  hops: string;
  via: string | null;
  /** This tells apart the POST requests to one URL. */
  requestKey?: string;
  /** If true, the address is fetched only once its host has no page left. */
  comesLast?: boolean;
  /** A lower one is fetched sooner. The parts of pages have a negative one. */
  priority?: number;
}

/** These fields tell one entry from all others. */
export type Identity = Pick<Discovery, 'seed' | 'role' | 'url' | 'requestKey'>;

export interface Entry extends Discovery {
  id: number;
  /** This is the address without session IDs, and for a POST also its request key. */
  key: string;
  priority: number;
  state: State;
  reason: Reason | null;
  attempts: number;
  /** This is 1 if a response that is already stored may not be reused. */
  fresh: number;
}

export interface Tally {
  seed: number;
  role: Role;
  state: State;
  count: number;
}
