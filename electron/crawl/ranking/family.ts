import type { Yield } from './novelty.ts';

/** A family that has not been tried is expected to be worth this much. */
const PRIOR_WORTH = 0.75;
/** A page that is under way counts as worth this much, so an untried family is not taken many at a time. */
const PENDING_WORTH = 0.5;
/** Earlier pages weigh less with each new one, as a family may start with its poorest members. */
const DECAY = 0.9;
/** A family that brings nothing costs this much more than one that always brings something. */
const MAX_PENALTY = 24;
/** After this many pages in a row that add nothing, only a sample is taken. Traps are recognized sooner. */
export const REPEATS_BEFORE_SAMPLING = 25;
export const SAMPLE_EVERY = 10;

/** Stands for a queued entry. `tie` orders entries of one priority. */
export interface Candidate {
  id: number;
  priority: number;
  tie: number;
}

export function precedes(one: Candidate, other: Candidate): boolean {
  return (one.priority - other.priority || one.tie - other.tie) < 0;
}

/** Holds the queued members of one family in a binary heap, and what its fetched members have brought. */
export class Family {
  pending = 0;
  /** Holds the IDs of the entries that were left out of the sample. */
  readonly passedOver: number[] = [];
  private readonly heap: Candidate[] = [];
  private worth = PRIOR_WORTH;
  private weight = 1;
  private repeats = 0;
  private sinceSample = 0;

  constructor(readonly name: string) {}

  get head(): Candidate | undefined {
    return this.heap[0];
  }

  get penalty(): number {
    return MAX_PENALTY * (1 - (this.worth + PENDING_WORTH * this.pending) / (this.weight + this.pending));
  }

  get isExhausted(): boolean {
    return this.repeats >= REPEATS_BEFORE_SAMPLING;
  }

  /** Tells whether the next member is left out of the sample. */
  passesOver(): boolean {
    return this.isExhausted && ++this.sinceSample % SAMPLE_EVERY !== 0;
  }

  learn({ worth, isRepeat }: Yield): void {
    this.worth = this.worth * DECAY + worth;
    this.weight = this.weight * DECAY + 1;
    if (isRepeat !== undefined) this.repeats = isRepeat ? this.repeats + 1 : 0;
  }

  push(candidate: Candidate): void {
    const { heap } = this;
    let at = heap.length;
    while (at > 0) {
      const parent = heap[(at - 1) >> 1];
      if (!parent || !precedes(candidate, parent)) break;
      heap[at] = parent;
      at = (at - 1) >> 1;
    }
    heap[at] = candidate;
  }

  dropHead(): void {
    const { heap } = this;
    const last = heap.pop();
    if (!last || heap.length === 0) return;
    let at = 0;
    while (true) {
      const [left, right] = [heap[2 * at + 1], heap[2 * at + 2]];
      const child = left && right && precedes(right, left) ? right : left;
      if (!child || !precedes(child, last)) break;
      heap[at] = child;
      at = 2 * at + (child === left ? 1 : 2);
    }
    heap[at] = last;
  }
}
