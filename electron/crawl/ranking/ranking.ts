import type { Entry } from '../frontier/entry.ts';
import { type Candidate, Family, precedes } from './family.ts';
import { type Address, FamilyNames } from './family-names.ts';
import { costOfPriority } from './link-cost.ts';

/** Each choice looks at every family that has members queued, so any further ones are joined into one. */
const MAX_FAMILIES = 2000;

export interface Choice {
  entry: Entry;
  family: Family;
  /** This is the link's cost plus the family's penalty. */
  cost: number;
}

/** Orders queued pages by the cost of their links, and by what their families have brought so far. */
export class Ranking {
  private readonly names = new FamilyNames();
  private readonly families = new Map<string, Family>();
  private readonly waiting = new Set<Family>();

  /** `queued` returns an entry if it is still queued. */
  constructor(private readonly queued: (id: number) => Entry | undefined) {}

  add(address: Address, candidate: Candidate): void {
    this.file(this.family(this.names.add(address)), candidate);
  }

  /** Returns the best entry, and leaves it in place. */
  peek(): Choice | undefined {
    for (let best = this.cheapest(); best; best = this.cheapest()) {
      const { family, head, cost } = best;
      const entry = this.queued(head.id);
      // An entry whose priority has changed is filed twice.
      const isCurrent = entry?.priority === head.priority;
      const own = isCurrent ? this.family(this.names.of(entry)) : undefined;
      if (entry && own === family) return { entry, family, cost };
      this.remove(family);
      if (own) this.file(own, head);
    }
    return undefined;
  }

  /** Removes the family's best entry. */
  remove(family: Family): void {
    family.dropHead();
    if (!family.head) this.waiting.delete(family);
  }

  private cheapest(): { family: Family; head: Candidate; cost: number } | undefined {
    let best: ReturnType<Ranking['cheapest']>;
    for (const family of this.waiting) {
      const { head } = family;
      if (!head) continue;
      const cost = costOfPriority(head.priority) + Math.round(family.penalty);
      if (!best || cost < best.cost || (cost === best.cost && precedes(head, best.head))) best = { family, head, cost };
    }
    return best;
  }

  private file(family: Family, candidate: Candidate): void {
    family.push(candidate);
    this.waiting.add(family);
  }

  private family(name: string): Family {
    const key = this.families.has(name) || this.families.size < MAX_FAMILIES ? name : '*';
    const family = this.families.get(key) ?? new Family(key);
    this.families.set(key, family);
    return family;
  }
}
