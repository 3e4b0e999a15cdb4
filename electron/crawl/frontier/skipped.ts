import { describeReason, type Reason } from '../../../shared/reasons.ts';
import type { State } from './entry.ts';

/** Tells why an address is not fetched. The reason is null where the state says it all. */
export class Skipped extends Error {
  constructor(
    readonly state: State,
    readonly reason: Reason | null,
  ) {
    // One is made for every link out of scope, and nobody reads its stack.
    const { stackTraceLimit } = Error;
    Error.stackTraceLimit = 0;
    super(reason ? describeReason(reason) : state);
    Error.stackTraceLimit = stackTraceLimit;
  }
}
