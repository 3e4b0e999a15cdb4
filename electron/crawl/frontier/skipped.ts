import type { State } from './entry.ts';

/** An address that is not asked for, and why. */
export class Skipped extends Error {
  constructor(
    readonly state: State,
    reason: string,
  ) {
    super(reason);
  }
}
